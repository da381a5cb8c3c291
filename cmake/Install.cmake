# What `cmake --install` lays out. The component `program` is the command with its models and recipes;
# `library` is libargmine.so, its headers and its CMake package.
include(CMakePackageConfigHelpers)

install(TARGETS argmine_cli RUNTIME DESTINATION bin COMPONENT program)
install(DIRECTORY models recipes DESTINATION share/argmine COMPONENT program)
if(SKBUILD)
  set_target_properties(argmine_cli PROPERTIES INSTALL_RPATH "${ARGMINE_ENV}/lib")
  return()
endif()

get_property(libraries GLOBAL PROPERTY ARGMINE_LIBRARIES)
add_library(argmine_shared SHARED EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(argmine_shared PRIVATE argmine)
target_link_options(argmine_shared PRIVATE "LINKER:--version-script,${PROJECT_SOURCE_DIR}/cmake/exports.map" LINKER:--no-undefined)
list(JOIN libraries "," whole)
set_target_properties(argmine_shared PROPERTIES
  OUTPUT_NAME argmine SOVERSION ${PROJECT_VERSION_MAJOR} LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${whole}")
set_target_properties(argmine_cli argmine_shared PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")

install(TARGETS argmine_shared LIBRARY DESTINATION lib COMPONENT library)
install(DIRECTORY include/argmine DESTINATION include COMPONENT library)
install(FILES LICENSE DESTINATION . COMPONENT library)
write_basic_package_version_file(argmineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/argmineConfig.cmake "${PROJECT_BINARY_DIR}/argmineConfigVersion.cmake"
  DESTINATION lib/cmake/argmine COMPONENT library)
