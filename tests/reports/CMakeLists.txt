argmine_test(reports LIBRARIES argmine_report)
