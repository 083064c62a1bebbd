/* Keys and labels are compared as machine words, which must never take one text for another. */
#include "decode/decoder.h"
#include "threads/random.h"

#include <criterion/criterion.h>

/* Texts that differ in little: in a NUL, a high byte, their middle or their length alone. */
static Span draw_text(uint64_t *random, size_t max_length, char *storage) {
    static const char bytes[] = {0, 1, 7, 8, 'a', '\x7F', '\x80', '\xFF'};
    size_t length = draw_random(random, max_length + 1);
    memset(storage, draw_random(random, 2) ? 'a' : 0, length);
    for (size_t changes = length ? draw_random(random, 2) : 0; changes; changes--)
        storage[draw_random(random, length)] = bytes[draw_random(random, sizeof bytes)];
    return (Span){storage, length};
}

/* The plain way to number texts. */
static uint32_t find_or_add(SpanList *seen, Span text) {
    for (uint32_t id = 0; id < seen->count; id++)
        if (span_equals(span_list_get(seen, id), text))
            return id;
    cr_assert(span_list_add(seen, text));
    return seen->count - 1;
}

Test(lookups, a_dictionary_numbers_keys_in_order_of_appearance) {
    enum { KEYS = 700 };
    uint64_t random = 3;
    SpanList seen = {0};
    Dictionary sequential = {0};
    Dictionary batched = {0};
    KeyList list = {0};
    size_t error_count = 0;
    for (size_t round = 0; round < 12; round++) {
        uint32_t expected[KEYS];
        uint32_t ids[KEYS];
        key_list_clear(&list);
        for (size_t i = 0; i < KEYS; i++) {
            char storage[32];
            Span key = draw_text(&random, 2 * round + 2, storage);
            uint32_t known = seen.count;
            expected[i] = find_or_add(&seen, key);
            error_count +=
                dictionary_find(&sequential, key) != (expected[i] < known ? expected[i] : NO_ID);
            error_count +=
                dictionary_add(&sequential, key) != expected[i] || !key_list_add(&list, key);
        }
        cr_assert(dictionary_add_all(&batched, &list, ids));
        cr_expect_arr_eq(ids, expected, sizeof ids);
    }
    for (uint32_t id = 0; id < seen.count; id++)
        error_count += !span_equals(dictionary_get_key(&batched, id), span_list_get(&seen, id));
    cr_expect_eq(error_count, 0);
    span_list_free(&seen);
    dictionary_free(&sequential);
    dictionary_free(&batched);
    key_list_free(&list);
}

Test(lookups, keys_with_one_hash_stay_apart) {
    static const char *const keys[] = {"the first key", "the other key", "the other key",
                                       "the first key"};
    Dictionary dictionary = {0};
    KeyList list = {0};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        cr_assert(key_list_add(&list, make_span(keys[i])));
        list.words.items[i] = list.words.items[0];
    }
    uint32_t ids[LENGTH(keys)];
    cr_assert(dictionary_add_all(&dictionary, &list, ids));
    cr_expect_arr_eq(ids, ((uint32_t[]){0, 1, 1, 0}), sizeof ids);
    dictionary_free(&dictionary);
    key_list_free(&list);
}

Test(lookups, each_cell_gets_its_own_label) {
    static const size_t max_lengths[] = {1, 2, 8, 9, 16, 17, 30};
    uint64_t random = 4;
    ValueField field = {.column = 1};
    const Schema schema = {
        .fields = &field, .field_count = 1, .column_count = 2, .count_column = NO_COLUMN};
    FieldGroup group = {
        .type = FIELD_CATEGORY, .field_count = 1, .fields = &(size_t){0}, .columns = &field.column};
    const BatchPlan plan = {.schema = &schema,
                            .settings = &(Settings){0},
                            .groups = &group,
                            .group_count = 1,
                            .is_streaming = true};
    char text[64 + CELL_PADDING] = {[40] = '1'};
    Decoder decoder = {0};
    Buffer scratch = {0};
    for (size_t i = 0; i < 2 * LENGTH(max_lengths); i++) {
        size_t error_count = 0;
        cr_assert(decoder_begin_batch(&decoder, &plan));
        for (size_t row = 0; row < 5000; row++) {
            Span cells[] = {{text + 40, 1}, draw_text(&random, max_lengths[i / 2], text)};
            /* Every other pass has stored numbers too, with and without a value label. */
            double numbers[] = {NAN, i % 2 && draw_random(&random, 2)
                                         ? (double)draw_random(&random, 600) / 8
                                         : NAN};
            cr_assert(decoder_add_block(
                &decoder, &(RowBlock){cells, 1, 2, row + 1, NULL, i % 2 ? numbers : NULL}));
            uint16_t label = decoder.batch.groups.items->labels.items[row];
            error_count += !span_equals(dictionary_get_key(&decoder.batch.labels, label),
                                        encode_cell((CellValue){cells[1], numbers[1]}, &scratch));
        }
        cr_expect_eq(error_count, 0, "up to %zu bytes", max_lengths[i / 2]);
    }
    decoder_free(&decoder);
    buffer_free(&scratch);
}
