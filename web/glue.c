/* The page's entry points beyond accord.h: the calls whose arguments are structs or callbacks.
 * src/worker/library.ts declares the exports and implements the imports. */
#include "accord.h"
#include "formats/formats.h"

#include <stdlib.h>
#include <string.h>

#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) name

size_t IMPORT(page_fold_case)(void *context, const char *text, size_t length, char *out,
                              size_t capacity);
bool IMPORT(page_read_at)(void *context, uint64_t offset, void *buffer, size_t length);
void IMPORT(page_report_progress)(void *context, double fraction);
void IMPORT(page_list_sheet)(void *context, const char *name, bool is_hidden);

/* Returns a job whose messages name options by their labels in the form, or NULL. */
accord_job *EXPORT(page_create_job)(void) {
    return accord_job_new(&(accord_host){.fold = page_fold_case, .form = true});
}

/* Pushes the row numbered `line`. `packed` holds its `count` cells as consecutive C strings. */
accord_status EXPORT(page_push_row)(accord_job *job, const char *packed, size_t count,
                                    uint32_t line) {
    accord_cell *cells = calloc(count + 1, sizeof *cells);
    if (!cells)
        return ACCORD_NO_MEMORY;
    for (size_t index = 0; index < count; index++) {
        cells[index] = (accord_cell){packed, strlen(packed), false};
        packed += cells[index].length + 1;
    }
    accord_status status = accord_job_push_row(job, cells, count, line);
    free(cells);
    return status;
}

/* Reads a binary file of `size` bytes through page_read_at. `name` is as in FormatSource. */
accord_status EXPORT(page_read_binary)(accord_job *job, double size, const char *name) {
    return formats_read(job, &(FormatSource){.size = (uint64_t)size,
                                             .name = name,
                                             .read_at = page_read_at,
                                             .report_progress = page_report_progress,
                                             .list_sheet = page_list_sheet});
}
