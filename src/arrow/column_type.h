/* The Arrow types that can be read as cells. */
#ifndef ACCORD_ARROW_COLUMN_TYPE_H
#define ACCORD_ARROW_COLUMN_TYPE_H

#include "arrow/abi.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    VALUE_UNSUPPORTED, /* lists, structs, unions and intervals */
    VALUE_NULL,
    VALUE_BOOLEAN,
    VALUE_SIGNED,
    VALUE_UNSIGNED,
    VALUE_FLOAT,
    VALUE_DECIMAL,
    VALUE_STRING, /* text or binary, with offsets */
    VALUE_STRING_VIEW,
    VALUE_FIXED_BINARY,
    VALUE_DATE,
    VALUE_TIME,
    VALUE_TIMESTAMP,
    VALUE_DURATION,
} ValueKind;

typedef struct {
    ValueKind kind;
    size_t width; /* bytes of a value; for VALUE_STRING, of an offset */
    /* A decimal's digits after the point; for times, those of a second. A date of 8 bytes counts
     * milliseconds, and one of 4 bytes days. */
    int scale;
} ValueType;

typedef struct {
    ValueType value;
    ValueType index; /* of a dictionary-encoded column; else VALUE_NULL */
} ColumnType;

enum { MAX_FIXED_BINARY_WIDTH = 32 };

/* Returns the type that `schema` describes. */
ColumnType parse_column_type(const ArrowSchema *schema);

#endif
