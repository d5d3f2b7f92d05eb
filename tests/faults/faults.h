/* A build of the command in which one chosen call fails. The linker sends the project's own calls
 * to the __wrap_ functions. FAULT is a kind and a number, from 1: "memory 7" fails the seventh
 * allocation, "memory 7+" all from then on, and "files 2" the second call on a file. The last line
 * of standard error is "calls N leaks N". tests/cli/test_faults.py runs it. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

/* Counts a call of the kind. If it is to fail, sets errno to `number` and returns true. */
bool fault_strikes(const char *kind, int number);

/* memory.c */
void fault_watch_libraries(void);
size_t fault_leaks(void);

/* Declares both sides of a wrapped function, and starts the definition of ours. */
#define WRAP(result, name, parameters)                                                             \
    __typeof__(name) __real_##name;                                                                \
    result __wrap_##name parameters

#endif
