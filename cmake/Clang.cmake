# Toolchain file: the same environment with its clang, which libFuzzer needs.
include("${CMAKE_CURRENT_LIST_DIR}/Environment.cmake")
set(CMAKE_C_COMPILER "${ARGMINE_ENV}/bin/clang-22")
set(CMAKE_CXX_COMPILER "${ARGMINE_ENV}/bin/clang++-22")
