find_package(Threads REQUIRED)

# The methods: the standard library only.
hiclens_sources(sources base genome contacts analysis enhance enhance/smoothing enhance/neural enhance/impute
                structure simulate)
add_library(hiclens_core SHARED ${sources})
target_include_directories(hiclens_core PUBLIC .)
target_link_libraries(hiclens_core PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
# Nothing traps on floating-point exceptions, and loops with a choice in them vectorise only so.
target_compile_options(hiclens_core PRIVATE -fno-trapping-math -fopenmp-simd)
target_precompile_headers(hiclens_core PRIVATE ${HICLENS_STANDARD_HEADERS})
set_property(SOURCE base/installation.cpp PROPERTY COMPILE_DEFINITIONS HICLENS_VERSION="${PROJECT_VERSION}")
set_property(SOURCE base/torch_module.cpp
             PROPERTY COMPILE_DEFINITIONS HICLENS_NEURAL_MODULE="$<TARGET_FILE_NAME:hiclens_neural>")

# Networks, matrix completion and dense algebra, loaded on first use.
hiclens_sources(sources base/torch enhance/neural/torch enhance/impute/torch)
add_library(hiclens_neural MODULE ${sources})
target_link_libraries(hiclens_neural PRIVATE hiclens_core LibTorch)
set_target_properties(hiclens_neural PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_precompile_headers(hiclens_neural PRIVATE <ATen/Functions.h> <ATen/TensorOperators.h> ${HICLENS_STANDARD_HEADERS})

if(HICLENS_METHODS_ONLY)
  return()
endif()

# Files and whole jobs.
find_package(HighFive 3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(libdeflate REQUIRED)
find_package(zlib-ng REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(LZF_LIBRARY lzf REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

hiclens_sources(sources io io/cooler io/hic io/models io/sheets io/text io/tracks tasks tasks/evaluate)
add_library(hiclens_tasks SHARED ${sources})
target_link_libraries(
  hiclens_tasks
  PUBLIC hiclens_core nlohmann_json::nlohmann_json
  PRIVATE HighFive::HighFive libdeflate::libdeflate_shared zlib-ng::zlib "${ZIP_LIBRARY}" "${LZF_LIBRARY}"
          "${PUGIXML_LIBRARY}" ICU::uc OpenSSL::Crypto)
target_precompile_headers(hiclens_tasks PRIVATE <nlohmann/json.hpp> ${HICLENS_STANDARD_HEADERS})
