hiclens_sources(sources common jobs model maps display gallery compare figure cells import export project
                structure evaluate train window)
add_library(hiclens_ui SHARED ${sources})
target_include_directories(hiclens_ui PUBLIC .)
target_link_libraries(hiclens_ui PUBLIC hiclens_tasks Qt6::Widgets Qt6::Svg QCustomPlot)
target_link_libraries(hiclens_ui PRIVATE ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS hiclens_ui MODULES ${VTK_LIBRARIES})
# This code waits for people, so the time that -O3 takes to compile would buy nothing.
target_compile_options(hiclens_ui PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(hiclens_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(hiclens_ui PRIVATE <qcustomplot.h> <nlohmann/json.hpp> ${HICLENS_STANDARD_HEADERS})
