#include "iconv.h"

#include "formats/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef enum { SOURCE_UTF8, SOURCE_UTF16LE, SOURCE_UTF16BE, SOURCE_CODE_PAGE } SourceKind;

struct PortableConverter {
    SourceKind kind;
    const char *high_characters[128]; /* in UTF-8, each up to a line feed */
};

static const struct {
    const char *names;      /* separated by spaces */
    const char *characters; /* a line for each byte from 128, empty if the byte is undefined */
} CODE_PAGES[] = {
#include "code_pages.inc"
};

/* Returns whether `name` is among `names`, ignoring case, hyphens and underscores. */
static bool is_listed_name(const char *names, const char *name) {
    for (const char *cursor = name;;) {
        names += strspn(names, "-_");
        cursor += strspn(cursor, "-_");
        bool is_end_of_entry = *names == ' ' || *names == '\0';
        if (is_end_of_entry && !*cursor)
            return true;
        if (!is_end_of_entry && *names == toupper((unsigned char)*cursor)) {
            names++, cursor++;
        } else if ((names = strchr(names, ' '))) {
            names++, cursor = name;
        } else {
            return false;
        }
    }
}

static bool select_source(struct PortableConverter *converter, const char *encoding) {
    static const char *const unicode_names[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (converter->kind = SOURCE_UTF8; converter->kind < SOURCE_CODE_PAGE; converter->kind++)
        if (is_listed_name(unicode_names[converter->kind], encoding))
            return true;
    for (size_t i = 0; i < sizeof CODE_PAGES / sizeof *CODE_PAGES; i++) {
        if (!is_listed_name(CODE_PAGES[i].names, encoding))
            continue;
        const char *line = CODE_PAGES[i].characters;
        for (size_t index = 0; index < 128; index++, line = strchr(line, '\n') + 1)
            converter->high_characters[index] = line;
        return true;
    }
    return false;
}

iconv_t iconv_open(const char *target_encoding, const char *source_encoding) {
    iconv_t converter = malloc(sizeof *converter);
    if (converter && is_listed_name("UTF-8", target_encoding) &&
        select_source(converter, source_encoding))
        return converter;
    int error = converter ? EINVAL : ENOMEM;
    free(converter);
    errno = error;
    return (iconv_t)-1; /* NOLINT(performance-no-int-to-ptr): POSIX specifies it */
}

int iconv_close(iconv_t converter) {
    free(converter);
    return 0;
}

/* One decoded character. `error` is 0, EINVAL if the input ends inside it, or EILSEQ. */
typedef struct {
    int error;
    size_t input_length, length;
    char utf8[4];
} Character;

static Character decode_utf8(const unsigned char *input, size_t available) {
    static const unsigned minimums[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = input[0] < 0x80 ? 1 : input[0] < 0xE0 ? 2 : input[0] < 0xF0 ? 3 : 4;
    if ((input[0] >= 0x80 && input[0] < 0xC2) || input[0] > 0xF4)
        return (Character){.error = EILSEQ};
    unsigned code_point = length == 1 ? input[0] : input[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (i == available || (input[i] & 0xC0) != 0x80)
            return (Character){.error = i == available ? EINVAL : EILSEQ};
        code_point = code_point << 6 | (input[i] & 0x3F);
    }
    bool is_valid =
        code_point >= minimums[length] && code_point <= 0x10FFFF && !is_surrogate(code_point);
    Character character = {is_valid ? 0 : EILSEQ, length, length, {0}};
    memcpy(character.utf8, input, length);
    return character;
}

static unsigned read_code_unit(const unsigned char *input, bool is_big_endian) {
    return (unsigned)input[!is_big_endian] << 8 | input[is_big_endian];
}

static Character decode_utf16(const unsigned char *input, size_t available, bool is_big_endian) {
    unsigned code_point = available >= 2 ? read_code_unit(input, is_big_endian) : 0;
    Character character = {.input_length = is_surrogate(code_point) ? 4 : 2};
    if (available < character.input_length)
        return (Character){.error = EINVAL};
    if (is_surrogate(code_point)) {
        code_point = combine_surrogates(code_point, read_code_unit(input + 2, is_big_endian));
        character.error = code_point ? 0 : EILSEQ;
    }
    character.length = encode_utf8(character.utf8, code_point);
    return character;
}

static Character decode_character(iconv_t converter, const unsigned char *input, size_t available) {
    if (converter->kind == SOURCE_UTF16LE || converter->kind == SOURCE_UTF16BE)
        return decode_utf16(input, available, converter->kind == SOURCE_UTF16BE);
    if (converter->kind == SOURCE_UTF8 || input[0] < 0x80)
        return decode_utf8(input, available);
    const char *text = converter->high_characters[input[0] - 0x80];
    size_t length = strcspn(text, "\n");
    Character character = {length ? 0 : EILSEQ, 1, length, {0}};
    memcpy(character.utf8, text, length);
    return character;
}

size_t iconv(iconv_t converter, char **input, size_t *input_length, char **output,
             size_t *output_capacity) {
    while (input && *input_length > 0) {
        Character character =
            decode_character(converter, (const unsigned char *)*input, *input_length);
        if (character.error || character.length > *output_capacity) {
            errno = character.error ? character.error : E2BIG;
            return (size_t)-1;
        }
        memcpy(*output, character.utf8, character.length);
        *input += character.input_length;
        *input_length -= character.input_length;
        *output += character.length;
        *output_capacity -= character.length;
    }
    return 0;
}
