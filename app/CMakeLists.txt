find_package(CLI11 2.4 REQUIRED)
# On Windows the manifest makes paths and arguments UTF-8.
set(manifest "$<$<PLATFORM_ID:Windows>:${PROJECT_SOURCE_DIR}/packaging/desktop/utf8.manifest>")
add_library(hiclens_cli STATIC)
hiclens_sources(hiclens_cli cli)
target_include_directories(hiclens_cli PUBLIC .)
target_link_libraries(hiclens_cli PUBLIC hiclens_jobs PRIVATE CLI11::CLI11)
# Reading the options takes no time, and CLI11 is slow to optimise.
target_compile_options(hiclens_cli PRIVATE $<$<CONFIG:Release>:-O1>)
add_executable(hiclens-cli command_line.cpp ${manifest})
target_link_libraries(hiclens-cli PRIVATE hiclens_cli)
add_dependencies(hiclens-cli hiclens_neural annotation)

if(HICLENS_WINDOW)
  add_executable(hiclens desktop.cpp ${manifest})
  target_link_libraries(hiclens PRIVATE hiclens_ui)
  add_dependencies(hiclens annotation)
  add_custom_target(programs DEPENDS hiclens hiclens-cli)
endif()
