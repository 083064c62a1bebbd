/* Expat, libzip and ReadStat refer to the environment, the clock and named files, none of which a
 * page has or they need. These definitions keep wasi-libc's out of the module, with the imports
 * and the start-up code that those would bring. */
#include <stddef.h>
#include <sys/time.h>

char *getenv(const char *name) {
    (void)name;
    return NULL;
}

int getpid(void) {
    return 1;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    *now = (struct timeval){0};
    return 0;
}

time_t time(time_t *now) {
    if (now)
        *now = 0;
    return 0;
}

int open(const char *path, int flags, ...) {
    (void)path, (void)flags;
    return -1;
}
