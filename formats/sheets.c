#include "formats/sheets.h"

#include "formats/xml.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_REMEDIES = 3 };

#define ALL_SHEETS "all"

bool sheet_list_add(SheetList *list, const char *name, const char *id, bool is_hidden) {
    ReaderState *reader = list->reader;
    if (list->sheets.count == MAX_SHEETS)
        return reader_refuse_large_file(reader);
    if (strlen(name) + strlen(id) > MAX_NAME_BYTES)
        return reader_refuse_damaged(reader);
    Sheet sheet = {.name_offset = list->text.count,
                   .id_offset = list->text.count + strlen(name) + 1,
                   .is_hidden = is_hidden};
    return chars_append_string(reader, &list->text, name) &&
           chars_append_string(reader, &list->text, id) &&
           ARRAY_APPEND(reader, &list->sheets, sheet);
}

void sheet_list_free(SheetList *list) {
    free(list->sheets.items);
    free(list->text.items);
}

static const char *get_name(const SheetList *list, const Sheet *sheet) {
    return list->text.items + sheet->name_offset;
}

static bool is_candidate(const Sheet *sheet) {
    return sheet->has_data && !sheet->is_hidden;
}

static Sheet *find_sheet(const SheetList *list, const char *option) {
    for (size_t i = 0; i < list->sheets.count; i++)
        if (strcmp(get_name(list, &list->sheets.items[i]), option) == 0)
            return &list->sheets.items[i];
    uint64_t position = 0;
    if (xml_parse_unsigned(option, &position) && position >= 1 && position <= list->sheets.count)
        return &list->sheets.items[position - 1];
    return NULL;
}

/* Offers the first sheets that have data, visible ones first, up to `max_count`. */
static void offer_sheets(const SheetList *list, size_t max_count) {
    for (int is_hidden = 0; is_hidden <= 1; is_hidden++)
        for (size_t i = 0; i < list->sheets.count && max_count > 0; i++) {
            const Sheet *sheet = &list->sheets.items[i];
            if (sheet->has_data && sheet->is_hidden == is_hidden) {
                accord_job_add_remedy(list->reader->job, "sheet", get_name(list, sheet));
                max_count--;
            }
        }
}

/* Refuses with `message`, whose arguments are the quoted names of the sheets and the option. */
static void refuse_with_names(const SheetList *list, bool candidates_only, const char *code,
                              const char *message) {
    ReaderState *reader = list->reader;
    CharArray names = {0};
    for (size_t i = 0; i < list->sheets.count; i++) {
        const Sheet *sheet = &list->sheets.items[i];
        if (candidates_only && !is_candidate(sheet))
            continue;
        const char *pieces[] = {names.count ? ", \"" : "\"", get_name(list, sheet), "\""};
        for (size_t piece = 0; piece < LENGTH_OF(pieces); piece++)
            chars_append(reader, &names, pieces[piece], strlen(pieces[piece]));
    }
    reader_refuse(reader, code, message, chars_get_string(&names),
                  accord_job_get(reader->job, "sheet"));
    free(names.items);
}

static bool refuse_unknown_sheet(const SheetList *list) {
    refuse_with_names(list, false, "unknown_sheet",
                      N_("This workbook has no sheet \"{2}\". Its sheets are {1}. Give {--sheet} "
                         "one of these names, or a position from 1."));
    offer_sheets(list, MAX_REMEDIES);
    return false;
}

static bool refuse_several_sheets(const SheetList *list) {
    refuse_with_names(list, true, "several_sheets",
                      N_("Several sheets hold data: {1}. Choose one with {--sheet}, or all of "
                         "them if they are parts of one study."));
    offer_sheets(list, MAX_REMEDIES - 1);
    if (!find_sheet(list, ALL_SHEETS))
        accord_job_add_remedy(list->reader->job, "sheet", ALL_SHEETS);
    return false;
}

static bool refuse_no_data(const SheetList *list) {
    reader_refuse(list->reader, "empty_input",
                  N_("No data was found in this workbook. Check the file, or choose another sheet, "
                     "even a hidden one, with {--sheet}."),
                  NULL, NULL);
    offer_sheets(list, MAX_REMEDIES);
    return false;
}

bool sheet_list_select(SheetList *list) {
    const FormatSource *source = list->reader->source;
    const char *option = accord_job_get(list->reader->job, "sheet");
    const Sheet *requested = option ? find_sheet(list, option) : NULL;
    list->selects_all = option && !requested && strcmp(option, ALL_SHEETS) == 0;
    for (size_t i = 0; i < list->sheets.count; i++) {
        Sheet *sheet = &list->sheets.items[i];
        if (sheet->has_data && source->list_sheet)
            source->list_sheet(source->context, get_name(list, sheet), sheet->is_hidden);
        sheet->is_selected =
            requested ? sheet == requested && sheet->has_data : is_candidate(sheet);
        list->selected_count += sheet->is_selected;
    }
    if (option && !requested && !list->selects_all)
        return refuse_unknown_sheet(list);
    if (list->selected_count == 0)
        return refuse_no_data(list);
    return list->selected_count == 1 || list->selects_all || refuse_several_sheets(list);
}

bool sheet_list_begin_sheet(const SheetList *list, const Sheet *sheet) {
    ReaderState *reader = list->reader;
    const char *file_name = reader->source->name;
    const char *name = get_name(list, sheet);
    if (list->selected_count == 1 && file_name)
        return reader_begin_source(reader, file_name);
    if (list->selected_count == 1)
        return !*name ||
               reader_check_status(reader, accord_job_set(reader->job, "sheet-name", name));
    char source_name[2 * MAX_NAME_BYTES];
    snprintf(source_name, sizeof source_name, "%s%s%s", file_name ? file_name : "",
             file_name ? "/" : "", name);
    return reader_begin_source(reader, source_name);
}

accord_status formats_check_sheet_option(accord_job *job) {
    const char *option = accord_job_get(job, "sheet");
    if (!option || strcmp(option, ALL_SHEETS) == 0)
        return accord_job_error(job).status;
    accord_status status = accord_job_refuse(
        job, "unknown_sheet",
        N_("This file is not a workbook, and has no sheets. Leave out {--sheet}."), NULL, NULL);
    accord_job_add_remedy(job, "sheet", NULL);
    return status;
}
