# Only the fuzz preset builds this; the others give it a compile command, for clang-tidy.
# The tokenizers alone, since the rest of their library is slow to build with sanitizers.
file(GLOB tokenizers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/encoder/tokenizers/*.cpp")
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
add_executable(fuzz_readers EXCLUDE_FROM_ALL readers.cpp ${tokenizers} "${PROJECT_SOURCE_DIR}/src/encoder/prepared.cpp")
target_link_libraries(fuzz_readers PRIVATE argmine_formats ICU::uc ICU::i18n OpenSSL::Crypto)
target_include_directories(fuzz_readers PRIVATE "${PROJECT_BINARY_DIR}/include/encoder")
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
