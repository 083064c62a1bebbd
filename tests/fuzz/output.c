#include "output.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void require(bool condition, const char *what, const char *text) {
    if (condition)
        return;
    fprintf(stderr, "Expected %s: %.200s\n", what, text);
    abort();
}

void require_utf8(const char *text, size_t length) {
    for (size_t at = 0; at < length; at++) {
        if ((unsigned char)text[at] < 0x80)
            continue;
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(length - at), &character);
        require(size > 0, "UTF-8", "");
        at += (size_t)size - 1;
    }
}

static bool holds(const char *input, size_t length, const char *word) {
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= length; at++)
        if (tolower((unsigned char)input[at]) == *word && strncasecmp(input + at, word, size) == 0)
            return true;
    return false;
}

static bool is_word_byte(char c) {
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

static bool is_negative_zero(const char *at) {
    at += strlen("-0");
    at += (*at == '.' || *at == ',') && isdigit((unsigned char)at[1]);
    return !isdigit((unsigned char)at[strspn(at, "0")]);
}

void require_plain_numbers(const char *text, const char *input, size_t input_length) {
    static const char *const words[] = {"nan", "inf", "-0"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        for (const char *at = text; (at = strstr(at, words[i])); at++) {
            bool alone = (at == text || !is_word_byte(at[-1])) &&
                         (*at == '-' ? is_negative_zero(at) : !is_word_byte(at[3]));
            require(!alone || holds(input, input_length, words[i]), "a plain number",
                    at - text > 60 ? at - 60 : text);
        }
    }
}
