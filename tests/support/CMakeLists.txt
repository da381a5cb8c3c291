argmine_test(support LIBRARIES argmine_support)
