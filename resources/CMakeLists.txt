file(GLOB shipped RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS assemblies/* models/*)
foreach(name IN LISTS shipped)
  configure_file("${name}" "${PROJECT_BINARY_DIR}/share/hiclens/${name}" COPYONLY)
endforeach()
