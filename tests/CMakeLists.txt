pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS c/support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC c)
target_link_libraries(test_support PUBLIC backtrack_static PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

add_custom_target(c_tests)
file(GLOB test_sources CONFIGURE_DEPENDS c/test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
  add_dependencies(c_tests ${name})
endforeach()

add_subdirectory(faults)
add_subdirectory(fuzz)

# tools/check-install builds this against an installed tree; here it is compiled for the linter.
add_library(installed_user OBJECT install/program.c)
target_link_libraries(installed_user PRIVATE backtrack_shared)

# The examples see only what users do: the public headers and the shared library.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source IN LISTS example_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_compile_options(example_${name} PRIVATE -Wall -Wextra -Werror)
  target_link_libraries(example_${name} PRIVATE backtrack_shared)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()
