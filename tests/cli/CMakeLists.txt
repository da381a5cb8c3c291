argmine_test(cli LIBRARIES argmine_text)
add_dependencies(test_cli argmine_cli)
