/* Finding the remedies of an error. Each that its diagnostic suggests is tried in a trial: a job
 * of its own, on the recorded start of the input. If the trial stops at another error, the search
 * goes on with that one's remedies, likeliest first, so that what is offered works in one step. */
#include "job/command_line.h"
#include "job/source.h"

enum { MAX_TRIALS = 24, MAX_CANDIDATES = 96, MAX_DEPTH = 8, LAST_RESORT_COST = 100 };

typedef struct {
    CommandLine line;
    unsigned cost; /* the sum of the ranks of the remedies that led to it */
    unsigned depth;
    bool has_guess;        /* a remedy that led to it names the keys, or accepts a doubt */
    bool discards_ratings; /* and a later one sets ratings aside */
    bool is_untriable, is_done;
} Candidate;

typedef struct {
    accord_job *job;
    const char *variable; /* whose error is to be settled; NULL for the whole job's */
    Candidate candidates[MAX_CANDIDATES];
    size_t candidate_count;
} Search;

static bool replay_source(accord_job *trial, const Source *source) {
    const SourceDeclarations *declarations = source->declarations;
    if ((declarations->name && accord_job_begin_source(trial, declarations->name)) ||
        !job_open_reader(trial))
        return false;
    trial->reader->source->declarations = declarations;
    trial->reader->source->is_recording_stopped = true;
    const RowStore *rows = &source->recorded_rows;
    BlockStorage storage = {0};
    RowSink sink;
    RowBlock block;
    for (size_t row = 0; row < rows->rows.count && job_open_row_sink(trial, &sink);
         row += block.row_count) {
        if (!row_store_get_block(rows, row, rows->rows.count, 0, &storage, &block)) {
            set_memory_error(&trial->diagnostic);
            break;
        }
        sink.push_block(sink.context, &block);
    }
    block_storage_free(&storage);
    return !accord_job_push_text(trial, source->recorded_text.data, source->recorded_text.size);
}

/* A trial that lacks some of the input stops short of the results. */
static accord_job *run_trial(const accord_job *job, CommandLine line) {
    accord_job *trial = accord_job_new(&job->runtime.host);
    if (!trial)
        return NULL;
    accord_job_set_interrupt(trial, job->is_host_interrupted, job->interrupt_context);
    accord_job_command(trial, command_names[line.command]);
    for (const accord_setting *setting = line.settings;
         setting < line.settings + line.setting_count; setting++) {
        if (setting->variable)
            accord_job_set(trial, "for", setting->variable);
        accord_job_set(trial, setting->option, setting->value);
    }
    bool is_whole = job->stage == STAGE_RESULTS;
    for (size_t i = 0; i < job->sources.count && replay_source(trial, job->sources.items[i]); i++) {
        is_whole &= job->sources.items[i]->is_recorded_whole;
        if (!job->sources.items[i]->is_recorded_whole ||
            (!is_whole && i + 1 == job->sources.count)) {
            job_end_source(trial, !job->sources.items[i]->is_recorded_whole);
            return trial;
        }
    }
    accord_job_finish(trial);
    return trial;
}

static bool remedies_equal(const Remedy *first, const Remedy *second) {
    bool is_equal = first && second && first->change_count == second->change_count;
    for (size_t i = 0; is_equal && i < first->change_count; i++) {
        const OptionChange *a = &first->changes[i];
        const OptionChange *b = &second->changes[i];
        is_equal = strcmp(a->option, b->option) == 0 &&
                   (a->value && b->value ? strcmp(a->value, b->value) == 0 : a->value == b->value);
    }
    return is_equal;
}

/* The value of --for for the remedies of `error`: `variable`, and the others of `job` that failed
 * for the same cause. NULL if they are all the variables. */
static const char *find_scope(const accord_job *job, const Diagnostic *error, const char *variable,
                              Arena *arena) {
    const StudyResult *study = &job->study.result;
    if (!variable)
        return NULL;
    Buffer scope = {0};
    size_t count = 1;
    append_list_item(&scope, make_span(variable));
    for (const Result *result = study->results; result < study->results + study->result_count;
         result++) {
        if (result->variable && !result->group && strcmp(result->variable, variable) != 0 &&
            result->error.code == error->code &&
            remedies_equal(result->error.remedies, error->remedies)) {
            append_list_item(&scope, make_span(result->variable));
            count++;
        }
    }
    const char *text = arena_take_buffer(arena, &scope);
    return count < job->table.variables.count ? text : NULL;
}

static void add_candidate(Search *search, const Candidate *parent, const Remedy *remedy,
                          const char *scope, unsigned rank) {
    Candidate candidate = {apply_remedy(parent->line, remedy, scope, &search->job->arena),
                           parent->cost + rank,
                           parent->depth + 1,
                           parent->has_guess,
                           parent->discards_ratings,
                           .is_untriable = search->job->is_refused_by_host};
    for (size_t i = 0; i < remedy->change_count; i++) {
        OptionId id = find_option(make_span(remedy->changes[i].option));
        candidate.cost += id == OPTION_ACCEPT ? LAST_RESORT_COST : 0;
        candidate.has_guess |= id == OPTION_ID || id == OPTION_RATER || id == OPTION_ACCEPT;
        candidate.discards_ratings |=
            parent->has_guess &&
            (id == OPTION_MISSING || id == OPTION_SKIP_LINES || id == OPTION_DUPLICATES);
        candidate.is_untriable |= id == OPTION_ENCODING; /* hosts convert the bytes */
    }
    for (size_t i = 0; i < search->candidate_count; i++)
        if (command_lines_equal(search->candidates[i].line, candidate.line))
            return;
    if (search->candidate_count < MAX_CANDIDATES && candidate.depth <= MAX_DEPTH)
        search->candidates[search->candidate_count++] = candidate;
}

/* Whether the line of `error` may simply hold no data. */
static bool may_skip_line(const accord_job *job, const Diagnostic *error) {
    return error->location.line && job->sources.count == 1 && !job->request.settings.transpose &&
           (error->code == CODE_IRREGULAR_ROW || error->code == CODE_MALFORMED_CSV ||
            error->code == CODE_INVALID_NUMBER || error->code == CODE_INVALID_COUNT ||
            error->code == CODE_MISSING_KEY);
}

/* Adds the remedies of `error`, which `job`, the run of `parent`, has for `variable`. */
static void expand_candidate(Search *search, const Candidate *parent, const accord_job *job,
                             const Diagnostic *error, const char *variable) {
    const char *scope = find_scope(job, error, variable, &search->job->arena);
    unsigned rank = 0;
    for (const Remedy *remedy = error->remedies; remedy; remedy = remedy->next)
        add_candidate(search, parent, remedy, scope, rank++);
    ShortText line = format_count(error->location.line);
    if (may_skip_line(job, error) && parent->depth < 2)
        add_candidate(search, parent, &(Remedy){{{"skip-lines", line.text}}, 1, NULL}, NULL,
                      rank + 1);
}

/* The error of `trial` that the search is about, if it has one; *variable receives its variable. */
static const Diagnostic *find_trial_error(const Search *search, const accord_job *trial,
                                          const char **variable) {
    *variable = trial->failed_variable;
    if (trial->diagnostic.status)
        return &trial->diagnostic;
    const StudyResult *study = &trial->study.result;
    for (size_t i = 0; i < study->result_count + trial->table.variables.count; i++) {
        const bool is_result = i < study->result_count;
        const Variable *own =
            is_result ? NULL : trial->table.variables.items[i - study->result_count];
        const Diagnostic *error = is_result ? &study->results[i].error : &own->error;
        *variable = is_result ? study->results[i].variable : own->name;
        /* An error without remedies in another variable is no fault of the candidate. */
        if (error->status &&
            (search->variable ? *variable && strcmp(*variable, search->variable) == 0
                              : error->remedies != NULL))
            return error;
    }
    return NULL;
}

/* Dropping many duplicates after another guess makes wrong roles run, and settles nothing. */
static bool hides_wrong_roles(const Candidate *candidate, const accord_job *trial) {
    return candidate->depth > 1 && 10 * trial->input.duplicate_count > trial->table.rating_count;
}

static Candidate *find_next_candidate(Search *search) {
    Candidate *next = NULL;
    for (Candidate *candidate = search->candidates;
         candidate < search->candidates + search->candidate_count; candidate++)
        if (!candidate->is_done && (!next || candidate->cost < next->cost))
            next = candidate;
    return next;
}

void job_find_remedies(accord_job *job) {
    const Diagnostic *error = job_get_error(job);
    if (job->remedied == error && error->status)
        return;
    job->remedied = error->status ? error : NULL;
    job->remedy_count = 0;
    if (error->status != ACCORD_REFUSED || !job->request.has_command)
        return;
    const bool is_job_error = error == &job->diagnostic;
    Search search = {job,
                     is_job_error ? NULL : job->study.result.results[job->selected_result].variable,
                     .candidate_count = 1};
    search.candidates[0] = (Candidate){list_request(&job->request, &job->arena), .is_done = true};
    expand_candidate(&search, search.candidates, job, error,
                     is_job_error ? job->failed_variable : search.variable);

    Candidate *next;
    bool keeps_all_ratings = false; /* a remedy that was found does */
    for (size_t trial_count = 0; job->remedy_count < MAX_REMEDIES && trial_count < MAX_TRIALS &&
                                 !job->arena.failed && (next = find_next_candidate(&search));
         trial_count++) {
        next->is_done = true;
        if (next->discards_ratings && keeps_all_ratings) /* so its guess is the wrong one */
            continue;
        accord_job *trial = next->is_untriable ? NULL : run_trial(job, next->line);
        const char *variable = NULL;
        const Diagnostic *trial_error = trial ? find_trial_error(&search, trial, &variable) : NULL;
        if (trial_error) {
            expand_candidate(&search, next, trial, trial_error, variable);
        } else if (trial ? !hides_wrong_roles(next, trial) : next->is_untriable) {
            job->remedies[job->remedy_count++] =
                make_remedy(search.candidates->line, next->line, &job->arena);
            keeps_all_ratings |= !next->discards_ratings;
        }
        accord_job_free(trial);
    }
    job->remedy_count = job->arena.failed ? 0 : job->remedy_count;
}
