add_executable(backtrack-faulty main.c memory.c files.c)
target_link_libraries(backtrack-faulty PRIVATE backtrack_front_end)
set_target_properties(backtrack-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(name malloc calloc aligned_alloc realloc strdup strndup realpath free mmap munmap iconv_open
        pthread_create open mkostemp read pread write ftruncate fsync fdatasync rename close fopen
        fputs fclose)
  target_link_options(backtrack-faulty PRIVATE LINKER:--wrap=${name})
endforeach()
