/* Passing and Bablok (1983). Two points with one x have an infinite slope, and two equal points
 * have none. A slope of -1 counts half in the shift, which is the same as leaving it out. A rank
 * between two integers takes the mean of their slopes, for the interval as for the median. */
#include "stats/compare/regression.h"
#include "stats/compare/slopes.h"
#include "stats/estimate.h"

typedef struct {
    SlopeSet set;
    /* If the methods are negatively related the slopes are mirrored, so that +1 stands for -1. */
    bool is_mirrored;
} RankedSlopes;

/* `slope` without the last digits, which the subtraction of decimal data leaves to chance. It can
 * then be compared with 1. */
static double round_slope(double slope) {
    double nearest = round(slope * 1000) / 1000;
    return fabs(slope - nearest) < 1e-10 * fabs(slope) ? nearest : slope;
}

static double get_slope_at(RankedSlopes *slopes, uint64_t rank) {
    uint64_t finite_count = slopes->set.finite_count;
    if (rank > finite_count)
        return INFINITY;
    return slopes->is_mirrored ? -select_slope(&slopes->set, finite_count + 1 - rank)
                               : select_slope(&slopes->set, rank);
}

/* The slope at a `rank` that may end in a half, on the scale of the data. */
static double interpolate_slope(RankedSlopes *slopes, double rank) {
    double slope = rank < 1 ? -INFINITY : get_slope_at(slopes, (uint64_t)rank);
    if (rank >= 1 && rank != floor(rank))
        slope = (slope + get_slope_at(slopes, (uint64_t)rank + 1)) / 2;
    return round_slope(slopes->is_mirrored ? -slope : slope);
}

/* The median of y - `slope` x. */
static double compute_intercept(SlopeSet *set, double slope) {
    size_t count = set->point_count;
    double magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        set->sample[i] = set->points[i].y - slope * set->points[i].x;
        magnitude = fmax(magnitude, fabs(set->points[i].y));
    }
    double median = (select_value(set->sample, count, (count - 1) / 2) +
                     select_value(set->sample, count, count / 2)) /
                    2;
    return flush_rounding_error(square(median), 64 * magnitude) > 0 ? median : 0;
}

static void set_ranks(RankedSlopes *slopes, double level, RegressionFit *fit) {
    SlopeSet *set = &slopes->set;
    uint64_t negative_count = count_slopes_below(set, 0, false);
    slopes->is_mirrored = negative_count > set->finite_count - count_slopes_below(set, 0, true);
    double edge = slopes->is_mirrored ? 1 : -1;
    double below_count =
        (double)(count_slopes_below(set, edge, false) + count_slopes_below(set, edge, true)) / 2;
    double n = (double)set->point_count;
    double margin =
        normal_quantile(get_upper_probability(level)) * sqrt(n * (n - 1) * (2 * n + 5) / 18);
    fit->slope_count = (double)(set->finite_count + set->vertical_count);
    fit->shift = slopes->is_mirrored ? (double)set->finite_count - below_count : below_count;
    fit->median_rank = fmin(fit->slope_count, (fit->slope_count + 1) / 2 + fit->shift);
    fit->lower_rank = (round(fit->slope_count - margin) + 1) / 2 + fit->shift;
    fit->upper_rank = (round(fit->slope_count + margin) + 1) / 2 + fit->shift;
}

static void set_intervals(RankedSlopes *slopes, RegressionFit *fit) {
    double ends[] = {interpolate_slope(slopes, fit->lower_rank),
                     interpolate_slope(slopes, fit->upper_rank)};
    if (fit->lower_rank < fit->shift + 1 || !isfinite(ends[0]) || !isfinite(ends[1])) {
        fit->slope.reason = fit->intercept.reason = ACCORD_TOO_FEW_SUBJECTS;
        return;
    }
    double intercepts[] = {compute_intercept(&slopes->set, ends[0]),
                           compute_intercept(&slopes->set, ends[1])};
    fit->slope.ci_lower = fmin(ends[0], ends[1]);
    fit->slope.ci_upper = fmax(ends[0], ends[1]);
    fit->intercept.ci_lower = fmin(intercepts[0], intercepts[1]);
    fit->intercept.ci_upper = fmax(intercepts[0], intercepts[1]);
}

bool fit_passing_bablok(const PairedSubjects *subjects, double level, const Runtime *runtime,
                        RegressionFit *fit) {
    Arena arena = {0};
    RankedSlopes slopes;
    accord_estimate none = make_undefined_estimate(ACCORD_NO_VARIATION);
    *fit = (RegressionFit){.slope = none, .intercept = none};
    bool has_memory =
        slope_set_init(&slopes.set, subjects->means, subjects->count, &arena, runtime);
    double slope = NAN;
    if (has_memory && slopes.set.finite_count) {
        set_ranks(&slopes, level, fit);
        slope = interpolate_slope(&slopes, fit->median_rank);
    }
    if (isfinite(slope)) {
        accord_reason reason = subjects->has_clusters ? ACCORD_NOT_APPLICABLE : ACCORD_DEFINED;
        fit->slope = make_point_estimate(slope, reason);
        fit->intercept = make_point_estimate(compute_intercept(&slopes.set, slope), reason);
        if (!reason)
            set_intervals(&slopes, fit);
    }
    arena_free(&arena);
    return has_memory && !slopes.set.is_interrupted;
}
