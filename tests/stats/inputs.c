#include "inputs.h"

static accord_ratings *tally_words(const char *words, size_t categories, bool is_counts) {
    size_t width = strcspn(words, " ");
    accord_ratings *ratings = accord_ratings_new(is_counts ? 0 : width, categories);
    for (size_t start = 0; start < strlen(words); start += width + 1) {
        int codes[16];
        uint32_t counts[16];
        for (size_t i = 0; i < width; i++) {
            counts[i] = (uint32_t)(words[start + i] - '0');
            codes[i] = words[start + i] == '.' ? ACCORD_MISSING : words[start + i] - '1';
        }
        cr_assert_eq(is_counts ? accord_ratings_add_counts(ratings, counts, 1)
                               : accord_ratings_add(ratings, codes, 1),
                     ACCORD_OK);
    }
    return ratings;
}

accord_ratings *parse_ratings(const char *words, size_t categories) {
    return tally_words(words, categories, false);
}

accord_ratings *parse_counts(const char *words) {
    return tally_words(words, strcspn(words, " "), true);
}

accord_ratings *make_table(const uint64_t *cells, size_t categories) {
    accord_ratings *ratings = accord_ratings_new(2, categories);
    for (int row = 0; row < (int)categories; row++)
        for (int column = 0; column < (int)categories; column++)
            cr_assert_eq(accord_ratings_add(ratings, (int[]){row, column}, *cells++), ACCORD_OK);
    return ratings;
}

accord_kappa_result analyse_with_options(accord_ratings *ratings, accord_kappa_options options,
                                         accord_kappa_details *details) {
    accord_kappa_result result;
    cr_assert_eq(accord_kappa(ratings, &options, &result, details), ACCORD_OK);
    accord_ratings_free(ratings);
    return result;
}

accord_kappa_result analyse_tally(accord_ratings *ratings, accord_weights weights) {
    return analyse_with_options(ratings, (accord_kappa_options){.level = 0.95, .weights = weights},
                                NULL);
}

void draw_codes(Random *random, size_t raters, size_t categories, double missing, int *codes) {
    double truth = random_uniform(random);
    for (size_t rater = 0; rater < raters; rater++) {
        double quantile = random_uniform(random) < 0.6 ? truth : random_uniform(random);
        codes[rater] = random_uniform(random) < missing ? ACCORD_MISSING
                                                        : (int)(quantile * (double)categories);
    }
}

accord_icc_result icc_with(Measurements table, uint64_t copies, double *offsets) {
    accord_measures *measures = accord_measures_new(table.raters);
    accord_status status = ACCORD_OK;
    for (size_t row = 0; !status && row < table.subjects; row++)
        status = accord_measures_add(measures, table.values + row * table.raters, copies);
    cr_assert_eq(status, ACCORD_OK);
    accord_icc_result result;
    cr_assert_eq(accord_icc(measures, 0.95, &result, offsets), ACCORD_OK);
    accord_measures_free(measures);
    return result;
}

accord_icc_result icc_of(Measurements table) {
    return icc_with(table, 1, NULL);
}
