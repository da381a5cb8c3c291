add_executable(bench_arrays main.cpp)
target_link_libraries(bench_arrays PRIVATE argmine)
target_include_directories(bench_arrays PRIVATE "${PROJECT_SOURCE_DIR}/tests")
