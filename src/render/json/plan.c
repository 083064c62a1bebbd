#include "render/json/parts.h"

static void write_plan_point(JsonWriter *json, PlanPoint point) {
    json_write_count(json, "subjects", point.subjects);
    json_write_count(json, "raters", point.raters);
    json_write_number(json, "width", point.width);
}

void json_write_plan(JsonWriter *json, const Result *result) {
    const Plan *plan = &result->plan;
    write_plan_point(json, plan->chosen);
    if (plan->design.analysis != ACCORD_COMPARE)
        json_write_number(json, "expect", plan->design.expect);
    if (plan->design.analysis == ACCORD_KAPPA) {
        json_write_weights(json, result->settings);
        json_begin_array(json, "prevalence");
        for (size_t c = 0; c < plan->design.categories; c++)
            json_write_number(json, NULL, plan->design.prevalence[c]);
        json_end(json);
    }
    json_begin_array(json, "choices");
    for (size_t i = 0; i < plan->choice_count; i++) {
        json_begin_object(json, NULL);
        write_plan_point(json, plan->choices[i]);
        json_end(json);
    }
    json_end(json);
}
