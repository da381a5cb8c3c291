foreach(name properties faults limits resumption caches output own_work inputs stored docs levels defaults
    tables hand_back libtorch)
  argmine_script_test(${name} ${name}_test.py)
endforeach()
