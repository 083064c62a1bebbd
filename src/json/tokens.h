/* One JSON value as a flat array of tokens in document order, parsed by RapidJSON.
 *
 * A container's token is followed by the tokens of its children. Strings are unescaped in place,
 * so tokens borrow the parsed text. */
#ifndef ACCORD_JSON_TOKENS_H
#define ACCORD_JSON_TOKENS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_JSON_NESTING = 64 }; /* nested containers */

typedef enum {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER, /* includes NaN and Infinity, which Python writes */
    JSON_STRING,
    JSON_OBJECT,
    JSON_ARRAY
} JsonType;

typedef struct {
    const char *key;  /* NUL-terminated; NULL unless the token is a member of an object */
    const char *text; /* of a scalar; for a container, the position of its opening bracket */
    uint32_t key_length;
    uint32_t length; /* of a scalar's text; for a container, its number of children */
    uint32_t size;   /* the number of tokens in this value, itself included */
    JsonType type;
} JsonToken;

/* The owner frees `items`. */
typedef struct {
    JsonToken *items;
    size_t count, capacity;
} JsonTokens;

typedef enum {
    JSON_PARSED,
    JSON_NO_MEMORY,
    JSON_TOO_DEEP,
    JSON_EXPECTED_VALUE,
    JSON_EXPECTED_KEY,
    JSON_EXPECTED_COLON,
    JSON_EXPECTED_COMMA,
    JSON_INVALID_STRING,
    JSON_INVALID_NUMBER
} JsonStatus;

/* Replaces `tokens` with the first value in the NUL-terminated `text`, which it modifies. Sets
 * `offset` to the end of that value, or to the position of the error. */
JsonStatus parse_json_value(char *text, JsonTokens *tokens, size_t *offset);

#ifdef __cplusplus
}
#endif

/* Runs the following statement with `child` pointing to each child of `container`. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_CHILD(child, container)                                                           \
    for (const JsonToken *child = (container) + 1; child < (container) + (container)->size;        \
         child += child->size)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
