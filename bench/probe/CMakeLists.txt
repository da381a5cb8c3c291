add_executable(bench_probe main.cpp)
target_link_libraries(bench_probe PRIVATE argmine)
