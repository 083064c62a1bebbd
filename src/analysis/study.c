#include "analysis/study.h"

#include "analysis/differences.h"
#include "table/value_range.h"

enum { MAX_FULLY_COMPARED_GROUPS = 6, RESULTS_PER_ROUND = 64 };

Dataset *study_add_dataset(Study *study, Layout layout) {
    Dataset *dataset = NEW(&study->arena, Dataset, 1);
    if (!dataset || !VECTOR_PUSH(study->datasets, dataset))
        return NULL;
    dataset->layout = layout;
    dataset->has_anonymous_raters = study->table->has_anonymous_raters;
    return dataset;
}

Result *study_add_result(Study *study, const Variable *variable, const char *group,
                         Dataset *dataset) {
    if (!VECTOR_EXTEND(study->results, study->results.count + 1))
        return NULL;
    Result *result = &study->results.items[study->results.count - 1];
    result->settings = &variable->settings;
    result->input = study->table->input;
    result->dataset = dataset;
    result->variable = variable->name;
    result->group = group;
    return result;
}

bool study_add_failure(Study *study, Variable *variable, Dataset *dataset) {
    Result *result = variable->error.status == ACCORD_REFUSED
                         ? study_add_result(study, variable, NULL, dataset)
                         : NULL;
    if (result)
        move_diagnostic(&result->error, &variable->error);
    return result || set_memory_error(study->diagnostic);
}

void copy_categories(Dataset *dataset, const Dataset *model) {
    dataset->categories = model->categories;
    dataset->values = model->values;
    dataset->order = model->order;
    dataset->merges = model->merges;
    dataset->matrix = model->matrix;
}

bool study_settle_variable(Study *study, Variable *variable, double missing_count, Scale *scale,
                           Dataset *dataset) {
    const CategorySet *set = &variable->categories;
    VariableProfile profile = {variable->name,   &variable->settings,
                               variable->schema, variable->range.value_count,
                               missing_count,    .range = variable->range};
    if (variable->settings.analysis != ACCORD_KAPPA)
        return check_decimal_evidence(&variable->evidence, get_largest_magnitude(&variable->range),
                                      &variable->error) &&
               study->check_variable(study->context, variable, &profile, dataset);
    if (!build_scale(set, &study->arena, scale))
        return set_memory_error(&variable->error);
    dataset->categories = scale->names;
    dataset->values = scale->values;
    dataset->order = scale->order;
    dataset->merges = scale->merges;
    profile.categories = scale->categories;
    profile.category_count = scale->names.count;
    profile.is_declared = set->declared_count;
    profile.labels = &set->labels;
    for (size_t i = 0; i < profile.category_count; i++)
        profile.rating_count += profile.categories[i].rating_count;
    return study->check_variable(study->context, variable, &profile, dataset) &&
           check_scale(scale, &variable->settings, &variable->error);
}

static void destroy_statistics(Result *result) {
    const Method *method = get_method(result->settings->analysis);
    if (method->destroy)
        method->destroy(result);
    clear_diagnostic(&result->error);
}

/* A rater whose replicates cannot be analysed has no result of their own. */
static void compute_result(Result *result, const Runtime *runtime) {
    const Method *method = get_method(result->settings->analysis);
    const size_t candidate_count = result->error.status ? 0 : result->within_rater_count;
    result->within_rater_count = 0;
    for (size_t i = 0; i < candidate_count; i++) {
        Result *own = &result->within_raters[result->within_rater_count];
        *own = result->within_raters[i];
        if (method->finish(own, runtime)) {
            result->within_rater_count++;
            continue;
        }
        if (own->error.status == ACCORD_NO_MEMORY)
            set_memory_error(&result->error);
        destroy_statistics(own);
    }
    if (!result->error.status)
        method->finish(result, runtime);
}

static void compute_in_task(void *results, size_t index) {
    compute_result((Result *)results + index, NULL);
}

/* A few results run in turn, so that each may use the threads and be interrupted. */
static bool compute_results(Study *study, Result *results, size_t count) {
    enum { MIN_PARALLEL_RESULTS = 4 };
    const Runtime *runtime = study->table->runtime;
    for (size_t first = 0; first < count;) {
        size_t round = count < MIN_PARALLEL_RESULTS        ? 1
                       : count - first < RESULTS_PER_ROUND ? count - first
                                                           : RESULTS_PER_ROUND;
        if (round == 1)
            compute_result(results + first, runtime);
        else
            run_tasks(runtime, compute_in_task, results + first, round);
        for (; round; round--)
            if (results[first++].error.status == ACCORD_NO_MEMORY)
                return set_memory_error(study->diagnostic);
        if (is_interrupted(runtime))
            return set_memory_error(study->diagnostic);
    }
    return true;
}

/* Counts the differences among the `count` results from `groups` and, if `out` is not NULL, writes
 * their pairs there. */
static size_t list_differences(const Result *groups, size_t count, Difference *out) {
    size_t listed_count = 0;
    for (size_t first = 0; first < (count > MAX_FULLY_COMPARED_GROUPS ? 1 : count); first++) {
        for (size_t second = first + 1; second < count; second++) {
            if (groups[first].error.status || groups[second].error.status)
                continue;
            if (out)
                out[listed_count] =
                    (Difference){.first = &groups[first], .second = &groups[second]};
            listed_count++;
        }
    }
    return listed_count;
}

static size_t list_all_differences(const StudyResult *study, Difference *out) {
    const Result *results = study->results;
    size_t count = 0;
    for (size_t start = 0, end = 0; start < study->result_count; start = end) {
        for (end = start + 1; results[start].group && end < study->result_count &&
                              results[end].settings == results[start].settings;)
            end++;
        count += list_differences(results + start, end - start, out ? out + count : NULL);
    }
    return count;
}

bool study_compute(Study *study) {
    StudyResult *result = &study->result;
    result->results = study->results.items;
    result->result_count = study->results.count;
    if (!compute_results(study, result->results, result->result_count) ||
        (result->pooled && !compute_results(study, result->pooled, 1)))
        return false;
    if (result->pooled && result->pooled->error.status) {
        move_diagnostic(study->diagnostic, &result->pooled->error);
        return false;
    }
    result->differences = NEW(&study->arena, Difference, list_all_differences(result, NULL));
    if (!result->differences)
        return set_memory_error(study->diagnostic);
    result->difference_count = list_all_differences(result, result->differences);
    for (size_t i = 0; i < result->difference_count; i++)
        if (!compute_difference(&result->differences[i]))
            return set_memory_error(study->diagnostic);
    return true;
}

bool add_result_details(Result *result, const Runtime *runtime) {
    const Method *method = get_method(result->settings->analysis);
    if (result->error.status || result->settings->planning || !method->add_details)
        return true;
    for (size_t i = 0; i < result->within_rater_count; i++)
        if (!method->add_details(&result->within_raters[i], runtime))
            return false;
    return method->add_details(result, runtime);
}

static void destroy_result(Result *result) {
    for (size_t i = 0; i < result->within_rater_count; i++)
        destroy_statistics(&result->within_raters[i]);
    if (result->settings->planning)
        clear_diagnostic(&result->error);
    else
        destroy_statistics(result);
}

void study_release(Study *study) {
    for (size_t i = 0; i < study->results.count; i++)
        destroy_result(&study->results.items[i]);
    if (study->result.pooled)
        destroy_result(study->result.pooled);
    for (size_t i = 0; i < study->datasets.count; i++)
        dataset_free(study->datasets.items[i]);
    VECTOR_FREE(study->results);
    VECTOR_FREE(study->datasets);
    VECTOR_FREE(study->derived_settings);
    arena_free(&study->arena);
}
