#include "analysis/dataset.h"

void dataset_free(Dataset *dataset) {
    accord_ratings_free(dataset->ratings);
    accord_measures_free(dataset->measures);
    accord_pairs_free(dataset->pairs);
    sample_free(&dataset->sample);
    arena_free(&dataset->arena);
}
