# The entry is always compiled, so that it is checked; only ./run fuzz links it to libFuzzer.
add_library(fuzz_targets OBJECT targets.cpp fuzzer.cpp)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC hiclens_jobs)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
