foreach(name properties faults limits resumption caches output stored docs)
  argmine_script_test(${name} ${name}_test.py)
endforeach()
