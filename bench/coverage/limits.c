/* The limits of agreement, with independent subjects, replicates or clusters. The true value of a
 * limit is the population's mean difference plus or minus 1.96 of its standard deviations. */
#include "random.h"
#include "score.h"
#include "stats/compare/paired_subjects.h"
#include "studies.h"

enum { DESIGNS_PER_ROW = 8, MAX_UNITS = 200, MAX_UNIT_SIZE = 8, MAX_BATCH_COUNT = 4 };
enum { DESIGN_SEED = 3000 };
enum { BIAS = LIMIT_COUNT, SCORE_COUNT };

/* Draws a value of mean 0 and variance 1. */
typedef double (*Distribution)(Random *random);

static double draw_student(Random *random) {
    double squares = 0;
    for (int i = 0; i < 5; i++)
        squares += pow(random_normal(random), 2);
    return random_normal(random) * sqrt(3 / squares);
}

static double draw_exponential(Random *random) {
    return -log(random_uniform(random)) - 1;
}

static double draw_lognormal_with(Random *random, double sigma) {
    return expm1(sigma * random_normal(random) - sigma * sigma / 2) / sqrt(expm1(sigma * sigma));
}

static double draw_lognormal(Random *random) {
    return draw_lognormal_with(random, 0.5);
}

static double draw_skewed_lognormal(Random *random) {
    return draw_lognormal_with(random, 0.8);
}

/* The difference of two five-point ratings, which a ceiling makes equal in most subjects. */
static double draw_likert(Random *random) {
    static const double probabilities[] = {0.02, 0.13, 0.6, 0.19, 0.05, 0.01}; /* from -2 */
    return ((double)random_index(random, probabilities, LENGTH(probabilities)) - 2.15) /
           sqrt(0.69 - 0.15 * 0.15);
}

/* One value in 20 has five times the spread. */
static double draw_with_outliers(Random *random) {
    return random_normal(random) * (random_uniform(random) < 0.05 ? 5 : 1) / sqrt(2.2);
}

typedef enum { INDEPENDENT, LINKED, EXCHANGEABLE, CLUSTERED, CLUSTERED_LINKED } Structure;

typedef struct {
    const char *name;
    Structure structure;
    Distribution distribution;
    double target; /* 0 for none */
} Family;

typedef struct {
    const Family *family;
    size_t unit_count, min_size, max_size; /* a size counts replicates, or a cluster's subjects */
    double between_share;                  /* of the variance of a difference */
} Design;

static Design draw_design(const Family *family, size_t index, Random *random) {
    /* The first design has the fewest units that the targets cover. */
    Design design = {family, index ? (size_t)(20 * pow(10, pow(random_uniform(random), 2))) : 20, 1,
                     1, 1};
    if (family->structure != INDEPENDENT) {
        design.max_size = 2 + random_below(random, MAX_UNIT_SIZE - 1);
        design.min_size = index % 2 ? 1 : design.max_size;
        design.between_share = 0.05 + 0.9 * random_uniform(random);
    }
    return design;
}

static size_t draw_size(const Design *design, Random *random) {
    return design->min_size + random_below(random, design->max_size - design->min_size + 1);
}

/* Appends a subject whose `unit` adds `effect` to its difference. The second method's true value
 * is 0, since no limit depends on the level. */
static void add_subject(const Design *design, uint32_t unit, double effect, Random *random,
                        PairedSubjects *subjects) {
    Structure structure = design->family->structure;
    Distribution draw = design->family->distribution;
    double error_sd = sqrt(1 - design->between_share);
    SubjectReplicates replicates = {0};
    size_t count = structure == CLUSTERED ? 1 : draw_size(design, random);
    if (structure == CLUSTERED_LINKED) {
        error_sd *= sqrt(0.5);
        effect += error_sd * draw(random);
        count = 2;
    } else if (structure == EXCHANGEABLE) {
        for (size_t left = draw_size(design, random); left > 0; left--)
            add_reading(&replicates.within[1], 0.6 * error_sd * draw(random));
        error_sd *= 0.8;
    }
    for (; count > 0; count--)
        add_reading(&replicates.within[0], effect + error_sd * draw(random));
    WeightedPair means = {replicates.within[0].mean, replicates.within[1].mean, 1};
    replicates.first_readings = means;
    subjects->replicates[subjects->count] = replicates;
    subjects->units[subjects->count] = unit;
    subjects->means[subjects->count++] = means;
}

static accord_compare_result simulate_study(const Design *design, Random *random) {
    static WeightedPair means[MAX_UNITS * MAX_UNIT_SIZE];
    static SubjectReplicates replicates[LENGTH(means)];
    static uint32_t units[LENGTH(means)];
    const Family *family = design->family;
    Agreement agreement;
    if (family->structure == INDEPENDENT) {
        accord_pairs *pairs = accord_pairs_new(2, false);
        require_success(pairs);
        for (size_t i = 0; i < design->unit_count; i++)
            require_success(
                !accord_pairs_add(pairs, (double[]){family->distribution(random), 0}, 1));
        require_success(!accord_compare(pairs, 0, 1, LEVEL, &agreement.statistics));
        accord_pairs_free(pairs);
        return agreement.statistics;
    }
    PairedSubjects subjects = {
        0, means, replicates, units, design->unit_count, family->structure >= CLUSTERED, false};
    for (uint32_t unit = 0; unit < design->unit_count; unit++) {
        double effect = sqrt(design->between_share) * family->distribution(random);
        for (size_t left = subjects.has_clusters ? draw_size(design, random) : 1; left > 0; left--)
            add_subject(design, unit, effect, random, &subjects);
    }
    require_success(compare_subjects(&subjects, LEVEL, &agreement));
    return agreement.statistics;
}

static void score_design(const Design *design, Random *random, Summary *limits, Summary *bias) {
    Score scores[SCORE_COUNT] = {0};
    double target = design->family->target;
    bool has_passed = false;
    for (int batch = 0; batch < MAX_BATCH_COUNT && !has_passed; batch++) {
        for (int sample = 0; sample < BATCH_SIZE; sample++) {
            accord_compare_result result = simulate_study(design, random);
            result.bias.calibrated_lower = result.bias.ci_lower;
            result.bias.calibrated_upper = result.bias.ci_upper;
            score_add(&scores[LOWER_LIMIT], &result.lower_limit, -LIMIT_DEVIATIONS);
            score_add(&scores[UPPER_LIMIT], &result.upper_limit, LIMIT_DEVIATIONS);
            score_add(&scores[BIAS], &result.bias, 0);
        }
        has_passed = target == 0 || (score_meets_target(&scores[LOWER_LIMIT], target) &&
                                     score_meets_target(&scores[UPPER_LIMIT], target));
    }
    for (size_t i = 0; i < SCORE_COUNT; i++)
        summary_add(i == BIAS ? bias : limits, &scores[i], target);
}

bool run_limit_study(void) {
    static const Family families[] = {
        {"Normal", INDEPENDENT, random_normal, 0.93},
        {"t, 5 df", INDEPENDENT, draw_student, 0.9},
        {"Exponential", INDEPENDENT, draw_exponential, 0.9},
        {"Lognormal, sigma 0.5", INDEPENDENT, draw_lognormal, 0.9},
        {"Likert with a ceiling", INDEPENDENT, draw_likert, 0.9},
        {"Linked replicates, normal", LINKED, random_normal, 0.93},
        {"Exchangeable replicates, normal", EXCHANGEABLE, random_normal, 0.93},
        {"Linked replicates, exponential", LINKED, draw_exponential, 0.9},
        {"Clusters, normal", CLUSTERED, random_normal, 0.9},
        {"Clusters and replicates, normal", CLUSTERED_LINKED, random_normal, 0.9},
        {"Clusters, exponential", CLUSTERED, draw_exponential, 0.9},
        {"Lognormal, sigma 0.8 (no target)", INDEPENDENT, draw_skewed_lognormal, 0},
        {"5% outliers (no target)", INDEPENDENT, draw_with_outliers, 0}};
    puts("### Limits of agreement\n");
    summary_print_header("Differences");
    Summary replicate_bias = {0}, cluster_bias = {0}, other_bias = {0};
    size_t short_count = 0;
    for (const Family *family = families; family < families + LENGTH(families); family++) {
        Random random = {DESIGN_SEED + (uint64_t)(family - families)};
        Summary limits = {0};
        bool is_reported = family->distribution == random_normal && family->structure;
        for (size_t index = 0; index < DESIGNS_PER_ROW; index++) {
            Design design = draw_design(family, index, &random);
            score_design(&design, &random, &limits,
                         !is_reported                     ? &other_bias
                         : family->structure >= CLUSTERED ? &cluster_bias
                                                          : &replicate_bias);
        }
        summary_print(&limits, family->name);
        short_count += limits.below_target_count;
    }
    summary_print(&replicate_bias, "The bias, normal replicates");
    summary_print(&cluster_bias, "The bias, normal clusters");
    puts("");
    return short_count + replicate_bias.below_target_count + cluster_bias.below_target_count == 0;
}
