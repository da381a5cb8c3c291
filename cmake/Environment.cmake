# Toolchain file: the compiler and the libraries of .env/, with no environment activated.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.env" ARGMINE_ENV)
set(CMAKE_C_COMPILER "${ARGMINE_ENV}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${ARGMINE_ENV}/bin/x86_64-conda-linux-gnu-g++")
set(CMAKE_MAKE_PROGRAM "${ARGMINE_ENV}/bin/ninja" CACHE FILEPATH "")
set(PKG_CONFIG_EXECUTABLE "${ARGMINE_ENV}/bin/pkg-config" CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH "${ARGMINE_ENV}")
set(CMAKE_IGNORE_PREFIX_PATH /usr /usr/local)
set(CMAKE_BUILD_RPATH "${ARGMINE_ENV}/lib")
set(CMAKE_CXX_COMPILER_LAUNCHER "${ARGMINE_ENV}/bin/ccache" "base_dir=${CMAKE_SOURCE_DIR}"
    "sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime")
