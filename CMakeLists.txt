cmake_minimum_required(VERSION 3.28)
project(HiCLens VERSION 0.1.0 LANGUAGES C CXX)

option(HICLENS_METHODS_ONLY "Build only the methods and their self-check, which need just LibTorch" OFF)
option(HICLENS_WINDOW "Build the desktop program and the Qt tests" ON)
option(HICLENS_WARNINGS_AS_ERRORS "Stop on compiler warnings" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(BuildSettings)
include(LibTorch)

add_subdirectory(resources)
add_subdirectory(core)
if(NOT HICLENS_METHODS_ONLY)
  if(HICLENS_WINDOW)
    find_package(Qt6 6.8 REQUIRED COMPONENTS Widgets PrintSupport Svg Test)
    include(QCustomPlot)
    add_subdirectory(ui)
  endif()
  add_subdirectory(app)
endif()

enable_testing()
add_subdirectory(tests)
