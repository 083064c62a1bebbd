#include "analysis/method.h"

#include "base/number.h"

#include <math.h>

/* The scale has no ratings to come from: the options give it, or it is 1, 2, 3... */
bool prepare_plan_scale(Result *result) {
    const Settings *settings = result->settings;
    Dataset *dataset = result->dataset;
    accord_design *design = &result->plan.design;
    size_t count =
        settings->prevalence_count ? settings->prevalence_count : settings->categories.count;
    count = count < 2 ? 2 : count;
    double *shares = NEW(&dataset->arena, double, count);
    double *values = NEW(&dataset->arena, double, count);
    const char **names = NEW(&dataset->arena, const char *, count);
    if (!shares || !values || !names)
        return set_memory_error(&result->error);
    bool is_numeric = true;
    for (size_t c = 0; c < count; c++) {
        shares[c] = settings->prevalence ? settings->prevalence[c] : 1 / (double)count;
        names[c] = c < settings->categories.count
                       ? settings->categories.items[c]
                       : arena_copy(&dataset->arena, make_span(COUNT_ARGUMENT(c + 1)));
        is_numeric = is_numeric && parse_any_number(make_span(names[c]), &values[c]);
    }
    dataset->categories = (StringList){names, count};
    dataset->order = ORDER_GIVEN;
    design->categories = count;
    design->prevalence = shares;
    design->values = is_numeric ? values : NULL;
    return !dataset->arena.failed || set_memory_error(&result->error);
}

/* The plan of `design` with `raters` and `subjects`. Its width is NaN if `status` is set. */
static PlanPoint compute_point(accord_design design, size_t raters, double subjects,
                               accord_status *status) {
    PlanPoint point = {raters, (uint64_t)fmax(2, round(subjects)), NAN};
    design.raters = raters;
    if (!*status)
        *status = accord_plan_width(&design, point.subjects, &point.width);
    return point;
}

/* The plan with `raters`, at the requested width or number of subjects. */
static PlanPoint compute_point_for_raters(const Result *result, size_t raters,
                                          accord_status *status) {
    accord_design design = result->plan.design;
    uint64_t subjects = result->settings->subjects;
    design.raters = raters;
    if (!subjects && !*status)
        *status = accord_plan_subjects(&design, result->settings->width, &subjects);
    return compute_point(design, raters, (double)subjects, status);
}

static void add_point(PlanPoint *points, size_t *count, PlanPoint point) {
    bool is_repeated = *count && points[*count - 1].subjects == point.subjects &&
                       points[*count - 1].raters == point.raters;
    if (isfinite(point.width) && !is_repeated)
        points[(*count)++] = point;
}

static accord_status add_alternatives(Result *result) {
    static const double factors[] = {0.5, 0.75, 1, 1.5, 2};
    Plan *plan = &result->plan;
    size_t raters = plan->chosen.raters;
    double subjects = (double)plan->chosen.subjects;
    accord_status status = ACCORD_OK;
    for (size_t i = 0; i < LENGTH(factors); i++)
        add_point(plan->choices, &plan->choice_count,
                  compute_point(plan->design, raters, factors[i] * subjects, &status));
    for (size_t i = 0; i < MAX_PLAN_CURVE_POINTS; i++)
        add_point(
            plan->curve, &plan->curve_count,
            compute_point(plan->design, raters, subjects * pow(2, (double)i / 8 - 1.5), &status));
    if (plan->design.analysis != ACCORD_COMPARE) {
        add_point(plan->choices, &plan->choice_count,
                  compute_point_for_raters(result, raters > 2 ? raters - 1 : 3, &status));
        add_point(plan->choices, &plan->choice_count,
                  compute_point_for_raters(result, raters > 2 ? raters + 1 : 4, &status));
    }
    return status;
}

bool compute_plan(Result *result) {
    const Settings *settings = result->settings;
    Plan *plan = &result->plan;
    plan->design.analysis = settings->analysis;
    plan->design.level = settings->level;
    plan->design.expect = settings->expect;
    plan->design.raters = (size_t)settings->raters;
    plan->design.weights = settings->weights;
    plan->design.matrix = result->dataset->matrix;
    accord_status status = compute_plan_terms(&plan->design, &plan->terms);
    if (status == ACCORD_REFUSED)
        return SET_INPUT_ERROR(
            &result->error, CODE_INVALID_PLAN, NO_LOCATION,
            N_("Kappa is undefined for this design. Give at least two categories a "
               "{--prevalence} above 0, and {--weights} that suit them."));
    plan->chosen = compute_point_for_raters(result, plan->design.raters, &status);
    if (status == ACCORD_REFUSED)
        return SET_INPUT_ERROR(
            &result->error, CODE_INVALID_PLAN, NO_LOCATION,
            N_("No study is large enough for this {--width}. Give a larger one."));
    if (!status && !isfinite(plan->chosen.width))
        return SET_INPUT_ERROR(&result->error, CODE_INVALID_PLAN, NO_LOCATION,
                               N_("The formula needs more than {1} subjects. Raise {--subjects}."),
                               COUNT_ARGUMENT(settings->subjects));
    if (plan->design.analysis == ACCORD_COMPARE)
        plan->factors = compute_limit_factors((double)plan->chosen.subjects, settings->level);
    return (!status && add_alternatives(result) != ACCORD_NO_MEMORY) ||
           set_memory_error(&result->error);
}
