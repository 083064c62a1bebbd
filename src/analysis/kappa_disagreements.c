/* The subjects whose ratings differ, worst first. */
#include "analysis/kappa.h"

#include <math.h>
#include <stdlib.h>

static int compare_disagreements(const void *left, const void *right) {
    const Disagreement *first = left;
    const Disagreement *second = right;
    if (first->disagreement != second->disagreement)
        return first->disagreement > second->disagreement ? -1 : 1;
    return first->subject < second->subject ? -1 : first->subject > second->subject;
}

static uint16_t find_majority(Pattern profile) {
    uint16_t majority = NO_CATEGORY;
    double max_count = 0;
    for (size_t i = 0; i < profile.length; i++) {
        double count = get_entry_count(profile.entries[i]);
        if (count >= max_count)
            majority =
                count > max_count ? (uint16_t)get_entry_category(profile.entries[i]) : NO_CATEGORY;
        max_count = fmax(max_count, count);
    }
    return majority;
}

static void keep_worst(DisagreementVector *list, size_t limit) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_disagreements);
    list->count = list->count < limit ? list->count : limit;
}

bool list_disagreements(const Result *result, size_t limit, DisagreementVector *list) {
    const KappaWorkspace *workspace = get_lead_workspace(result);
    const SubjectSample sample = make_sample(result->dataset->rows);
    double threshold = -1; /* which a later subject must exceed to be among the worst */
    for (size_t subject = 0; subject < sample.rows.subject_count && threshold < 1; subject++) {
        Pattern pattern = get_sample_row(&sample, subject);
        Pattern profile = build_profile(workspace, pattern);
        if (profile.length < 2)
            continue;
        /* Rounded, so that the order of a sum cannot break a tie. */
        double value =
            round(compute_disagreement(workspace, profile, (double)pattern.length) * 1e12) / 1e12;
        if (value > threshold &&
            !VECTOR_PUSH(*list, (Disagreement){(uint32_t)subject, find_majority(profile), value}))
            return false;
        if (list->count / 2 >= limit) {
            keep_worst(list, limit);
            threshold = list->items[limit - 1].disagreement;
        }
    }
    keep_worst(list, limit);
    return true;
}
