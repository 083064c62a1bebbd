#ifndef ACCORD_TESTS_THREADS_RANDOM_H
#define ACCORD_TESTS_THREADS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Advances Knuth's linear congruential generator `state`, and returns a number below `limit`. */
static inline unsigned draw_random(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((*state >> 33) % limit);
}

#endif
