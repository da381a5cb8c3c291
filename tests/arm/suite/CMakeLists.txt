# What `make test-arm` runs under the emulator: the kernels, the encoder and the text, then the whole program.
find_package(GTest REQUIRED)
set(tests "${PROJECT_SOURCE_DIR}/tests")
set(sources helpers.cpp arrays/kernels_test.cpp arrays/operations_test.cpp encoder/kernels_test.cpp
  encoder/network_test.cpp encoder/tokenizer_test.cpp)
list(TRANSFORM sources PREPEND "${tests}/")
add_executable(test_arm ${sources})
set_target_properties(test_arm PROPERTIES UNITY_BUILD OFF)
target_include_directories(test_arm PRIVATE "${tests}")
target_compile_options(test_arm PRIVATE -O0)
target_compile_definitions(test_arm PRIVATE ARGMINE_ONLY_PROGRAM ARGMINE_PROGRAM="$<TARGET_FILE:argmine_cli>")
target_link_libraries(test_arm PRIVATE argmine GTest::gmock GTest::gtest_main)
add_test(NAME kernels COMMAND test_arm WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
add_test(NAME like_this_machine WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${ARGMINE_ENV}/bin/python" bench/backends/compare.py --other "${emulator} $<TARGET_FILE:argmine_cli>"
          --models lite)
