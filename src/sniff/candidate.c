#include "sniff/candidate.h"

#include "sniff/column_lists.h"

#include <inttypes.h>

static bool is_same_remedy(const Remedy *remedy, const OptionChange *changes, size_t count) {
    for (size_t i = 0; remedy->change_count == count && i < count; i++) {
        OptionChange other = remedy->changes[i];
        if (strcmp(other.option, changes[i].option) != 0 || !other.value != !changes[i].value ||
            (other.value && strcmp(other.value, changes[i].value) != 0))
            return false;
    }
    return remedy->change_count == count;
}

void offer_candidate(Sniffer *sniffer, const Candidate *candidate) {
    const struct {
        const char *option, *text;
        ColumnList columns;
        bool is_list;
    } options[] = {{"command", .text = candidate->command},
                   {"layout", .text = candidate->layout},
                   {"id", .columns = candidate->keys[KEY_SUBJECT], true},
                   {"rater", .columns = candidate->keys[KEY_RATER]},
                   {"variable", .columns = candidate->keys[KEY_VARIABLE]},
                   {"replicate", .columns = candidate->keys[KEY_REPLICATE]},
                   {"columns", .columns = candidate->raters, true},
                   {"value", .columns = candidate->values, true},
                   {"pattern", .text = candidate->pattern},
                   {"where", .text = candidate->condition},
                   {"by", candidate->group_field, .columns = candidate->keys[KEY_GROUP]},
                   {"cluster", .columns = candidate->keys[KEY_CLUSTER]},
                   {"count", .columns = candidate->count}};
    OptionChange changes[LENGTH(options) + 1];
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(options); i++) {
        const char *value =
            options[i].columns.count
                ? format_column_references(sniffer, options[i].columns, options[i].is_list)
                : options[i].text;
        if (value)
            changes[count++] = (OptionChange){options[i].option, value};
    }
    if (candidate->values.count && sniffer->settings->columns.count)
        changes[count++] = (OptionChange){"columns", NULL};
    for (const Remedy *remedy = sniffer->diagnostic->remedies; remedy; remedy = remedy->next)
        if (is_same_remedy(remedy, changes, count))
            return;
    if (count)
        add_remedy(sniffer->diagnostic, changes, count);
}

void append_recoding(Buffer *list, Span old_label, Span new_label) {
    Buffer pair = {0};
    const Span parts[] = {span_trim(old_label), make_span("="), span_trim(new_label)};
    for (size_t i = 0; i < LENGTH(parts); i++)
        buffer_append(&pair, parts[i].text, parts[i].length);
    append_list_item(list, view_buffer(&pair));
    list->failed |= pair.failed;
    buffer_free(&pair);
}

void offer_skipped_rows(Sniffer *sniffer, const size_t *rows, size_t row_count) {
    Buffer lines = {0};
    if (sniffer->schema->transposed_lines) /* its rows are the source's columns */
        return;
    for (size_t i = 0; i < row_count; i++)
        buffer_printf(&lines, "%s%" PRIu64, i ? "," : "",
                      get_sample_row(sniffer->sample, rows[i])->line);
    ADD_REMEDY(sniffer->diagnostic, {"skip-lines", arena_take_buffer(&sniffer->arena, &lines)});
}
