/* What surrounds a typed table without being part of it: ruled lines, and notes under it. */
#include "sniff/table_bounds.h"

enum { MAX_NOTE_ROWS = 30, MAX_RULED_LINES = 8 };

static bool is_dash_run(Span text) {
    size_t dash_count = 0;
    if (text.length < 3 || is_letter(text.text[0]))
        return false;
    for (size_t i = 0; i < text.length; i++) {
        if (!strchr("-=_`:+| ", text.text[i]))
            return false;
        dash_count += strchr("-=_`:", text.text[i]) != NULL;
    }
    return dash_count >= 3;
}

/* How many cells of `row` are dashes; `other_count` receives how many are anything else. */
static size_t count_dash_cells(const SampleTable *sample, size_t row, size_t *other_count) {
    size_t dash_count = 0;
    *other_count = 0;
    for (size_t column = 0; column < get_sample_row(sample, row)->cell_count; column++) {
        const Token *token = get_token(sample, row, column);
        bool is_dashed = token->kind == TOKEN_TEXT && is_dash_run(get_token_text(sample, token));
        dash_count += is_dashed;
        *other_count += !is_dashed && token->kind != TOKEN_EMPTY;
    }
    return dash_count;
}

static bool has_dash_token(const SampleTable *sample) {
    for (size_t i = 0; i < sample->tokens.count; i++)
        if (sample->tokens.items[i].kind == TOKEN_TEXT &&
            is_dash_run(get_token_text(sample, &sample->tokens.items[i])))
            return true;
    return false;
}

/* Dashes may also be a rating, on a scale from --- to +++. They then stand beside other ratings. */
void remove_ruled_lines(Sniffer *sniffer) {
    SampleTable *sample = sniffer->sample;
    const StringList *categories = &sniffer->settings->categories;
    size_t ruled_rows[MAX_RULED_LINES];
    size_t ruled_count = 0;
    if (!has_dash_token(sample))
        return;
    for (size_t i = 0; i < categories->count; i++)
        if (is_dash_run(make_span(categories->items[i])))
            return;
    for (size_t row = 0; row < sample->rows.count; row++) {
        size_t other_count;
        size_t dash_count = count_dash_cells(sample, row, &other_count);
        Span first = span_trim(get_cell_text(sample, row, 0));
        if (span_equals_string(first, "+") || span_equals_string(first, "++") ||
            (dash_count && (ruled_count == MAX_RULED_LINES || (other_count && row > 0))))
            return;
        if (dash_count && !other_count)
            ruled_rows[ruled_count++] = row;
    }
    while (ruled_count < sample->rows.count && ruled_count)
        sample_table_remove_row(sample, ruled_rows[--ruled_count]);
}

/* Whether `token` is a number, or a text on several rows; label_scratch holds the owners. */
static bool resembles_value(const Sniffer *sniffer, const Token *token) {
    return token->kind != TOKEN_TEXT || sniffer->label_scratch[token->label] == SEVERAL_OWNERS;
}

/* A row of data typed with another separator is one cell, which ends in a value. */
static bool ends_with_value(const Sniffer *sniffer, Span text, size_t *word_count) {
    size_t start = 0;
    *word_count = 1;
    for (size_t i = 0; i < text.length; i++) {
        *word_count += text.text[i] == ' ';
        start = strchr(" ,;\t|", text.text[i]) ? i + 1 : start;
    }
    return start && (is_digit(text.text[text.length - 1]) ||
                     label_set_find(&sniffer->sample->labels, slice_span(text, start)) != NO_ID);
}

bool is_split_sentence(const SampleTable *sample, size_t row) {
    for (size_t column = 1; column < get_sample_row(sample, row)->cell_count; column++)
        if (!is_cell_empty(sample, row, column) &&
            span_starts_with(get_cell_text(sample, row, column), " "))
            return true;
    return false;
}

/* The filled cells of a row: the first, and then those that do and do not resemble values. */
typedef struct {
    const Token *first;
    size_t value_count, word_count;
} RowContent;

static RowContent get_row_content(const Sniffer *sniffer, size_t row) {
    RowContent content = {0};
    for (size_t column = 0; column < get_sample_row(sniffer->sample, row)->cell_count; column++) {
        const Token *token = get_token(sniffer->sample, row, column);
        if (token->kind == TOKEN_EMPTY)
            continue;
        content.value_count += content.first && resembles_value(sniffer, token);
        content.word_count += content.first && !resembles_value(sniffer, token);
        content.first = content.first ? content.first : token;
    }
    return content;
}

typedef enum { ROW_DATA, ROW_PROSE, ROW_NOTE_OPENING } RowKind;

static RowKind classify_row(const Sniffer *sniffer, size_t row) {
    const SampleTable *sample = sniffer->sample;
    RowContent content = get_row_content(sniffer, row);
    if (!content.first || resembles_value(sniffer, content.first))
        return ROW_DATA;
    RowContent typical = get_row_content(sniffer, row / 2);
    size_t other_count = content.value_count + content.word_count;
    size_t typical_count = typical.value_count + typical.word_count;
    Span text = span_trim(get_token_text(sample, content.first));
    bool follows_blank = get_sample_row(sample, row)->follows_blank;
    bool is_split = sniffer->input->is_spaced ||
                    (is_split_sentence(sample, row) && !is_split_sentence(sample, row / 2));
    if (is_note_opening(text))
        return content.value_count <= content.word_count &&
                       (!other_count || follows_blank || is_split)
                   ? ROW_NOTE_OPENING
                   : ROW_DATA;
    if (other_count == 1 && typical_count > 1 && follows_blank &&
        get_heading_hints(text) & HINT_SUMMARY)
        return ROW_NOTE_OPENING; /* a result worked out by hand, such as "Kappa, 0.4" */
    if (content.value_count)
        return is_split && 2 * content.value_count < content.word_count ? ROW_PROSE : ROW_DATA;
    if (content.word_count)
        return is_split && follows_blank && other_count > typical_count ? ROW_NOTE_OPENING
                                                                        : ROW_PROSE;
    size_t word_count;
    return !ends_with_value(sniffer, text, &word_count) && (follows_blank || word_count >= 3)
               ? ROW_NOTE_OPENING
               : ROW_PROSE;
}

void remove_trailing_notes(Sniffer *sniffer, size_t first_row) {
    SampleTable *sample = sniffer->sample;
    size_t row_count = sample->rows.count;
    size_t end = row_count;
    uint32_t *owners = clear_label_scratch(sniffer);
    for (size_t row = 0; row < row_count; row++)
        for (size_t column = 0; column < get_sample_row(sample, row)->cell_count; column++)
            record_owner(&owners[get_token(sample, row, column)->label], row);
    for (size_t row = row_count; row-- > first_row && row_count - row <= MAX_NOTE_ROWS;) {
        RowKind kind = classify_row(sniffer, row);
        if (kind == ROW_DATA)
            break;
        end = kind == ROW_NOTE_OPENING ? row : end;
    }
    sample->rows.count = end;
    sniffer->summary->note_row_count += row_count - end;
}
