argmine_library(pairs TENSORS PUBLIC argmine_labels argmine_metrics argmine_report)

# Only these files see libtorch. The others compile in a fraction of the time without its header.
set(with_tensors analyser jobs pair_model span_grid/loss span_grid/meaning span_grid/model span_grid/network span_grid/training
  tagging/layers tagging/model tagging/text_encoder tagging/training pigeon/network
  baselines/h_lstm_crf baselines/mgf baselines/mlmc baselines/mrc_ape)
list(TRANSFORM with_tensors APPEND .cpp)
file(GLOB_RECURSE plain RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM plain ${with_tensors})
set_source_files_properties(${plain} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
