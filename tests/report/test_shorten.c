/* Shortened names fit their width and stay distinct. */
#include "report/names.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { NAME_COUNT = 12, NAME_LENGTH = 50 };

Test(shorten, keeps_the_part_that_differs) {
    Translator translator = {0};
    const char *names[] = {"short", "medial femoral condyle, anterior part, cartilage",
                           "medial femoral condyle, posterior part, cartilage",
                           "a very long name that differs at its end 1",
                           "a very long name that differs at its end 2"};
    shorten_names(&translator, names, LENGTH(names), 24);
    cr_expect_str_eq(names[0], "short");
    cr_expect(strstr(names[1], "anterior") && strstr(names[2], "posterio"), "%s, %s", names[1],
              names[2]);
    cr_expect(strstr(names[3], "end 1") && strstr(names[4], "end 2"));
    arena_free(&translator.arena);
}

Test(shorten, names_are_equal_only_if_they_were) {
    unsigned short seed[3] = {3, 1, 4};
    for (size_t round = 0; round < 300; round++) {
        Translator translator = {0};
        char names[NAME_COUNT][2 * NAME_LENGTH + 1] = {0};
        const char *labels[NAME_COUNT];
        for (size_t i = 0; i < NAME_COUNT; i++) {
            for (size_t at = 0; at < NAME_LENGTH; at++)
                memcpy(names[i] + 2 * at, nrand48(seed) % 40 ? "é" : "è", 2);
            labels[i] = names[i];
        }
        size_t width = 12 + round % 20;
        shorten_names(&translator, labels, NAME_COUNT, width);
        for (size_t i = 0; i < NAME_COUNT; i++) {
            cr_assert(is_valid_utf8(make_span(labels[i])));
            cr_assert_leq(measure_display_width(make_span(labels[i])), width, "%s", labels[i]);
            for (size_t j = 0; j < i; j++)
                cr_assert_eq(strcmp(labels[i], labels[j]) == 0, strcmp(names[i], names[j]) == 0,
                             "%s and %s", labels[i], labels[j]);
        }
        arena_free(&translator.arena);
    }
}
