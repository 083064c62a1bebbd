#include "population.h"

#include "studies.h"

const Scale scales[SCALE_COUNT] = {
    {"2 categories, even", 2, {0.5, 0.5}, ACCORD_WEIGHTS_NONE},
    {"2 categories, one at 10%", 2, {0.9, 0.1}, ACCORD_WEIGHTS_NONE},
    {"3 categories", 3, {0.6, 0.3, 0.1}, ACCORD_WEIGHTS_NONE},
    {"4 grades, `linear`", 4, {0.4, 0.3, 0.2, 0.1}, ACCORD_WEIGHTS_LINEAR},
    {"5 grades, `quadratic`", 5, {0.1, 0.2, 0.4, 0.2, 0.1}, ACCORD_WEIGHTS_QUADRATIC},
    {"4 grades, `ranks`", 4, {0.4, 0.3, 0.2, 0.1}, ACCORD_WEIGHTS_RANKS},
};

/* Sets `errors` to the distribution of a guess on a subject of category `truth`. */
static void fill_error_distribution(const Scale *scale, Mechanism mechanism, size_t truth,
                                    double bias, double *errors) {
    double total = 0;
    for (size_t c = 0; c < scale->category_count; c++) {
        errors[c] = scale->prevalence[c];
        if (mechanism == ADJACENT_ERRORS)
            errors[c] *= pow(0.3, fmax(0, fabs((double)c - (double)truth) - 1));
        if (mechanism == BIASED_RATERS)
            errors[c] *= pow(3, bias * (double)c / (double)(scale->category_count - 1));
        total += errors[c];
    }
    for (size_t c = 0; c < scale->category_count; c++)
        errors[c] /= total;
}

static Population build_population_with_noise(const Scale *scale, size_t raters,
                                              Mechanism mechanism, double noise) {
    size_t q = scale->category_count;
    Population population = {.scale = scale, .rater_count = raters};
    population.classes[q] = mechanism == HARD_SUBJECTS ? noise : 0;
    for (size_t c = 0; c < q; c++)
        population.classes[c] = scale->prevalence[c] * (1 - population.classes[q]);
    for (size_t rater = 0; rater < raters; rater++) {
        double bias = 2 * (double)rater / (double)(raters - 1) - 1;
        double error_rate = mechanism == HARD_SUBJECTS ? 0 : noise;
        if (mechanism == BIASED_RATERS)
            error_rate = 1 - pow(1 - noise, 1 + bias / 2);
        for (size_t truth = 0; truth < q; truth++) {
            double *rating = population.ratings[truth][rater];
            fill_error_distribution(scale, mechanism, truth, bias, rating);
            for (size_t c = 0; c < q; c++)
                rating[c] *= error_rate;
            rating[truth] += 1 - error_rate;
            population.ratings[q][rater][truth] = scale->prevalence[truth];
        }
    }
    return population;
}

Population build_population(const Scale *scale, size_t raters, Mechanism mechanism, double kappa) {
    double low = 0;
    double high = 1;
    Population population;
    for (int step = 0; step < 40; step++) {
        double noise = (low + high) / 2;
        population = build_population_with_noise(scale, raters, mechanism, noise);
        *(compute_true_coefficient(&population, ACCORD_CONGER) > kappa ? &low : &high) = noise;
    }
    return population;
}

typedef double Weights[MAX_CATEGORIES][MAX_CATEGORIES];

/* Returns their sum. */
static double fill_weights(const Scale *scale, const double *shares, Weights weights) {
    size_t q = scale->category_count;
    double positions[MAX_CATEGORIES] = {0};
    for (size_t c = 1; c < q; c++)
        positions[c] = positions[c - 1] +
                       (scale->weights == ACCORD_WEIGHTS_RANKS ? shares[c - 1] + shares[c] : 1);
    double total = 0;
    for (size_t a = 0; a < q; a++) {
        for (size_t b = 0; b < q; b++) {
            double distance = fabs(positions[a] - positions[b]) / positions[q - 1];
            if (scale->weights == ACCORD_WEIGHTS_NONE)
                weights[a][b] = a == b;
            else
                weights[a][b] = 1 - pow(distance, scale->weights == ACCORD_WEIGHTS_LINEAR ? 1 : 2);
            total += weights[a][b];
        }
    }
    return total;
}

static double compute_mean_weight(Weights weights, const double *first, const double *second) {
    double sum = 0;
    for (size_t a = 0; a < MAX_CATEGORIES; a++)
        for (size_t b = 0; b < MAX_CATEGORIES; b++)
            sum += weights[a][b] * first[a] * second[b];
    return sum;
}

/* The mean weight over the pairs of raters (g, h) with h < g and `begin` <= g < `end`. */
static double average_over_pairs(Weights weights, const double *by_rater, size_t begin,
                                 size_t end) {
    double sum = 0;
    double pair_count = 0;
    for (size_t g = begin; g < end; g++)
        for (size_t h = 0; h < g; h++, pair_count++)
            sum += compute_mean_weight(weights, by_rater + g * MAX_CATEGORIES,
                                       by_rater + h * MAX_CATEGORIES);
    return sum / pair_count;
}

/* The true agreement over some pairs of raters, and what the coefficients take chance from. */
typedef struct {
    Weights weights;
    double weight_sum, shares[MAX_CATEGORIES];
    double observed, expected_by_rater;
} TrueAgreement;

static TrueAgreement compute_true_agreement(const Population *population, size_t begin,
                                            size_t end) {
    size_t categories = population->scale->category_count;
    double margins[MAX_RATERS * MAX_CATEGORIES] = {0};
    TrueAgreement truth = {0};
    for (size_t hidden = 0; hidden <= categories; hidden++) {
        for (size_t rater = 0; rater < population->rater_count; rater++) {
            for (size_t c = 0; c < categories; c++) {
                double share = population->classes[hidden] * population->ratings[hidden][rater][c];
                margins[rater * MAX_CATEGORIES + c] += share;
                truth.shares[c] += share / (double)population->rater_count;
            }
        }
    }
    truth.weight_sum = fill_weights(population->scale, truth.shares, truth.weights);
    for (size_t hidden = 0; hidden <= categories; hidden++)
        truth.observed +=
            population->classes[hidden] *
            average_over_pairs(truth.weights, (const double *)population->ratings[hidden], begin,
                               end);
    truth.expected_by_rater = average_over_pairs(truth.weights, margins, begin, end);
    return truth;
}

double compute_true_panel_kappa(const Population *population, bool is_within_panel) {
    size_t last = population->rater_count - 1;
    TrueAgreement truth = compute_true_agreement(population, is_within_panel ? 0 : last,
                                                 is_within_panel ? last : last + 1);
    return (truth.observed - truth.expected_by_rater) / (1 - truth.expected_by_rater);
}

double compute_true_coefficient(const Population *population, accord_coefficient coefficient) {
    size_t categories = population->scale->category_count;
    TrueAgreement truth = compute_true_agreement(population, 0, population->rater_count);
    double q = (double)categories;
    double expected = 0;
    if (coefficient == ACCORD_COHEN || coefficient == ACCORD_CONGER)
        expected = truth.expected_by_rater;
    else if (coefficient == ACCORD_FLEISS || coefficient == ACCORD_KRIPPENDORFF)
        expected = compute_mean_weight(truth.weights, truth.shares, truth.shares);
    else if (coefficient == ACCORD_BRENNAN_PREDIGER)
        expected = truth.weight_sum / (q * q);
    for (size_t c = 0; coefficient == ACCORD_GWET && c < categories; c++)
        expected += truth.weight_sum / (q * (q - 1)) * truth.shares[c] * (1 - truth.shares[c]);
    return (truth.observed - expected) / (1 - expected);
}

accord_kappa_result analyse_sample(const Population *population, size_t subjects, double missing,
                                   Random *random) {
    size_t q = population->scale->category_count;
    accord_ratings *ratings = accord_ratings_new(population->rater_count, q);
    require_success(ratings);
    for (size_t added = 0; added < subjects;) {
        size_t hidden = random_index(random, population->classes, q + 1);
        int codes[MAX_RATERS];
        bool is_rated = false;
        for (size_t rater = 0; rater < population->rater_count; rater++) {
            bool is_missing = missing > 0 && random_uniform(random) < missing;
            codes[rater] = is_missing
                               ? ACCORD_MISSING
                               : (int)random_index(random, population->ratings[hidden][rater], q);
            is_rated |= !is_missing;
        }
        require_success(!accord_ratings_add(ratings, codes, 1));
        added += is_rated;
    }
    accord_kappa_options options = {.level = LEVEL, .weights = population->scale->weights};
    accord_kappa_result result;
    require_success(!accord_kappa(ratings, &options, &result, NULL));
    accord_ratings_free(ratings);
    return result;
}

Scale draw_random_scale(Random *random) {
    static const size_t category_counts[] = {2, 2, 3, 4, 5};
    static const Scale weightings[] = {{"none", .weights = ACCORD_WEIGHTS_NONE},
                                       {"linear", .weights = ACCORD_WEIGHTS_LINEAR},
                                       {"quadratic", .weights = ACCORD_WEIGHTS_QUADRATIC},
                                       {"ranks", .weights = ACCORD_WEIGHTS_RANKS}};
    size_t count = PICK(random, category_counts);
    Scale scale = weightings[count > 2 ? random_below(random, LENGTH(weightings)) : 0];
    scale.category_count = count;
    double total = 0;
    for (size_t c = 0; c < count; c++)
        total += scale.prevalence[c] = 0.05 - log(random_uniform(random));
    for (size_t c = 0; c < count; c++)
        scale.prevalence[c] /= total;
    return scale;
}
