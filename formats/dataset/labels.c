#include "formats/dataset/labels.h"

#include "formats/dataset/variable.h"

#include <stdlib.h>

static bool has_name(const DatasetLabels *labels, size_t set_index, const char *name) {
    return strcmp(labels->text.items + labels->sets.items[set_index].name_offset, name) == 0;
}

bool dataset_labels_add(DatasetLabels *labels, const char *set_name, readstat_value_t value,
                        const char *label) {
    ReaderState *reader = labels->reader;
    bool is_string = value.type == READSTAT_TYPE_STRING;
    if (!label || !*label || (is_string && !value.v.string_value))
        return true;
    if (labels->sets.count == 0 || !has_name(labels, labels->sets.count - 1, set_name)) {
        LabelSet set = {labels->text.count, labels->number_labels.count, 0};
        if (!chars_append_string(reader, &labels->text, set_name) ||
            !ARRAY_APPEND(reader, &labels->sets, set))
            return false;
    }
    size_t set_index = labels->sets.count - 1;
    if (is_string) {
        StringLabel entry = {set_index, labels->text.count, NULL};
        return chars_append_string(reader, &labels->text, value.v.string_value) &&
               chars_append_string(reader, &labels->text, label) &&
               ARRAY_APPEND(reader, &labels->string_labels, entry);
    }
    NumberLabel entry = {value, labels->text.count};
    labels->sets.items[set_index].number_label_count++;
    return chars_append_string(reader, &labels->text, label) &&
           ARRAY_APPEND(reader, &labels->number_labels, entry);
}

static int compare_codes(const void *first, const void *second) {
    return strcmp(((const StringLabel *)first)->code, ((const StringLabel *)second)->code);
}

void dataset_labels_build_index(DatasetLabels *labels) {
    StringLabel *entries = labels->string_labels.items;
    for (size_t i = 0; i < labels->string_labels.count; i++)
        entries[i].code = labels->text.items + entries[i].code_offset;
    if (entries)
        qsort(entries, labels->string_labels.count, sizeof *entries, compare_codes);
}

size_t dataset_labels_find_set(const DatasetLabels *labels, const char *set_name) {
    for (size_t i = 0; set_name && i < labels->sets.count; i++)
        if (has_name(labels, i, set_name))
            return i;
    return NO_LABEL_SET;
}

bool dataset_labels_declare(const DatasetLabels *labels, size_t set_index,
                            readstat_variable_t *variable) {
    if (set_index == NO_LABEL_SET || variable->type == READSTAT_TYPE_STRING)
        return true;
    ReaderState *reader = labels->reader;
    const LabelSet *set = &labels->sets.items[set_index];
    for (size_t i = 0; i < set->number_label_count && !reader->stopped; i++) {
        const NumberLabel *entry = &labels->number_labels.items[set->first_number_label + i];
        if (!variable_is_missing(variable, entry->value))
            reader_check_status(reader,
                                accord_job_label_value(reader->job, (size_t)variable->index,
                                                       readstat_double_value(entry->value),
                                                       labels->text.items + entry->label_offset));
    }
    return !reader->stopped;
}

const char *dataset_labels_find_string(const DatasetLabels *labels, size_t set_index,
                                       const char *code) {
    const StringLabel *first = labels->string_labels.items;
    size_t count = labels->string_labels.count;
    const StringLabel *entry =
        count ? bsearch(&(StringLabel){.code = code}, first, count, sizeof *first, compare_codes)
              : NULL;
    if (!entry)
        return NULL;
    while (entry > first && strcmp(entry[-1].code, code) == 0)
        entry--;
    const char *found = NULL;
    for (; entry < first + count && strcmp(entry->code, code) == 0; entry++) {
        if (set_index != NO_LABEL_SET && entry->set_index != set_index)
            continue;
        const char *label = entry->code + strlen(code) + 1;
        if (found && strcmp(found, label) != 0)
            return NULL;
        found = label;
    }
    return found;
}

void dataset_labels_free(DatasetLabels *labels) {
    free(labels->sets.items);
    free(labels->number_labels.items);
    free(labels->string_labels.items);
    free(labels->text.items);
}
