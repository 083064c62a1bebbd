#include "analysis/differences.h"

#include "stats/estimate.h"
#include "stats/units.h"

/* The contributions of two results over the union of their units: those of the first result, and
 * then those that only the second has. */
typedef struct {
    double *first, *second;
    size_t unit_count;
} AlignedContributions;

static size_t find_unit_slot(const uint32_t *slots, unsigned bits, const uint32_t *unit_ids,
                             uint32_t unit_id) {
    size_t slot = (size_t)(unit_id * 0x9E3779B97F4A7C15U >> (64 - bits));
    while (slots[slot] && unit_ids[slots[slot] - 1] != unit_id)
        slot = (slot + 1) & (((size_t)1 << bits) - 1);
    return slot;
}

/* Unit ids are job-wide, so a hash table keeps the cost proportional to the two groups' sizes. */
static bool align_contributions(const Difference *difference, Arena *arena,
                                AlignedContributions *aligned) {
    const SubjectRatings *first = difference->first->dataset->rows;
    const SubjectRatings *second = difference->second->dataset->rows;
    unsigned bits = 1;
    while (((size_t)1 << bits) < 2 * first->unit_count)
        bits++;
    uint32_t *slots = NEW(arena, uint32_t, (size_t)1 << bits); /* a unit's index, from 1 */
    *aligned = (AlignedContributions){NEW(arena, double, first->unit_count + second->unit_count),
                                      NEW(arena, double, first->unit_count + second->unit_count),
                                      first->unit_count};
    if (!slots || !aligned->first || !aligned->second)
        return false;
    for (size_t unit = 0; unit < first->unit_count; unit++) {
        slots[find_unit_slot(slots, bits, first->unit_ids, first->unit_ids[unit])] =
            (uint32_t)unit + 1;
        aligned->first[unit] = difference->first->contributions[unit];
    }
    for (size_t unit = 0; unit < second->unit_count; unit++) {
        uint32_t match =
            slots[find_unit_slot(slots, bits, first->unit_ids, second->unit_ids[unit])];
        aligned->second[match ? match - 1 : aligned->unit_count++] =
            difference->second->contributions[unit];
    }
    return true;
}

static accord_reason get_undefined_reason(const Result *result) {
    if (result->error.status)
        return ACCORD_TOO_FEW_SUBJECTS;
    if (result->contributions)
        return ACCORD_DEFINED;
    return result->lead && result->lead->reason ? result->lead->reason : ACCORD_NOT_APPLICABLE;
}

/* A difference describes these raters, so an ICC contributes the limits of fixed raters. */
static const accord_estimate *get_compared_estimate(const Result *result) {
    return result->settings->analysis == ACCORD_ICC ? &result->icc.fixed_rater_lead : result->lead;
}

bool compute_difference(Difference *difference) {
    const Result *first = difference->first;
    const Result *second = difference->second;
    accord_reason reason = get_undefined_reason(first);
    reason = reason ? reason : get_undefined_reason(second);
    *difference = (Difference){.first = first, .second = second};
    difference->estimate = make_undefined_estimate(reason);
    if (reason)
        return true;
    Arena arena = {0};
    AlignedContributions aligned;
    bool is_aligned = align_contributions(difference, &arena, &aligned);
    if (is_aligned) {
        difference->is_paired = aligned.unit_count < first->dataset->rows->unit_count +
                                                         second->dataset->rows->unit_count;
        PairedSums sums =
            sum_paired_contributions(aligned.first, aligned.second, aligned.unit_count);
        double level = first->settings->level;
        difference->estimate = estimate_difference_from_sums(
            get_compared_estimate(first), get_compared_estimate(second), sums, level);
        difference->unit_count = aligned.unit_count;
        difference->correlation = estimate_correlation(sums);
        difference->quantile = compute_unit_quantile(aligned.unit_count, level);
        difference->is_significant = excludes_zero(&difference->estimate);
    }
    arena_free(&arena);
    return is_aligned;
}
