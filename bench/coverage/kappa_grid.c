/* Coverage of the chance-corrected coefficients over a grid of designs. */
#include "coefficients.h"
#include "studies.h"

static const struct {
    const char *name;
    size_t raters;
    double missing;
} panels[] = {
    {"2", 2, 0},
    {"3", 3, 0},
    {"5", 5, 0},
    {"10", 10, 0},
    {"20", 20, 0},
    {"3, 20% missing", 3, 0.2},
    {"6, 20% missing", 6, 0.2},
    {"20, 80% missing", 20, 0.8},
};

static const struct {
    const char *name;
    size_t subjects;
} sizes[] = {{"20", 20}, {"50", 50}, {"200", 200}};

static const double kappas[] = {0.2, 0.6, 0.9};

typedef struct {
    size_t size, kappa, mechanism, scale, panel;
} Design;

typedef struct {
    Summary all, coefficients[ACCORD_COEFFICIENTS], panels[LENGTH(panels)], scales[SCALE_COUNT],
        sizes[LENGTH(sizes)];
} Summaries;

/* False past the last design. */
static bool decode_design(size_t number, Design *design) {
    design->size = take_choice(&number, LENGTH(sizes));
    design->kappa = take_choice(&number, LENGTH(kappas));
    design->mechanism = take_choice(&number, MECHANISM_COUNT);
    design->scale = take_choice(&number, SCALE_COUNT);
    design->panel = number;
    return number < LENGTH(panels);
}

static void print_tables(const Summaries *summaries) {
    puts("### Categories, on a grid\n");
    summary_print_header("Coefficient");
    for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
        summary_print(&summaries->coefficients[i], coefficient_names[i]);
    summary_print(&summaries->all, "**All**");
    puts("");
    summary_print_header("Raters");
    for (size_t i = 0; i < LENGTH(panels); i++)
        summary_print(&summaries->panels[i], panels[i].name);
    puts("");
    summary_print_header("Scale");
    for (size_t i = 0; i < SCALE_COUNT; i++)
        summary_print(&summaries->scales[i], scales[i].name);
    puts("");
    summary_print_header("Subjects");
    for (size_t i = 0; i < LENGTH(sizes); i++)
        summary_print(&summaries->sizes[i], sizes[i].name);
    puts("");
}

bool run_kappa_grid_study(void) {
    Summaries summaries = {0};
    Design design;
    for (size_t number = 0; decode_design(number, &design); number++) {
        if (design.mechanism == ADJACENT_ERRORS &&
            scales[design.scale].weights == ACCORD_WEIGHTS_NONE)
            continue;
        Score scores[ACCORD_COEFFICIENTS] = {{0}};
        Population population = build_population(&scales[design.scale], panels[design.panel].raters,
                                                 design.mechanism, kappas[design.kappa]);
        score_coefficients(&population, sizes[design.size].subjects, panels[design.panel].missing,
                           (Random){number}, scores);
        for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++) {
            Summary *groups[] = {&summaries.all, &summaries.coefficients[i],
                                 &summaries.panels[design.panel], &summaries.scales[design.scale],
                                 &summaries.sizes[design.size]};
            for (size_t group = 0; scores[i].sample_count > 0 && group < LENGTH(groups); group++)
                summary_add(groups[group], &scores[i], COEFFICIENT_TARGET);
        }
    }
    print_tables(&summaries);
    return !summaries.all.below_target_count &&
           summaries.all.distance[CALIBRATED] <= summaries.all.distance[CLASSICAL] / 2;
}
