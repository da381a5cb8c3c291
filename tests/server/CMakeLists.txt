find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME server COMMAND Python::Interpreter tests/server/api_test.py WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
