/* Coverage of the kappa family with clusters, of differences between groups, and of a rater against
 * a reference panel, in designs drawn at random. */
#include "base/number.h"
#include "coefficients.h"
#include "kappa_samples.h"
#include "stats/kappa/panel.h"
#include "studies.h"

#define CLUSTER_TARGET 0.90
#define DIFFERENCE_TARGET 0.92

enum { DESIGN_COUNT = 240, MAX_SCORES = 2 };

static const size_t unit_counts[] = {20, 40, 80};

static const struct {
    const char *name;
    size_t min_size, max_size;
} cluster_sizes[] = {{"1 or 2", 1, 2}, {"6", 6, 6}, {"1 to 12", 1, 12}, {"20", 20, 20}};

typedef struct {
    Scale scale;
    Population first, second;
    accord_coefficient coefficient;
    size_t unit_index, size_index, dependence_index; /* in the three tables */
    double truths[2];                                /* of `coefficient`, in each population */
    double against_panel, within_panel; /* in `first`, whose last rater is not in the panel */
} Design;

/* Adds to `scores` the intervals of one sample of `design`. */
typedef void (*Simulation)(const Design *design, Random *random, Score scores[MAX_SCORES]);

static double draw_kappa(Random *random) {
    return 0.1 + 0.85 * random_uniform(random);
}

static void draw_design(Design *design, size_t min_rater_count, Random *random) {
    static const size_t extra_raters[] = {0, 0, 1, 2, 5};
    static const accord_coefficient coefficients[] = {ACCORD_CONGER, ACCORD_CONGER,
                                                      ACCORD_FLEISS, ACCORD_FLEISS,
                                                      ACCORD_GWET,   ACCORD_KRIPPENDORFF};
    size_t rater_count = min_rater_count + PICK(random, extra_raters);
    Mechanism mechanism = (Mechanism)random_below(random, MECHANISM_COUNT);
    double kappa = draw_kappa(random);
    design->scale = draw_random_scale(random);
    design->first = build_population(&design->scale, rater_count, mechanism, kappa);
    design->second = build_population(&design->scale, rater_count, mechanism,
                                      random_below(random, 3) ? draw_kappa(random) : kappa);
    design->coefficient = PICK(random, coefficients);
    if (design->coefficient == ACCORD_CONGER && rater_count == 2)
        design->coefficient = ACCORD_COHEN;
    design->truths[0] = compute_true_coefficient(&design->first, design->coefficient);
    design->truths[1] = compute_true_coefficient(&design->second, design->coefficient);
    design->against_panel = compute_true_panel_kappa(&design->first, false);
    design->within_panel = compute_true_panel_kappa(&design->first, true);
    design->unit_index = random_below(random, LENGTH(unit_counts));
    design->size_index = random_below(random, LENGTH(cluster_sizes));
    design->dependence_index = random_below(random, DEPENDENCE_COUNT);
}

static accord_estimate estimate_rows(SimulatedRows *rows, accord_coefficient coefficient,
                                     Contributions *contributions) {
    CoefficientFit fit;
    require_success(fit_coefficient(&rows->workspace, coefficient, &fit) &&
                    contributions_init(contributions, &rows->sample, &rows->workspace.arena));
    if (!isnan(fit.value))
        compute_contributions(&fit, contributions);
    return estimate_from_fit(&fit, contributions, LEVEL);
}

static void simulate_clusters(const Design *design, Random *random, Score scores[MAX_SCORES]) {
    static SimulatedRows rows;
    const size_t min_size = cluster_sizes[design->size_index].min_size;
    const size_t size_count = cluster_sizes[design->size_index].max_size - min_size + 1;
    for (size_t cluster = 0; cluster < unit_counts[design->unit_index]; cluster++) {
        Latents shared = draw_latents(random);
        for (size_t i = min_size + random_below(random, size_count); i > 0; i--) {
            Latents latents =
                draw_dependent_latents(&shared, &dependences[design->dependence_index], random);
            add_subject(&rows, &design->first, &latents, cluster);
        }
    }
    prepare_rows(&rows, &design->first, unit_counts[design->unit_index]);
    Contributions contributions;
    accord_estimate estimate = estimate_rows(&rows, design->coefficient, &contributions);
    score_add(scores, &estimate, design->truths[0]);
    clear_rows(&rows);
}

/* Independent groups have their own units; dependent ones share all of theirs. */
static void simulate_difference(const Design *design, Random *random, Score scores[MAX_SCORES]) {
    static SimulatedRows rows[2];
    const Dependence *dependence = &dependences[design->dependence_index];
    for (size_t subject = 0; subject < unit_counts[design->unit_index]; subject++) {
        Latents first = draw_latents(random);
        Latents second = draw_dependent_latents(&first, dependence, random);
        add_subject(&rows[0], &design->first, &first, 0);
        add_subject(&rows[1], &design->second, &second, 0);
    }
    prepare_rows(&rows[0], &design->first, 0);
    prepare_rows(&rows[1], &design->second, 0);
    Contributions contributions[2];
    accord_estimate first = estimate_rows(&rows[0], design->coefficient, &contributions[0]);
    accord_estimate second = estimate_rows(&rows[1], design->coefficient, &contributions[1]);
    PairedSums sums = pair_contributions(&contributions[0], &contributions[1]);
    if (dependence->same_class == 0) {
        sums.products = 0;
        sums.unit_count *= 2;
    }
    accord_estimate difference = estimate_difference_from_sums(&first, &second, sums, LEVEL);
    score_add(scores, &difference, design->truths[0] - design->truths[1]);
    clear_rows(&rows[0]);
    clear_rows(&rows[1]);
}

/* The last rater against all the others. */
static void simulate_reference(const Design *design, Random *random, Score scores[MAX_SCORES]) {
    static SimulatedRows rows;
    const size_t panel_size = design->first.rater_count - 1;
    for (size_t subject = 0; subject < unit_counts[design->unit_index]; subject++) {
        Latents latents = draw_latents(random);
        add_subject(&rows, &design->first, &latents, 0);
    }
    prepare_rows(&rows, &design->first, 0);
    bool is_in_panel[MAX_SAMPLE_RATERS] = {false};
    memset(is_in_panel, true, panel_size);
    PanelComparer comparer;
    require_success(
        comparer_init(&comparer, &rows.workspace, &rows.sample, LEVEL, &rows.workspace.arena));
    comparer_set_panel(&comparer, is_in_panel);
    Contributions contributions;
    accord_estimate kappa;
    accord_estimate panel;
    require_success(contributions_init(&contributions, &rows.sample, &rows.workspace.arena) &&
                    estimate_panel_kappa(&comparer, &contributions, &panel) &&
                    compare_with_panel(&comparer, panel_size, &kappa));
    accord_estimate difference = estimate_difference_from_sums(
        &kappa, &panel, pair_contributions(&comparer.contributions, &contributions), LEVEL);
    score_add(&scores[0], &kappa, design->against_panel);
    score_add(&scores[1], &difference, design->against_panel - design->within_panel);
    clear_rows(&rows);
}

typedef struct {
    Summary all[MAX_SCORES], by_units[LENGTH(unit_counts)], by_size[LENGTH(cluster_sizes)],
        by_dependence[DEPENDENCE_COUNT];
} Summaries;

static void print_failed_design(const Design *design, const Score *score) {
    printf("Short: %s of %.2f, %.1f%%, with %zu units (%s subjects if clusters; %s), %zu raters "
           "and %zu categories.\n\n",
           coefficient_names[design->coefficient], design->truths[0],
           100 * score_get_coverage(score, CALIBRATED), unit_counts[design->unit_index],
           cluster_sizes[design->size_index].name, dependences[design->dependence_index].name,
           design->first.rater_count, design->scale.category_count);
}

static Summaries run_designs(Simulation simulate, size_t min_rater_count, double target,
                             Random random) {
    static Design design;
    Summaries summaries = {0};

    for (size_t number = 0; number < DESIGN_COUNT; number++) {
        draw_design(&design, min_rater_count, &random);
        Random sample_random = {random.state ^ 0x5555555555555555U};
        Score scores[MAX_SCORES] = {{0}};
        bool has_passed = false;
        for (int batch = 0; batch < MAX_BATCHES && !has_passed; batch++) {
            for (int sample = 0; sample < BATCH_SIZE; sample++)
                simulate(&design, &sample_random, scores);
            has_passed = score_meets_target(&scores[0], target) &&
                         (scores[1].sample_count == 0 || score_meets_target(&scores[1], target));
        }
        for (size_t i = 0; i < MAX_SCORES && scores[i].sample_count > 0; i++) {
            summary_add(&summaries.all[i], &scores[i], target);
            if (score_is_below_target(&scores[i], target))
                print_failed_design(&design, &scores[i]);
        }
        summary_add(&summaries.by_units[design.unit_index], scores, target);
        summary_add(&summaries.by_size[design.size_index], scores, target);
        summary_add(&summaries.by_dependence[design.dependence_index], scores, target);
    }
    return summaries;
}

static void print_by_units_and_dependence(const Summaries *summaries, const char *unit_heading) {
    summary_print_header(unit_heading);
    for (size_t i = 0; i < LENGTH(unit_counts); i++)
        summary_print(&summaries->by_units[i], format_count(unit_counts[i]).text);
    summary_print(&summaries->all[0], "**All**");
    puts("");
    summary_print_header("Dependence");
    for (size_t i = 0; i < DEPENDENCE_COUNT; i++)
        summary_print(&summaries->by_dependence[i], dependences[i].name);
    puts("");
}

bool run_kappa_cluster_study(void) {
    Summaries summaries = run_designs(simulate_clusters, 2, CLUSTER_TARGET, (Random){2501});
    puts("### Categories, with clusters\n");
    print_by_units_and_dependence(&summaries, "Clusters");
    summary_print_header("Subjects in a cluster");
    for (size_t i = 0; i < LENGTH(cluster_sizes); i++)
        summary_print(&summaries.by_size[i], cluster_sizes[i].name);
    puts("");
    return !summaries.all[0].below_target_count;
}

bool run_kappa_difference_study(void) {
    Summaries summaries = run_designs(simulate_difference, 2, DIFFERENCE_TARGET, (Random){1502});
    puts("### Differences of kappas\n");
    print_by_units_and_dependence(&summaries, "Subjects in a group");
    return !summaries.all[0].below_target_count;
}

bool run_kappa_reference_study(void) {
    Summaries summaries = run_designs(simulate_reference, 3, DIFFERENCE_TARGET, (Random){1503});
    puts("### A rater against a panel\n");
    summary_print_header("Estimate");
    summary_print(&summaries.all[0], "The rater's kappa");
    summary_print(&summaries.all[1], "Its difference from the panel's");
    puts("");
    return !summaries.all[0].below_target_count && !summaries.all[1].below_target_count;
}
