find_package(CLI11 2.4 REQUIRED)
# On Windows the manifest makes paths and arguments UTF-8.
set(manifest "$<$<PLATFORM_ID:Windows>:${PROJECT_SOURCE_DIR}/packaging/desktop/utf8.manifest>")
add_executable(hiclens-cli ${manifest})
hiclens_sources(hiclens-cli cli)
set_target_properties(hiclens-cli PROPERTIES UNITY_BUILD OFF)
target_link_libraries(hiclens-cli PRIVATE hiclens_jobs CLI11::CLI11)
add_dependencies(hiclens-cli hiclens_neural annotation)
# Reading the options takes no time, and CLI11 is slow to optimise.
target_compile_options(hiclens-cli PRIVATE $<$<CONFIG:Release>:-O1>)

if(HICLENS_WINDOW)
  add_executable(hiclens desktop.cpp ${manifest})
  target_link_libraries(hiclens PRIVATE hiclens_ui)
  add_dependencies(hiclens annotation)
  add_custom_target(programs DEPENDS hiclens hiclens-cli)
endif()
