foreach(name properties faults)
  argmine_script_test(${name} ${name}_test.py)
endforeach()
