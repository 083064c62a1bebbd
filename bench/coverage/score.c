#include "score.h"

#include "studies.h"

#include <math.h>

void score_add(Score *score, const accord_estimate *estimate, double truth) {
    if (isnan(estimate->estimate))
        return;
    const double lower[] = {estimate->ci_lower, estimate->calibrated_lower};
    const double upper[] = {estimate->ci_upper, estimate->calibrated_upper};
    bool has_both = !isnan(lower[CLASSICAL]) && !isnan(lower[CALIBRATED]);
    score->sample_count++;
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        score->hit_counts[i] += lower[i] <= truth && truth <= upper[i];
        score->widths[i] += has_both ? upper[i] - lower[i] : 0;
    }
}

double score_get_coverage(const Score *score, int interval) {
    return score->hit_counts[interval] / score->sample_count;
}

/* In standard errors of simulation. */
static double compute_z_score(const Score *score, double target) {
    return (score_get_coverage(score, CALIBRATED) - target) /
           sqrt(target * (1 - target) / score->sample_count);
}

bool score_meets_target(const Score *score, double target) {
    return compute_z_score(score, target) > 2;
}

bool score_is_below_target(const Score *score, double target) {
    return compute_z_score(score, target) < -3;
}

void summary_add(Summary *summary, const Score *score, double target) {
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        double coverage = score_get_coverage(score, i);
        summary->worst[i] = summary->design_count ? fmin(summary->worst[i], coverage) : coverage;
        summary->distance[i] += fabs(coverage - LEVEL);
    }
    summary->width_ratio += score->widths[CALIBRATED] / score->widths[CLASSICAL];
    summary->below_target_count += score_is_below_target(score, target);
    summary->design_count++;
}

void summary_print_header(const char *title) {
    printf("| %s | Designs | Worst, classical | Worst, calibrated | Distance, classical "
           "| Distance, calibrated | Width ratio | Short |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|\n",
           title);
}

void summary_print(const Summary *summary, const char *name) {
    double designs = (double)summary->design_count;
    printf("| %s | %zu | %.1f%% | %.1f%% | %.2f | %.2f | %.2f | %zu |\n", name,
           summary->design_count, 100 * summary->worst[CLASSICAL], 100 * summary->worst[CALIBRATED],
           100 * summary->distance[CLASSICAL] / designs,
           100 * summary->distance[CALIBRATED] / designs, summary->width_ratio / designs,
           summary->below_target_count);
}
