hiclens_sources(sources common jobs model maps display gallery compare figure cells import export project window)
add_library(hiclens_ui SHARED ${sources})
target_include_directories(hiclens_ui PUBLIC .)
target_link_libraries(hiclens_ui PUBLIC hiclens_tasks Qt6::Widgets Qt6::Svg QCustomPlot)
# This code waits for people, so the time that -O3 takes to compile would buy nothing.
target_compile_options(hiclens_ui PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(hiclens_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(hiclens_ui PRIVATE <qcustomplot.h> <filesystem> <format> <functional> <map> <set>)
