file(GLOB shipped RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS assemblies/* icons/* models/*)
foreach(name IN LISTS shipped)
  configure_file("${name}" "${PROJECT_BINARY_DIR}/share/hiclens/${name}" COPYONLY)
endforeach()

# The manual, for the Help menu. There the models' cards lie one folder higher than in the checkout.
file(GLOB pages RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${page}")
  file(READ "${PROJECT_SOURCE_DIR}/${page}" text)
  string(REPLACE "../resources/" "../" text "${text}")
  file(WRITE "${PROJECT_BINARY_DIR}/share/hiclens/${page}" "${text}")
endforeach()
