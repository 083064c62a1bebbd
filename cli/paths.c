#include "paths.h"

#include <errno.h>
#include <string.h>

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *get_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1]))
        name--;
    return name;
}

const char *find_extension(const char *path) {
    const char *name = get_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool make_sibling_path(char output[MAX_PATH_BYTES], const char *path, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(output, MAX_PATH_BYTES, "%.*s%s", (int)(get_file_name(path) - path), path,
                    name) < MAX_PATH_BYTES;
}

bool get_input_status(const char *path, FileStatus *status) {
    return platform_get_status(is_standard_stream(path) ? NULL : path, status);
}

static bool is_same_node(const FileStatus *first, const FileStatus *second) {
    return first->device == second->device && first->index == second->index;
}

bool is_same_regular_file(const FileStatus *first, const FileStatus *second) {
    return first->is_regular && second->is_regular && is_same_node(first, second);
}

bool is_same_destination(const char *first, const char *second) {
    if (is_standard_stream(first) || is_standard_stream(second))
        return strcmp(first, second) == 0;
    FileStatus statuses[2];
    if (platform_get_status(first, &statuses[0]))
        return platform_get_status(second, &statuses[1]) &&
               is_same_regular_file(&statuses[0], &statuses[1]);
    char destinations[2][MAX_PATH_BYTES];
    for (size_t i = 0; i < 2; i++) {
        char directory[MAX_PATH_BYTES];
        int descriptor = -1;
        if (!platform_resolve_output(i ? second : first, destinations[i], &descriptor) ||
            !make_sibling_path(directory, destinations[i], ".") ||
            !platform_get_status(directory, &statuses[i]))
            return false;
    }
    return is_same_node(&statuses[0], &statuses[1]) &&
           strcmp(get_file_name(destinations[0]), get_file_name(destinations[1])) == 0;
}
