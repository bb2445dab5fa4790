# The job queue needs no widgets, so its tests can run under ThreadSanitizer.
add_library(hiclens_queue OBJECT)
hiclens_sources(hiclens_queue queue)
target_include_directories(hiclens_queue PUBLIC .)
target_link_libraries(hiclens_queue PUBLIC hiclens_core Qt6::Core)
set_target_properties(hiclens_queue PROPERTIES AUTOMOC ON POSITION_INDEPENDENT_CODE ON)

add_library(hiclens_ui SHARED)
hiclens_sources(hiclens_ui common model plot forms scene maps import export project panes window)
target_include_directories(hiclens_ui PUBLIC .)
target_link_libraries(hiclens_ui PUBLIC hiclens_jobs Qt6::Widgets Qt6::Network Qt6::Svg QCustomPlot)
target_link_libraries(hiclens_ui PRIVATE hiclens_queue ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS hiclens_ui MODULES ${VTK_LIBRARIES})
# This code waits for people, so the time that -O3 takes to compile would buy nothing.
target_compile_options(hiclens_ui PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(hiclens_ui PROPERTIES AUTOMOC ON)
