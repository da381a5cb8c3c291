argmine_test(formats LIBRARIES argmine_formats)
add_subdirectory(documents)
add_subdirectory(latex)
