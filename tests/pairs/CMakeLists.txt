argmine_test(pairs LIBRARIES argmine_pairs)
