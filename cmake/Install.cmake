# What `cmake --install` lays out. The component `program` is the command with libargmine.so, the models and the recipes;
# `torch` is libargmine_torch.so; `library` is the headers and the CMake package.
include(CMakePackageConfigHelpers)

# A wheel that pip builds runs on its environment's libraries; `make package` then moves them into the wheel.
set(search_path "$ORIGIN/../lib" $<$<BOOL:${SKBUILD}>:${ARGMINE_ENV}/lib>)
set_target_properties(argmine_cli argmine argmine_torch PROPERTIES INSTALL_RPATH "${search_path}")
install(TARGETS argmine_cli RUNTIME DESTINATION bin COMPONENT program)
install(TARGETS argmine LIBRARY DESTINATION lib COMPONENT program NAMELINK_COMPONENT library)
install(DIRECTORY models recipes DESTINATION share/argmine COMPONENT program)
install(TARGETS argmine_torch LIBRARY DESTINATION lib COMPONENT torch)

install(DIRECTORY include/argmine DESTINATION include COMPONENT library)
install(FILES LICENSE DESTINATION . COMPONENT library)
write_basic_package_version_file(argmineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/argmineConfig.cmake "${PROJECT_BINARY_DIR}/argmineConfigVersion.cmake"
  DESTINATION lib/cmake/argmine COMPONENT library)
