argmine_library(trees TENSORS PUBLIC argmine_discourse argmine_report)

# Only the files that hold tensors need libtorch's precompiled header.
file(GLOB_RECURSE plain *.cpp)
list(FILTER plain EXCLUDE REGEX "/trees/(model|pipeline|reader|dbap/(model|network|fitting))\\.cpp$")
set_source_files_properties(${plain} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
