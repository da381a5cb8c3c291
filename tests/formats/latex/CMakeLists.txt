find_package(rapidcheck REQUIRED)
argmine_test(latex LIBRARIES argmine_formats rapidcheck)
