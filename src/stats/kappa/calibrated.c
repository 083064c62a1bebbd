#include "stats/kappa/calibrated.h"

#include "stats/estimate.h"

enum { MAX_SMALL_PANEL = 5 }; /* of a subject: up to that many, the upper target alone is enough */

/* A small study may hold no clear case of a rare category. With many raters that category then
 * appears as a few isolated ratings, too small a share for the upper target to compensate. Returns
 * the coefficient with as many unanimous cases added as a count of 0 leaves plausible. */
static double add_unseen_cases(const Populations *populations, double subject_count, double level) {
    double unseen = -log(1 - get_upper_probability(level));
    double paired = subject_count * (1 - populations->observed.at[ONE][SINGLE]);
    double kept = subject_count / (subject_count + unseen);
    CoefficientPoint point = evaluate_moments(&populations->observed);
    double expected = kept * (kept * point.expected + 2 * (1 - kept) * populations->max_distance);
    return 1 - point.observed * paired / (paired + unseen) / expected;
}

/* Returns `count` in independent subjects, rounded up. */
static double count_effective(double count, Confidence confidence) {
    return ceil(count / confidence.design_effect * (1 - 1e-6));
}

/* Returns how many subjects rated twice or more have most ratings outside the modal category. */
static double count_rare_cases(const KappaWorkspace *workspace) {
    size_t modal_category = 0;
    for (size_t c = 1; c < workspace->category_count; c++)
        if (workspace->paired.totals[c] > workspace->paired.totals[modal_category])
            modal_category = c;
    uint64_t cases = 0;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        Pattern profile = patterns_get(workspace->profiles, id);
        double common = 0;
        for (size_t i = 0; i < profile.length; i++)
            if (get_entry_category(profile.entries[i]) == modal_category)
                common = get_entry_count(profile.entries[i]);
        if (workspace->profile_stats[id].size > 1 && 2 * common < workspace->profile_stats[id].size)
            cases += profile.subject_count;
    }
    return (double)cases;
}

static double find_lower_half_width(const KappaWorkspace *workspace, const Populations *populations,
                                    double subject_count, double z) {
    /* A scale of one category has no disagreement to move toward, so take Wilson's own limit. */
    if (workspace->category_count == 1)
        return square(z) / (subject_count + square(z));
    double half_width = 0;
    for (size_t i = 0; i < populations->lower_count; i++)
        half_width =
            fmax(half_width, find_half_width(&populations->observed, &populations->lower[i],
                                             CHANCE_LOWER, subject_count, z));
    return half_width;
}

void set_calibrated_limits(accord_estimate *estimate, const KappaWorkspace *workspace,
                           const Populations *populations, double subject_count,
                           Confidence confidence) {
    const Moments *observed = &populations->observed;
    double z = confidence.quantile;
    subject_count /= confidence.design_effect;
    double value = evaluate_moments(observed).coefficient;
    double for_ranks = z * sqrt(populations->rank_variance * confidence.design_effect /
                                workspace->paired.subject_count);
    double lower =
        value - hypot(find_lower_half_width(workspace, populations, subject_count, z), for_ranks);
    double upper = value + hypot(find_half_width(observed, &populations->upper, CHANCE_UPPER,
                                                 subject_count, z),
                                 for_ranks);
    /* One or two disagreements are a Poisson count, for which Wilson's limit is too low. */
    double discordant_count = count_effective(workspace->discordant_count, confidence);
    if (discordant_count == 1 || discordant_count == 2) {
        double rate = chi_squared_quantile(1 - confidence.level, 2 * discordant_count) / 2;
        upper = fmax(upper, 1 - (1 - value) * rate / discordant_count);
    }
    /* The same holds for a single subject in a rare category, which then determines kappa. */
    if (populations->max_distance > 0 &&
        count_effective(count_rare_cases(workspace), confidence) == 1)
        lower = fmin(lower, value * -log(confidence.level));
    if (populations->max_distance > 0 &&
        workspace->all.sizes[workspace->all.size_count - 1].size > MAX_SMALL_PANEL)
        upper = fmax(upper, add_unseen_cases(populations, subject_count, confidence.level));
    if (upper - lower > 0) {
        estimate->calibrated_lower = clip_limit(lower, value, confidence.floor);
        estimate->calibrated_upper = clip_limit(upper, value, confidence.floor);
    }
}
