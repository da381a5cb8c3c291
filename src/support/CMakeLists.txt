find_package(indicators REQUIRED)
find_package(CURL REQUIRED)
argmine_library(support ALONE parallel.cpp shipped.cpp PRIVATE indicators::indicators CURL::libcurl)
set_source_files_properties(shipped.cpp PROPERTIES COMPILE_DEFINITIONS
  "ARGMINE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ARGMINE_VERSION=\"${PROJECT_VERSION}\"")
# OpenMP stays off the other files' command lines, which must match the precompiled header's.
set_source_files_properties(parallel.cpp PROPERTIES COMPILE_OPTIONS -fopenmp)
target_link_options(argmine_support INTERFACE -fopenmp)
