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
if(LINUX)
  add_compile_options(-fno-semantic-interposition)
  add_link_options(LINKER:--as-needed)
endif()

set(HICLENS_STANDARD_HEADERS "${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp")

# Every source file in the given folders, not in the folders below them.
function(hiclens_sources variable)
  list(TRANSFORM ARGN APPEND "/*.[ch]pp" OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
