/* Builds small workbooks and statistics files for tests. Each builder returns a file in memory,
 * open as a descriptor that the caller closes; a command can read it as /dev/fd/N. */
#ifndef ACCORD_TESTS_FORMATS_BUILDERS_H
#define ACCORD_TESTS_FORMATS_BUILDERS_H

#include <readstat.h>
#include <stdbool.h>
#include <stddef.h>

int build_file(const void *bytes, size_t length);

/* Returns a file's bytes, which the caller frees. */
char *read_built_bytes(int file, size_t *length);

/* Copies the file `built` to `path`, and closes it. */
void save_built_file(int built, const char *path);

typedef struct {
    const char *name, *content;
} ZipPart;

/* The list ends at a part with no name. Parts are not compressed, so a test can alter them. */
int build_zip(const ZipPart *parts);

typedef struct {
    const char *name;
    const char *rows; /* the XML inside sheetData */
    bool is_hidden;
    const char *columns, *merges; /* the XML inside cols and mergeCells, or NULL */
} XlsxSheet;

/* Each text is the XML inside its part's root, and may be NULL. */
typedef struct {
    XlsxSheet sheets[4];
    const char *strings, *styles, *settings;
} XlsxFile;

int build_xlsx(const XlsxFile *file);

/* `tables` is the XML inside office:spreadsheet. The style named "hidden" hides a table. */
int build_ods(const char *tables);

typedef enum {
    DATASET_SAV,
    DATASET_SAV_COMPRESSED,
    DATASET_ZSAV,
    DATASET_DTA,
    DATASET_OLD_DTA
} DatasetFormat;

typedef struct {
    const char *name;     /* NULL ends the list */
    readstat_type_t type; /* STRING, INT32, FLOAT or DOUBLE */
    const char *format;
    const char *values[8]; /* "." is missing, and ".a" is Stata's tagged missing */
    struct {
        const char *value, *text;
    } labels[4];
    const char *missing_from, *missing_to; /* SPSS; the second may be NULL */
} DatasetVariable;

/* The first variable's values set the number of rows. */
int build_dataset(DatasetFormat format, const DatasetVariable *variables);

#endif
