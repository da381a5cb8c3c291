foreach(name properties faults limits resumption docs)
  argmine_script_test(${name} ${name}_test.py)
endforeach()
