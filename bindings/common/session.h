/* A job with the services that the command also lends it: Unicode folding and threads. */
#ifndef ACCORD_BINDINGS_SESSION_H
#define ACCORD_BINDINGS_SESSION_H

#include "accord.h"

typedef struct Session Session;

/* Returns a new session, or NULL when memory runs out. */
Session *session_create(void);
void session_destroy(Session *session);

/* Returns the job that `session` owns. */
accord_job *session_get_job(const Session *session);

/* accord_job_set, which also applies the option "threads". */
accord_status session_set_option(Session *session, const char *name, const char *value);

/* accord_job_finish, which also stops the threads, so that a stored result holds none. */
accord_status session_finish(Session *session);

#endif
