#include "stats/kappa/details.h"

#include "stats/estimate.h"
#include "stats/kappa/two_raters.h"

#include <stdlib.h>

/* Fleiss's kappa of each category against the rest, and the table of pairs of ratings. Each
 * detail's `kappa` holds the category's observed disagreement until the last loop. */
static void describe_many_rater_categories(const KappaWorkspace *workspace,
                                           accord_kappa_details *details) {
    size_t q = workspace->category_count;
    for (size_t id = 0; id < patterns_get_count(workspace->profiles); id++) {
        Pattern profile = patterns_get(workspace->profiles, id);
        double size = workspace->profile_stats[id].size;
        for (size_t i = 0; size > 1 && i < profile.length; i++) {
            size_t category = get_entry_category(profile.entries[i]);
            double count = get_entry_count(profile.entries[i]);
            double ratings = (double)profile.subject_count * count;
            double *row = details->table + category * q;
            for (size_t j = 0; j < profile.length; j++)
                row[get_entry_category(profile.entries[j])] +=
                    ratings * get_entry_count(profile.entries[j]);
            row[category] -= ratings;
            details->categories[category].kappa += ratings * (size - count) / (size * (size - 1));
        }
    }
    for (size_t c = 0; c < q; c++) {
        accord_category_detail *detail = &details->categories[c];
        double pairs = 0;
        for (size_t other = 0; other < q; other++)
            pairs += details->table[c * q + other];
        double expected = workspace->all.shares[c] * (1 - workspace->all.shares[c]);
        detail->kappa =
            expected > 0 ? 1 - detail->kappa / workspace->paired.subject_count / expected : NAN;
        detail->specific_agreement = pairs > 0 ? details->table[c * q + c] / pairs : NAN;
        detail->first = detail->second = detail->agree = NAN;
    }
}

/* Cohen's kappa of each category against the rest. */
static void describe_two_rater_categories(const KappaWorkspace *workspace,
                                          accord_kappa_details *details) {
    size_t q = workspace->category_count;
    double n = workspace->all.subject_count;
    fill_contingency_table(workspace, details->table);
    for (size_t c = 0; c < q; c++) {
        accord_category_detail *detail = &details->categories[c];
        for (size_t other = 0; other < q; other++)
            detail->first += details->table[c * q + other];
        double ratings = workspace->all.totals[c];
        detail->second = ratings - detail->first;
        detail->agree = details->table[c * q + c];
        double expected =
            (detail->first * (n - detail->second) + detail->second * (n - detail->first)) / n;
        detail->kappa = expected > 0 ? 1 - (ratings - 2 * detail->agree) / expected : NAN;
        detail->specific_agreement = ratings > 0 ? 2 * detail->agree / ratings : NAN;
    }
}

static void insert_confusion(accord_kappa_details *details, accord_confusion confusion) {
    size_t at = details->confusion_count;
    if (at < LENGTH(details->confusions))
        details->confusion_count++;
    for (; at > 0 && details->confusions[at - 1].pairs < confusion.pairs; at--)
        if (at < LENGTH(details->confusions))
            details->confusions[at] = details->confusions[at - 1];
    if (at < LENGTH(details->confusions))
        details->confusions[at] = confusion;
}

static void find_confusions(const KappaWorkspace *workspace, accord_kappa_details *details) {
    size_t q = workspace->category_count;
    double total = 0;
    for (size_t a = 0; a < q; a++) {
        for (size_t b = a + 1; b < q; b++) {
            double pairs = details->table[a * q + b];
            if (workspace->has_two_raters)
                pairs += details->table[b * q + a];
            total += pairs;
            if (pairs > 0)
                insert_confusion(details, (accord_confusion){a, b, pairs, 0});
        }
    }
    for (size_t i = 0; i < details->confusion_count; i++)
        details->confusions[i].share = details->confusions[i].pairs / total;
}

bool describe_categories(const KappaWorkspace *workspace, accord_kappa_details *details) {
    size_t q = workspace->category_count;
    details->categories = calloc(q, sizeof *details->categories);
    details->table = calloc(q * q, sizeof *details->table);
    if (!details->categories || !details->table)
        return false;
    if (workspace->has_two_raters)
        describe_two_rater_categories(workspace, details);
    else
        describe_many_rater_categories(workspace, details);
    for (size_t c = 0; c < q; c++) {
        details->categories[c].ratings = workspace->all.totals[c];
        details->categories[c].share = workspace->all.totals[c] / workspace->all.rating_count;
    }
    find_confusions(workspace, details);
    return true;
}

void accord_kappa_details_free(accord_kappa_details *details) {
    if (!details)
        return;
    free(details->categories);
    free(details->table);
    free(details->raters);
    free(details->pairs);
    *details = (accord_kappa_details){0};
}
