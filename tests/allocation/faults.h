/* The linker sends the library's calls to the allocator here, so that a test can fail them. */
#ifndef ACCORD_TESTS_ALLOCATION_FAULTS_H
#define ACCORD_TESTS_ALLOCATION_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t calls;
    size_t failing; /* the call that fails, from 1; 0 for none */
    bool lasting;   /* every later one fails too */
    ptrdiff_t live; /* blocks not yet freed */
} Faults;

extern Faults faults;

#endif
