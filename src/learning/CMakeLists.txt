find_package(tomlplusplus REQUIRED)
file(GLOB tensors CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" torch/*.cpp)
argmine_library(learning COLD TENSORS ${tensors} TRAINING model_card.cpp
  PUBLIC argmine_arrays argmine_metrics argmine_report PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(key_index.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O2)
