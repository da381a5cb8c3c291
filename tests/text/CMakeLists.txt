argmine_test(text LIBRARIES argmine_text)
