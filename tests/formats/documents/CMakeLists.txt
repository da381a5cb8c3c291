find_package(libzip REQUIRED)
argmine_test(documents LIBRARIES argmine_formats libzip::zip)
