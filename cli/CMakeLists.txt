file(GLOB front_end_sources CONFIGURE_DEPENDS *.c commands/*.c)
list(FILTER front_end_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(backtrack_front_end STATIC ${front_end_sources})
target_include_directories(backtrack_front_end PUBLIC .)
target_link_libraries(backtrack_front_end PUBLIC backtrack_static)

add_executable(backtrack main.c)
target_link_libraries(backtrack PRIVATE backtrack_front_end)
set_target_properties(backtrack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
