/* Follows the relationships of an .xlsx package from its root to the sheets to read. */
#include "formats/xlsx/workbook.h"

#include "formats/readers.h"
#include "formats/sheets.h"
#include "formats/xlsx/relationships.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    XlsxWorkbook workbook;
    SheetList sheet_list;
    CharArray relationships;
    bool is_workbook;
} XlsxPackage;

static XmlAction start_element(void *context, const char *name, const char **attributes) {
    XlsxPackage *package = context;
    XlsxWorkbook *workbook = &package->workbook;
    if (!package->is_workbook) {
        package->is_workbook = xml_is(name, "workbook");
        return package->is_workbook ? XML_ENTER : XML_STOP;
    }
    if (xml_is(name, "sheet")) {
        const char *state = xml_get_attribute(attributes, "state");
        sheet_list_add(&package->sheet_list, xml_get_attribute(attributes, "name"),
                       xml_get_attribute(attributes, "id"), *state && !xml_is(state, "visible"));
    } else if (xml_is(name, "workbookPr") && xml_get_flag(attributes, "date1904")) {
        workbook->date_unit = EXCEL_1904_DAYS;
    } else if (xml_is(name, "calcPr")) {
        workbook->needs_calculation = xml_get_flag(attributes, "fullCalcOnLoad");
    }
    return xml_is(name, "sheets") ? XML_ENTER : XML_SKIP;
}

static bool load_package(XlsxPackage *package, const char *part_name) {
    XlsxWorkbook *workbook = &package->workbook;
    const Archive *archive = workbook->archive;
    const char *extension = strrchr(part_name, '.'); /* .bin in an .xlsb file */
    XmlVisitor visitor = {.context = package, .start_element = start_element};
    if (extension && strcasecmp(extension, ".xml") == 0 &&
        !xml_visit_part(archive, part_name, &visitor))
        return false;
    if (!package->is_workbook)
        return reader_refuse_other_archive(archive->reader);
    CharArray *relationships = &package->relationships;
    if (!xlsx_load_relationships(archive, part_name, relationships))
        return false;
    const char *strings = xlsx_find_target(relationships, RELATIONSHIP_TYPE, "sharedStrings");
    const char *styles = xlsx_find_target(relationships, RELATIONSHIP_TYPE, "styles");
    /* Some writers refer to shared strings that they had no need to write. */
    return (!archive_has_part(archive, strings) || xlsx_load_strings(workbook, strings)) &&
           (!*styles || xlsx_load_styles(workbook, styles));
}

static const char *get_part_name(const XlsxPackage *package, const Sheet *sheet) {
    return xlsx_find_target(&package->relationships, RELATIONSHIP_ID,
                            package->sheet_list.text.items + sheet->id_offset);
}

static void read_sheets(XlsxPackage *package, RowBuffer *row) {
    const XlsxWorkbook *workbook = &package->workbook;
    SheetList *list = &package->sheet_list;
    for (size_t i = 0; i < list->sheets.count && !row->reader->stopped; i++) {
        Sheet *sheet = &list->sheets.items[i];
        const char *part_name = get_part_name(package, sheet);
        /* A hidden macro module is listed as a sheet with no part. */
        if (*part_name || !sheet->is_hidden)
            sheet->has_data = xlsx_probe_sheet(workbook, part_name, row);
    }
    if (row->reader->stopped || !sheet_list_select(list))
        return;
    for (size_t i = 0; i < list->sheets.count && !row->reader->stopped; i++) {
        const Sheet *sheet = &list->sheets.items[i];
        if (sheet->is_selected && sheet_list_begin_sheet(list, sheet))
            xlsx_push_sheet(workbook, get_part_name(package, sheet), row);
    }
}

void xlsx_read(const Archive *archive, RowBuffer *row) {
    CharArray root = {0};
    XlsxPackage package = {.workbook = {.archive = archive, .date_unit = EXCEL_1900_DAYS},
                           .sheet_list.reader = archive->reader};
    if (xlsx_load_relationships(archive, "", &root) &&
        load_package(&package, xlsx_find_target(&root, RELATIONSHIP_TYPE, "officeDocument")))
        read_sheets(&package, row);
    free(root.items);
    free(package.relationships.items);
    free(package.workbook.strings.items);
    free(package.workbook.string_ends.items);
    free(package.workbook.is_date_style.items);
    sheet_list_free(&package.sheet_list);
}
