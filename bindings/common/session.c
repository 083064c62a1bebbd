#include "session.h"

#include "fold.h"
#include "thread_pool.h"

#include <stdlib.h>

struct Session {
    accord_job *job;
    ThreadPool pool;
};

Session *session_create(void) {
    Session *session = malloc(sizeof *session);
    if (!session)
        return NULL;
    *session = (Session){.pool = THREAD_POOL_INITIALIZER};
    session->job =
        accord_job_new(&(accord_host){&session->pool, fold_label, thread_pool_run, false});
    if (session->job)
        return session;
    free(session);
    return NULL;
}

void session_destroy(Session *session) {
    if (!session)
        return;
    thread_pool_stop(&session->pool);
    accord_job_free(session->job);
    free(session);
}

accord_job *session_get_job(const Session *session) {
    return session->job;
}

accord_status session_set_option(Session *session, const char *name, const char *value) {
    accord_status status = accord_job_set(session->job, name, value);
    const char *threads = accord_job_get(session->job, "threads");
    thread_pool_set_size(&session->pool, threads ? strtoul(threads, NULL, 10) : 0);
    return status;
}

accord_status session_finish(Session *session) {
    accord_status status = accord_job_finish(session->job);
    thread_pool_stop(&session->pool);
    thread_pool_set_size(&session->pool, 1);
    return status;
}
