# find_package(argmine) gives the target argmine::argmine.
if(TARGET argmine::argmine)
  return()
endif()

get_filename_component(_argmine_root "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
add_library(argmine::argmine SHARED IMPORTED)
set_target_properties(argmine::argmine PROPERTIES
  IMPORTED_LOCATION "${_argmine_root}/lib/libargmine.so"
  INTERFACE_INCLUDE_DIRECTORIES "${_argmine_root}/include"
  INTERFACE_COMPILE_FEATURES cxx_std_20
  # A program has one C++ runtime, and argmine needs a newer one than many systems have.
  INTERFACE_LINK_LIBRARIES "${_argmine_root}/lib/libstdc++.so.6")
unset(_argmine_root)
