set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${HICLENS_WARNINGS_AS_ERRORS})

# bin/, lib/ and share/hiclens/ lie side by side; the programs find their resources from there.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  list(APPEND CMAKE_BUILD_RPATH "${prefix}/lib")
endforeach()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno -fvisibility-inlines-hidden)
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(LINUX)
  add_compile_options(-fno-semantic-interposition)
  add_link_options(LINKER:--as-needed)
endif()

# Reading the libraries' headers takes most of a small file's time, so each folder is compiled as one unit.
# Names in a folder's unnamed namespaces must therefore differ.
function(hiclens_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.[ch]pp")
    if(NOT folder MATCHES "(torch|blas)$")
      list(FILTER found EXCLUDE REGEX "/(torch|blas)/")
    endif()
    target_sources(${target} PRIVATE ${found})
    foreach(file IN LISTS found)
      cmake_path(GET file PARENT_PATH own_folder)
      string(REPLACE "/" "_" unit "${own_folder}")
      set_property(SOURCE ${file} PROPERTY UNITY_GROUP ${unit})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
