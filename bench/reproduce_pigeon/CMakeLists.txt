add_executable(reproduce_pigeon main.cpp)
target_link_libraries(reproduce_pigeon PRIVATE argmine argmine_torch)
target_compile_options(reproduce_pigeon PRIVATE -O0)
