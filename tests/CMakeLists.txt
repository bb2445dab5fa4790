# Test programs stay out of bin/, and compile quickly rather than run quickly.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_compile_options($<$<CONFIG:Release>:-O0>)

add_library(synthetic STATIC support/synthetic.cpp)
target_include_directories(synthetic PUBLIC .)
target_link_libraries(synthetic PUBLIC hiclens_core)
target_compile_options(synthetic PRIVATE -O2)

add_executable(selfcheck selfcheck/main.cpp)
target_link_libraries(selfcheck PRIVATE synthetic)
add_dependencies(selfcheck hiclens_neural)
add_test(NAME selfcheck COMMAND selfcheck)

if(HICLENS_METHODS_ONLY)
  return()
endif()

add_executable(probe peers/probe.cpp)
target_link_libraries(probe PRIVATE synthetic hiclens_jobs)
# The tests of a file that need ../shared are an entry of their own, so that they show as skipped without it.
function(add_peers suffix marks)
  foreach(peer IN LISTS ARGN)
    add_test(NAME peers_${peer}${suffix} COMMAND "${PROJECT_SOURCE_DIR}/.deps/peers/bin/python" -m pytest -q -rsP -m "${marks}"
                                                 "${CMAKE_CURRENT_SOURCE_DIR}/peers/test_${peer}.py")
    set_tests_properties(peers_${peer}${suffix} PROPERTIES ENVIRONMENT "HICLENS_BUILD=${PROJECT_BINARY_DIR}" SKIP_RETURN_CODE 77)
  endforeach()
endfunction()
add_peers("" "not shared" odd_files export tracks networks imputation structure scores groups workflow manual)
add_peers(_shared shared accuracy truth formats cases runs export tracks imputation structure scores)
set_tests_properties(peers_accuracy_shared peers_truth_shared PROPERTIES COST 100) # the longest start first

add_subdirectory(fuzz)

if(NOT HICLENS_WINDOW)
  return()
endif()

add_library(suite STATIC support/suite.cpp)
target_link_libraries(suite PUBLIC synthetic hiclens_jobs Qt6::Test)
target_compile_definitions(suite PUBLIC HICLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(driver STATIC ui/driver.cpp)
target_link_libraries(driver PUBLIC suite hiclens_ui)

# Each *_test.cpp in the given folders holds one class, which is one ctest entry.
function(add_suites program library)
  list(TRANSFORM ARGN APPEND "/*_test.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB suites CONFIGURE_DEPENDS ${patterns})
  add_executable(${program} ${ARGV2}/main.cpp ${suites})
  target_link_libraries(${program} PRIVATE ${library})
  set_target_properties(${program} PROPERTIES AUTOMOC ON UNITY_BUILD ON)
  foreach(file IN LISTS suites)
    file(STRINGS "${file}" registration REGEX "^HICLENS_SUITE")
    string(REGEX REPLACE ".*\\((.*)\\).*" "\\1" class "${registration}")
    add_test(NAME ${class} COMMAND ${program} ${class})
    set_tests_properties(${class} PROPERTIES SKIP_RETURN_CODE 77)
    # Windows on one display would take the keyboard and the mouse from each other.
    if(program STREQUAL ui_tests)
      set_tests_properties(${class} PROPERTIES RESOURCE_LOCK display)
    endif()
  endforeach()
endfunction()

add_suites(core_tests suite core cli jobs)
target_link_libraries(core_tests PRIVATE fuzz_targets hiclens_cli hiclens_queue)
add_dependencies(core_tests hiclens-cli)
add_executable(sanitized_tests EXCLUDE_FROM_ALL core/main.cpp core/damaged_files_test.cpp core/fixtures_test.cpp)
target_link_libraries(sanitized_tests PRIVATE sanitized_readers fuzz_targets suite)
set_target_properties(sanitized_tests PROPERTIES AUTOMOC ON UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
add_suites(ui_tests driver ui)
add_dependencies(ui_tests hiclens)

foreach(program calls studies)
  add_executable(${program} bench/${program}.cpp)
  target_link_libraries(${program} PRIVATE synthetic hiclens_jobs)
endforeach()
foreach(source bench/window_bench.cpp bench/window_jobs.cpp bench/random_use.cpp manual/screenshots.cpp)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE driver)
endforeach()
