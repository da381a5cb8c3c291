# The two shared libraries. libargmine.so predicts. libargmine_torch.so, which it loads when it must, adds training, the
# papers' models and GPUs. Callers link the target `argmine`.
get_property(libraries GLOBAL PROPERTY ARGMINE_LIBRARIES)
add_library(argmine SHARED "${PROJECT_BINARY_DIR}/empty.cpp")
add_library(argmine::argmine ALIAS argmine)
target_link_libraries(argmine PRIVATE ${libraries} PUBLIC argmine_values)
foreach(library ${libraries})
  target_link_libraries(argmine INTERFACE $<COMPILE_ONLY:${library}>)
endforeach()
list(JOIN libraries "," whole)
set_target_properties(argmine PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/exports.map"
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${whole}")
set(only_ours "LINKER:--version-script,${PROJECT_SOURCE_DIR}/cmake/exports.map" LINKER:-Bsymbolic-functions)
# Its own libraries are checked here, so a caller's linker need not find them.
target_link_options(argmine PRIVATE ${only_ours} LINKER:--no-undefined INTERFACE LINKER:--allow-shlib-undefined)

if(Torch_FOUND)
  get_property(objects GLOBAL PROPERTY ARGMINE_TORCH_OBJECTS)
  add_library(argmine_torch SHARED ${objects})
  target_link_libraries(argmine_torch PRIVATE argmine argmine_libtorch)
  target_link_options(argmine_torch PRIVATE ${only_ours} LINKER:--no-undefined)
endif()
