#include "shell_word.h"

#include <string.h>
#include <utf8proc.h>

/* Returns the length of the character at `text`, or a negative number if it is invalid. */
static utf8proc_ssize_t decode_character(const char *text, utf8proc_int32_t *code_point) {
    return utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4),
                            code_point);
}

size_t measure_printable_character(const char *text) {
    utf8proc_int32_t code_point = 0;
    utf8proc_ssize_t length = decode_character(text, &code_point);
    bool is_layout_control = (code_point >= 0x2028 && code_point <= 0x202E) ||
                             (code_point >= 0x2066 && code_point <= 0x2069);
    return length <= 0 || is_layout_control || utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC
               ? 0
               : (size_t)length;
}

bool is_printable_word(const char *word) {
    for (size_t length; (length = measure_printable_character(word));)
        word += length;
    return !*word;
}

bool is_plain_word(const char *word, const char *punctuation) {
    do {
        utf8proc_int32_t code_point = 0;
        utf8proc_ssize_t length = decode_character(word, &code_point);
        if (length <= 0)
            return false;
        utf8proc_category_t category = utf8proc_category(code_point);
        bool is_alphanumeric = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
        if (!is_alphanumeric && !strchr(punctuation, *word))
            return false;
        word += length;
    } while (*word);
    return true;
}
