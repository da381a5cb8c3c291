find_package(tomlplusplus REQUIRED)
argmine_library(learning COLD TENSORS convex.cpp layers.cpp model_folder.cpp optimizer.cpp trainer.cpp weights.cpp
  ALONE lstm_steps.cpp PUBLIC argmine_encoder argmine_metrics argmine_report PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(lstm_steps.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fopenmp-simd")
