add_library(fuzz_harness OBJECT harness.c readers.c)
target_compile_definitions(fuzz_harness PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_harness PUBLIC backtrack_front_end)
target_link_options(fuzz_harness INTERFACE
                    LINKER:--wrap=bkt_search_start,--wrap=read,--wrap=fsync,--wrap=fdatasync
                    LINKER:--wrap=cli_start_watchdog,--wrap=cli_stop_watchdog)

add_executable(test_fuzz_seeds replay.c)
target_link_libraries(test_fuzz_seeds PRIVATE fuzz_harness)
add_test(NAME test_fuzz_seeds COMMAND test_fuzz_seeds)

# Only tools/fuzz builds this, with Clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_harness)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
