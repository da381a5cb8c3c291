find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(argmine_cli ${sources})
set_target_properties(argmine_cli PROPERTIES OUTPUT_NAME argmine UNITY_BUILD_BATCH_SIZE 0)
# Nothing here is hot, and the argument parser's templates are slow to optimise.
target_compile_options(argmine_cli PRIVATE -Og)
target_link_libraries(argmine_cli PRIVATE argmine argmine_server CLI11::CLI11)
