/* Deriving one SubjectRatings from another: the usable subjects, one replicate, one rater's
 * readings, several variables stacked. New arrays lie in the `arena` given, and a function that
 * takes one returns false if memory runs out. */
#ifndef ACCORD_TABLE_ROW_SELECTION_H
#define ACCORD_TABLE_ROW_SELECTION_H

#include "table/pivot.h"

/* Removes from `rows` the subjects that fewer than `min_rater_count` raters rated. */
void drop_sparse_subjects(SubjectRatings *rows, size_t min_rater_count);

/* How many raters of `rows` gave a rating, counted up to `limit`, which is at most 3. */
size_t count_active_raters(const SubjectRatings *rows, size_t limit);

/* Sets has_repeats[rater] for each rater of `rows` who reads some subject twice. */
void mark_repeating_raters(const SubjectRatings *rows, bool *has_repeats);

/* Where replicates are named by something like dates, which subjects do not share, renumbers those
 * of `pivot` within each subject. Then gives every replicate a name. */
bool normalize_replicates(Pivot *pivot, Arena *arena);

/* Fills `first` with the first replicate of each rater of `readings`: the same one for all the
 * subjects or, if `is_by_subject`, the earliest that each subject has. */
bool select_first_replicates(const Pivot *readings, bool is_by_subject, Arena *arena, Pivot *first);

/* Fills `own` with the `readings` of `rater`, whose replicates become its raters. */
bool select_rater_readings(const Pivot *readings, size_t rater, Arena *arena, Pivot *own);

/* Gives `rows` their units: the clusters of `table` if it has some, else the subjects that their
 * ids name. `slots` is scratch, by subject id, all 0 before and after. */
bool assign_units(SubjectRatings *rows, const Table *table, bool is_clustered, uint32_t *slots,
                  Arena *arena);

#endif
