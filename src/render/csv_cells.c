#include "render/csv_cells.h"

#include "base/number.h"

#include <math.h>

CsvWriter csv_begin(Buffer *out, Language language) {
    buffer_append_string(out, language == ENGLISH ? "" : "\uFEFF");
    return (CsvWriter){out, language == ENGLISH};
}

void csv_write_separator(CsvWriter csv) {
    buffer_append_string(csv.out, csv.is_english ? "," : ";");
}

void csv_end_row(CsvWriter csv) {
    buffer_append_string(csv.out, "\r\n");
}

void csv_write_text(CsvWriter csv, const char *text) {
    if (!*text)
        return;
    Span trimmed = span_trim(make_span(text));
    bool is_formula = trimmed.length && strchr("=+-@", *trimmed.text);
    buffer_append_string(csv.out, is_formula ? "\"'" : "\"");
    for (; *text; text++)
        buffer_append(csv.out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    buffer_append_string(csv.out, "\"");
}

void csv_write_texts(CsvWriter csv, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i)
            csv_write_separator(csv);
        csv_write_text(csv, texts[i]);
    }
}

void csv_write_number(CsvWriter csv, double value) {
    if (!isfinite(value))
        return;
    ShortText number = format_exact(value);
    char *point = strchr(number.text, '.');
    if (point && !csv.is_english)
        *point = ',';
    buffer_append_string(csv.out, number.text);
}
