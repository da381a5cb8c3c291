argmine_test(pigeon LIBRARIES argmine_pairs)
add_dependencies(test_pigeon argmine_cli)
add_subdirectory(tensors)
