#include "column_stream.h"

#include "arrow/abi.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The Arrow form of one Column. */
typedef struct {
    ArrowSchema schema;
    ArrowArray array;
    const void *buffers[3];
    void *owned_buffers[3];
} Field;

typedef struct {
    Field root;
    Field *fields; /* two per column: its values, then its dictionary */
    ArrowSchema **child_schemas;
    ArrowArray **child_arrays;
    bool is_built, is_exhausted;
} Batch;

/* push_columns frees the memory, so a release only marks the struct. */
static void release_schema(ArrowSchema *schema) {
    schema->release = NULL;
}

static void release_array(ArrowArray *array) {
    array->release = NULL;
}

static void release_stream(ArrowArrayStream *stream) {
    stream->release = NULL;
}

/* Sets buffer `index` of `field` to a bitmap of the `length` `bytes` whose truth is `truth`. */
static bool pack_bits(Field *field, size_t index, const uint8_t *bytes, size_t length, bool truth) {
    uint8_t *bits = calloc(length / 8 + 1, 1);
    field->buffers[index] = field->owned_buffers[index] = bits;
    for (size_t row = 0; bits && row < length; row++)
        bits[row / 8] |= (uint8_t)(((bytes[row] != 0) == truth) << row % 8);
    return bits != NULL;
}

static bool pack_texts(Field *field, const char *const *texts, size_t length) {
    int64_t *offsets = calloc(length + 1, sizeof *offsets);
    field->buffers[1] = field->owned_buffers[1] = offsets;
    if (!offsets)
        return false;
    for (size_t row = 0; row < length; row++)
        offsets[row + 1] = offsets[row] + (int64_t)strlen(texts[row]);
    char *bytes = malloc((size_t)offsets[length] + 1);
    field->buffers[2] = field->owned_buffers[2] = bytes;
    for (size_t row = 0; bytes && row < length; row++)
        memcpy(bytes + offsets[row], texts[row], (size_t)(offsets[row + 1] - offsets[row]));
    field->array.n_buffers = 3;
    return bytes != NULL;
}

static bool build_field(Field *field, const Column *column) {
    field->schema =
        (ArrowSchema){.format = column->format,
                      .name = column->name,
                      .flags = ARROW_NULLABLE | (column->is_ordered ? ARROW_DICTIONARY_ORDERED : 0),
                      .release = release_schema};
    field->array = (ArrowArray){.length = (int64_t)column->length,
                                .null_count = column->missing_mask ? -1 : 0,
                                .n_buffers = 2,
                                .buffers = field->buffers,
                                .release = release_array};
    field->buffers[1] = column->values;
    if (column->missing_mask && !pack_bits(field, 0, column->missing_mask, column->length, false))
        return false;
    if (strcmp(column->format, "b") == 0)
        return pack_bits(field, 1, column->values, column->length, true);
    return strcmp(column->format, "U") != 0 || pack_texts(field, column->values, column->length);
}

static bool build_batch(Batch *batch, const Column *columns, size_t column_count) {
    if (!batch->fields || !batch->child_schemas || !batch->child_arrays)
        return false;
    for (size_t index = 0; index < column_count; index++) {
        Field *field = &batch->fields[2 * index], *dictionary = field + 1;
        if (!build_field(field, &columns[index]))
            return false;
        batch->child_schemas[index] = &field->schema;
        batch->child_arrays[index] = &field->array;
        if (!columns[index].dictionary)
            continue;
        if (!build_field(dictionary, columns[index].dictionary))
            return false;
        field->schema.dictionary = &dictionary->schema;
        field->array.dictionary = &dictionary->array;
    }
    Field *root = &batch->root;
    build_field(root, &(Column){.format = "+s", .length = column_count ? columns->length : 0});
    root->schema.n_children = root->array.n_children = (int64_t)column_count;
    root->schema.children = batch->child_schemas;
    root->array.children = batch->child_arrays;
    root->array.n_buffers = 1;
    return true;
}

static int get_schema(ArrowArrayStream *stream, ArrowSchema *schema) {
    const Batch *batch = stream->private_data;
    *schema = batch->root.schema;
    return batch->is_built ? 0 : ENOMEM;
}

static int get_next(ArrowArrayStream *stream, ArrowArray *array) {
    Batch *batch = stream->private_data;
    *array = batch->is_exhausted ? (ArrowArray){0} : batch->root.array;
    batch->is_exhausted = true;
    return 0;
}

static const char *get_last_error(ArrowArrayStream *stream) {
    (void)stream;
    return NULL;
}

accord_status push_columns(accord_job *job, const Column *columns, size_t column_count) {
    Batch batch = {.fields = calloc(2 * column_count + 1, sizeof(Field)),
                   .child_schemas = calloc(column_count + 1, sizeof(ArrowSchema *)),
                   .child_arrays = calloc(column_count + 1, sizeof(ArrowArray *))};
    batch.is_built = build_batch(&batch, columns, column_count);
    ArrowArrayStream stream = {get_schema, get_next, get_last_error, release_stream, &batch};
    accord_status status = accord_job_push_arrow(job, &stream);
    for (size_t index = 0; batch.fields && index < 2 * column_count; index++)
        for (size_t buffer = 0; buffer < 3; buffer++)
            free(batch.fields[index].owned_buffers[buffer]);
    free(batch.fields);
    free(batch.child_schemas);
    free(batch.child_arrays);
    return status;
}
