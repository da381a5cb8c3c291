# libFuzzer needs clang, so only the `fuzz` preset builds the program.
add_executable(fuzz_readers EXCLUDE_FROM_ALL readers.cpp)
target_link_libraries(fuzz_readers PRIVATE argmine_encoder_core)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
