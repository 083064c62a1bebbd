#include "stats/kappa/panel.h"

#include "stats/estimate.h"
#include "stats/kappa/table_fit.h"

bool comparer_init(PanelComparer *comparer, const KappaWorkspace *workspace,
                   const SubjectSample *sample, double level, Arena *arena) {
    const SparseRatings *rows = &sample->rows;
    *comparer = (PanelComparer){.workspace = workspace, .level = level};
    comparer->panel_rows.bounds = NEW(arena, uint32_t, rows->subject_count + 1);
    comparer->panel_rows.entries = NEW(arena, Entry, (size_t)rows->bounds[rows->subject_count] + 1);
    return !arena->failed && build_rater_index(sample, arena, &comparer->index) &&
           contributions_init(&comparer->contributions, sample, arena);
}

void comparer_set_panel(PanelComparer *comparer, const bool *is_in_panel) {
    const SubjectSample *sample = comparer->contributions.sample;
    comparer->is_in_panel = is_in_panel;
    comparer->panel_size = 0;
    for (size_t rater = 0; rater < sample->rater_count; rater++)
        comparer->panel_size += is_in_panel[rater];
    select_sample_raters(sample, is_in_panel, &comparer->panel_rows);
}

/* A row as one rater and the panel rated it. */
typedef struct {
    size_t row, category;
    Pattern panel; /* may be empty */
} RowPairs;

/* `position` is an index in comparer->index.rows. */
static inline RowPairs get_row_pairs(const PanelComparer *comparer, size_t position) {
    const uint64_t *row_weights = comparer->contributions.sample->row_weights;
    size_t row = comparer->index.rows[position];
    RowPairs pairs = {row, comparer->index.categories[position],
                      get_sparse_pattern(&comparer->panel_rows, row)};
    pairs.panel.subject_count = row_weights ? row_weights[row] : 1;
    return pairs;
}

/* The largest scale that a tally holds; if it can be, a multiple of every panel size up to 16. */
static double choose_counts_per_subject(const PanelComparer *comparer) {
    const double multiple = 720720;
    double limit = floor((double)ACCORD_MAX_SUBJECTS / 2 / comparer->workspace->all.subject_count);
    if (comparer->panel_size == 1 || limit < 1)
        return 1;
    return limit < multiple ? limit : floor(limit / multiple) * multiple;
}

static bool fill_panel_table(const PanelComparer *comparer, size_t rater, TableFit *table) {
    const uint32_t *bounds = comparer->index.bounds + rater;
    for (size_t position = bounds[0]; position < bounds[1]; position++) {
        RowPairs pairs = get_row_pairs(comparer, position);
        for (size_t i = 0; i < pairs.panel.length; i++)
            if (!table_fit_add(table, pairs.category, get_entry_category(pairs.panel.entries[i]),
                               (double)pairs.panel.subject_count / (double)pairs.panel.length))
                return false;
    }
    return table_fit_finish(table);
}

/* A subject's influence is the mean of those of its pairs. */
static void compute_panel_contributions(PanelComparer *comparer, size_t rater,
                                        const TableFit *table) {
    const uint32_t *bounds = comparer->index.bounds + rater;
    contributions_clear(&comparer->contributions);
    for (size_t position = bounds[0]; position < bounds[1]; position++) {
        RowPairs pairs = get_row_pairs(comparer, position);
        double sum = 0;
        for (size_t i = 0; !isnan(table->fit.value) && i < pairs.panel.length; i++)
            sum += compute_cell_influence(table, pairs.category,
                                          get_entry_category(pairs.panel.entries[i]));
        if (pairs.panel.length)
            contributions_add(&comparer->contributions, pairs.row,
                              sum / (double)pairs.panel.length);
    }
    contributions_finish(&comparer->contributions);
}

bool compare_with_panel(PanelComparer *comparer, size_t rater, accord_estimate *kappa) {
    TableFit table;
    bool is_fitted =
        table_fit_init(&table, comparer->workspace, choose_counts_per_subject(comparer)) &&
        fill_panel_table(comparer, rater, &table);
    if (is_fitted) {
        compute_panel_contributions(comparer, rater, &table);
        *kappa = estimate_from_table(&table, &comparer->contributions, comparer->level);
        comparer->agreement = table.has_too_few_subjects ? NAN : 1 - table.fit.point.observed;
        comparer->chance_agreement =
            table.has_too_few_subjects ? NAN : 1 - table.fit.point.expected;
    }
    table_fit_free(&table);
    return is_fitted;
}

static bool estimate_panel_workspace(const PanelComparer *comparer, KappaWorkspace *workspace,
                                     Contributions *contributions, accord_estimate *kappa) {
    const SubjectSample *sample = contributions->sample;
    CoefficientFit fit;
    if (!fit_coefficient(workspace, workspace->has_two_raters ? ACCORD_COHEN : ACCORD_CONGER, &fit))
        return false;
    for (size_t row = 0; !isnan(fit.value) && row < sample->rows.subject_count; row++) {
        Pattern pattern = get_sparse_pattern(&comparer->panel_rows, row);
        if (is_subject_used(&fit, pattern.length))
            contributions_add(contributions, row, compute_influence(&fit, pattern));
    }
    contributions_finish(contributions);
    *kappa = estimate_from_fit(&fit, contributions, comparer->level);
    return true;
}

bool estimate_panel_kappa(const PanelComparer *comparer, Contributions *contributions,
                          accord_estimate *kappa) {
    accord_ratings *ratings = tally_selected_raters(contributions->sample, comparer->is_in_panel,
                                                    comparer->workspace->category_count);
    if (!ratings)
        return false;
    KappaWorkspace workspace;
    accord_status status =
        workspace_prepare_with_distances(&workspace, ratings, &comparer->workspace->distances);
    *kappa = make_undefined_estimate(status ? ACCORD_TOO_FEW_SUBJECTS : workspace.raters_reason);
    if (!status && workspace.rater_totals &&
        !estimate_panel_workspace(comparer, &workspace, contributions, kappa))
        status = ACCORD_NO_MEMORY;
    workspace_free(&workspace);
    accord_ratings_free(ratings);
    return status != ACCORD_NO_MEMORY;
}

/* Returns the fraction of the subjects that the panel puts in `category` that `rater` does too. It
 * leaves in comparer->contributions their deviations from `centre`. */
static double count_recall(PanelComparer *comparer, size_t rater, size_t category, double centre) {
    const uint32_t *bounds = comparer->index.bounds + rater;
    double hit_count = 0;
    contributions_clear(&comparer->contributions);
    for (size_t position = bounds[0]; position < bounds[1]; position++) {
        RowPairs pairs = get_row_pairs(comparer, position);
        if (!pairs.panel.length || get_entry_category(pairs.panel.entries[0]) != category)
            continue;
        bool is_hit = pairs.category == category;
        hit_count += is_hit ? (double)pairs.panel.subject_count : 0;
        contributions_add(&comparer->contributions, pairs.row, is_hit - centre);
    }
    contributions_finish(&comparer->contributions);
    return hit_count / comparer->contributions.subject_count;
}

accord_estimate estimate_recall(PanelComparer *comparer, size_t rater, size_t category) {
    const Contributions *contributions = &comparer->contributions;
    double recall = count_recall(comparer, rater, category, 0);
    if (isnan(recall))
        return make_undefined_estimate(ACCORD_TOO_FEW_SUBJECTS);
    double n = contributions->subject_count;
    double z = normal_quantile(get_upper_probability(comparer->level));
    if (contributions->sample->clusters) {
        if (contributions->used_count < 2)
            return make_point_estimate(recall, ACCORD_TOO_FEW_SUBJECTS);
        count_recall(comparer, rater, category, recall);
        n /= estimate_design_effect(contributions);
        z = compute_unit_quantile(contributions->used_count, comparer->level);
    }
    double centre = (n * recall + square(z) / 2) / (n + square(z));
    double half_width = z * sqrt(n * recall * (1 - recall) + square(z) / 4) / (n + square(z));
    accord_estimate estimate = make_point_estimate(recall, ACCORD_DEFINED);
    estimate.ci_lower = recall > 0 ? centre - half_width : 0;
    estimate.ci_upper = recall < 1 ? centre + half_width : 1;
    return estimate;
}
