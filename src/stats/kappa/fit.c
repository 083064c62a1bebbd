#include "stats/kappa/fit.h"

#include "stats/estimate.h"
#include "stats/kappa/calibrated.h"

/* A small sample may hold none of a rater's own errors, which a panel does not average out. */
#define PANEL_PRIOR_UNITS 20

/* Alpha's calibrated interval is built on Fleiss's kappa of the same subjects. */
static bool fit_alpha(KappaWorkspace *workspace, CoefficientFit *fit) {
    Moments pooled;
    if (!compute_pooled_moments(workspace, &pooled, &fit->scores) ||
        !compute_populations(workspace, ACCORD_FLEISS, &workspace->paired, &fit->populations))
        return false;
    fit->point = evaluate_moments(&pooled);
    fit->correction = 1 - 1 / workspace->paired.rating_count;
    fit->value = 1 - (1 - fit->point.coefficient) * fit->correction;
    fit->subject_count = fit->population_size = workspace->paired.subject_count;
    return true;
}

static bool fit_kappa(KappaWorkspace *workspace, CoefficientFit *fit) {
    if (!compute_populations(workspace, fit->coefficient, &workspace->all, &fit->populations))
        return false;
    fit->point = evaluate_moments(&fit->populations.observed);
    fit->value = fit->point.coefficient;
    fit->scores = fit->populations.scores;
    fit->subject_count = fit->population_size = workspace->all.subject_count;
    /* Where chance ignores the margins, a single rating is uninformative and would only add width.
     */
    if (fit->coefficient < ACCORD_BRENNAN_PREDIGER ||
        workspace->paired.subject_count == workspace->all.subject_count)
        return true;
    fit->population_size = workspace->paired.subject_count;
    return compute_populations(workspace, fit->coefficient, &workspace->paired, &fit->populations);
}

bool fit_coefficient(KappaWorkspace *workspace, accord_coefficient coefficient,
                     CoefficientFit *fit) {
    workspace = select_workspace(workspace, coefficient);
    *fit = (CoefficientFit){.workspace = workspace,
                            .coefficient = coefficient,
                            .correction = 1,
                            .counts_per_subject = 1};
    if (!(coefficient == ACCORD_KRIPPENDORFF ? fit_alpha : fit_kappa)(workspace, fit))
        return false;
    if (fabs(fit->value) < 8 * DBL_EPSILON)
        fit->value = 0;
    return true;
}

static double compute_chance_share(const CoefficientFit *fit, Pattern profile, double size,
                                   Pattern pattern) {
    if (!fit->scores.by_rater)
        return sum_over_ratings(profile, fit->scores.by_category) / size;
    double share = fit->point.expected;
    for (const Entry *entry = pattern.entries; entry < pattern.entries + pattern.length; entry++)
        share += fit->scores.by_rater[get_entry_rater(*entry) * fit->workspace->category_count +
                                      get_entry_category(*entry)];
    return share;
}

SubjectTerms compute_subject_terms(const CoefficientFit *fit, Pattern profile, Pattern pattern) {
    const Margins *paired = &fit->workspace->paired;
    const CoefficientPoint point = fit->point;
    double size = 0;
    for (size_t i = 0; i < profile.length; i++)
        size += get_entry_count(profile.entries[i]);
    SubjectTerms terms = {compute_disagreement(fit->workspace, profile, size),
                          compute_chance_share(fit, profile, size, pattern), 0};
    double paired_fraction = paired->subject_count / fit->subject_count;
    double own_coefficient =
        size > 1 ? (1 - terms.disagreement / point.expected) / paired_fraction : 0;
    terms.influence = own_coefficient - point.coefficient +
                      2 * (1 - point.coefficient) * (terms.chance / point.expected - 1);
    if (fit->coefficient == ACCORD_KRIPPENDORFF)
        terms.influence *= size * paired->subject_count / paired->rating_count;
    return terms;
}

double compute_influence(const CoefficientFit *fit, Pattern pattern) {
    return compute_subject_terms(fit, build_profile(fit->workspace, pattern), pattern).influence;
}

/* Subjects often share a pattern, so influences are kept in a direct-mapped cache. */
enum { INFLUENCE_CACHE_BITS = 10 };

typedef struct {
    const Entry *entries;
    size_t length; /* 0 for an empty slot */
    double influence;
} CachedInfluence;

static double get_cached_influence(const CoefficientFit *fit, Pattern pattern,
                                   CachedInfluence *cache) {
    uint32_t hash = 0;
    for (size_t i = 0; i < pattern.length; i++)
        hash = hash * 31 + pattern.entries[i];
    CachedInfluence *slot = cache + (hash * 0x9E3779B1U >> (32 - INFLUENCE_CACHE_BITS));
    Entry difference = slot->length != pattern.length;
    for (size_t i = 0, end = difference ? 0 : pattern.length; i < end; i++)
        difference |= slot->entries[i] ^ pattern.entries[i];
    if (difference)
        *slot = (CachedInfluence){pattern.entries, pattern.length, compute_influence(fit, pattern)};
    return slot->influence;
}

void compute_contributions(const CoefficientFit *fit, Contributions *contributions) {
    CachedInfluence cache[1 << INFLUENCE_CACHE_BITS] = {{0}};
    contributions_clear(contributions);
    for (size_t row = 0; row < contributions->sample->rows.subject_count; row++) {
        Pattern pattern = get_sample_row(contributions->sample, row);
        if (is_subject_used(fit, pattern.length))
            contributions_add(contributions, row, get_cached_influence(fit, pattern, cache));
    }
    contributions_finish(contributions);
}

/* Cohen's interval is normal, on the divisor n; the others use t, on n - 1. `variance` is that of
 * one subject's influence. */
static void set_independent_interval(accord_estimate *estimate, const CoefficientFit *fit,
                                     double variance, Confidence confidence) {
    double n = round(fit->subject_count / fit->counts_per_subject);
    if (fit->coefficient != ACCORD_COHEN || n < 2 || variance == 0) {
        set_t_interval(estimate, sqrt(variance / (n - 1)), n, confidence.level);
        return;
    }
    estimate->se = sqrt(variance / n);
    estimate->ci_lower = estimate->estimate - estimate->se * confidence.quantile;
    estimate->ci_upper = estimate->estimate + estimate->se * confidence.quantile;
}

static void set_calibrated_interval(accord_estimate *estimate, const CoefficientFit *fit,
                                    Confidence confidence) {
    set_calibrated_limits(estimate, fit->workspace, &fit->populations, fit->population_size,
                          confidence);
    if (fit->coefficient != ACCORD_KRIPPENDORFF || isnan(estimate->calibrated_lower))
        return;
    /* The limits surround Fleiss's kappa, which very uneven numbers of ratings move away. */
    estimate->calibrated_lower =
        fmin(estimate->estimate, 1 - (1 - estimate->calibrated_lower) * fit->correction);
    estimate->calibrated_upper =
        fmax(estimate->estimate, 1 - (1 - estimate->calibrated_upper) * fit->correction);
}

accord_estimate estimate_from_fit(const CoefficientFit *fit, const Contributions *contributions,
                                  double level) {
    if (isnan(fit->value))
        return make_undefined_estimate(ACCORD_CHANCE_IS_CERTAIN);
    accord_estimate estimate = make_point_estimate(fit->value, ACCORD_DEFINED);
    Confidence confidence = {level, normal_quantile(get_upper_probability(level)),
                             fit->coefficient == ACCORD_PERCENT ? 0 : -1, fit->counts_per_subject};
    double variance = fit->point.variance;
    if (fit->counts_per_subject > 1 && variance > 0) {
        /* A subject is spread over several cells, and its mean influence varies less than theirs.
         */
        variance = contributions->subject_squares * contributions->subject_count;
        confidence.design_effect *= shrink_variance_ratio(
            contributions, variance / fit->point.variance, 1, PANEL_PRIOR_UNITS);
    }
    bool has_clusters = contributions && contributions->sample->clusters;
    if (has_clusters) {
        set_t_interval(&estimate, compute_clustered_se(contributions), contributions->unit_count,
                       level);
        confidence.quantile = compute_unit_quantile(contributions->used_count, level);
        confidence.design_effect *= estimate_design_effect(contributions);
    } else {
        set_independent_interval(&estimate, fit, variance, confidence);
    }
    estimate.ci_lower = clip_limit(estimate.ci_lower, fit->value, confidence.floor);
    estimate.ci_upper = clip_limit(estimate.ci_upper, fit->value, confidence.floor);
    if (fit->coefficient == ACCORD_PERCENT)
        estimate.p_value = NAN;
    if (!has_clusters || contributions->used_count > 1)
        set_calibrated_interval(&estimate, fit, confidence);
    return estimate;
}
