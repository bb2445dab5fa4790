find_package(CLI11 2.4 REQUIRED)
hiclens_sources(sources cli)
add_executable(hiclens-cli ${sources})
target_link_libraries(hiclens-cli PRIVATE hiclens_tasks CLI11::CLI11)
