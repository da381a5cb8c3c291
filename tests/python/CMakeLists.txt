add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider tests/python
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(python PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
