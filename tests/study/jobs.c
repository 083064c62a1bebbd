#include "jobs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

accord_job *create_job(const char *line) {
    accord_job *job = accord_job_new(NULL);
    char *words = strdup(line);
    char *position = NULL;
    accord_job_command(job, strtok_r(words, " ", &position));
    for (char *word = strtok_r(NULL, " ", &position); word;) {
        char *value = strtok_r(NULL, " ", &position);
        bool is_flag = !value || strncmp(value, "--", 2) == 0;
        accord_job_set(job, word + 2, is_flag ? NULL : value);
        word = is_flag ? value : strtok_r(NULL, " ", &position);
    }
    free(words);
    return job;
}

static accord_job *finish_on_text(accord_job *job, const char *text) {
    accord_job_push_text(job, text, strlen(text));
    accord_job_finish(job);
    return job;
}

accord_job *run_job(const char *line, const char *text) {
    return finish_on_text(create_job(line), text);
}

static const char *render_json(accord_job *job) {
    const char *json = accord_job_render(job, "json");
    cr_assert_not_null(json, "%s", json ? "" : accord_job_error(job).message);
    return json;
}

/* The text after the next member called `key`, or NULL. */
static const char *find_member(const char *json, const char *key) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *found = json ? strstr(json, quoted) : NULL;
    return found ? found + strlen(quoted) : NULL;
}

static double parse_member(const char *text) {
    char *end = NULL;
    double value = text ? strtod(text, &end) : NAN;
    return end == text ? NAN : value;
}

double get_reported(accord_job *job, const char *object, const char *key) {
    const char *json = render_json(job);
    return parse_member(find_member(object ? find_member(json, object) : json, key));
}

void expect_same_statistics(accord_job *actual, accord_job *expected, const char *context) {
    static const char *const keys[] = {"subjects", "estimate", "ci_lower", "ci_upper",
                                       "calibrated_lower"};
    const char *texts[] = {render_json(actual), render_json(expected)};
    for (size_t i = 0; i < LENGTH(keys); i++) {
        const char *members[] = {find_member(texts[0], keys[i]), find_member(texts[1], keys[i])};
        /* Six coefficients, or six forms, come first. */
        for (size_t count = i ? 6 : 1; count; count--) {
            cr_assert(members[0] && members[1], "%s: no %s", context, keys[i]);
            double values[] = {parse_member(members[0]), parse_member(members[1])};
            cr_assert(fabs(values[0] - values[1]) < 1e-6 || (isnan(values[0]) && isnan(values[1])),
                      "%s: %s is %g, expected %g", context, keys[i], values[0], values[1]);
            members[0] = find_member(members[0], keys[i]);
            members[1] = find_member(members[1], keys[i]);
        }
    }
}

void expect_error(accord_job *job, const char *code, uint64_t line) {
    const char *actual = accord_job_get_error_code(job);
    accord_error error = accord_job_error(job);
    cr_expect(actual && strcmp(actual, code) == 0 && error.line == line,
              "expected %s on line %zu: %s", code, (size_t)line, error.message);
}

accord_job *run_remedy(accord_job *job, size_t index, const char *text) {
    accord_remedy remedy;
    cr_assert(accord_job_get_remedy(job, index, &remedy), "no remedy %zu: %s", index,
              accord_job_error(job).message);
    accord_job *retried = create_job(remedy.command);
    for (const accord_setting *setting = remedy.settings;
         setting < remedy.settings + remedy.setting_count; setting++) {
        if (setting->variable)
            accord_job_set(retried, "for", setting->variable);
        accord_job_set(retried, setting->option, setting->value);
    }
    return finish_on_text(retried, text);
}
