# argmine_library(NAME [TENSORS] [PUBLIC libs...] [PRIVATE libs...])
#
# Makes the static library argmine_NAME from every .cpp file under the current folder.
# TENSORS adds libtorch and its precompiled header.
function(argmine_library name)
  cmake_parse_arguments(arg "TENSORS" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(argmine_${name} STATIC ${sources})
  target_link_libraries(argmine_${name} PUBLIC argmine_values ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_TENSORS)
    argmine_use_tensors(argmine_${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY ARGMINE_LIBRARIES argmine_${name})
endfunction()

# torch/torch.h takes over 20 s to parse, so every target that needs it shares one precompiled copy.
function(argmine_use_tensors target)
  target_link_libraries(${target} PUBLIC argmine_torch)
  target_precompile_headers(${target} REUSE_FROM argmine_precompiled)
endfunction()
