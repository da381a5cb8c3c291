# Toolchain file: the compiler and the libraries of .env/, with no environment activated.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.env" ARGMINE_ENV)
# pip builds in a clone that has no .env/. The environment is then the one that its Python comes from.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SKBUILD Python_EXECUTABLE)
if(SKBUILD AND NOT EXISTS "${ARGMINE_ENV}")
  file(REAL_PATH "${Python_EXECUTABLE}" ARGMINE_ENV)
  get_filename_component(ARGMINE_ENV "${ARGMINE_ENV}/../.." ABSOLUTE)
  if(NOT EXISTS "${ARGMINE_ENV}/lib/libtorch_cpu.so")
    message(FATAL_ERROR "Building argmine needs the libraries of its environment.yml, and ${ARGMINE_ENV} lacks "
      "them. Create that environment and use its pip, or install a wheel; see docs/install.md.")
  endif()
endif()
set(CMAKE_C_COMPILER "${ARGMINE_ENV}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${ARGMINE_ENV}/bin/x86_64-conda-linux-gnu-g++")
set(CMAKE_MAKE_PROGRAM "${ARGMINE_ENV}/bin/ninja" CACHE FILEPATH "")
set(PKG_CONFIG_EXECUTABLE "${ARGMINE_ENV}/bin/pkg-config" CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH "${ARGMINE_ENV}")
set(CMAKE_IGNORE_PREFIX_PATH /usr /usr/local)
# A copy of build/bin and build/lib goes on working while the build changes.
set(CMAKE_BUILD_RPATH "$ORIGIN/../lib" "${ARGMINE_ENV}/lib")
set(CMAKE_CXX_COMPILER_LAUNCHER "${ARGMINE_ENV}/bin/ccache" "base_dir=${CMAKE_SOURCE_DIR}"
    "sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime")
