/* The threads that a job's tasks run on. They start when first needed, so a small file pays
 * nothing for them. The calling thread runs tasks too, so the pool works even if none starts. */
#ifndef ACCORD_HOST_THREAD_POOL_H
#define ACCORD_HOST_THREAD_POOL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WORKER_THREADS = 16 };

/* A batch is the tasks of one call of thread_pool_run. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t batch_started, batch_finished;
    pthread_t threads[MAX_WORKER_THREADS];
    size_t requested_count, started_count; /* of threads, besides the calling one */
    bool is_stopping;
    void (*task)(void *argument, size_t index);
    void *argument;
    size_t next_task, task_count, unfinished_count;
} ThreadPool;

#define THREAD_POOL_INITIALIZER                                                                    \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER, .batch_started = PTHREAD_COND_INITIALIZER,              \
        .batch_finished = PTHREAD_COND_INITIALIZER                                                 \
    }

/* Sets how many threads of `pool` run tasks in all; a `thread_count` of 0 means one per core. */
void thread_pool_set_size(ThreadPool *pool, size_t thread_count);

/* The `run` function of accord_host, with the pool as `context`. */
void thread_pool_run(void *context, void (*task)(void *argument, size_t index), void *argument,
                     size_t task_count);

/* Joins the threads of `pool`. */
void thread_pool_stop(ThreadPool *pool);

#endif
