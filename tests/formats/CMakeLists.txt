argmine_test(formats LIBRARIES argmine_formats)
add_subdirectory(latex)
