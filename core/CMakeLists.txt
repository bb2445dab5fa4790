find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(Boost 1.82 CONFIG REQUIRED)
find_library(BLAS_LIBRARY blas REQUIRED)
find_library(LAPACK_LIBRARY lapack REQUIRED)

# The methods and what they rest on. They read no files.
add_library(hiclens_core SHARED)
hiclens_sources(hiclens_core base numerics genome contacts analysis structure simulate methods)
target_include_directories(hiclens_core PUBLIC .)
target_link_libraries(hiclens_core PUBLIC Threads::Threads Eigen3::Eigen PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(hiclens_core PUBLIC EIGEN_DONT_PARALLELIZE)
# Nothing traps on floating-point exceptions, and loops with a choice in them vectorise only so.
target_compile_options(hiclens_core PRIVATE -fno-trapping-math -fopenmp-simd)
target_compile_definitions(hiclens_core PRIVATE HICLENS_VERSION="${PROJECT_VERSION}"
                                                HICLENS_BLAS_MODULE="$<TARGET_FILE_NAME:hiclens_blas>"
                                                HICLENS_NEURAL_MODULE="$<TARGET_FILE_NAME:hiclens_neural>")

# Large products and decompositions, loaded on first use.
add_library(hiclens_blas MODULE)
hiclens_sources(hiclens_blas numerics/blas)
target_link_libraries(hiclens_blas PRIVATE hiclens_core "${BLAS_LIBRARY}" "${LAPACK_LIBRARY}")
target_compile_definitions(hiclens_blas PRIVATE EIGEN_USE_BLAS)

# Networks and matrix completion, loaded on first use.
add_library(hiclens_neural MODULE)
hiclens_sources(hiclens_neural methods/torch methods/neural/torch methods/impute/torch)
target_link_libraries(hiclens_neural PRIVATE hiclens_core LibTorch)
set_target_properties(hiclens_blas hiclens_neural PROPERTIES CXX_VISIBILITY_PRESET hidden)
add_dependencies(hiclens_neural hiclens_blas)

if(HICLENS_METHODS_ONLY)
  return()
endif()

# Files, the study and whole jobs.
find_package(HighFive 3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(libdeflate REQUIRED)
find_package(zlib-ng REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(LZF_LIBRARY lzf REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

add_library(hiclens_jobs SHARED)
hiclens_sources(hiclens_jobs io study jobs)
target_link_libraries(
  hiclens_jobs
  PUBLIC hiclens_core nlohmann_json::nlohmann_json
  PRIVATE HighFive::HighFive libdeflate::libdeflate_shared zlib-ng::zlib "${ZIP_LIBRARY}" "${LZF_LIBRARY}"
          "${PUGIXML_LIBRARY}" ICU::uc OpenSSL::Crypto)

# The readers once more, under ASan and UBSan, for ./run sanitize quick. In a program, they replace the library's.
add_library(sanitized_readers OBJECT EXCLUDE_FROM_ALL)
hiclens_sources(sanitized_readers io study/project)
target_link_libraries(sanitized_readers PUBLIC hiclens_jobs "$<TARGET_PROPERTY:hiclens_jobs,LINK_LIBRARIES>")
target_compile_options(sanitized_readers PRIVATE -O0 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)
target_link_options(sanitized_readers PUBLIC -fsanitize=address,undefined)
set_target_properties(sanitized_readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
