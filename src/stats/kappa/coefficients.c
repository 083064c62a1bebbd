#include "stats/kappa/coefficients.h"

#include "stats/estimate.h"
#include "stats/kappa/details.h"

#include "stats/kappa/two_raters.h"

/* `contributions` is scratch space, or NULL without clusters. */
static bool estimate_coefficient(KappaWorkspace *workspace, accord_coefficient coefficient,
                                 Contributions *contributions, double level,
                                 accord_kappa_result *result, CoefficientFit *fit) {
    if (!fit_coefficient(workspace, coefficient, fit))
        return false;
    if (contributions && !isnan(fit->value))
        compute_contributions(fit, contributions);
    result->observed[coefficient] = 1 - fit->point.observed * fit->correction;
    result->expected[coefficient] = 1 - fit->point.expected;
    result->coefficients[coefficient] = estimate_from_fit(fit, contributions, level);
    return true;
}

static void reset_result(const KappaWorkspace *workspace, accord_kappa_result *result) {
    const accord_test no_test = {NAN, NAN, NAN, ACCORD_NOT_APPLICABLE};
    result->subjects = (uint64_t)workspace->all.subject_count;
    result->raters = workspace->rater_count;
    result->categories = workspace->category_count;
    result->se_null = result->z = result->pabak = result->kappa_max = NAN;
    result->prevalence_index = result->bias_index = NAN;
    result->symmetry = result->marginal_homogeneity = no_test;
    for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++) {
        result->coefficients[i] = make_undefined_estimate(ACCORD_NOT_APPLICABLE);
        result->observed[i] = result->expected[i] = NAN;
    }
}

bool estimate_coefficients(KappaWorkspace *workspace, const SubjectSample *sample, double level,
                           accord_kappa_result *result, CoefficientFit fits[ACCORD_COEFFICIENTS]) {
    reset_result(workspace, result);
    memset(fits, 0, ACCORD_COEFFICIENTS * sizeof *fits);
    const bool has_clusters = sample && sample->clusters;
    Arena arena = {0};
    Contributions contributions;
    bool is_estimated = !has_clusters || contributions_init(&contributions, sample, &arena);
    accord_coefficient by_rater = workspace->rater_count == 2 ? ACCORD_COHEN : ACCORD_CONGER;
    for (accord_coefficient c = 0; is_estimated && c < ACCORD_COEFFICIENTS; c++) {
        if (c == by_rater && !workspace->rater_totals)
            result->coefficients[c].reason = workspace->raters_reason;
        else if (c == by_rater || c > ACCORD_CONGER)
            is_estimated = estimate_coefficient(workspace, c, has_clusters ? &contributions : NULL,
                                                level, result, &fits[c]);
    }
    arena_free(&arena);
    return is_estimated &&
           (!workspace->has_two_raters || describe_two_raters(workspace, has_clusters, result));
}

accord_status accord_kappa(const accord_ratings *ratings, const accord_kappa_options *options,
                           accord_kappa_result *result, accord_kappa_details *details) {
    if (details)
        *details = (accord_kappa_details){0};
    if (!is_valid_level(options->level))
        return ACCORD_REFUSED;
    KappaWorkspace workspace;
    CoefficientFit fits[ACCORD_COEFFICIENTS];
    accord_status status = workspace_prepare(&workspace, ratings, options);
    if (!status && !(estimate_coefficients(&workspace, NULL, options->level, result, fits) &&
                     (!details || (describe_categories(&workspace, details) &&
                                   describe_raters(&workspace, NULL, details, NULL))))) {
        status = ACCORD_NO_MEMORY;
        accord_kappa_details_free(details);
    }
    workspace_free(&workspace);
    return status;
}
