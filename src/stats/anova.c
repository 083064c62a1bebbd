#include "stats/anova.h"

#include "stats/estimate.h"
#include "stats/linear.h"
#include "stats/reml.h"

/* The sum of squares of the values of `group` around their subjects' means. */
static double get_within_squares(const accord_measures *measures, const SubjectGroup *group) {
    if (group != &measures->complete)
        return group->within_squares;
    return measures_sum_error_squares(measures) +
           group->subject_count * dot(measures->offsets, measures->offsets, measures->rater_count);
}

static bool merge_groups(const accord_measures *measures, Arena *arena, CrossedData *data) {
    size_t rater_count = measures->rater_count;
    const SubjectGroup *complete = &measures->complete;
    *data = (CrossedData){.measures = measures,
                          .groups = NEW(arena, const SubjectGroup *, rater_count),
                          .rater_counts = NEW(arena, double, rater_count),
                          .deviation_sums = NEW(arena, double, rater_count)};
    if (!data->groups || !data->rater_counts || !data->deviation_sums)
        return false;
    for (size_t size = 1; size <= rater_count; size++) {
        const SubjectGroup *group = size == rater_count ? complete : measures->partial[size];
        if (!group || group->subject_count == 0)
            continue;
        data->groups[data->group_count++] = group;
        data->subject_count += group->subject_count;
        data->value_count += group->subject_count * (double)size;
        data->mean += group->subject_count * (double)size * group->mean;
        data->within_squares += get_within_squares(measures, group);
    }
    data->mean /= data->value_count;
    double rounding_error = 0;
    for (size_t rater = 0; rater < rater_count; rater++) {
        data->rater_counts[rater] = measures->partial_counts[rater] + complete->subject_count;
        data->deviation_sums[rater] =
            measures->deviation_sums[rater] + complete->subject_count * measures->offsets[rater];
        data->rater_count += data->rater_counts[rater] > 0;
        rounding_error += data->deviation_sums[rater];
    }
    /* Deviations sum to 0. REML would take their rounding error for a shift of the grand mean. */
    for (size_t rater = 0; rater < rater_count; rater++)
        data->deviation_sums[rater] -=
            rounding_error * data->rater_counts[rater] / data->value_count;
    return true;
}

/* Krippendorff (2011). Only subjects with two values or more count. */
static double compute_interval_alpha(const CrossedData *data) {
    double value_count = 0;
    double sum = 0;
    double squares = 0;
    double observed = 0;
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        double m = (double)group->value_count;
        if (m < 2)
            continue;
        double within = get_within_squares(data->measures, group);
        double offset = group->mean - data->mean;
        value_count += m * group->subject_count;
        sum += m * group->subject_count * offset;
        squares += within + m * (group->squares + group->subject_count * square(offset));
        observed += within * m / (m - 1);
    }
    double expected = flush_rounding_error(
        (squares - square(sum) / value_count) / (value_count - 1), data->measures->max_magnitude);
    return expected > 0 ? 1 - observed / value_count / expected : NAN;
}

static void fit_complete(const CrossedData *data, Anova *anova) {
    const accord_measures *measures = data->measures;
    accord_icc_result *table = &anova->table;
    double n = data->subject_count;
    double k = (double)data->rater_count;
    for (size_t rater = 0; rater < measures->rater_count; rater++)
        anova->offsets[rater] = data->deviation_sums[rater] / n;
    anova->has_offsets = true;
    double rater_squares = n * dot(anova->offsets, anova->offsets, measures->rater_count);
    double error_squares = measures_sum_error_squares(measures);
    if (data->rater_count < measures->rater_count) { /* an empty column made every row partial */
        error_squares = data->within_squares - rater_squares;
        error_squares = error_squares < 1e-12 * rater_squares ? 0 : error_squares;
    }
    double magnitude = measures->max_magnitude;
    table->ms_subjects = k * flush_rounding_error(data->groups[0]->squares / (n - 1), magnitude);
    table->ms_raters = n * flush_rounding_error(rater_squares / n / (k - 1), magnitude);
    table->ms_error = flush_rounding_error(error_squares / table->df_error, magnitude);
    set_complete_variances(table, n, k);
    anova->ms_one_way_subjects = table->ms_subjects;
}

void set_complete_variances(accord_icc_result *table, double n, double k) {
    table->ms_within = (table->ms_raters + table->ms_error * (n - 1)) / n;
    table->variance_subjects = (table->ms_subjects - table->ms_error) / k;
    table->variance_raters = (table->ms_raters - table->ms_error) / n;
    table->variance_error = table->ms_error;
    table->variance_one_way = (table->ms_subjects - table->ms_within) / k;
    table->n = n;
    table->averaged = table->k[ACCORD_ICC1] = table->k[ACCORD_ICC2] = table->k[ACCORD_ICC3] = k;
}

static void set_effective_sizes(const CrossedData *data, accord_icc_result *table) {
    double size_squares = 0;
    double reciprocals = 0;
    for (size_t i = 0; i < data->group_count; i++) {
        const SubjectGroup *group = data->groups[i];
        size_squares += group->subject_count * square((double)group->value_count);
        reciprocals += group->subject_count / (double)group->value_count;
    }
    table->averaged = data->subject_count / reciprocals;
    table->n = table->df_within / table->df_raters;
    table->k[ACCORD_ICC1] =
        (data->value_count - size_squares / data->value_count) / table->df_subjects;
    table->k[ACCORD_ICC2] = table->k[ACCORD_ICC3] =
        (data->value_count - (double)data->rater_count) / table->df_subjects;
}

static bool fit_incomplete(const CrossedData *data, bool is_one_way, Arena *arena, Anova *anova) {
    accord_icc_result *table = &anova->table;
    set_effective_sizes(data, table);
    Variances one_way = fit_one_way_reml(data);
    table->ms_within = one_way.error;
    table->variance_one_way = one_way.subjects;
    anova->ms_one_way_subjects = one_way.error + table->k[ACCORD_ICC1] * one_way.subjects;

    Variances crossed = {NAN, NAN, NAN};
    bool is_too_large = data->measures->rater_count > ACCORD_MAX_CROSSED_RATERS;
    if (!is_one_way && !is_too_large &&
        !fit_crossed_reml(data, arena, &crossed, anova->offsets, &anova->has_offsets))
        return false;
    if (isnan(crossed.error))
        anova->crossed_reason =
            is_too_large && table->df_error >= 1 ? ACCORD_TOO_MANY_RATERS : ACCORD_NOT_ESTIMABLE;
    table->variance_subjects = crossed.subjects;
    table->variance_raters = crossed.raters;
    table->ms_error = table->variance_error = crossed.error;
    table->ms_subjects = crossed.error + table->k[ACCORD_ICC2] * crossed.subjects;
    table->ms_raters = crossed.error + table->n * crossed.raters;
    return true;
}

static void discard_crossed_model(Anova *anova) {
    accord_icc_result *table = &anova->table;
    anova->crossed_reason = ACCORD_RATERS_UNKNOWN;
    anova->has_offsets = false;
    table->ms_subjects = anova->ms_one_way_subjects;
    table->ms_raters = table->ms_error = table->df_raters = table->df_error = NAN;
    table->variance_subjects = table->variance_raters = table->variance_error = NAN;
}

accord_status fit_anova(const accord_measures *measures, bool is_one_way, Arena *arena,
                        Anova *anova) {
    CrossedData data;
    *anova = (Anova){.offsets = NEW(arena, double, measures->rater_count)};
    if (!anova->offsets || !merge_groups(measures, arena, &data))
        return ACCORD_NO_MEMORY;
    double n = data.subject_count;
    double k = (double)data.rater_count;
    if (n < 2 || data.value_count <= n)
        return ACCORD_REFUSED;
    anova->rater_counts = data.rater_counts;
    anova->interval_alpha = compute_interval_alpha(&data);
    anova->table = (accord_icc_result){.subjects = measures->subject_count,
                                       .raters = data.rater_count,
                                       .values = data.value_count,
                                       .reml = data.group_count > 1 ||
                                               data.groups[0]->value_count < data.rater_count,
                                       .mean = measures->origin + data.mean,
                                       .df_subjects = n - 1,
                                       .df_raters = k - 1,
                                       .df_error = fmax(0, data.value_count - n - k + 1),
                                       .df_within = data.value_count - n};
    if (!anova->table.reml)
        fit_complete(&data, anova);
    else if (!fit_incomplete(&data, is_one_way, arena, anova))
        return ACCORD_NO_MEMORY;
    if (is_one_way)
        discard_crossed_model(anova);
    return ACCORD_OK;
}
