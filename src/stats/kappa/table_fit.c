#include "stats/kappa/table_fit.h"

#include "stats/estimate.h"

bool table_fit_init(TableFit *table, const KappaWorkspace *parent, double counts_per_subject) {
    *table = (TableFit){.distances = &parent->distances,
                        .counts_per_subject = counts_per_subject,
                        .ratings = accord_ratings_new(2, parent->category_count),
                        .fit.value = NAN};
    return table->ratings;
}

static bool is_dense(const TableFit *table) {
    return table->distances->category_count <= MAX_DENSE_CATEGORIES;
}

static bool queue_cell(TableFit *table, size_t first, size_t second, double subject_count) {
    const Entry entries[] = {make_entry(0, first), make_entry(1, second)};
    uint64_t count = (uint64_t)llround(subject_count * table->counts_per_subject);
    return !ratings_queue_pattern(table->ratings, (Pattern){entries, LENGTH(entries), count});
}

static double evaluate_cell(const TableFit *table, size_t first, size_t second) {
    const Entry entries[] = {make_entry(0, first), make_entry(1, second)};
    return compute_influence(&table->fit, (Pattern){entries, LENGTH(entries), 1});
}

bool table_fit_add(TableFit *table, size_t first, size_t second, double subject_count) {
    if (!is_dense(table))
        return queue_cell(table, first, second, subject_count);
    table->cells[first][second] += subject_count;
    return true;
}

bool table_fit_finish(TableFit *table) {
    const size_t q = is_dense(table) ? table->distances->category_count : 0;
    for (size_t i = 0; i < q * q; i++)
        if (!queue_cell(table, i / q, i % q, table->cells[i / q][i % q]))
            return false;
    if (ratings_flush(table->ratings))
        return false;
    table->has_too_few_subjects =
        (double)table->ratings->subject_count < 1.5 * table->counts_per_subject;
    if (table->has_too_few_subjects)
        return true;
    if (workspace_prepare_with_distances(&table->workspace, table->ratings, table->distances) ||
        !fit_coefficient(&table->workspace, ACCORD_COHEN, &table->fit))
        return false;
    table->fit.counts_per_subject = table->counts_per_subject;
    for (size_t i = 0; !isnan(table->fit.value) && i < q * q; i++)
        table->cells[i / q][i % q] = evaluate_cell(table, i / q, i % q);
    return true;
}

void table_fit_free(TableFit *table) {
    workspace_free(&table->workspace);
    accord_ratings_free(table->ratings);
}

double compute_cell_influence(const TableFit *table, size_t first, size_t second) {
    return is_dense(table) ? table->cells[first][second] : evaluate_cell(table, first, second);
}

accord_estimate estimate_from_table(const TableFit *table, const Contributions *contributions,
                                    double level) {
    return table->has_too_few_subjects ? make_undefined_estimate(ACCORD_TOO_FEW_SUBJECTS)
                                       : estimate_from_fit(&table->fit, contributions, level);
}
