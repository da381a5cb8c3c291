add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider tests/python
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set(environment "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "ARGMINE_PROGRAM=$<TARGET_FILE:argmine_cli>")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  # The interpreter is built without the sanitizer, whose runtime must load first, and it frees little at exit.
  list(APPEND environment "LD_PRELOAD=${ARGMINE_ENV}/lib/libasan.so:${ARGMINE_ENV}/lib/libstdc++.so.6" "LSAN_OPTIONS=detect_leaks=0")
endif()
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}")
