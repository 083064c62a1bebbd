/* Coverage of the intervals of the ICC, in designs drawn at random. */
#include "measurements.h"
#include "score.h"
#include "stats/replicates.h"
#include "stats/units.h"
#include "studies.h"

#define NORMAL_TARGET 0.93
#define TARGET 0.90
#define MAX_WIDTH_RATIO 1.12 /* of the calibrated interval to the exact one, on normal data */

enum { MAX_UNIT_COUNT = 150, MAX_SCORES = 2, MAX_ROWS = 8 };

typedef struct {
    const char *name;
    accord_form form;
    bool has_fixed_raters;
} Model;

static const Model models[] = {{"Model 1", ACCORD_ICC1, false},
                               {"Model 2", ACCORD_ICC2, false},
                               {"Model 3", ACCORD_ICC3, false},
                               {"Model 3a", ACCORD_ICC2, true}};

static const char *const shape_names[SHAPE_COUNT] = {"Normal", "t, 5 df", "Exponential",
                                                     "Lognormal, σ = 0.5", "Likert with a ceiling"};

typedef struct {
    MeasuredDesign design, second; /* the latter for a difference */
    const Model *model;
    bool is_paired;
    double truths[MAX_SCORES];
    size_t score_count;
    size_t rows[MAX_SCORES]; /* by score: its row in the table */
    MeasuredSample sample;
} Simulation;

typedef struct {
    const char *title, *heading;
    double target;
    size_t design_count;
    /* Completes `simulation` as the design at `index`, and names its rows in `row_names`. */
    void (*configure)(Simulation *simulation, size_t index, Random *random, const char **row_names);
    /* Writes the estimates of one sample. */
    void (*estimate)(Simulation *simulation, Random *random, accord_estimate *estimates);
} Study;

/* Draws the part of a design that every study has. */
static Simulation draw_simulation(const Model *model, EffectShape shape, Random *random) {
    static const size_t unit_counts[] = {20, 20, 30, 50, 80, MAX_UNIT_COUNT};
    static const size_t rater_counts[] = {2, 2, 3, 4, MAX_SIMULATED_RATERS};
    static const double rater_shares[] = {0, 0.05, 0.2, 0.5, 0.8};
    Simulation simulation = {.model = model, .score_count = 1};
    MeasuredDesign *design = &simulation.design;
    design->unit_count = PICK(random, unit_counts);
    design->rater_count = PICK(random, rater_counts);
    design->icc = 0.2 + 0.75 * random_uniform(random);
    if (model->form != ACCORD_ICC1 && shape != SHAPE_LIKERT)
        design->rater_share = PICK(random, rater_shares);
    design->missing_probability = random_below(random, 4) ? 0 : 0.2;
    design->has_fixed_raters = model->has_fixed_raters;
    design->shape = shape;
    design->has_shaped_errors = random_below(random, 2);
    simulation.truths[0] = compute_true_icc(design, model->form);
    return simulation;
}

static void estimate_form(Simulation *simulation, Random *random, accord_estimate *estimates) {
    draw_measurements(&simulation->design, random, random, &simulation->sample);
    estimates[0] = estimate_icc(&simulation->sample, simulation->model->form,
                                simulation->model->has_fixed_raters, NULL);
}

static void configure_normal(Simulation *simulation, size_t index, Random *random,
                             const char **row_names) {
    size_t row = index % LENGTH(models);
    *simulation = draw_simulation(&models[row], SHAPE_NORMAL, random);
    simulation->rows[0] = row;
    row_names[row] = models[row].name;
}

static void configure_small(Simulation *simulation, size_t index, Random *random,
                            const char **row_names) {
    configure_normal(simulation, index, random, row_names);
    simulation->design.unit_count = 10;
}

static void configure_non_normal(Simulation *simulation, size_t index, Random *random,
                                 const char **row_names) {
    size_t shape = SHAPE_T5 + take_choice(&index, SHAPE_COUNT - SHAPE_T5);
    *simulation = draw_simulation(&models[index % LENGTH(models)], (EffectShape)shape, random);
    simulation->rows[0] = shape;
    row_names[shape] = shape_names[shape];
}

static void configure_clusters(Simulation *simulation, size_t index, Random *random,
                               const char **row_names) {
    static const size_t unit_counts[] = {20, 20, 40, 80};
    static const size_t sizes[] = {2, 4, 6, 12};
    configure_normal(simulation, index, random, row_names);
    MeasuredDesign *design = &simulation->design;
    design->unit_count = PICK(random, unit_counts);
    design->max_cluster_size = PICK(random, sizes);
    design->has_equal_clusters = design->max_cluster_size <= 6 && random_below(random, 2);
    design->subject_correlation = 0.9 * random_uniform(random);
    design->error_correlation = random_below(random, 2) ? 0.6 * random_uniform(random) : 0;
}

static void configure_replicates(Simulation *simulation, size_t index, Random *random,
                                 const char **row_names) {
    static const char *const names[] = {"Inter, balanced",          "Intra, balanced",
                                        "Inter, 20% missing",       "Intra, 20% missing",
                                        "Inter, one rater repeats", "Intra, one rater repeats"};
    size_t pattern = take_choice(&index, LENGTH(names) / 2);
    *simulation = draw_simulation(&models[index % 2 ? 1 : 3], SHAPE_NORMAL, random);
    MeasuredDesign *design = &simulation->design;
    design->unit_count = design->unit_count > 80 ? 40 : design->unit_count;
    design->replicate_count = 2 + random_below(random, 2);
    design->interaction_share = random_below(random, 4) ? 0.8 * random_uniform(random) : 0;
    design->missing_probability = pattern == 1 ? 0.2 : 0;
    design->has_one_replicating_rater = pattern == 2;
    simulation->truths[1] =
        1 - (1 - design->icc) * (1 - design->rater_share) * (1 - design->interaction_share);
    simulation->score_count = 2;
    for (size_t i = 0; i < 2; i++) {
        simulation->rows[i] = 2 * pattern + i;
        row_names[2 * pattern + i] = names[2 * pattern + i];
    }
}

static void estimate_replicates(Simulation *simulation, Random *random,
                                accord_estimate *estimates) {
    draw_measurements(&simulation->design, random, random, &simulation->sample);
    IccOptions options = {.level = LEVEL, .has_fixed_raters = simulation->model->has_fixed_raters};
    ReplicateStatistics statistics;
    require_success(compute_replicates(&simulation->sample.rows, options, NULL, &statistics));
    estimates[0] = statistics.inter;
    estimates[1] = statistics.intra;
}

static void configure_difference(Simulation *simulation, size_t index, Random *random,
                                 const char **row_names) {
    static const char *const names[] = {"Other subjects, normal", "Same subjects, normal",
                                        "Other subjects, not normal", "Same subjects, not normal"};
    size_t row = take_choice(&index, LENGTH(names));
    size_t shape = row < 2 ? SHAPE_NORMAL : SHAPE_T5 + random_below(random, SHAPE_COUNT - SHAPE_T5);
    *simulation = draw_simulation(&models[index % LENGTH(models)], (EffectShape)shape, random);
    MeasuredDesign *design = &simulation->design;
    design->has_fixed_raters = true; /* a difference concerns these raters, in any model */
    /* Few designs have missing values, whose jackknife costs a REML fit for each subject. */
    if (design->unit_count > 20 && design->unit_count < MAX_UNIT_COUNT)
        design->missing_probability = 0;
    simulation->second = *design;
    if (random_below(random, 2))
        simulation->second.icc = 0.2 + 0.75 * random_uniform(random);
    simulation->truths[0] -= compute_true_icc(&simulation->second, simulation->model->form);
    simulation->is_paired = row % 2;
    simulation->rows[0] = row;
    row_names[row] = names[row];
}

static void estimate_icc_difference(Simulation *simulation, Random *random,
                                    accord_estimate *estimates) {
    size_t unit_count = simulation->design.unit_count;
    size_t second_start = simulation->is_paired ? 0 : unit_count;
    double contributions[2][2 * MAX_UNIT_COUNT] = {{0}};
    accord_estimate iccs[2];
    Random subject_seed = {(uint64_t)(random_uniform(random) * 0x1p63)};
    for (size_t i = 0; i < 2; i++) {
        Random subject_random = subject_seed;
        draw_measurements(i ? &simulation->second : &simulation->design,
                          simulation->is_paired ? &subject_random : random, random,
                          &simulation->sample);
        iccs[i] = estimate_icc(&simulation->sample, simulation->model->form, true,
                               contributions[i] + i * second_start);
    }
    estimates[0] = estimate_difference(&iccs[0], contributions[0], &iccs[1], contributions[1],
                                       second_start + unit_count, LEVEL);
}

static void simulate_design(const Study *study, Simulation *simulation, Random *random,
                            Score *scores) {
    bool has_passed = false;
    for (int batch = 0; batch < MAX_BATCHES && !has_passed; batch++) {
        for (int sample = 0; sample < BATCH_SIZE; sample++) {
            accord_estimate estimates[MAX_SCORES];
            study->estimate(simulation, random, estimates);
            for (size_t i = 0; i < simulation->score_count; i++)
                score_add(&scores[i], &estimates[i], simulation->truths[i]);
        }
        has_passed = true;
        for (size_t i = 0; i < simulation->score_count; i++)
            has_passed &= score_meets_target(&scores[i], study->target);
    }
}

/* Prints the table of `study`, whose rows it writes to `rows`. Returns whether none is short. */
static bool run_study(const Study *study, uint64_t seed, Summary *rows) {
    const char *row_names[MAX_ROWS] = {0};
    Summary all = {0};
    for (size_t index = 0; index < study->design_count; index++) {
        Random random = {(seed << 32) + index};
        Simulation simulation;
        Score scores[MAX_SCORES] = {{0}};
        study->configure(&simulation, index, &random, row_names);
        simulate_design(study, &simulation, &random, scores);
        measured_sample_free(&simulation.sample);
        for (size_t i = 0; i < simulation.score_count; i++) {
            summary_add(&all, &scores[i], study->target);
            summary_add(&rows[simulation.rows[i]], &scores[i], study->target);
        }
    }
    printf("### %s\n\n", study->title);
    summary_print_header(study->heading);
    for (size_t row = 0; row < MAX_ROWS; row++)
        if (row_names[row])
            summary_print(&rows[row], row_names[row]);
    summary_print(&all, "**All**");
    puts("");
    return !all.below_target_count;
}

bool run_icc_study(void) {
    static const Study study = {"ICC, normal data", "Model",      NORMAL_TARGET, 160,
                                configure_normal,   estimate_form};
    Summary rows[MAX_ROWS] = {{0}};
    bool is_met = run_study(&study, 1, rows);
    static const Study small = {"ICC, normal data, 10 subjects",
                                "Model",
                                NORMAL_TARGET,
                                80,
                                configure_small,
                                estimate_form};
    is_met &= run_study(&small, 6, (Summary[MAX_ROWS]){{0}});
    /* In these two rows the classical interval is exact, or nearly so with missing values. */
    const Summary *one_way = &rows[ACCORD_ICC1];
    const Summary *consistency = &rows[ACCORD_ICC3];
    return is_met && one_way->width_ratio <= MAX_WIDTH_RATIO * (double)one_way->design_count &&
           consistency->width_ratio <= MAX_WIDTH_RATIO * (double)consistency->design_count;
}

bool run_icc_non_normal_study(void) {
    static const Study study = {"ICC, data that are not normal",
                                "Distribution",
                                TARGET,
                                192,
                                configure_non_normal,
                                estimate_form};
    return run_study(&study, 2, (Summary[MAX_ROWS]){{0}});
}

bool run_icc_cluster_study(void) {
    static const Study study = {"ICC, clusters",    "Model",      TARGET, 120,
                                configure_clusters, estimate_form};
    return run_study(&study, 3, (Summary[MAX_ROWS]){{0}});
}

bool run_icc_replicate_study(void) {
    static const Study study = {"ICC, replicates",  "ICC", NORMAL_TARGET, 60, configure_replicates,
                                estimate_replicates};
    return run_study(&study, 4, (Summary[MAX_ROWS]){{0}});
}

bool run_icc_difference_study(void) {
    static const Study study = {"Differences of ICCs",  "Groups", TARGET, 96, configure_difference,
                                estimate_icc_difference};
    return run_study(&study, 5, (Summary[MAX_ROWS]){{0}});
}
