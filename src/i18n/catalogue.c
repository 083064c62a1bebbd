/* Reads gettext's .mo format, since the C library's gettext needs an installed locale and
 * WebAssembly has none. */
#include "i18n/catalogue.h"

#include <string.h>

extern const unsigned char catalogue_fr[], catalogue_es[];

/* Offsets in the header. A table holds a length and an offset per message, in sorted order. */
enum { MESSAGE_COUNT = 8, ORIGINALS = 12, TRANSLATIONS = 16 };

static size_t read_word(const unsigned char *catalogue, size_t offset) {
    uint32_t word;
    memcpy(&word, catalogue + offset, sizeof word);
    return word;
}

static const char *get_table_text(const unsigned char *catalogue, size_t table, size_t index) {
    return (const char *)catalogue +
           read_word(catalogue, read_word(catalogue, table) + 8 * index + 4);
}

const char *translate_message(Language language, const char *message) {
    const unsigned char *catalogue = language == FRENCH ? catalogue_fr : catalogue_es;
    size_t low = 1; /* the first entry is the catalogue's own description */
    size_t high = language == ENGLISH ? 0 : read_word(catalogue, MESSAGE_COUNT);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(message, get_table_text(catalogue, ORIGINALS, middle));
        if (order == 0)
            return get_table_text(catalogue, TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    const char *context_end = strchr(message, '\004');
    return context_end ? context_end + 1 : message;
}
