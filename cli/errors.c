#include "errors.h"

#include <errno.h>
#include <string.h>

accord_status refuse_usage(accord_job *job, const char *message, const char *first,
                           const char *second) {
    return accord_job_refuse(job, "invalid_option", message, first, second);
}

static accord_status fail_with_errno(accord_job *job, const char *path, const char *absent_message,
                                     const char *system_message) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
    case ENAMETOOLONG:
    case ELOOP:
        return refuse_usage(job, absent_message, path, NULL);
    case EISDIR:
        return refuse_usage(job, N_("“{1}” is a folder. Give the name of a file."), path, NULL);
    case EACCES:
    case EPERM:
    case EROFS:
        return refuse_usage(
            job,
            N_("Access to “{1}” is denied. Check its permissions, and that no other "
               "program has it open."),
            path, NULL);
    case ENOSPC:
    case EFBIG:
        return accord_job_refuse(
            job, "system_failure",
            N_("There is no room left to write “{1}”. Free some space and try again."), path, NULL);
    default:
        return accord_job_refuse(job, "system_failure", system_message, path, strerror(errno));
    }
}

accord_status fail_to_read(accord_job *job, const char *path) {
    return fail_with_errno(job, path, N_("There is no file “{1}”. Check its name and its folder."),
                           N_("“{1}” could not be read: {2}."));
}

accord_status fail_to_write(accord_job *job, const char *path) {
    return fail_with_errno(job, path,
                           N_("The folder of “{1}” does not exist. Create it, or check the path."),
                           N_("“{1}” could not be written: {2}."));
}
