/* The services that a host lends to a job: Unicode folding, threads and interruption. */
#ifndef ACCORD_BASE_RUNTIME_H
#define ACCORD_BASE_RUNTIME_H

#include "accord.h"

typedef struct {
    accord_host host;
    bool (*is_interrupted)(void *context); /* may be NULL */
    void *interrupt_context;
} Runtime;

/* Calls task(argument, i) for each i below `count`, on the host's threads if it lends some.
 * `runtime` may be NULL. */
static inline void run_tasks(const Runtime *runtime, void (*task)(void *argument, size_t index),
                             void *argument, size_t count) {
    if (runtime && runtime->host.run && count > 1)
        runtime->host.run(runtime->host.context, task, argument, count);
    else
        for (size_t index = 0; index < count; index++)
            task(argument, index);
}

/* Whether the host asks to stop. Long loops call it every few milliseconds, never from a task, and
 * then fail as if memory had run out; the job reports the interruption. `runtime` may be NULL. */
static inline bool is_interrupted(const Runtime *runtime) {
    return runtime && runtime->is_interrupted &&
           runtime->is_interrupted(runtime->interrupt_context);
}

#endif
