/* The ratings of one variable in one group, by subject, as a compressed sparse row matrix.
 *
 * An Entry packs a rater and a category. A unit is a cluster if there are clusters, else a subject.
 * Subjects, raters and units are indexed from 0 within one SubjectRatings; their ids are job-wide,
 * and so tell which subjects or units two groups share. */
#ifndef ACCORD_TABLE_SUBJECT_RATINGS_H
#define ACCORD_TABLE_SUBJECT_RATINGS_H

#include "base/span_list.h"

/* The category in the low CATEGORY_BITS, and above them the rater or, in a profile, a count. */
typedef uint32_t Entry;

enum { CATEGORY_BITS = 12, NO_CATEGORY = UINT16_MAX };

static inline Entry make_entry(size_t rater_or_count, size_t category) {
    return (Entry)(rater_or_count << CATEGORY_BITS | category);
}

static inline size_t get_entry_category(Entry entry) {
    return entry & ((1U << CATEGORY_BITS) - 1);
}

static inline size_t get_entry_rater(Entry entry) {
    return entry >> CATEGORY_BITS;
}

/* Every subject has a rating, and is one that the analysis uses: with two raters of categories,
 * both rated it. Missing ratings are absent. */
typedef struct {
    size_t subject_count, rater_count;
    uint32_t *bounds; /* 0, then where each subject's ratings end */
    Entry *entries;   /* within a subject, by rater and then by replicate */
    double *values;   /* beside `entries`; NULL for categories */
    /* Beside `entries`, each below `replicate_count`; NULL if there are no replicates. Readings by
     * two raters with the same replicate were made together. */
    uint32_t *replicates;
    size_t replicate_count;
    uint32_t *subject_ids; /* by subject */

    size_t unit_count;
    uint32_t *units;       /* by subject; NULL if there are no clusters */
    uint32_t *unit_ids;    /* by unit; NULL unless the job has groups or clusters */
    uint64_t *unit_hashes; /* by unit, of its key; NULL like `unit_ids` */
} SubjectRatings;

static inline size_t get_subject_unit(const SubjectRatings *ratings, size_t subject) {
    return ratings->units ? ratings->units[subject] : subject;
}

/* What is known of each subject besides its ratings, by id. */
typedef struct {
    const SpanList *keys;  /* its identifier, or else its line number */
    StringList key_names;  /* the headings of the identifier; none for line numbers */
    StringList kept_names; /* the columns of --keep */
    SpanList kept_texts;
    Uint32Vector kept_ids; /* by subject id and kept column: an index in `kept_texts`, from 1 */
} SubjectDirectory;

/* The text of the subject `subject_id` in the kept column at `index`; empty if it has none. */
static inline Span get_kept_text(const SubjectDirectory *directory, size_t subject_id,
                                 size_t index) {
    size_t cell = subject_id * directory->kept_names.count + index;
    uint32_t id = cell < directory->kept_ids.count ? directory->kept_ids.items[cell] : 0;
    return id ? span_list_get(&directory->kept_texts, id - 1) : (Span){"", 0};
}

#endif
