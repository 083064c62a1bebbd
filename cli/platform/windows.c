/* windows.manifest makes UTF-8 the code page of the process, so the narrow calls take UTF-8. */
#include "platform.h"

#include "shell_word.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Has the C runtime expand wildcards such as *.csv, which Windows shells leave to programs. */
int _dowildcard = -1;

const char PATH_SEPARATORS[] = "/\\";

static UINT original_code_page;

static void restore_code_page(void) {
    SetConsoleOutputCP(original_code_page);
}

void platform_init(void) {
    _fmode = _O_BINARY;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    original_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
}

const char *platform_get_locale(void) {
    static char name[LOCALE_NAME_MAX_LENGTH];
    GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME, name, sizeof name);
    return name;
}

/* Follows the C runtime's rules: backslashes are literal, except before a quotation mark. */
void platform_print_quoted(FILE *stream, const char *word) {
    if (is_printable_word(word) && is_plain_word(word, "_-+./:\\")) {
        fputs(word, stream);
        return;
    }
    fputc('"', stream);
    while (*word) {
        size_t length = measure_printable_character(word);
        char following = word[strspn(word, "\\")];
        if (following == '"' || following == '\0')
            fputc('\\', stream);
        if (length == 0) /* these shells have no escape for a control character */
            fputc('?', stream);
        fwrite(word, 1, length, stream);
        word += length ? length : 1;
    }
    fputc('"', stream);
}

static bool set_errno_from_last_error(void) {
    DWORD error = GetLastError();
    errno = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES : ENOENT;
    return false;
}

bool platform_get_status(const char *path, FileStatus *status) {
    HANDLE file = path ? CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                     OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                       : GetStdHandle(STD_INPUT_HANDLE);
    if (file == INVALID_HANDLE_VALUE)
        return set_errno_from_last_error();
    BY_HANDLE_FILE_INFORMATION native = {0};
    bool is_on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &native);
    bool is_directory = native.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (FileStatus){native.dwVolumeSerialNumber,
                           (uint64_t)native.nFileIndexHigh << 32 | native.nFileIndexLow,
                           (uint64_t)native.nFileSizeHigh << 32 | native.nFileSizeLow,
                           is_on_disk && !is_directory, is_directory};
    if (path)
        CloseHandle(file);
    return true;
}

bool platform_is_terminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &mode);
}

bool platform_read_at(int descriptor, uint64_t offset, void *buffer, size_t length) {
    OVERLAPPED position = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD received = 0;
    if (ReadFile((HANDLE)_get_osfhandle(descriptor), buffer, (DWORD)length, &received, &position) &&
        received == length)
        return true;
    errno = EIO;
    return false;
}

void platform_enlarge_pipe(int descriptor, int capacity) {
    (void)descriptor, (void)capacity;
}

bool platform_resolve_output(const char *path, char destination[MAX_PATH_BYTES], int *descriptor) {
    *descriptor = -1;
    errno = ENAMETOOLONG;
    return snprintf(destination, MAX_PATH_BYTES, "%s", path) < MAX_PATH_BYTES;
}

/* A new file inherits the permissions of its directory. */
bool platform_finish_file(int descriptor, const char *destination) {
    (void)destination;
    return _commit(descriptor) == 0;
}

bool platform_replace_file(const char *source, const char *destination) {
    return MoveFileExA(source, destination, MOVEFILE_REPLACE_EXISTING) ||
           set_errno_from_last_error();
}

void platform_handle_termination(void (*handler)(int signal_number)) {
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}
