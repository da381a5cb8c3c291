cmake_minimum_required(VERSION 3.25)
project(argmine VERSION 0.1.0 LANGUAGES C CXX)

option(ARGMINE_BUILD_CHECKS "Build the tests and the benchmarks" ON)
option(CMAKE_UNITY_BUILD "Compile each folder's files together" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# One flag for libraries and programs alike, so that both can use the precompiled header.
add_compile_options(-fPIC -Wall -Wextra -Wno-missing-field-initializers)
# In a unity group, GCC takes each source file for a header, and warns of its private types.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

include(cmake/Embed.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Torch REQUIRED)

add_library(argmine_values INTERFACE)
target_include_directories(argmine_values INTERFACE include)
target_link_libraries(argmine_values INTERFACE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

add_library(argmine_torch INTERFACE)
target_link_libraries(argmine_torch INTERFACE ${TORCH_LIBRARIES})
target_link_directories(argmine_torch INTERFACE "${TORCH_INSTALL_PREFIX}/lib")

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
argmine_precompile(argmine_plain_headers "" argmine_values)
argmine_precompile(argmine_cold_headers -O1 argmine_values)
argmine_precompile(argmine_tensor_headers -O1 "argmine_values;argmine_torch" <torch/torch.h>)

# A folder can link, and so include, only those before it in this list.
foreach(folder support text decoding metrics formats report batches encoder learning reviews discourse trees
    papers/pigeon papers/dbap)
  add_subdirectory(src/${folder})
endforeach()

get_property(libraries GLOBAL PROPERTY ARGMINE_LIBRARIES)
add_library(argmine INTERFACE)
target_link_libraries(argmine INTERFACE ${libraries})
add_library(argmine::argmine ALIAS argmine)

add_subdirectory(apps/server)
add_subdirectory(apps/cli)
add_subdirectory(python)
include(cmake/Install.cmake)

if(ARGMINE_BUILD_CHECKS)
  enable_testing()
  file(GLOB suites CONFIGURE_DEPENDS tests/CMakeLists.txt bench/*/CMakeLists.txt)
  foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endif()
