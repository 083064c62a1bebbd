#include "render/disagreements.h"

#include "analysis/kappa.h"
#include "base/dictionary.h"
#include "base/number.h"
#include "render/csv_cells.h"
#include "json/writer.h"

#include <stdlib.h>

/* With more raters, or unnamed ones, a subject's ratings share one cell. */
enum { MAX_RATER_COLUMNS = 50 };

typedef struct {
    const Result *result;
    Disagreement disagreement;
} Row;

typedef struct {
    Translator *translator;
    VECTOR(Row) rows;
    const SubjectDirectory *directory;
    bool has_variables, has_groups, has_rater_columns;
    Dictionary raters;       /* by name */
    uint8_t **rater_columns; /* by result and rater */
    const Result *results;
    /* The output is JSON if `json` is not NULL, and else CSV. */
    JsonWriter *json;
    CsvWriter csv;
    size_t cell_count; /* in the open row */
    Buffer text;       /* the next cell */
} Listing;

/* A result over all the groups would repeat the subjects of the results that follow it. */
static bool is_listed(const StudyResult *study, const Result *result) {
    if (result->error.status || result->settings->planning ||
        result->settings->analysis != ACCORD_KAPPA || !result->dataset->rows)
        return false;
    const Result *next = result + 1;
    return result->group || next == study->results + study->result_count || !next->group;
}

bool can_list_disagreements(const StudyResult *study) {
    for (size_t i = 0; i < study->result_count; i++)
        if (is_listed(study, &study->results[i]))
            return true;
    return false;
}

static int compare_rows(const void *left, const void *right) {
    const Row *first = left;
    const Row *second = right;
    if (first->disagreement.disagreement != second->disagreement.disagreement)
        return first->disagreement.disagreement > second->disagreement.disagreement ? -1 : 1;
    if (first->result != second->result)
        return first->result < second->result ? -1 : 1;
    return first->disagreement.subject < second->disagreement.subject ? -1 : 1;
}

static void append_rater_name(Listing *listing, const Result *result, size_t rater) {
    const char *name = result->dataset->raters.items[rater];
    buffer_append_string(&listing->text, name ? name
                                              : FORMAT_MESSAGE(listing->translator, "Rater {1}",
                                                               format_count(rater + 1).text));
}

static bool assign_rater_columns(Listing *listing, const Result *result) {
    const size_t count = result->dataset->raters.count;
    listing->has_rater_columns &= !has_unnamed_raters(result) && count <= MAX_RATER_COLUMNS;
    if (!listing->has_rater_columns)
        return true;
    uint8_t *columns = NEW(&listing->translator->arena, uint8_t, count);
    listing->rater_columns[result - listing->results] = columns;
    for (size_t rater = 0; columns && rater < count; rater++) {
        append_rater_name(listing, result, rater);
        uint32_t id = dictionary_add(&listing->raters, view_buffer(&listing->text));
        /* Two raters of one result may share a heading. */
        while (id != NO_ID && memchr(columns, (int)id, rater) &&
               buffer_append(&listing->text, " ", 1))
            id = dictionary_add(&listing->raters, view_buffer(&listing->text));
        listing->text.size = 0;
        if (id == NO_ID)
            return false;
        columns[rater] = (uint8_t)id;
    }
    listing->has_rater_columns = dictionary_count(&listing->raters) <= MAX_RATER_COLUMNS;
    return columns;
}

static bool add_result(Listing *listing, const Result *result) {
    DisagreementVector list = {0};
    bool is_added =
        list_disagreements(result, SIZE_MAX, &list) && assign_rater_columns(listing, result);
    for (size_t i = 0; is_added && i < list.count; i++)
        is_added = VECTOR_PUSH(listing->rows, (Row){result, list.items[i]});
    VECTOR_FREE(list);
    listing->directory = result->dataset->directory;
    listing->has_groups |= result->group != NULL;
    return is_added;
}

static bool collect_rows(Listing *listing, const StudyResult *study) {
    listing->results = study->results;
    listing->has_rater_columns = true;
    listing->rater_columns = NEW(&listing->translator->arena, uint8_t *, study->result_count);
    size_t listed_count = 0;
    for (const Result *result = study->results; result < study->results + study->result_count;
         result++) {
        if (!is_listed(study, result))
            continue;
        if (!listing->rater_columns || !add_result(listing, result))
            return false;
        listing->has_variables |= study->is_multiple && result->variable;
        listed_count++;
    }
    if (listed_count > 1 && listing->rows.count)
        qsort(listing->rows.items, listing->rows.count, sizeof(Row), compare_rows);
    return true;
}

static void begin_cell(Listing *listing) {
    if (listing->cell_count++ && !listing->json)
        csv_write_separator(listing->csv);
}

/* Writes `text` as the next cell; NULL or "" is an empty one. */
static void write_text(Listing *listing, const char *text) {
    begin_cell(listing);
    if (listing->json)
        json_write_string(listing->json, NULL, text && *text ? text : NULL);
    else
        csv_write_text(listing->csv, text ? text : "");
}

static void flush_text(Listing *listing) {
    write_text(listing, buffer_get_string(&listing->text));
    listing->text.size = 0;
}

static void write_span(Listing *listing, Span text) {
    buffer_append(&listing->text, text.text, text.length);
    flush_text(listing);
}

static void begin_row(Listing *listing, const char *json_key) {
    listing->cell_count = 0;
    if (listing->json)
        json_begin_array(listing->json, json_key);
}

static void end_row(Listing *listing) {
    if (listing->json)
        json_end(listing->json);
    else
        csv_end_row(listing->csv);
}

static void write_heading(Listing *listing, const char *message, const char *json_name) {
    write_text(listing, listing->json ? json_name : FORMAT_MESSAGE(listing->translator, message));
}

static void write_headings(Listing *listing) {
    static const SubjectDirectory no_directory;
    const SubjectDirectory *directory = listing->directory ? listing->directory : &no_directory;
    begin_row(listing, "columns");
    if (listing->has_variables)
        write_heading(listing, N_("Variable"), "variable");
    if (listing->has_groups)
        write_heading(listing, N_("Group"), "group");
    for (size_t i = 0; i < directory->key_names.count; i++)
        write_text(listing, directory->key_names.items[i]);
    if (!directory->key_names.count)
        write_heading(listing, N_("Line"), "line");
    for (size_t i = 0; listing->has_rater_columns && i < dictionary_count(&listing->raters); i++)
        write_span(listing, dictionary_get_key(&listing->raters, i));
    if (!listing->has_rater_columns)
        write_heading(listing, N_("Ratings"), "ratings");
    write_heading(listing, N_("Majority"), "majority");
    write_heading(listing, N_("Disagreement"), "disagreement");
    for (size_t i = 0; i < directory->kept_names.count; i++)
        write_text(listing, directory->kept_names.items[i]);
    end_row(listing);
}

static void write_ratings(Listing *listing, const Row *row) {
    const char *const *categories = row->result->dataset->categories.items;
    const Pattern pattern = get_subject_pattern(row->result, row->disagreement.subject);
    const char *cells[MAX_RATER_COLUMNS] = {NULL};
    for (size_t i = 0; i < pattern.length; i++) {
        size_t rater = get_entry_rater(pattern.entries[i]);
        const char *category = categories[get_entry_category(pattern.entries[i])];
        if (listing->has_rater_columns) {
            cells[listing->rater_columns[row->result - listing->results][rater]] = category;
            continue;
        }
        buffer_append_string(&listing->text, i ? "; " : "");
        if (!has_unnamed_raters(row->result)) {
            append_rater_name(listing, row->result, rater);
            buffer_append_string(&listing->text, "=");
        }
        buffer_append_string(&listing->text, category);
    }
    if (!listing->has_rater_columns)
        flush_text(listing);
    for (size_t i = 0; listing->has_rater_columns && i < dictionary_count(&listing->raters); i++)
        write_text(listing, cells[i]);
}

/* A composite key has " / " between its parts, and a slash that starts a word in one is doubled. */
static void write_key(Listing *listing, const Row *row) {
    Span key = get_subject_key(row->result, row->disagreement.subject);
    const size_t part_count = row->result->dataset->directory->key_names.count;
    if (part_count < 2) {
        write_span(listing, key);
        return;
    }
    for (size_t part = 0; part < part_count; part++) {
        for (bool is_word_start = true; key.length && !span_starts_with(key, " / ");) {
            buffer_append(&listing->text, key.text, 1);
            size_t length = is_word_start && span_starts_with(key, "//") ? 2 : 1;
            is_word_start = key.text[0] == ' ';
            key = slice_span(key, length);
        }
        key = slice_span(key, key.length ? 3 : 0);
        flush_text(listing);
    }
}

static void write_row(Listing *listing, const Row *row) {
    const Dataset *dataset = row->result->dataset;
    const Disagreement item = row->disagreement;
    begin_row(listing, NULL);
    if (listing->has_variables)
        write_text(listing, row->result->variable);
    if (listing->has_groups)
        write_text(listing, row->result->group);
    write_key(listing, row);
    write_ratings(listing, row);
    write_text(listing,
               item.majority == NO_CATEGORY ? NULL : dataset->categories.items[item.majority]);
    begin_cell(listing);
    if (listing->json)
        json_write_number(listing->json, NULL, item.disagreement);
    else
        csv_write_number(listing->csv, item.disagreement);
    for (size_t i = 0; i < dataset->directory->kept_names.count; i++)
        write_span(listing,
                   get_kept_text(dataset->directory, dataset->rows->subject_ids[item.subject], i));
    end_row(listing);
}

static void write_listing(Listing *listing, const StudyResult *study, Buffer *out) {
    if (collect_rows(listing, study)) {
        write_headings(listing);
        if (listing->json)
            json_begin_array(listing->json, "rows");
        for (size_t i = 0; i < listing->rows.count; i++)
            write_row(listing, &listing->rows.items[i]);
        if (listing->json)
            json_end(listing->json);
    } else {
        out->failed = true;
    }
    out->failed |= listing->text.failed;
    VECTOR_FREE(listing->rows);
    dictionary_free(&listing->raters);
    buffer_free(&listing->text);
}

void render_disagreements(const StudyResult *study, Translator *translator, Buffer *out) {
    Listing listing = {.translator = translator, .csv = csv_begin(out, translator->language)};
    write_listing(&listing, study, out);
}

void render_disagreements_json(const StudyResult *study, Buffer *out) {
    Translator translator = {.language = ENGLISH};
    JsonWriter json = {.out = out};
    Listing listing = {.translator = &translator, .json = &json};
    json_begin_object(&json, NULL);
    write_listing(&listing, study, out);
    json_end(&json);
    out->failed |= translator.arena.failed;
    arena_free(&translator.arena);
}
