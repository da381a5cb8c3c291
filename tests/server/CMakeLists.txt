argmine_script_test(server api_test.py)
