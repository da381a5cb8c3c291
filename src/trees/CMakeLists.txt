argmine_library(trees TENSORS PUBLIC argmine_discourse)

# Only the files that read and write weights need libtorch's precompiled header.
file(GLOB plain *.cpp)
list(FILTER plain EXCLUDE REGEX "/(model|pipeline|reader)\\.cpp$")
set_source_files_properties(${plain} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
