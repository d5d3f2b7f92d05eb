# Programs that time the C interface, and the plain searches that some rows compare with.
file(GLOB bench_sources CONFIGURE_DEPENDS c/*.c)
foreach(source IN LISTS bench_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE backtrack_static)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
