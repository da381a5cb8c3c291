find_package(CLI11 REQUIRED)

# CLI11's functions are compiled once, here, and not in every verb's file.
foreach(part App Argv Config Encoding ExtraValidators Formatter Option Split StringTools TypeTools Validators)
  string(APPEND implementation "#include <CLI/impl/${part}_inl.hpp>\n")
endforeach()
file(CONFIGURE OUTPUT cli11.cpp CONTENT "${implementation}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(argmine_cli ${sources} "${CMAKE_CURRENT_BINARY_DIR}/cli11.cpp")
set_target_properties(argmine_cli PROPERTIES OUTPUT_NAME argmine)
target_compile_definitions(argmine_cli PRIVATE CLI11_COMPILE)
# Nothing here is hot, and the argument parser's templates are slow to optimise.
target_compile_options(argmine_cli PRIVATE -O1)
target_precompile_headers(argmine_cli PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp> <fmt/format.h>)
target_link_libraries(argmine_cli PRIVATE argmine argmine_server CLI11::CLI11)
