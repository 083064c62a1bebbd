#include "arrow/cells.h"

#include "base/compiler.h"
#include "base/row_block.h"

/* Columns are read in turn, a few kilobytes at a time, which hardware prefetchers follow poorly. */
enum { PREFETCH_BYTES = 4096 };
enum { MAX_INLINE_VIEW_LENGTH = 12, MAX_CACHED_ENTRIES = 128 };

#define EMPTY_CELL ((Cell){get_empty_cell_text(), NAN})

/* The fields of an ArrowArray that cells are read from, as a value that can stay in registers. */
typedef struct {
    const uint8_t *validity; /* NULL if no value is null */
    const uint8_t *values;
    const void *const *text_buffers;
    const int64_t *text_buffer_sizes; /* of string views */
    size_t offset, end;
} ArrayView;

static ArrayView view_array(const ArrowArray *array) {
    ArrayView view = {.offset = (size_t)array->offset,
                      .end = (size_t)(array->offset + array->length)};
    if (array->n_buffers >= 2) {
        view.validity = array->null_count ? array->buffers[0] : NULL;
        view.values = array->buffers[1];
        view.text_buffers = array->buffers + 2;
        view.text_buffer_sizes = array->buffers[array->n_buffers - 1];
    }
    return view;
}

static ALWAYS_INLINE bool get_bit(const uint8_t *bits, size_t index) {
    return bits[index / 8] >> index % 8 & 1;
}

#define LOAD(type, bytes) (*(type *)memcpy(&(type){0}, bytes, sizeof(type)))

static ALWAYS_INLINE uint64_t load_unsigned(const uint8_t *values, size_t index, size_t width) {
    const uint8_t *bytes = values + index * width;
    return width == 8   ? LOAD(uint64_t, bytes)
           : width == 4 ? LOAD(uint32_t, bytes)
           : width == 2 ? LOAD(uint16_t, bytes)
                        : *bytes;
}

static ALWAYS_INLINE int64_t load_signed(const uint8_t *values, size_t index, size_t width) {
    size_t unused_bits = 64 - 8 * width;
    return (int64_t)(load_unsigned(values, index, width) << unused_bits) >> unused_bits;
}

/* Returns a cell for `text`, which is copied to `buffer` if fewer than CELL_PADDING bytes are
 * `readable` from its start. */
static ALWAYS_INLINE Cell make_text_cell(Span text, size_t readable, CellBuffer *buffer) {
    if (UNLIKELY(readable < CELL_PADDING))
        text.text =
            text.length ? memcpy(buffer->text, text.text, text.length) : get_empty_cell_text().text;
    return (Cell){text, NAN};
}

static ALWAYS_INLINE Cell make_number_cell(double number) {
    return (Cell){get_empty_cell_text(), number};
}

static ALWAYS_INLINE Cell read_integer(ValueType type, const ArrayView *array, size_t index,
                                       CellBuffer *buffer) {
    bool is_signed = type.kind == VALUE_SIGNED;
    uint64_t bits = is_signed ? (uint64_t)load_signed(array->values, index, type.width)
                              : load_unsigned(array->values, index, type.width);
    uint64_t bias = is_signed ? MIN_TEXT_INTEGER - 1 : 0;
    if (type.width == 8 && UNLIKELY(bits + bias >= MIN_TEXT_INTEGER + bias)) {
        bool is_negative = is_signed && (int64_t)bits < 0;
        return (Cell){format_large_integer(is_negative ? -bits : bits, is_negative, buffer), NAN};
    }
    return make_number_cell((double)(int64_t)bits);
}

static ALWAYS_INLINE Cell read_string(size_t width, const ArrayView *array, size_t index,
                                      CellBuffer *buffer) {
    size_t start = (size_t)load_unsigned(array->values, index, width);
    size_t length = (size_t)load_unsigned(array->values, index + 1, width) - start;
    size_t size = (size_t)load_unsigned(array->values, array->end, width);
    if (UNLIKELY(!size))
        return EMPTY_CELL;
    return make_text_cell((Span){(const char *)array->text_buffers[0] + start, length},
                          size - start, buffer);
}

/* A view is a length, then either the text or its prefix, buffer index and offset. */
static ALWAYS_INLINE Cell read_string_view(const ArrayView *array, size_t index,
                                           CellBuffer *buffer) {
    const uint8_t *view = array->values + 16 * index;
    size_t length = LOAD(uint32_t, view);
    if (length <= MAX_INLINE_VIEW_LENGTH)
        return make_text_cell((Span){(const char *)view + 4, length}, 16 * (array->end - index) - 4,
                              buffer);
    size_t buffer_index = LOAD(uint32_t, view + 8), start = LOAD(uint32_t, view + 12);
    return make_text_cell((Span){(const char *)array->text_buffers[buffer_index] + start, length},
                          (size_t)array->text_buffer_sizes[buffer_index] - start, buffer);
}

static ALWAYS_INLINE Cell read_cell(ValueType type, const ArrayView *array, size_t row,
                                    CellBuffer *buffer) {
    size_t index = array->offset + row;
    if (!array->values || (array->validity && !get_bit(array->validity, index)))
        return EMPTY_CELL;
    const uint8_t *bytes = array->values + index * type.width;
    Cell cell;
    switch (type.kind) {
    case VALUE_UNSUPPORTED:
    case VALUE_NULL:
        return EMPTY_CELL;
    case VALUE_BOOLEAN:
        return make_number_cell(get_bit(array->values, index));
    case VALUE_SIGNED:
    case VALUE_UNSIGNED:
        return read_integer(type, array, index, buffer);
    case VALUE_FLOAT:
        return make_number_cell(type.width == 8   ? LOAD(double, bytes)
                                : type.width == 4 ? convert_float32(LOAD(float, bytes))
                                                  : convert_float16(LOAD(uint16_t, bytes)));
    case VALUE_STRING:
        return read_string(type.width, array, index, buffer);
    case VALUE_STRING_VIEW:
        return read_string_view(array, index, buffer);
    case VALUE_FIXED_BINARY:
        return (Cell){format_hexadecimal(bytes, type.width, buffer), NAN};
    case VALUE_DECIMAL:
        cell = convert_decimal(type, bytes, buffer);
        break;
    default:
        cell = convert_temporal(type, load_signed(array->values, index, type.width), buffer);
    }
    return cell.text.length ? cell : make_number_cell(cell.number);
}

static ALWAYS_INLINE void store_cell(CellOutput output, size_t index, Cell cell) {
    output.texts[index] = cell.text;
    output.numbers[index] = cell.number;
}

/* Inlined with a constant `type`, this is a loop for that type alone. */
static ALWAYS_INLINE void read_values(ValueType type, ArrayView array, size_t first_row,
                                      size_t row_count, CellOutput output) {
#pragma GCC unroll 2
    for (size_t row = 0, index = 0; row < row_count; row++, index += output.stride) {
        prefetch_offset(array.values,
                        (array.offset + first_row + row) * type.width + PREFETCH_BYTES);
        store_cell(output, index, read_cell(type, &array, first_row + row, &output.buffers[index]));
    }
}

/* Calls read_values so that the compiler drops the test for nulls where there are none. */
static ALWAYS_INLINE void read_common_values(ValueType type, ArrayView array, size_t first_row,
                                             size_t row_count, CellOutput output) {
    if (array.validity) {
        read_values(type, array, first_row, row_count, output);
    } else {
        array.validity = NULL;
        read_values(type, array, first_row, row_count, output);
    }
}

/* A dictionary that is short beside `row_count` is converted once. */
static void read_dictionary_values(ColumnType type, ArrayView codes, ArrayView dictionary,
                                   size_t first_row, size_t row_count, CellOutput output) {
    size_t length = dictionary.end - dictionary.offset;
    Cell entries[MAX_CACHED_ENTRIES];
    size_t cached_count = length <= MAX_CACHED_ENTRIES && length <= row_count ? length : 0;
    for (size_t code = 0; code < cached_count; code++)
        entries[code] =
            read_cell(type.value, &dictionary, code, &output.buffers[code * output.stride]);
    for (size_t row = 0, index = 0; row < row_count; row++, index += output.stride) {
        size_t position = codes.offset + first_row + row;
        uint64_t code = load_unsigned(codes.values, position, type.index.width);
        if (code >= length || (codes.validity && !get_bit(codes.validity, position)))
            store_cell(output, index, EMPTY_CELL);
        else if (cached_count)
            store_cell(output, index, entries[code]);
        else
            store_cell(output, index,
                       read_cell(type.value, &dictionary, (size_t)code, &output.buffers[index]));
    }
}

void read_cells(ColumnType type, const ArrowArray *array, size_t first_row, size_t row_count,
                CellOutput output) {
    ValueKind kind = type.value.kind;
    ArrayView view = view_array(array);
    if (type.index.kind != VALUE_NULL && view.values)
        read_dictionary_values(type, view, view_array(array->dictionary), first_row, row_count,
                               output);
    else if (kind == VALUE_STRING_VIEW)
        read_common_values((ValueType){VALUE_STRING_VIEW, 16, 0}, view, first_row, row_count,
                           output);
    else if (kind == VALUE_SIGNED && type.value.width == 8)
        read_common_values((ValueType){VALUE_SIGNED, 8, 0}, view, first_row, row_count, output);
    else if (kind == VALUE_FLOAT && type.value.width == 8)
        read_common_values((ValueType){VALUE_FLOAT, 8, 0}, view, first_row, row_count, output);
    else
        read_values(type.value, view, first_row, row_count, output);
}

bool has_numbers(ValueType type) {
    return (type.kind >= VALUE_BOOLEAN && type.kind <= VALUE_DECIMAL) ||
           type.kind == VALUE_DURATION;
}
