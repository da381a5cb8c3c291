argmine_test(dbap LIBRARIES argmine_trees)
add_dependencies(test_dbap argmine_cli)
add_subdirectory(network)
