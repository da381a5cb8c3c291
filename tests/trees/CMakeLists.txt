argmine_test(trees LIBRARIES argmine_trees)
add_dependencies(test_trees argmine_cli)
