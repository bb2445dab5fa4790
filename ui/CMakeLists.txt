# The job queue needs no widgets, so its tests can run under ThreadSanitizer.
hiclens_sources(sources jobs)
add_library(hiclens_jobs OBJECT ${sources})
target_include_directories(hiclens_jobs PUBLIC .)
target_link_libraries(hiclens_jobs PUBLIC hiclens_core Qt6::Core)
set_target_properties(hiclens_jobs PROPERTIES AUTOMOC ON POSITION_INDEPENDENT_CODE ON)

hiclens_sources(sources common model maps display gallery compare figure cells import export project
                structure evaluate train window)
add_library(hiclens_ui SHARED ${sources})
target_include_directories(hiclens_ui PUBLIC .)
target_link_libraries(hiclens_ui PUBLIC hiclens_tasks Qt6::Widgets Qt6::Network Qt6::Svg QCustomPlot)
target_link_libraries(hiclens_ui PRIVATE hiclens_jobs ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS hiclens_ui MODULES ${VTK_LIBRARIES})
# This code waits for people, so the time that -O3 takes to compile would buy nothing.
target_compile_options(hiclens_ui PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(hiclens_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(hiclens_ui PRIVATE <qcustomplot.h> <nlohmann/json.hpp> ${HICLENS_STANDARD_HEADERS})
