find_package(tomlplusplus REQUIRED)
argmine_library(learning TENSORS PUBLIC argmine_formats PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(recipe.cpp own_files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(lstm_steps.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O3;-fopenmp-simd")
