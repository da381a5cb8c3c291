# Parsing headers costs more than compiling our code: libtorch's take 25 s, and nlohmann's with the standard library
# 3 s. So each is precompiled once, and a folder's files are compiled together, as a unity group.
# `level` is for a release build. Whoever uses the header gets it too, since GCC wants the two to match.
function(argmine_precompile target level library)
  add_library(${target} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  target_compile_options(${target} PUBLIC $<$<CONFIG:Release>:${level}>)
  target_link_libraries(${target} PRIVATE ${library})
  target_precompile_headers(${target} PRIVATE ${ARGN} <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp> <algorithm>
    <array> <deque> <filesystem> <fstream> <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <set> <span>
    <sstream> <unordered_map> <unordered_set> <variant>)
endfunction()

function(argmine_reuse_headers target headers)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${headers},INTERFACE_COMPILE_OPTIONS>)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

# argmine_library(NAME [COLD] [COLD_FOLDERS folders...] [TENSORS files...] [TRAINING files...] [ALONE files...]
#                 [PUBLIC libs...] [PRIVATE libs...])
#
# Makes the static library argmine_NAME, a part of libargmine.so, from the .cpp files under the current folder. It sees
# the headers of its own folder and of the libraries that it links, and no others.
# COLD says that little time goes into its own code, which is then optimised less, and compiles sooner.
# COLD_FOLDERS says so of some folders only.
# TENSORS are the files that include libtorch, and TRAINING the others that only those need. Both go into
# libargmine_torch.so instead. ALONE are those that no unity group or precompiled header suits.
function(argmine_library name)
  cmake_parse_arguments(arg "COLD" "" "COLD_FOLDERS;TENSORS;TRAINING;ALONE;PUBLIC;PRIVATE" ${ARGN})
  set(library argmine_${name})
  file(GLOB_RECURSE plain CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM plain ${arg_TENSORS} ${arg_TRAINING} "")
  foreach(source ${plain})
    cmake_path(GET source PARENT_PATH folder)
    if(folder IN_LIST arg_COLD_FOLDERS)
      list(REMOVE_ITEM plain ${source})
      list(APPEND cold_${folder} ${source})
    endif()
    string(MAKE_C_IDENTIFIER "${name}_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  if(arg_ALONE)
    set_source_files_properties(${arg_ALONE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  endif()

  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/src" OUTPUT_VARIABLE folder)
  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  cmake_path(GET folder PARENT_PATH above)
  file(MAKE_DIRECTORY "${view}/${above}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${folder}" SYMBOLIC)

  add_library(${library} STATIC ${plain})
  set_target_properties(${library} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${library} PUBLIC "${view}")
  target_link_libraries(${library} PUBLIC argmine_values ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set(headers argmine_plain_headers)
  if(arg_COLD)
    set(headers argmine_cold_headers)
  endif()
  argmine_reuse_headers(${library} ${headers})
  set_property(GLOBAL APPEND PROPERTY ARGMINE_LIBRARIES ${library})
  foreach(folder ${arg_COLD_FOLDERS})
    argmine_objects(${library}_cold_${folder} ${library} argmine_cold_headers ${cold_${folder}})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_cold_${folder}>)
  endforeach()

  if(Torch_FOUND AND arg_TENSORS)
    argmine_objects(${library}_tensors ${library} argmine_tensor_headers ${arg_TENSORS})
    target_link_libraries(${library}_tensors PRIVATE argmine_libtorch)
    set_property(GLOBAL APPEND PROPERTY ARGMINE_TORCH_OBJECTS $<TARGET_OBJECTS:${library}_tensors>)
  endif()
  if(Torch_FOUND AND arg_TRAINING)
    argmine_objects(${library}_training ${library} ${headers} ${arg_TRAINING})
    set_property(GLOBAL APPEND PROPERTY ARGMINE_TORCH_OBJECTS $<TARGET_OBJECTS:${library}_training>)
  endif()
endfunction()

# Some of `owner`'s files, which need another precompiled header or are linked apart. A target has only one of each.
function(argmine_objects target owner headers)
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${owner},INCLUDE_DIRECTORIES>)
  target_link_libraries(${target} PRIVATE argmine_values)
  argmine_reuse_headers(${target} ${headers})
endfunction()
