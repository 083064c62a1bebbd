/* How often intervals hold the true value: in one design, and over a group of designs. */
#ifndef ACCORD_COVERAGE_SCORE_H
#define ACCORD_COVERAGE_SCORE_H

#include "accord.h"

enum { CLASSICAL, CALIBRATED, INTERVAL_COUNT };

typedef struct {
    double sample_count; /* with an estimate */
    double hit_counts[INTERVAL_COUNT];
    double widths[INTERVAL_COUNT]; /* summed over the samples that have both intervals */
} Score;

/* Adds to `score` whether each interval of `estimate` holds `truth`. A sample with no estimate is
 * left out; one with no interval counts as a miss. */
void score_add(Score *score, const accord_estimate *estimate, double truth);
/* Returns the coverage of `interval`, CLASSICAL or CALIBRATED. */
double score_get_coverage(const Score *score, int interval);

/* A design is sampled in batches until it passes: its calibrated coverage is two standard errors of
 * simulation above the target. It is below target if it ends three under. */
enum { BATCH_SIZE = 1000, MAX_BATCHES = 20 };
bool score_meets_target(const Score *score, double target);
bool score_is_below_target(const Score *score, double target);

typedef struct {
    size_t design_count, below_target_count;
    double worst[INTERVAL_COUNT], distance[INTERVAL_COUNT], width_ratio; /* the last two are sums */
} Summary;

/* Adds to `summary` one design's `score`, whose calibrated coverage should reach `target`. */
void summary_add(Summary *summary, const Score *score, double target);
/* These print a Markdown table: its headings, the first being `title`, and a row called `name`. */
void summary_print_header(const char *title);
void summary_print(const Summary *summary, const char *name);

#endif
