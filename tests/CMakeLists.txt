find_package(GTest REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)

add_library(argmine_test_helpers STATIC helpers.cpp)
target_include_directories(argmine_test_helpers PUBLIC .)
target_link_libraries(argmine_test_helpers PUBLIC argmine_support GTest::gmock GTest::gtest)
target_compile_definitions(argmine_test_helpers PRIVATE ARGMINE_PROGRAM="$<TARGET_FILE:argmine_cli>")

# argmine_test(NAME [TENSORS] LIBRARIES libs...) makes test_NAME from the .cpp files of the current folder.
# It is one CTest test, since a process that loads libtorch takes a third of a second to start.
function(argmine_test name)
  cmake_parse_arguments(arg "TENSORS" "" "LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PUBLIC ${arg_LIBRARIES} argmine_test_helpers GTest::gtest_main)
  if(arg_TENSORS)
    argmine_use_tensors(test_${name})
  else()
    target_compile_options(test_${name} PRIVATE -O0)
  endif()
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

# argmine_script_test(NAME SCRIPT) runs a Python script of the current folder, which tries the program from outside.
function(argmine_script_test name script)
  add_test(NAME ${name} COMMAND Python::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "ARGMINE_PROGRAM=$<TARGET_FILE:argmine_cli>")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
