/* A source that comes as text: it is buffered, and read a wave at a time. */
#include "job/source.h"

#include "csv/delimiter.h"

enum { MAX_TRAILER_BYTES = 1 << 20, VARIABLES_PER_WAVE_STEP = 64, MAX_WAVE_STEPS = 4 };

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

/* Where the last TRAILER_ROW_COUNT lines of `text` that hold anything start. */
static size_t find_trailer(Span text, char separator) {
    size_t start = text.length;
    for (size_t count = 0;
         start && count < TRAILER_ROW_COUNT && text.length - start < MAX_TRAILER_BYTES;) {
        while (start && is_line_end(text.text[start - 1]))
            start--;
        bool is_filled = false;
        for (; start && !is_line_end(text.text[start - 1]); start--)
            is_filled |= text.text[start - 1] != separator && text.text[start - 1] != ' ';
        count += is_filled;
    }
    return start;
}

/* Fills with spaces the lines of --skip-lines among the first `length` bytes of the buffer. */
static void blank_skipped_lines(SourceReader *reader, size_t length) {
    const Settings *settings = &reader->job->request.settings;
    const Span text = {view_buffer(&reader->text).text, length};
    uint64_t line = reader->line;
    for (size_t start = 0; settings->skipped_range_count && reader->text.data && start < length;
         start = find_next_line(text, start), line++) {
        bool is_filled = false;
        for (size_t i = start;
             is_line_skipped(settings, line) && i < length && !is_line_end(text.text[i]); i++) {
            is_filled |= text.text[i] != ' ';
            reader->text.data[i] = ' ';
        }
        reader->job->input.skipped_line_count += is_filled;
    }
}

/* Finds the separator. *start receives the length of what precedes the rows. */
static bool read_preamble(SourceReader *reader, size_t *start) {
    const Settings *settings = &reader->job->request.settings;
    reader->scanner.max_cell_count = get_max_cell_count(settings);
    Delimiter found =
        guess_delimiter(&reader->scanner, view_buffer(&reader->text), settings->separator);
    *start = found.start;
    reader->line += found.preamble_line_count;
    reader->is_aligned = found.is_aligned;
    reader->sniff_input.separator = found.separator;
    reader->sniff_input.is_spaced = found.is_aligned || found.separator == SPACES;
    reader->sniff_input.summary->separator = (char)(found.is_aligned ? SPACES : found.separator);
    return found.separator || set_memory_error(&reader->job->diagnostic);
}

/* Adds rows of `text` to the sample: all of them if `is_final`, else until it is full. */
static bool sample_text(SourceReader *reader, Span text, bool is_final, size_t *consumed) {
    Scanner *scanner = &reader->scanner;
    scanner_start(scanner, text, reader->sniff_input.separator, is_final, reader->line);
    for (;;) {
        *consumed = scanner->offset;
        reader->line = scanner->line;
        if (!is_final && sample_table_is_full(reader->sample))
            return reader_sniff(reader, false);
        ScanResult result = scanner_next(scanner);
        if (result != SCAN_ROW)
            return result == SCAN_END || set_scan_error(scanner, result, &reader->job->diagnostic);
        RowBlock row = {scanner->cells.items, 1,    scanner->cells.count,
                        scanner->row_line,    NULL, NULL};
        if (!reader_sample_row(reader, &row, 0))
            return false;
    }
}

static bool set_long_row_error(SourceReader *reader) {
    reader->scanner.row_line = reader->line;
    return (!reader->is_sniffed || pipeline_flush(&reader->pipeline)) &&
           set_scan_error(&reader->scanner, SCAN_TOO_LONG, &reader->job->diagnostic);
}

static bool drain_delimited(SourceReader *reader, bool is_final) {
    const Span buffered = view_buffer(&reader->text);
    const size_t whole_length = is_final ? buffered.length : measure_whole_lines(buffered);
    size_t start = 0;
    blank_skipped_lines(reader, whole_length);
    if (!reader->sniff_input.separator && !read_preamble(reader, &start))
        return false;
    Span text = {buffered.text + start, whole_length > start ? whole_length - start : 0};
    if (reader->is_aligned)
        mark_gaps(reader->text.data + start, text.length);
    const Span body = {text.text, find_trailer(text, reader->sniff_input.separator)};

    size_t sampled = 0;
    size_t decoded = 0;
    if (!reader->is_sniffed && !sample_text(reader, body, false, &sampled))
        return false;
    if (reader->is_sniffed && sampled < body.length) {
        if (!pipeline_add_text(&reader->pipeline, slice_span(body, sampled), &reader->line,
                               &decoded))
            return false;
    }
    const Span rest = slice_span(buffered, start + sampled + decoded);
    /* Deferred rows from the body come before the trailer, and its errors too. */
    if (is_final)
        return (!reader->is_sniffed || pipeline_flush(&reader->pipeline)) &&
               sample_text(reader, rest, true, &sampled);
    if (body.length - sampled - decoded > MAX_ROW_LENGTH + 1 ||
        buffered.length - whole_length > MAX_ROW_LENGTH + 1)
        return set_long_row_error(reader);
    memmove(reader->text.data, rest.text, rest.length);
    reader->text.size = rest.length;
    /* Each variable has a fixed cost per batch, so many call for longer ones. */
    const size_t scale = 1 + reader->source->plan.group_count / VARIABLES_PER_WAVE_STEP;
    const size_t length = (size_t)WAVE_BYTES * (scale < MAX_WAVE_STEPS ? scale : MAX_WAVE_STEPS);
    reader->wave_length = 2 * rest.length > length ? 2 * rest.length : length;
    return true;
}

bool reader_drain_text(SourceReader *reader, bool is_final) {
    if (!reader->json && !reader->sniff_input.separator &&
        is_json_text(view_buffer(&reader->text)) && !reader_start_json(reader))
        return false;
    if (!reader->json)
        return drain_delimited(reader, is_final);
    Span bytes = view_buffer(&reader->text);
    reader->text.size = 0;
    return json_reader_push(reader->json, bytes, is_final);
}

char *reader_reserve_text(SourceReader *reader, size_t length) {
    char *end = length <= INT32_MAX ? buffer_reserve(&reader->text, length) : NULL;
    if (!end)
        set_memory_error(&reader->job->diagnostic);
    return end;
}

bool reader_commit_text(SourceReader *reader, size_t length) {
    Buffer *text = &reader->text;
    if (!text->data || length > text->capacity - text->size)
        return SET_INPUT_ERROR(&reader->job->diagnostic, CODE_INVALID_CALL, NO_LOCATION,
                               "More bytes were committed than reserved.");
    const size_t recorded_length = length < WAVE_BYTES ? length : WAVE_BYTES;
    if (reader_may_record(reader, recorded_length) &&
        !buffer_append(&reader->source->recorded_text, text->data + text->size, recorded_length))
        return set_memory_error(&reader->job->diagnostic);
    reader->source->is_recording_stopped |= recorded_length < length;
    text->size += length;
    return text->size < reader->wave_length ||
           (reader_drain_text(reader, false) && !reader->job->diagnostic.status) ||
           reader_fail_with_preview(reader);
}
