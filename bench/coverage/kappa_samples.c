#include "kappa_samples.h"

#include "studies.h"

const Dependence dependences[DEPENDENCE_COUNT] = {{"Independent", 0, 0},
                                                  {"Shared true category", 0.8, 0},
                                                  {"Partly shared errors", 0.8, 0.5},
                                                  {"Nearly identical", 0.95, 0.95}};

Latents draw_latents(Random *random) {
    Latents latents = {.hidden_class = random_uniform(random)};
    for (size_t rater = 0; rater < MAX_SAMPLE_RATERS; rater++)
        latents.ratings[rater] = random_uniform(random);
    return latents;
}

Latents draw_dependent_latents(const Latents *source, const Dependence *dependence,
                               Random *random) {
    Latents latents = draw_latents(random);
    if (random_uniform(random) >= dependence->same_class)
        return latents;
    latents.hidden_class = source->hidden_class;
    for (size_t rater = 0; rater < MAX_SAMPLE_RATERS; rater++)
        if (random_uniform(random) < dependence->same_rating)
            latents.ratings[rater] = source->ratings[rater];
    return latents;
}

void add_subject(SimulatedRows *rows, const Population *population, const Latents *latents,
                 size_t cluster) {
    const size_t q = population->scale->category_count;
    const size_t subject = rows->sample.rows.subject_count++;
    require_success(subject < MAX_SAMPLE_SUBJECTS);
    size_t hidden = invert_distribution(latents->hidden_class, population->classes, q + 1);
    Entry *entries = rows->entries + rows->bounds[subject];
    for (size_t rater = 0; rater < population->rater_count; rater++)
        entries[rater] =
            make_entry(rater, invert_distribution(latents->ratings[rater],
                                                  population->ratings[hidden][rater], q));
    rows->bounds[subject + 1] = rows->bounds[subject] + (uint32_t)population->rater_count;
    rows->clusters[subject] = (uint32_t)cluster;
}

void prepare_rows(SimulatedRows *rows, const Population *population, size_t cluster_count) {
    const size_t subject_count = rows->sample.rows.subject_count;
    rows->sample = (SubjectSample){.rows = {subject_count, rows->bounds, rows->entries},
                                   .rater_count = population->rater_count,
                                   .unit_count = cluster_count ? cluster_count : subject_count,
                                   .clusters = cluster_count ? rows->clusters : NULL};
    rows->ratings = accord_ratings_new(population->rater_count, population->scale->category_count);
    require_success(rows->ratings);
    ratings_borrow_rows(rows->ratings, rows->sample.rows);
    accord_kappa_options options = {.weights = population->scale->weights};
    require_success(!workspace_prepare(&rows->workspace, rows->ratings, &options));
}

void clear_rows(SimulatedRows *rows) {
    workspace_free(&rows->workspace);
    accord_ratings_free(rows->ratings);
    rows->sample.rows.subject_count = 0;
}
