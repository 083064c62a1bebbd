#include "mock_job.h"

#define ROW(cells) "<row>" cells "</row>"
#define NUMBER(value) "<c><v>" #value "</v></c>"
#define STYLED(style, value) "<c s='" #style "'><v>" #value "</v></c>"
#define TYPED(type, value) "<c t='" type "'><v>" value "</v></c>"

static int build_single_sheet(const char *rows) {
    return build_xlsx(&(XlsxFile){.sheets = {{"S", rows, false}}});
}

Test(xlsx, cells_keep_their_row_and_column) {
    expect_log(build_single_sheet("<row r='3'><c r='B3'><v>1.5</v></c><c/>" NUMBER(
                   -2E-3) "</row>"
                          "<row>" NUMBER(4) "<c r='C4' s='0'/></row><row r='6'/>"
                                            "<row><c r='AA9'><v>5</v></c></row>"),
               DEFAULTS, "[S]3:|=1.5||=-0.002;4:=4;9:||||||||||||||||||||||||||=5;");
}

Test(xlsx, strings_join_their_runs_but_not_their_phonetic_guide) {
    XlsxFile file = {
        .sheets = {{"S",
                    ROW(TYPED("s", "2") TYPED("s", "1")
                            TYPED("s", "0") "<c t='inlineStr'><is> <r><t>a</t></r>"
                                            "<r><t> &amp; b</t></r><rPh><t>no</t></rPh></is></c>"),
                    false}},
        .strings = "<si><t>007</t></si><si><t/></si><si><r><rPr><b/></rPr><t>lé</t></r>\n"
                   "<r><t>ger</t></r><rPh><t>no</t></rPh></si>"};
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:léger||007|a & b;");
}

Test(xlsx, escapes_are_decoded_once) {
    XlsxFile file = {.sheets = {{"S",
                                 ROW(TYPED("s", "0") TYPED("str", "_x00e9__x20AC__xD83D__xDE00_")
                                         TYPED("str", "_xD83D__x12_ _x")),
                                 false}},
                     .strings = "<si><t>a_x000D_b_x005F_x000D_</t></si>"};
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:a\rb_x000D_|é€😀|_xD83D__x12_ _x;");
}

Test(xlsx, namespace_prefixes_are_ignored) {
    expect_log(
        build_single_sheet("<x:row xmlns:x='x' r='2'><x:c r='B2'><x:v>7</x:v></x:c></x:row>"),
        DEFAULTS, "[S]2:|=7;");
}

Test(xlsx, booleans_errors_and_false_numbers_are_text) {
    expect_log(build_single_sheet(ROW(TYPED("b", "1") TYPED("b", "0") TYPED("e", "#DIV/0!")
                                          TYPED("d", "2024-03-01") NUMBER(INF))),
               DEFAULTS, "[S]1:TRUE|FALSE|#DIV/0!|2024-03-01|INF;");
}

Test(xlsx, formulas_give_their_saved_result) {
    expect_log(build_single_sheet(ROW("<c><f>1-1</f><v>0</v></c><c t='str'><f>A9</f><v></v></c>"
                                      "<c t='e'><f>NA()</f><v>#N/A</v></c>")),
               DEFAULTS, "[S]1:=0||#N/A;");
}

Test(xlsx, a_formula_with_no_result_is_refused) {
    const char *rows[] = {"<row r='4'><c r='B4'><f>1+1</f></c></row>",
                          "<row r='4'><c r='B4'><f>1+1</f><v/></c></row>",
                          "<row r='4'><c r='B4' t='str'><f>A1</f></c></row>",
                          "<row r='4'><c r='B4'><f>1+1</f><v>0</v></c></row>"};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        XlsxFile file = {.sheets = {{"S", rows[i], false}},
                         .settings = "<calcPr fullCalcOnLoad='1'/>"};
        accord_job job = expect_refusal(build_xlsx(&file), DEFAULTS, "formula");
        cr_expect_str_eq(job.first, "4");
        cr_expect_str_eq(job.second, "2");
    }
}

Test(xlsx, only_date_formats_turn_a_number_into_text) {
    static const struct {
        const char *code, *expected;
    } cases[] = {
        {"d\\-mmm", "2024-03-01"},     {"[$-40C]DD/MM/YYYY;@", "2024-03-01"},
        {"[h]", "2024-03-01"},         {"General", "=45352"},
        {"0.0 \"mm\"", "=45352"},      {"0.0\\ \\m\\m", "=45352"},
        {"[Red]0.00E+00_s", "=45352"}, {"[Magenta]0 [$USD]", "=45352"},
        {"Standard", "=45352"},        {"Estándar", "=45352"},
        {"Ogólny", "=45352"},          {"yyyy年m月d日", "2024-03-01"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char styles[512];
        char expected[64];
        snprintf(styles, sizeof styles,
                 "<numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>"
                 "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
                 "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs>",
                 cases[i].code);
        snprintf(expected, sizeof expected, "[S]1:=1|%s;", cases[i].expected);
        XlsxFile file = {.sheets = {{"S", ROW(NUMBER(1) STYLED(1, 45352)), false}},
                         .styles = styles};
        expect_log(build_xlsx(&file), DEFAULTS, expected);
    }
}

Test(xlsx, dates_follow_the_calendar_of_the_workbook) {
    XlsxFile file = {.sheets = {{"S",
                                 ROW(STYLED(1, 1) STYLED(1, 61) STYLED(1, 45352.75) STYLED(1, 0.5)
                                         STYLED(1, 1e20)),
                                 false}},
                     .styles = "<cellXfs><xf/><xf numFmtId='22'/></cellXfs>"};
    expect_log(build_xlsx(&file), DEFAULTS,
               "[S]1:1900-01-01|1900-03-01|2024-03-01T18:00:00|12:00:00|date(1e+20);");
    file.settings = "<workbookPr date1904='1'/>";
    expect_log(build_xlsx(&file), DEFAULTS,
               "[S]1:1904-01-02|1904-03-02|2028-03-02T18:00:00|12:00:00|date(1e+20);");
}

Test(xlsx, contradictions_are_refused) {
    const char *rows[] = {
        ROW(TYPED("s", "0")),
        ROW(TYPED("unknown", "1")),
        ROW(TYPED("b", "maybe")),
        ROW("<c r='B1'><v>1</v></c><c r='B1'><v>2</v></c>"),
        ROW("<c r='A1'><v>1</v></c><c r='B2'><v>2</v></c>"),
        ROW("<c r='1'><v>1</v></c>"),
        "<row r='2'>" NUMBER(1) "</row><row r='2'>" NUMBER(1) "</row>",
        "<row r='two'>" NUMBER(1) "</row>",
        ROW(NUMBER(1)) "<row>",
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        expect_refusal(build_single_sheet(rows[i]), DEFAULTS, "damaged");
}

Test(xlsx, a_column_past_the_limit_is_refused) {
    expect_refusal(build_single_sheet(ROW("<c r='ZZZZ1'><v>1</v></c>")), DEFAULTS, "columns");
}

Test(xlsx, the_only_visible_sheet_with_data_is_read) {
    XlsxFile file = {.sheets = {{"Lists", ROW(NUMBER(1)), true},
                                {"Blank", ROW("<c s='0'/>"), false},
                                {"Data", ROW(NUMBER(3)), false}}};
    expect_log(build_xlsx(&file), DEFAULTS, "[Data]1:=3;");
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "Lists"), "[Lists]1:=1;");
    expect_refusal(build_xlsx(&file), OPTIONS(.sheet = "Blank"), "No data");
    expect_refusal(build_single_sheet(""), DEFAULTS, "No data");
}

Test(xlsx, several_sheets_with_data_need_a_choice) {
    XlsxFile file = {.sheets = {{"3", ROW(NUMBER(1)), false},
                                {"Été", ROW(NUMBER(2)), false},
                                {"Blank", "", false}}};
    accord_job job = expect_refusal(build_xlsx(&file), DEFAULTS, "{--sheet}");
    cr_expect_str_eq(job.first, "\"3\", \"Été\"");
    cr_expect_str_eq(job.remedies, "--sheet 3;--sheet Été;--sheet all;");
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "2"), "[Été]1:=2;");
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "3"), "[3]1:=1;");
    expect_refusal(build_xlsx(&file), OPTIONS(.sheet = "0"), "no sheet");
    job = expect_refusal(build_xlsx(&file), OPTIONS(.sheet = "4"), "no sheet");
    cr_expect_str_eq(job.second, "4");
    cr_expect_str_eq(job.remedies, "--sheet 3;--sheet Été;");
    cr_expect_str_eq(job.first, "\"3\", \"Été\", \"Blank\"");
}

Test(xlsx, all_reads_each_visible_sheet_as_a_source) {
    XlsxFile file = {.sheets = {{"Ann", ROW(NUMBER(1))},
                                {"Lists", ROW(NUMBER(9)), true},
                                {"Blank", ""},
                                {"Bob", ROW(NUMBER(2))}}};
    accord_job job = read_built_file(build_xlsx(&file), OPTIONS(.sheet = "all"));
    cr_expect_str_eq(job.log, "<Ann>1:=1;<Bob>1:=2;");
    cr_expect_str_eq(job.sheets, "Ann;(Lists);Bob;");
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "all", .source_name = "site"),
               "<site/Ann>1:=1;<site/Bob>1:=2;");
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "Bob", .source_name = "site"), "<site>1:=2;");
    file.sheets[3].name = "all";
    expect_log(build_xlsx(&file), OPTIONS(.sheet = "all"), "[all]1:=2;");
}

Test(xlsx, any_boolean_but_zero_is_true) {
    expect_log(build_single_sheet(ROW(TYPED("b", "-1") TYPED("b", "2") TYPED("b", "TRUE")
                                          TYPED("b", "false") TYPED("b", "0.0"))),
               DEFAULTS, "[S]1:TRUE|TRUE|TRUE|FALSE|FALSE;");
}

Test(xlsx, alternate_content_counts_as_one_style) {
    XlsxFile file = {
        .sheets = {{"S", ROW(STYLED(0, 45352) STYLED(1, 45352) STYLED(2, 45352))}},
        .styles =
            "<cellXfs><mc:AlternateContent><mc:Choice Requires='hs'><xf numFmtId='0'/></mc:Choice>"
            "<mc:Fallback><xf numFmtId='0'/></mc:Fallback></mc:AlternateContent>"
            "<xf numFmtId='14'/><xf numFmtId='2'/></cellXfs>"};
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:=45352|2024-03-01|=45352;");
}

Test(xlsx, targets_are_resolved_as_uris) {
    static const char *const cases[][2] = {
        {"./sheets/a.xml", "xl/sheets/a.xml"},
        {"../xl/sheets/../a.xml", "xl/a.xml"},
        {"../a.xml", "a.xml"},
        {"/XL/A.xml", "xl/a.xml"},
        {"my%20sheet.xml", "xl/my sheet.xml"},
        {"my sheet.xml", "xl/my%20sheet.xml"},
        {"sheets\\a.xml", "xl/sheets/a.xml"},
        {"sheets/a.xml", "xl\\sheets\\a.xml"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char relationship[128];
        snprintf(relationship, sizeof relationship, "<Relationship Id='s' Target='%s'/>",
                 cases[i][0]);
        ZipPart parts[] = {
            {"_rels\\.rels", "<Relationship Type='/officeDocument' Target='./xl/workbook.xml'/>"},
            {"xl/workbook.xml", "<workbook><sheets><sheet name='S' r:id='s'/></sheets></workbook>"},
            {"xl/_rels/workbook.xml.rels", relationship},
            {cases[i][1], "<worksheet><sheetData>" ROW(NUMBER(7)) "</sheetData></worksheet>"},
            {0}};
        expect_log(build_zip(parts), DEFAULTS, "[S]1:=7;");
    }
}

#define TEXT(reference, text) "<c r='" #reference "' t='str'><v>" #text "</v></c>"
#define MERGE(range) "<mergeCell ref='" range "'/>"

Test(xlsx, covered_cells_take_the_value_of_their_anchor) {
    XlsxFile file = {.sheets = {{"S",
                                 ROW(TEXT(A1, p1) TEXT(B1, yes)) ROW(TEXT(A2, stale) TEXT(
                                     B2, no) "<c><v>3</v></c>") ROW(TEXT(A3, p2) TEXT(B3, no)),
                                 .merges = MERGE("C2:C3") MERGE("A1:A2") MERGE("B1:C1")}}};
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:p1|yes|yes;2:p1|no|=3;3:p2|no|=3;");
}

Test(xlsx, a_banner_and_a_tall_row_are_not_copied) {
    XlsxFile file = {
        .sheets = {{"S", ROW(TEXT(A1, title)) ROW(TEXT(A3, x) TEXT(B3, y)) ROW(TEXT(B4, stale)),
                    .merges = MERGE("A1:B2") MERGE("A3:A4") MERGE("B3:B4")}}};
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:title;3:x|y;");
}

Test(xlsx, hidden_rows_that_hold_data_need_a_choice) {
    const char *rows[] = {ROW(NUMBER(1)) "<row hidden='1'>" NUMBER(2) "</row>" ROW(NUMBER(3)),
                          ROW(NUMBER(1)) "<row ht='0'>" NUMBER(2) "</row>" ROW(NUMBER(3))};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        accord_job job = expect_refusal(build_single_sheet(rows[i]), OPTIONS(.hidden = "auto"),
                                        "Row {1} is hidden");
        cr_expect_str_eq(job.first, "2");
        cr_expect_str_eq(job.remedies, "--hidden skip;--hidden include;");
        expect_log(build_single_sheet(rows[i]), OPTIONS(.hidden = "skip"), "[S]1:=1;3:=3;");
        expect_log(build_single_sheet(rows[i]), OPTIONS(.hidden = "include"), "[S]1:=1;2:=2;3:=3;");
    }
    expect_log(build_single_sheet("<row hidden='1'><c/></row><row ht='0.5'>" NUMBER(1) "</row>"),
               DEFAULTS, "[S]2:=1;");
}

Test(xlsx, skipped_columns_keep_their_positions) {
    XlsxFile file = {.sheets = {{"S", ROW(NUMBER(1) NUMBER(2) NUMBER(3)),
                                 .columns = "<col min='2' max='2' hidden='1'/>"}}};
    accord_job job = expect_refusal(build_xlsx(&file), DEFAULTS, "Column {1} is hidden");
    cr_expect_str_eq(job.first, "2");
    expect_log(build_xlsx(&file), OPTIONS(.hidden = "skip"), "[S]1:=1||=3;");
    file.sheets[0].columns = "<col min='4' max='4000000000' hidden='1'/>";
    expect_log(build_xlsx(&file), DEFAULTS, "[S]1:=1|=2|=3;");
}

Test(xlsx, white_space_around_a_value_counts_only_in_text) {
    expect_log(build_single_sheet(ROW(TYPED("n", "\n 1.5 ") TYPED("b", " 0") TYPED("str", " a "))),
               DEFAULTS, "[S]1:=1.5|FALSE| a ;");
}
