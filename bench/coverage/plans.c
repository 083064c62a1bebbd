/* Whether studies of the planned size give the planned width. */
#include "measurements.h"
#include "population.h"
#include "studies.h"

#define TOLERANCE 0.1

enum { SAMPLES = 300 };

static const double widths[] = {0.1, 0.2};
static const double expectations[] = {0.4, 0.6, 0.8};
static const size_t panels[] = {2, 3, 5};

/* Mean width over planned width, across a group of designs. */
typedef struct {
    size_t designs;
    double fewest, most; /* subjects */
    double lowest, highest;
} Ratios;

static const Ratios no_ratios = {0, INFINITY, 0, INFINITY, 0};

typedef struct {
    accord_design design;
    double width;
    size_t subjects;
} Plan;

static Plan plan_for(accord_design design, double width) {
    uint64_t subjects = 0;
    require_success(!accord_plan_subjects(&design, width, &subjects));
    return (Plan){design, width, (size_t)subjects};
}

/* Simulates one study of a plan, and returns the estimate whose interval was planned. */
typedef accord_estimate (*Trial)(const Plan *plan, const void *context, Random *random);

static void try_plan(Ratios *ratios, Plan plan, Trial trial, const void *context) {
    Random random = {plan.subjects};
    double sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        accord_estimate estimate = trial(&plan, context, &random);
        sum += isnan(estimate.ci_lower) ? 0 : estimate.ci_upper - estimate.ci_lower;
    }
    double ratio = sum / SAMPLES / plan.width;
    *ratios = (Ratios){ratios->designs + 1, fmin(ratios->fewest, (double)plan.subjects),
                       fmax(ratios->most, (double)plan.subjects), fmin(ratios->lowest, ratio),
                       fmax(ratios->highest, ratio)};
}

static bool print_row(const char *analysis, const char *detail, Ratios ratios) {
    printf("| %s, %s | %zu | %.0f to %.0f | %.2f | %.2f |\n", analysis, detail, ratios.designs,
           ratios.fewest, ratios.most, ratios.lowest, ratios.highest);
    return ratios.lowest >= 1 - TOLERANCE && ratios.highest <= 1 + TOLERANCE;
}

/* Completes a design with each panel, expectation and width in turn. False past the last. */
static bool plan_at(size_t number, accord_design design, Plan *plan) {
    design.level = LEVEL;
    design.raters = panels[take_choice(&number, LENGTH(panels))];
    design.expect = expectations[take_choice(&number, LENGTH(expectations))];
    if (number == LENGTH(widths))
        return false;
    *plan = plan_for(design, widths[number]);
    return true;
}

static accord_estimate kappa_trial(const Plan *plan, const void *population, Random *random) {
    return analyse_sample(population, plan->subjects, 0, random)
        .coefficients[plan->design.raters == 2 ? ACCORD_COHEN : ACCORD_FLEISS];
}

static void try_kappa(Ratios *ratios, const Scale *scale, Mechanism mechanism) {
    accord_design design = {.analysis = ACCORD_KAPPA,
                            .categories = scale->category_count,
                            .prevalence = scale->prevalence,
                            .weights = scale->weights};
    Plan plan;
    for (size_t number = 0; plan_at(number, design, &plan); number++) {
        Population population =
            build_population(scale, plan.design.raters, mechanism, plan.design.expect);
        try_plan(ratios, plan, kappa_trial, &population);
    }
}

static accord_estimate icc_trial(const Plan *plan, const void *rater_share, Random *random) {
    MeasuredDesign design = {.unit_count = plan->subjects,
                             .rater_count = plan->design.raters,
                             .icc = plan->design.expect,
                             .rater_share = *(const double *)rater_share};
    MeasuredSample sample = {0};
    draw_measurements(&design, random, random, &sample);
    accord_estimate estimate = estimate_icc(&sample, ACCORD_ICC2, false, NULL);
    measured_sample_free(&sample);
    return estimate;
}

static Ratios try_icc(double rater_share) {
    Ratios ratios = no_ratios;
    Plan plan;
    for (size_t number = 0; plan_at(number, (accord_design){.analysis = ACCORD_ICC}, &plan);
         number++)
        try_plan(&ratios, plan, icc_trial, &rater_share);
    return ratios;
}

/* The differences have a standard deviation of 1, the unit of the planned width. */
static accord_estimate compare_trial(const Plan *plan, const void *context, Random *random) {
    (void)context;
    accord_pairs *pairs = accord_pairs_new(2, false);
    require_success(pairs);
    for (size_t subject = 0; subject < plan->subjects; subject++) {
        double first = 10 * random_normal(random);
        require_success(
            !accord_pairs_add(pairs, (double[]){first, first + random_normal(random)}, 1));
    }
    accord_compare_result result;
    require_success(!accord_compare(pairs, 0, 1, LEVEL, &result));
    accord_pairs_free(pairs);
    return result.upper_limit;
}

static Ratios try_compare(void) {
    static const double deviations[] = {0.25, 0.5, 1, 2};
    accord_design design = {.analysis = ACCORD_COMPARE, .level = LEVEL};
    Ratios ratios = no_ratios;
    for (size_t i = 0; i < LENGTH(deviations); i++)
        try_plan(&ratios, plan_for(design, deviations[i]), compare_trial, NULL);
    return ratios;
}

static void print_header(const char *title) {
    printf("| %s | Designs | Subjects | Lowest ratio | Highest ratio |\n|---|--:|--:|--:|--:|\n",
           title);
}

bool run_plan_study(void) {
    puts("### Plans\n");
    print_header("As the plan assumes");
    bool met = true;
    Ratios slips = no_ratios;
    Ratios near_misses = no_ratios;
    for (size_t i = 0; i < SCALE_COUNT; i++) {
        Ratios ratios = no_ratios;
        try_kappa(&ratios, &scales[i], HARD_SUBJECTS);
        met &= print_row("Kappa", scales[i].name, ratios);
        try_kappa(&slips, &scales[i], INDEPENDENT_ERRORS);
        if (scales[i].weights != ACCORD_WEIGHTS_NONE)
            try_kappa(&near_misses, &scales[i], ADJACENT_ERRORS);
    }
    met &= print_row("ICC2", "raters alike", try_icc(0));
    met &= print_row("Compare", "a limit of agreement", try_compare());
    puts("");
    print_header("Otherwise (no target)");
    print_row("Kappa", "slips", slips);
    print_row("Weighted kappa", "near misses", near_misses);
    print_row("ICC2", "raters' share 20%", try_icc(0.2));
    puts("");
    return met;
}
