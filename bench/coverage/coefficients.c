#include "coefficients.h"

const char *const coefficient_names[ACCORD_COEFFICIENTS] = {
    "Cohen", "Conger", "Fleiss", "Gwet", "Krippendorff", "Brennan-Prediger", "Percent"};

void score_coefficients(const Population *population, size_t subjects, double missing,
                        Random random, Score scores[ACCORD_COEFFICIENTS]) {
    double truths[ACCORD_COEFFICIENTS];
    for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
        truths[i] = compute_true_coefficient(population, i);
    bool has_passed = false;
    for (int batch = 0; batch < MAX_BATCHES && !has_passed; batch++) {
        for (int sample = 0; sample < BATCH_SIZE; sample++) {
            accord_kappa_result result = analyse_sample(population, subjects, missing, &random);
            for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
                score_add(&scores[i], &result.coefficients[i], truths[i]);
        }
        has_passed = true;
        for (size_t i = 0; i < ACCORD_COEFFICIENTS; i++)
            has_passed &=
                scores[i].sample_count == 0 || score_meets_target(&scores[i], COEFFICIENT_TARGET);
    }
}
