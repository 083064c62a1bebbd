#include "thread_pool.h"

#include "processors.h"

enum { STACK_BYTES = 1 << 20 };

void thread_pool_set_size(ThreadPool *pool, size_t thread_count) {
    if (thread_count == 0)
        thread_count = count_available_processors();
    pool->requested_count =
        thread_count > MAX_WORKER_THREADS ? MAX_WORKER_THREADS : thread_count - 1;
}

/* Called, and returns, with the lock held. */
static void run_pending_tasks(ThreadPool *pool) {
    while (pool->next_task < pool->task_count) {
        size_t index = pool->next_task++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->argument, index);
        pthread_mutex_lock(&pool->lock);
        if (--pool->unfinished_count == 0)
            pthread_cond_signal(&pool->batch_finished);
    }
}

static void *run_worker(void *context) {
    ThreadPool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_stopping) {
        run_pending_tasks(pool);
        if (!pool->is_stopping)
            pthread_cond_wait(&pool->batch_started, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void start_threads(ThreadPool *pool) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->started_count < pool->requested_count &&
           pthread_create(&pool->threads[pool->started_count], &attributes, run_worker, pool) == 0)
        pool->started_count++;
    pool->requested_count = pool->started_count;
    pthread_attr_destroy(&attributes);
}

void thread_pool_run(void *context, void (*task)(void *argument, size_t index), void *argument,
                     size_t task_count) {
    ThreadPool *pool = context;
    if (pool->started_count < pool->requested_count)
        start_threads(pool);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->argument = argument;
    pool->next_task = 0;
    pool->task_count = task_count;
    pool->unfinished_count = task_count;
    pthread_cond_broadcast(&pool->batch_started);
    run_pending_tasks(pool);
    while (pool->unfinished_count)
        pthread_cond_wait(&pool->batch_finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_stop(ThreadPool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->is_stopping = true;
    pthread_cond_broadcast(&pool->batch_started);
    pthread_mutex_unlock(&pool->lock);
    while (pool->started_count)
        pthread_join(pool->threads[--pool->started_count], NULL);
}
