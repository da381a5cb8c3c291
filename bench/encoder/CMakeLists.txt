add_executable(bench_encoder main.cpp)
target_link_libraries(bench_encoder PRIVATE argmine)
