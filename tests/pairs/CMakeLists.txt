argmine_test(pairs LIBRARIES argmine_pairs)
add_subdirectory(tensors)
