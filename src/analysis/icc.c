/* The Method of the intraclass correlation. */
#include "analysis/method.h"

#include "stats/icc_contributions.h"

#include <math.h>

/* Consistency further above absolute agreement than this is notable. */
#define NOTABLE_DIFFERENCE 0.05
/* The error clearly grows with the level if its trend passes both. The second spares large studies
 * a trend that is certain but slight. */
#define MAX_TREND_P_VALUE 0.005
#define MIN_RELATIVE_SLOPE 0.15
/* Effective degrees of freedom below this share of the classical ones are rare in normal data. */
#define LOW_DF_SHARE 0.33

/* One run of the Method. Its functions return false if memory runs out or it is interrupted. */
typedef struct {
    Result *result;
    const Runtime *runtime;
    Arena arena; /* for what the result does not keep */
    Anova anova;
} IccWorkspace;

static bool take_logarithms(MeasurementRows *rows, Arena *arena) {
    size_t value_count = rows->bounds[rows->row_count];
    double *logarithms = NEW(arena, double, value_count);
    for (size_t i = 0; logarithms && i < value_count; i++)
        logarithms[i] = log(rows->values[i]);
    rows->values = logarithms;
    return logarithms;
}

/* Makes `rows` a view of `ratings`, on the scale of the tally. */
static bool view_ratings(IccWorkspace *workspace, const SubjectRatings *ratings,
                         MeasurementRows *rows) {
    size_t value_count = ratings->bounds[ratings->subject_count];
    uint32_t *raters = NEW(&workspace->arena, uint32_t, value_count);
    if (!raters)
        return false;
    for (size_t i = 0; i < value_count; i++)
        raters[i] = (uint32_t)get_entry_rater(ratings->entries[i]);
    *rows = (MeasurementRows){.row_count = ratings->subject_count,
                              .rater_count = ratings->rater_count,
                              .bounds = ratings->bounds,
                              .raters = raters,
                              .values = ratings->values,
                              .units = ratings->units,
                              .unit_count =
                                  ratings->units ? ratings->unit_count : ratings->subject_count};
    return !workspace->result->settings->ratio || take_logarithms(rows, &workspace->arena);
}

static bool add_offsets(IccWorkspace *workspace) {
    Dataset *dataset = workspace->result->dataset;
    IccResult *icc = &workspace->result->icc;
    double *offsets = icc->offsets = NEW(&dataset->arena, double, dataset->measures->rater_count);
    if (!offsets)
        return false;
    export_offsets(&workspace->anova, dataset->measures, offsets);
    size_t highest = 0;
    size_t lowest = 0;
    for (size_t rater = 1; rater < dataset->measures->rater_count; rater++) {
        highest = offsets[rater] > offsets[highest] || isnan(offsets[highest]) ? rater : highest;
        lowest = offsets[rater] < offsets[lowest] || isnan(offsets[lowest]) ? rater : lowest;
    }
    icc->highest_rater = highest;
    icc->lowest_rater = lowest;
    double range = offsets[highest] - offsets[lowest];
    icc->offset_range = icc->options.is_logarithmic ? exp(range) : range;
    const accord_estimate *forms = icc->statistics.forms;
    icc->has_notable_offsets =
        forms[ACCORD_ICC3].estimate - forms[ACCORD_ICC2].estimate > NOTABLE_DIFFERENCE &&
        icc->statistics.variance_raters > 0;
    return true;
}

static bool add_listed_means(Result *result) {
    IccResult *icc = &result->icc;
    const RowSample *sample = &result->dataset->sample;
    size_t rater_count = result->dataset->measures->rater_count;
    if (icc->statistics.reml || rater_count > MAX_LISTED_MEANS)
        return true;
    double *rater_means = NEW(&result->dataset->arena, double, rater_count + MAX_LISTED_MEANS);
    if (!rater_means)
        return false;
    for (size_t rater = 0, count = 0; rater < rater_count; rater++)
        if (!isnan(icc->offsets[rater]))
            rater_means[count++] = icc->statistics.mean + icc->offsets[rater];
    icc->rater_means = icc->options.has_anonymous_raters ? NULL : rater_means;
    if (result->subject_count > MAX_LISTED_MEANS || sample->row_count != result->subject_count)
        return true;
    double *subject_means = rater_means + rater_count;
    for (size_t i = 0; i < sample->row_count * sample->column_count; i++)
        if (!isnan(sample->values.items[i]))
            subject_means[i / sample->column_count] +=
                sample->values.items[i] / (double)result->rater_count;
    icc->subject_means = subject_means;
    return true;
}

static bool add_ratio_scale(IccWorkspace *workspace, MeasurementRows rows) {
    Dataset *dataset = workspace->result->dataset;
    IccResult *icc = &workspace->result->icc;
    ErrorGrowth trend = icc->details.trend;
    icc->has_growing_error =
        trend.p_value < MAX_TREND_P_VALUE && trend.relative_slope > MIN_RELATIVE_SLOPE;
    if (!icc->has_growing_error || icc->options.is_logarithmic || dataset->measures->min_value <= 0)
        return true;
    accord_measures *measures =
        take_logarithms(&rows, &workspace->arena) ? measures_from_rows(&rows, SIZE_MAX) : NULL;
    Anova anova;
    accord_status status =
        measures ? fit_anova(measures, icc->options.has_anonymous_raters, &workspace->arena, &anova)
                 : ACCORD_NO_MEMORY;
    accord_measures_free(measures);
    if (status)
        return status != ACCORD_NO_MEMORY;
    IccOptions options = icc->options;
    options.is_logarithmic = true;
    rows.is_subsample = false; /* they are all the subjects of `anova` */
    accord_icc_result statistics;
    IccDetails details;
    if (!compute_icc(&anova, &rows, options, &statistics, &details))
        return false;
    if (fabs(details.trend.relative_slope) >= trend.relative_slope ||
        isnan(statistics.forms[icc->form].estimate))
        return true;
    RatioScale *scale = NEW(&dataset->arena, RatioScale, 1);
    if (scale)
        *scale = (RatioScale){statistics.forms[icc->form],
                              details.models[get_model(icc->form)].error, statistics.subjects};
    icc->ratio_scale = scale;
    return scale;
}

static bool add_fixed_rater_lead(IccWorkspace *workspace, const MeasurementRows *rows) {
    IccResult *icc = &workspace->result->icc;
    accord_icc_result statistics = icc->statistics;
    IccDetails details;
    IccOptions options = icc->options;
    options.has_fixed_raters = true;
    if (get_model(icc->form) == ACCORD_ICC2 && !icc->options.has_fixed_raters &&
        !compute_icc(&workspace->anova, rows, options, &statistics, &details))
        return false;
    icc->fixed_rater_lead = statistics.forms[icc->form];
    return true;
}

static bool add_contributions(IccWorkspace *workspace, const MeasurementRows *rows) {
    Result *result = workspace->result;
    if (isnan(result->lead->estimate))
        return true;
    double *contributions = NEW(&result->dataset->arena, double, rows->unit_count);
    if (!contributions || !compute_icc_contributions(rows, &workspace->anova, result->icc.form,
                                                     workspace->runtime, contributions))
        return false;
    result->contributions = isnan(contributions[0]) ? NULL : contributions;
    return true;
}

static bool add_replicates(IccWorkspace *workspace) {
    Dataset *dataset = workspace->result->dataset;
    IccResult *icc = &workspace->result->icc;
    if (!dataset->replicate_rows)
        return true;
    IccOptions options = icc->options;
    options.has_fixed_raters |= get_model(icc->form) == ACCORD_ICC3;
    ReplicateStatistics *statistics = NEW(&dataset->arena, ReplicateStatistics, 1);
    icc->replicates = statistics;
    MeasurementRows readings;
    return statistics && view_ratings(workspace, dataset->replicate_rows, &readings) &&
           compute_replicates(&readings, options, workspace->runtime, statistics);
}

static bool compute_statistics(IccWorkspace *workspace) {
    Result *result = workspace->result;
    IccResult *icc = &result->icc;
    const SubjectRatings *ratings = result->dataset->rows;
    bool has_unit_ids = ratings && ratings->unit_ids;
    MeasurementRows all_rows = {0};
    if ((has_unit_ids || (ratings && ratings->units)) &&
        !view_ratings(workspace, ratings, &all_rows))
        return false;
    /* Without clusters the tally's sample serves, so that every layout gives the same result. */
    MeasurementRows rows =
        all_rows.units ? all_rows : distinct_sample_get_rows(&result->dataset->measures->sample);
    if (!compute_icc(&workspace->anova, &rows, icc->options, &icc->statistics, &icc->details))
        return false;
    result->lead = &icc->statistics.forms[icc->form];
    const IccModel *model = get_lead_model(icc);
    icc->has_low_effective_df =
        model->subject_df.calibrated < LOW_DF_SHARE * model->subject_df.classical ||
        model->error_df.calibrated < LOW_DF_SHARE * model->error_df.classical;
    result->rater_count = icc->statistics.raters;
    if (icc->statistics.reml && !icc->options.has_anonymous_raters)
        result->missing_count =
            (double)result->subject_count * (double)result->rater_count - icc->statistics.values;
    return add_offsets(workspace) && add_listed_means(result) && add_ratio_scale(workspace, rows) &&
           (!has_unit_ids ||
            (add_fixed_rater_lead(workspace, &rows) && add_contributions(workspace, &all_rows))) &&
           add_replicates(workspace);
}

static bool choose_form(Result *result) {
    const Settings *settings = result->settings;
    bool is_anonymous = result->dataset->has_anonymous_raters;
    if (is_anonymous && settings->is_model_given && settings->model != ACCORD_ICC1) {
        (void)SET_INPUT_ERROR(
            &result->error, CODE_UNSUITABLE_METHOD, NO_LOCATION,
            N_("This model needs to know who made each measurement, and the data do not say. Set "
               "{--model} to 1, or name the raters' column with {--rater}."));
        ADD_REMEDY(&result->error, {"model", "1"});
        return false;
    }
    accord_form model = is_anonymous ? ACCORD_ICC1 : settings->model;
    result->icc = (IccResult){.form = model + (settings->average ? ACCORD_ICC1K : 0),
                              .options = {.level = settings->level,
                                          .has_fixed_raters = settings->has_fixed_raters,
                                          .has_anonymous_raters = is_anonymous,
                                          .is_logarithmic = settings->ratio}};
    return true;
}

static bool finish_icc(Result *result, const Runtime *runtime) {
    const Dataset *dataset = result->dataset;
    result->subject_count = dataset->measures->subject_count;
    if (result->subject_count < 2)
        return set_too_few_subjects_error(result, result->subject_count);
    if (dataset->rows && dataset->rows->units && dataset->rows->unit_count < 2)
        return SET_INPUT_ERROR(&result->error, CODE_TOO_FEW_SUBJECTS, NO_LOCATION,
                               N_("All the subjects are in one cluster, and an interval needs "
                                  "several. Check {--cluster}."));
    if (!choose_form(result))
        return false;
    IccWorkspace workspace = {.result = result, .runtime = runtime};
    accord_status status = fit_anova(dataset->measures, dataset->has_anonymous_raters,
                                     &workspace.arena, &workspace.anova);
    bool is_computed = !status && compute_statistics(&workspace);
    arena_free(&workspace.arena);
    if (status == ACCORD_REFUSED)
        return set_unpaired_error(result);
    return is_computed || set_memory_error(&result->error);
}

const Method icc_method = {.finish = finish_icc};
