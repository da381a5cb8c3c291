# Toolchain file: for aarch64, with the compiler and the libraries that `make test-arm` puts in build/arm.
include("${CMAKE_CURRENT_LIST_DIR}/Environment.cmake")
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../build/arm" arm)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER "${arm}/tools/bin/aarch64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${arm}/tools/bin/aarch64-conda-linux-gnu-g++")
set(CMAKE_SYSROOT "${arm}/libraries")
set(CMAKE_PREFIX_PATH "${CMAKE_SYSROOT}/usr")
set(CMAKE_IGNORE_PREFIX_PATH "${ARGMINE_ENV}")
# This compiler does not know Debian's folders.
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(folder "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu")
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-B${folder} -idirafter ${CMAKE_SYSROOT}/usr/include/aarch64-linux-gnu")
endforeach()
set(CMAKE_BUILD_RPATH "$ORIGIN/../lib")
# The compiler's own C++ runtime is newer than Debian's.
file(GLOB runtime "${arm}/tools/lib/gcc/aarch64-conda-linux-gnu/*")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu neoverse-n1 -L "${CMAKE_SYSROOT}"
    -E "LD_LIBRARY_PATH=${runtime}:${folder}")
