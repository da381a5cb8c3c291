add_executable(bench_tree main.cpp)
target_link_libraries(bench_tree PRIVATE argmine)
