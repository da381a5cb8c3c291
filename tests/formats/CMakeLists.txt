argmine_test(formats LIBRARIES argmine_formats)
