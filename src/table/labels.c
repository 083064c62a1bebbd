#include "table/labels.h"

#include "base/number.h"

/* Starts a number's key. A text's key holds no control character. */
#define NUMBER_KEY_PREFIX "\x02"

/* Appends `text` with ASCII in lower case and one space for each run of blanks. Returns whether
 * all of it is ASCII. */
static bool append_simplified(Buffer *out, Span text) {
    char *end = buffer_reserve(out, text.length);
    if (!end)
        return true;
    bool is_ascii = true;
    while (text.length) {
        const char *start = text.text;
        uint32_t character = decode_character(&text);
        if (!is_blank(character)) {
            is_ascii &= character < 0x80;
            while (start < text.text)
                *end++ = to_ascii_lower(*start++);
        } else if (end > out->data && end[-1] != ' ') {
            *end++ = ' ';
        }
    }
    out->size = (size_t)(end - out->data);
    return is_ascii;
}

static Span fold_scratch(LabelNormalizer *normalizer) {
    const accord_host *host = &normalizer->runtime->host;
    Buffer *scratch = &normalizer->scratch;
    size_t capacity = 4 * scratch->size + 64;
    char *out = host->fold ? buffer_reserve(scratch, capacity) : NULL;
    size_t length = 0;
    if (out && is_valid_utf8(view_buffer(scratch)))
        length = host->fold(host->context, scratch->data, scratch->size, out, capacity);
    return length ? (Span){out, length} : view_buffer(scratch);
}

static bool parse_label(const LabelNormalizer *normalizer, Span text, double *value) {
    if (normalizer->is_text_only)
        return false;
    return (normalizer->decimal &&
            parse_number(text, (NumberFormat){normalizer->decimal, true}, value)) ||
           parse_any_number(text, value);
}

Span normalize_label(LabelNormalizer *normalizer, Span spelling) {
    Buffer *scratch = &normalizer->scratch;
    scratch->size = 0;
    Span key = span_trim(spelling);
    double value;
    if (normalizer->is_text_only)
        key = strip_zero_fraction(key);
    if (!parse_label(normalizer, key, &value)) {
        bool is_ascii = append_simplified(scratch, key);
        key = is_ascii ? view_buffer(scratch) : fold_scratch(normalizer);
        if (is_ascii || !parse_label(normalizer, key, &value))
            return key;
    }
    value += 0.0; /* -0 is 0 */
    scratch->size = 0;
    buffer_append_string(scratch, NUMBER_KEY_PREFIX);
    buffer_append(scratch, &value, sizeof value);
    return view_buffer(scratch);
}

bool get_key_number(Span key, double *value) {
    if (key.length != 1 + sizeof *value || !span_starts_with(key, NUMBER_KEY_PREFIX))
        return false;
    memcpy(value, key.text + 1, sizeof *value);
    return true;
}

bool label_set_normalize_pending(LabelSet *set) {
    for (uint32_t id = (uint32_t)set->label_ids.count; id < dictionary_count(&set->spellings);
         id++) {
        Span key = normalize_label(&set->normalizer, dictionary_get_key(&set->spellings, id));
        uint32_t label = dictionary_add(&set->keys, key);
        if (label == NO_ID || set->normalizer.scratch.failed ||
            (label == set->first_spellings.count && !VECTOR_PUSH(set->first_spellings, id)) ||
            !VECTOR_PUSH(set->label_ids, label))
            return false;
    }
    return true;
}

bool may_merge_spellings(const Dictionary *spellings) {
    bool is_seen[UINT8_MAX + 1] = {false};
    for (size_t i = 0; i < spellings->keys.bytes.size; i++)
        is_seen[(uint8_t)spellings->keys.bytes.data[i]] = true;
    for (size_t byte = 0; byte < LENGTH(is_seen); byte++) {
        size_t lower = (uint8_t)to_ascii_lower((char)byte);
        if (is_seen[byte] && (byte <= ' ' || byte > '~' || (lower != byte && is_seen[lower])))
            return true;
    }
    for (uint32_t id = 0; is_seen['.'] && id < dictionary_count(spellings); id++) {
        Span spelling = dictionary_get_key(spellings, id);
        if (strip_zero_fraction(spelling).length < spelling.length)
            return true;
    }
    return false;
}

uint32_t label_set_add_spelling(LabelSet *set, Span spelling) {
    uint32_t id = dictionary_add(&set->spellings, spelling);
    return label_set_normalize_pending(set) ? id : NO_ID;
}

uint32_t label_set_add(LabelSet *set, Span spelling) {
    uint32_t id = label_set_add_spelling(set, spelling);
    return id == NO_ID ? NO_ID : set->label_ids.items[id];
}

uint32_t label_set_find(LabelSet *set, Span spelling) {
    return dictionary_find(&set->keys, normalize_label(&set->normalizer, spelling));
}

void label_set_free(LabelSet *set) {
    buffer_free(&set->normalizer.scratch);
    dictionary_free(&set->spellings);
    dictionary_free(&set->keys);
    VECTOR_FREE(set->label_ids);
    VECTOR_FREE(set->first_spellings);
}
