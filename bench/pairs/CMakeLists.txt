add_executable(bench_pairs main.cpp)
target_link_libraries(bench_pairs PRIVATE argmine)
