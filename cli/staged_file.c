#include "staged_file.h"

#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_WRITE_BYTES = 1 << 30 };

static StagedFile *_Atomic staged_files;

static void discard_all_and_exit(int signal_number) {
    for (StagedFile *file = staged_files; file; file = file->next)
        staged_file_discard(file);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

bool write_text(int descriptor, const char *text) {
    for (size_t remaining = strlen(text); remaining > 0;) {
        ssize_t written =
            write(descriptor, text, remaining < MAX_WRITE_BYTES ? remaining : MAX_WRITE_BYTES);
        if (written < 0)
            return false;
        text += written;
        remaining -= (size_t)written;
    }
    return true;
}

/* Returns whether `was_written` and closing succeeds. errno keeps the first failure. */
static bool close_written_file(int descriptor, bool was_written) {
    int error = errno;
    if (close(descriptor) != 0 && was_written)
        return false;
    errno = error;
    return was_written;
}

bool staged_file_write(StagedFile *file, const char *path, const char *text) {
    int descriptor = -1;
    if (!platform_resolve_output(path, file->destination, &descriptor))
        return false;
    if (descriptor >= 0)
        return write_text(descriptor, text);
    FileStatus status;
    bool exists = platform_get_status(path, &status);
    if (exists && !status.is_regular) {
        descriptor = open(path, O_WRONLY);
        return descriptor >= 0 && close_written_file(descriptor, write_text(descriptor, text));
    }
    if (exists && access(path, W_OK) != 0)
        return false;
    file->next = staged_files;
    staged_files = file;
    platform_handle_termination(discard_all_and_exit);
    if (make_sibling_path(file->temporary, file->destination, ".accord-XXXXXX"))
        descriptor = mkstemp(file->temporary);
    if (descriptor < 0) {
        file->temporary[0] = '\0';
        return false;
    }
    return close_written_file(descriptor, write_text(descriptor, text) &&
                                              platform_finish_file(descriptor, file->destination));
}

bool staged_file_commit(StagedFile *file) {
    if (file->temporary[0] && !platform_replace_file(file->temporary, file->destination))
        return false;
    file->temporary[0] = '\0';
    return true;
}

void staged_file_discard(StagedFile *file) {
    if (file->temporary[0])
        unlink(file->temporary);
    file->temporary[0] = '\0';
}
