/* Hints for the loops that run once per cell of the input. */
#ifndef ACCORD_BASE_COMPILER_H
#define ACCORD_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
/* Asks for a choice without a branch. */
#define UNPREDICTABLE(condition) __builtin_expect_with_probability(!!(condition), 1, 0.5)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* All ones if `bits` is not 0, else 0, in a way that every vector unit can compute. */
static inline uint64_t make_nonzero_mask(uint64_t bits) {
    return -((bits | -bits) >> 63);
}

/* Prefetches `offset` bytes past `start`. That may lie past the end of an array, where a pointer
 * may not go. GCC drops a call to a function that only prefetches, unless it is inlined early. */
static ALWAYS_INLINE void prefetch_offset(const void *start, size_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)start + offset));
}

static ALWAYS_INLINE void prefetch_bytes(const void *start, size_t length) {
    for (size_t offset = 0; offset < length; offset += 64)
        prefetch_offset(start, offset);
}

/* For a loop that walks through memory, which some processors are slow to notice. */
static ALWAYS_INLINE void prefetch_ahead(const void *position) {
    prefetch_offset(position, 1024);
}

/* Compiles a static function, with all that it calls in its file, again for x86-64
 * processors that have AVX2 or AVX-512. The loader picks one. All give the same digits. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 &&                                 \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define HOT_LOOP                                                                                   \
    __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define HOT_LOOP __attribute__((flatten))
#endif

#endif
