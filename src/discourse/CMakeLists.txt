argmine_library(discourse TENSORS PUBLIC argmine_learning argmine_encoder argmine_metrics)

# Most files here know no tensors, and compile faster without libtorch's precompiled header.
file(GLOB plain *.cpp)
list(FILTER plain EXCLUDE REGEX "/(example|model|network|pipeline|training)\\.cpp$")
set_source_files_properties(${plain} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
