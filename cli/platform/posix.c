#include "platform.h"

#include "shell_word.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINK_DEPTH = 40 };

const char PATH_SEPARATORS[] = "/";

void platform_init(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

const char *platform_get_locale(void) {
    return "";
}

/* $'...' is in POSIX.1-2024, bash and zsh. */
static void print_escaped(FILE *stream, const char *word) {
    fputs("$'", stream);
    while (*word) {
        size_t length = measure_printable_character(word);
        if (length == 0)
            fprintf(stream, "\\%03o", (unsigned char)*word++);
        else
            fprintf(stream, "%s%.*s", strchr("'\\", *word) ? "\\" : "", (int)length, word);
        word += length;
    }
    fputc('\'', stream);
}

void platform_print_quoted(FILE *stream, const char *word) {
    if (!is_printable_word(word)) {
        print_escaped(stream, word);
    } else if (is_plain_word(word, "_-+./:,@%=") && word[0] != '=') {
        fputs(word, stream);
    } else {
        fputc('\'', stream);
        for (; *word; word++)
            if (*word == '\'')
                fputs("'\\''", stream);
            else
                fputc(*word, stream);
        fputc('\'', stream);
    }
}

bool platform_get_status(const char *path, FileStatus *status) {
    struct stat native;
    if ((path ? stat(path, &native) : fstat(STDIN_FILENO, &native)) != 0)
        return false;
    *status = (FileStatus){native.st_dev, native.st_ino, (uint64_t)native.st_size,
                           S_ISREG(native.st_mode), S_ISDIR(native.st_mode)};
    return true;
}

bool platform_is_terminal(int descriptor) {
    return isatty(descriptor);
}

bool platform_read_at(int descriptor, uint64_t offset, void *buffer, size_t length) {
    return pread(descriptor, buffer, length, (off_t)offset) == (ssize_t)length;
}

void platform_enlarge_pipe(int descriptor, int capacity) {
#ifdef __linux__
    fcntl(descriptor, F_SETPIPE_SZ, capacity);
#else
    (void)descriptor, (void)capacity;
#endif
}

/* Returns N if `path`, whose file name starts at `name`, is /dev/fd/N under any spelling. */
static int find_descriptor(const char *path, const char *name) {
    char directory[MAX_PATH_BYTES + 1];
    snprintf(directory, sizeof directory, "%.*s.", (int)(name - path), path);
    struct stat actual;
    struct stat expected;
    size_t digit_count = strspn(name, "0123456789");
    bool is_descriptor = digit_count > 0 && digit_count < 9 && !name[digit_count] &&
                         stat(directory, &actual) == 0 && stat("/dev/fd", &expected) == 0 &&
                         actual.st_dev == expected.st_dev && actual.st_ino == expected.st_ino;
    return is_descriptor ? (int)strtol(name, NULL, 10) : -1;
}

bool platform_resolve_output(const char *path, char destination[MAX_PATH_BYTES], int *descriptor) {
    char target[MAX_PATH_BYTES];
    size_t directory_length = 0;
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        size_t size = strlen(path) + 1;
        if (directory_length + size > MAX_PATH_BYTES) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(destination + directory_length, path, size);
        const char *slash = strrchr(destination, '/');
        const char *name = slash ? slash + 1 : destination;
        *descriptor = find_descriptor(destination, name);
        ssize_t length = *descriptor < 0 ? readlink(destination, target, sizeof target - 1) : -1;
        if (length < 0)
            return true;
        target[length] = '\0';
        directory_length = target[0] == '/' ? 0 : (size_t)(name - destination);
        path = target;
    }
    errno = ELOOP;
    return false;
}

bool platform_finish_file(int descriptor, const char *destination) {
    mode_t mask = umask(0);
    umask(mask);
    struct stat existing;
    mode_t mode = stat(destination, &existing) == 0 ? existing.st_mode & 0777 : 0666 & ~mask;
    (void)fchmod(descriptor, mode); /* some file systems have no permissions to set */
    return fsync(descriptor) == 0;
}

bool platform_replace_file(const char *source, const char *destination) {
    return rename(source, destination) == 0;
}

void platform_handle_termination(void (*handler)(int signal_number)) {
    static const int signal_numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof signal_numbers / sizeof *signal_numbers; i++)
        if (signal(signal_numbers[i], handler) == SIG_IGN) /* as under nohup */
            signal(signal_numbers[i], SIG_IGN);
}
