/* What the thread pool asks of the operating system beyond POSIX threads. */
#ifndef ACCORD_HOST_PROCESSORS_H
#define ACCORD_HOST_PROCESSORS_H

#include <stddef.h>

/* Returns how many processors this process may use. */
size_t count_available_processors(void);

#endif
