find_package(libzip REQUIRED)
argmine_test(threads LIBRARIES argmine_threads libzip::zip)
add_dependencies(test_threads argmine_cli)
