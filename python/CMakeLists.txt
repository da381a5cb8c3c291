# The module. Outside a wheel's build it is laid out in build/python, for PYTHONPATH.
if(NOT SKBUILD AND EXISTS "${ARGMINE_ENV}/bin/python")
  set(Python_EXECUTABLE "${ARGMINE_ENV}/bin/python" CACHE FILEPATH "")
endif()
find_package(Python 3.11 REQUIRED GLOBAL COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
# The environment's copy serves every Python, and stays at one path for ccache.
file(GLOB pinned "${ARGMINE_ENV}/lib/python3.??/site-packages")
find_package(nanobind CONFIG REQUIRED HINTS ${pinned} "${Python_SITELIB}")

# What does not depend on Python's version is compiled once for all wheels.
add_library(argmine_bridge STATIC native/model.cpp native/result.cpp native/saved_result.cpp)
target_link_libraries(argmine_bridge PUBLIC argmine)
target_compile_options(argmine_bridge PRIVATE -O1)

nanobind_add_module(argmine_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN argmine native/module.cpp)
target_link_libraries(argmine_python PRIVATE argmine_bridge)
target_link_options(argmine_python PRIVATE LINKER:--exclude-libs,ALL)
set(package "${PROJECT_BINARY_DIR}/python/argmine")
set_target_properties(argmine_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")
add_dependencies(argmine_python argmine_cli argmine_torch)

file(MAKE_DIRECTORY "${package}/bin")
file(CREATE_LINK "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/argmine" "${package}/bin/argmine" SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/argmine" argmine/*.py argmine/*.pyi argmine/py.typed)
foreach(source ${sources})
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/argmine/${source}" "${package}/${source}" SYMBOLIC)
endforeach()

if(SKBUILD)
  set_target_properties(argmine_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib;${ARGMINE_ENV}/lib")
  install(TARGETS argmine_python LIBRARY DESTINATION . COMPONENT python)
endif()
