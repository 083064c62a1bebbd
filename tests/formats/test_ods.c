#include "mock_job.h"

#define TABLE(name, rows) "<table:table table:name='" name "'>" rows "</table:table>"
#define ROW(cells) "<table:table-row>" cells "</table:table-row>"
#define ROWS(times, cells)                                                                         \
    "<table:table-row table:number-rows-repeated='" #times "'>" cells "</table:table-row>"
#define CELL(attributes, content) "<table:table-cell " attributes ">" content "</table:table-cell>"
#define REPEATED(times) " table:number-columns-repeated='" #times "' "
#define FLOAT(value) " office:value-type='float' office:value='" #value "' "
#define DISPLAYED(text) "<text:p>" text "</text:p>"
#define FORMULA " table:formula='of:=A9' "

static int build_single_row(const char *cells) {
    char table[2048];
    snprintf(table, sizeof table, TABLE("S", ROW("%s")), cells);
    return build_ods(table);
}

Test(ods, a_cell_gives_what_is_stored_rather_than_what_is_shown) {
    static const struct {
        const char *cell, *expected;
    } cases[] = {
        {CELL(FLOAT(1.25), DISPLAYED("1,3")), "[S]1:=1.25;"},
        {CELL("office:value-type='percentage' office:value='0.5'", DISPLAYED("50 %")),
         "[S]1:=0.5;"},
        {CELL("office:value-type='boolean' office:boolean-value='true'", DISPLAYED("VRAI")),
         "[S]1:TRUE;"},
        {CELL("office:value-type='date' office:date-value='2024-03-01'", DISPLAYED("1.3")),
         "[S]1:2024-03-01;"},
        {CELL("office:value-type='time' office:time-value='PT12H30M00S'", ""), "[S]1:PT12H30M00S;"},
        {CELL("office:value-type='string'", DISPLAYED("12")), "[S]1:12;"},
        {CELL(FORMULA FLOAT(0), DISPLAYED("0")), "[S]1:=0;"},
        {CELL(FORMULA, DISPLAYED("")) CELL(FLOAT(1), ""), "[S]1:|=1;"},
        {CELL(FORMULA FLOAT(0), DISPLAYED("#DIV/0!")), "[S]1:#DIV/0!;"},
        {CELL(FORMULA FLOAT(0) "calcext:value-type='error'", DISPLAYED("Fehler:502")),
         "[S]1:#Fehler:502!;"},
        {CELL(FORMULA "office:value-type='string' office:string-value=''", DISPLAYED("Err:502")),
         "[S]1:#Err:502!;"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_log(build_single_row(cases[i].cell), DEFAULTS, cases[i].expected);
}

Test(ods, text_keeps_its_spaces_and_leaves_out_annotations) {
    const char *cell =
        "<table:table-cell><office:annotation><text:p>note</text:p></office:annotation>\n"
        "<text:p>a<text:s text:c='2'/><text:span>b</text:span><text:s/>c</text:p>"
        "<text:p>d<text:tab/>e</text:p></table:table-cell>";
    expect_log(build_single_row(cell), DEFAULTS, "[S]1:a  b c\nd\te;");
}

Test(ods, a_formula_with_no_result_is_refused) {
    accord_job job = expect_refusal(build_single_row(CELL(REPEATED(2), "") CELL(FORMULA, "")),
                                    DEFAULTS, "formula");
    cr_expect_str_eq(job.second, "3");
}

Test(ods, covered_cells_keep_their_columns_but_not_their_content) {
    expect_log(build_single_row(CELL(FLOAT(1), "") "<table:covered-table-cell" REPEATED(2)
                                    FLOAT(9) "/>" CELL(FLOAT(2), "")),
               DEFAULTS, "[S]1:=1|||=2;");
}

Test(ods, repeats_are_expanded_and_empty_ones_cost_nothing, .timeout = 10) {
    const char *tables =
        TABLE("S", "<table:table-header-rows>" ROWS(
                       2, CELL(REPEATED(2) FLOAT(1), "") CELL(
                              REPEATED(4000000000),
                              "")) "</table:table-header-rows>" ROWS(4000000000,
                                                                     CELL(REPEATED(4000000000), ""))
                       ROW(CELL(FLOAT(2), "")));
    expect_log(build_ods(tables), DEFAULTS, "[S]1:=1|=1;2:=1|=1;4000000003:=2;");
}

Test(ods, repeats_past_a_limit_are_refused, .timeout = 10) {
    expect_refusal(build_ods(TABLE("S", ROWS(1000000, CELL(REPEATED(1000) FLOAT(1), "")))),
                   DEFAULTS, "repeats");
    expect_refusal(
        build_ods(TABLE("S", ROWS(1000000, CELL("", DISPLAYED("<text:s text:c='9000'/>"))))),
        DEFAULTS, "too large");
    expect_refusal(build_single_row(CELL(REPEATED(20001) FLOAT(1), "")), DEFAULTS, "columns");
    expect_refusal(build_single_row(CELL(REPEATED(2000), DISPLAYED("<text:s text:c='9000'/>"))),
                   DEFAULTS, "too much text");
    expect_refusal(build_single_row(CELL("", DISPLAYED("<text:s text:c='4000000000'/>"))), DEFAULTS,
                   "A cell holds");
    expect_refusal(build_single_row(CELL(REPEATED(0) FLOAT(1), "")), DEFAULTS, "damaged");
}

Test(ods, the_only_visible_sheet_with_data_is_read) {
    const char *tables = "<table:table table:name='Lists' table:style-name='hidden'>" ROW(
        CELL(FLOAT(1), "")) "</table:table>" TABLE("Blank", ROWS(1048576, CELL(REPEATED(1024), "")))
        TABLE("Data", ROW(CELL(FLOAT(3), "")));
    expect_log(build_ods(tables), DEFAULTS, "[Data]1:=3;");
    expect_log(build_ods(tables), OPTIONS(.sheet = "1"), "[Lists]1:=1;");
    expect_refusal(build_ods(tables), OPTIONS(.sheet = "Blank"), "No data");
}

Test(ods, several_sheets_with_data_need_a_choice) {
    const char *tables = TABLE("A", ROW(CELL(FLOAT(1), ""))) TABLE("B", ROW(CELL(FLOAT(2), "")));
    accord_job job = expect_refusal(build_ods(tables), DEFAULTS, "Several sheets");
    cr_expect_str_eq(job.first, "\"A\", \"B\"");
    expect_log(build_ods(tables), OPTIONS(.sheet = "B"), "[B]1:=2;");
}

Test(ods, a_sheet_chosen_by_name_is_read_whole) {
    const char *tables = TABLE("A", ROW(CELL(FLOAT(1), "")) ROW(CELL(FLOAT(2), "")))
        TABLE("B", ROW(CELL(FLOAT(3), "")) ROW(CELL(FLOAT(4), "")));
    expect_log(build_ods(tables), OPTIONS(.sheet = "A"), "[A]1:=1;2:=2;");
    expect_log(build_ods(tables), OPTIONS(.sheet = "B"), "[B]1:=3;2:=4;");
}

Test(ods, an_error_in_the_first_sheet_does_not_hide_that_there_is_a_choice) {
    const char *tables = TABLE("A", ROW(CELL(FLOAT(1), "")) ROW(CELL(FORMULA, "")))
        TABLE("B", ROW(CELL(FLOAT(2), "")));
    expect_refusal(build_ods(tables), DEFAULTS, "Several sheets");
    expect_refusal(build_ods(tables), OPTIONS(.sheet = "A"), "formula");
    expect_refusal(build_ods(tables), OPTIONS(.sheet = "1"), "formula");
    expect_log(build_ods(tables), OPTIONS(.sheet = "2"), "[B]1:=2;");
}

Test(ods, a_name_comes_before_a_position) {
    const char *tables = TABLE("2", ROW(CELL(FLOAT(1), ""))) TABLE("1", ROW(CELL(FLOAT(2), "")));
    expect_log(build_ods(tables), OPTIONS(.sheet = "1"), "[1]1:=2;");
    expect_log(build_ods(tables), OPTIONS(.sheet = "2"), "[2]1:=1;");
}

#define SPAN(columns, rows)                                                                        \
    " table:number-columns-spanned='" #columns "' table:number-rows-spanned='" #rows "' "
#define COVERED "<table:covered-table-cell/>"

Test(ods, covered_cells_take_the_value_of_their_anchor_except_in_a_banner) {
    const char *tables =
        TABLE("S", ROW(CELL(SPAN(3, 1), DISPLAYED("title")) COVERED COVERED)
                       ROW(CELL(SPAN(1, 3), DISPLAYED("p1")) CELL(SPAN(2, 1) FLOAT(1), "") COVERED)
                           ROWS(2, COVERED CELL(REPEATED(2) FLOAT(2), ""))
                               ROW(CELL("", "") CELL(FLOAT(3), "")));
    expect_log(build_ods(tables), DEFAULTS, "[S]1:title;2:p1|=1|=1;3:p1|=2|=2;4:p1|=2|=2;5:|=3;");
}

Test(ods, hidden_rows_and_columns_need_a_choice) {
    const char *tables = TABLE(
        "S", "<table:table-column-group><table:table-column" REPEATED(
                 2) "/>"
                    "<table:table-column table:visibility='collapse'/></table:table-column-group>"
                    "<table:table-row table:visibility='filter'>" CELL(
                        FLOAT(1), "") "</table:table-row>" ROW(CELL(REPEATED(4) FLOAT(2), "")));
    expect_refusal(build_ods(tables), DEFAULTS, "hidden");
    expect_log(build_ods(tables), OPTIONS(.hidden = "skip"), "[S]2:=2|=2||=2;");
    expect_log(build_ods(tables), OPTIONS(.hidden = "include"), "[S]1:=1;2:=2|=2|=2|=2;");
}

Test(ods, all_reads_each_sheet_as_a_source) {
    const char *tables = TABLE("A", ROW(CELL(FLOAT(1), ""))) TABLE("Blank", "")
        TABLE("B", ROW(CELL(FLOAT(2), "")) ROW(CELL(FLOAT(3), "")));
    expect_log(build_ods(tables), OPTIONS(.sheet = "all"), "<A>1:=1;<B>1:=2;2:=3;");
}
