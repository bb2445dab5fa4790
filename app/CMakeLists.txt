find_package(CLI11 2.4 REQUIRED)
hiclens_sources(sources cli)
add_executable(hiclens-cli ${sources})
target_link_libraries(hiclens-cli PRIVATE hiclens_tasks CLI11::CLI11)
add_dependencies(hiclens-cli hiclens_neural)
# Reading the options takes no time, and CLI11 is slow to optimise.
target_compile_options(hiclens-cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(hiclens-cli PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp> ${HICLENS_STANDARD_HEADERS})

if(HICLENS_WINDOW)
  add_executable(hiclens desktop.cpp)
  target_link_libraries(hiclens PRIVATE hiclens_ui)
  add_custom_target(programs DEPENDS hiclens hiclens-cli)
endif()
