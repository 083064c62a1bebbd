/* Coverage of the chance-corrected coefficients in designs drawn at random. A method may pass on a
 * grid by chance, so these search for failures. */
#include "coefficients.h"
#include "studies.h"

enum { DESIGN_COUNT = 1500, MIN_EXPECTED_CASES = 3 };

typedef struct {
    Scale scale;
    double min_prevalence; /* its prevalence */
    size_t raters, subjects;
    Mechanism mechanism;
    double kappa, missing;
} Design;

static Design draw_design(Random *random) {

    static const size_t panels[] = {2, 2, 3, 4, 5, 6, 8, 15, 50};
    static const size_t sizes[] = {20, 25, 30, 40, 70, 100};
    static const double missing_rates[] = {0, 0, 0.1, 0.4};
    static const Mechanism mechanisms[] = {HARD_SUBJECTS, INDEPENDENT_ERRORS, ADJACENT_ERRORS,
                                           BIASED_RATERS};
    Design design = {.min_prevalence = 1};
    design.scale = draw_random_scale(random);
    for (size_t c = 0; c < design.scale.category_count; c++)
        design.min_prevalence = fmin(design.min_prevalence, design.scale.prevalence[c]);
    design.raters = PICK(random, panels);
    design.subjects = PICK(random, sizes);
    design.mechanism = PICK(random, mechanisms);
    design.kappa = 0.05 + 0.92 * random_uniform(random);
    design.missing = design.raters > 2 ? PICK(random, missing_rates) : 0;
    return design;
}

/* Prints the coefficient that covers least, if it is below target. */
static void print_if_below_target(const Design *design, const Score *scores) {
    size_t worst = ACCORD_PERCENT;
    for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
        if (score_get_coverage(&scores[i], CALIBRATED) <
            score_get_coverage(&scores[worst], CALIBRATED))
            worst = i;
    if (score_is_below_target(&scores[worst], COEFFICIENT_TARGET))
        printf("Short: %s, %.1f%%, with %zu subjects, %zu raters, %zu categories (rarest %.0f%%), "
               "weights `%s` and kappa %.2f.\n\n",
               coefficient_names[worst], 100 * score_get_coverage(&scores[worst], CALIBRATED),
               design->subjects, design->raters, design->scale.category_count,
               100 * design->min_prevalence, design->scale.name, design->kappa);
}

bool run_kappa_random_study(void) {
    puts("### Categories, drawn at random\n");
    Summary by_cases[2] = {{0}};
    Random random = {1};
    for (size_t number = 0; number < DESIGN_COUNT; number++) {
        Design design = draw_design(&random);
        Population population =
            build_population(&design.scale, design.raters, design.mechanism, design.kappa);
        Score scores[ACCORD_COEFFICIENTS] = {{0}};
        score_coefficients(&population, design.subjects, design.missing, (Random){number + 2},
                           scores);
        bool has_few_cases = design.min_prevalence * (double)design.subjects < MIN_EXPECTED_CASES;
        for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
            if (scores[i].sample_count > 0)
                summary_add(&by_cases[has_few_cases], &scores[i], COEFFICIENT_TARGET);
        print_if_below_target(&design, scores);
    }
    summary_print_header("Cases expected in the rarest category");
    summary_print(&by_cases[0], "3 or more");
    summary_print(&by_cases[1], "Under 3");
    puts("");
    return !by_cases[0].below_target_count && !by_cases[1].below_target_count;
}
