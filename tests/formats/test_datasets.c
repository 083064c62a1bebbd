#include "mock_job.h"

#include <unistd.h>

Test(spss, labels_come_first_and_declared_missing_values_are_empty) {
    const DatasetVariable variables[] = {
        {"first", READSTAT_TYPE_DOUBLE, .values = {"1", "9", ".", "2"},
         .labels = {{"1", "léger"}, {"2", "grave"}, {"9", "not rated"}}, .missing_from = "9"},
        {"second", READSTAT_TYPE_DOUBLE, .values = {"97", "96.5", ".", "99"}, .missing_from = "97",
         .missing_to = "99"},
        {"word", READSTAT_TYPE_STRING, .values = {"a", "x", "", "b"}, .labels = {{"a", "absent"}},
         .missing_from = "x"},
        {0}};
    for (DatasetFormat format = DATASET_SAV; format <= DATASET_ZSAV; format++)
        expect_log(build_dataset(format, variables), DEFAULTS,
                   "(0:1=léger)(0:2=grave)1:first|second|word;2:=1||absent;3:|=96.5;5:=2||b;");
}

Test(spss, dates_and_durations_are_text) {
    const DatasetVariable variables[] = {
        {"day", READSTAT_TYPE_DOUBLE, "EDATE10", .values = {"13928630400"}},
        {"moment", READSTAT_TYPE_DOUBLE, "DATETIME20", .values = {"13928630461.5"}},
        {"lasted", READSTAT_TYPE_DOUBLE, "TIME8", .values = {"90000"}},
        {"price", READSTAT_TYPE_DOUBLE, "DOLLAR8.2", .values = {"3.5"}},
        {0}};
    expect_log(build_dataset(DATASET_SAV, variables), DEFAULTS,
               "1:day|moment|lasted|price;2:2024-03-01|2024-03-01T00:01:01.500|25:00:00|=3.5;");
}

Test(stata, labels_come_first_and_tagged_missing_values_are_empty) {
    const DatasetVariable variables[] = {
        {"first", READSTAT_TYPE_INT32, .values = {"1", ".a", "."},
         .labels = {{"1", "mild"}, {".a", "refused"}}},
        {"second", READSTAT_TYPE_DOUBLE, .values = {".z", "2", "-3"}, .labels = {{"2", "severe"}}},
        {0}};
    for (DatasetFormat format = DATASET_DTA; format <= DATASET_OLD_DTA; format++)
        expect_log(build_dataset(format, variables), DEFAULTS,
                   "(0:1=mild)(1:2=severe)1:first|second;2:=1;3:|=2;4:|=-3;");
}

Test(stata, a_float_equals_the_double_of_its_shortest_decimal) {
    const DatasetVariable variables[] = {
        {"single", READSTAT_TYPE_FLOAT, .values = {"0.1", "16777216", "21.3"}},
        {"full", READSTAT_TYPE_DOUBLE, .values = {"0.1", "0.30000000000000004", "1e300"}},
        {"typed", READSTAT_TYPE_DOUBLE, .values = {"-0.007", "1200", "12345678.901234"}},
        {"far", READSTAT_TYPE_DOUBLE, .values = {"0", "-1.5e-30", "1.25e-18"}},
        {0}};
    expect_log(build_dataset(DATASET_DTA, variables), DEFAULTS,
               "1:single|full|typed|far;2:=0.1|=0.1|=-0.007|=0;"
               "3:=16777216|=0.30000000000000004|=1200|=-1.5e-30;"
               "4:=21.3|=1e+300|=12345678.901234|=1.25e-18;");
}

Test(stata, dates_and_periods_are_text) {
    const DatasetVariable variables[] = {{"d", READSTAT_TYPE_INT32, "%td", .values = {"23436"}},
                                         {"c", READSTAT_TYPE_DOUBLE, "%tc", .values = {"-1000"}},
                                         {"w", READSTAT_TYPE_INT32, "%tw", .values = {"53"}},
                                         {"m", READSTAT_TYPE_INT32, "%-tm", .values = {"-1"}},
                                         {"q", READSTAT_TYPE_INT32, "%tq", .values = {"5"}},
                                         {"h", READSTAT_TYPE_INT32, "%th", .values = {"3"}},
                                         {0}};
    expect_log(build_dataset(DATASET_DTA, variables), DEFAULTS,
               "1:d|c|w|m|q|h;2:2024-03-01|1959-12-31T23:59:59|1961-01-08|1959-12-01|1961-"
               "04-01|1961-07-01;");
}

Test(stata, a_choice_of_sheet_is_refused) {
    const DatasetVariable variables[] = {{"first", READSTAT_TYPE_INT32, .values = {"1"}}, {0}};
    accord_job job =
        expect_refusal(build_dataset(DATASET_DTA, variables), OPTIONS(.sheet = "1"), "no sheets");
    cr_expect_str_eq(job.remedies, "--sheet (none);");
    job = read_built_file(build_dataset(DATASET_DTA, variables),
                          OPTIONS(.sheet = "all", .source_name = "ann"));
    cr_expect_str_eq(job.log, "<ann>1:first;2:=1;");
    cr_expect(job.has_header);
}

/* "léger" and "Å" in Mac OS Roman. The second is not a character of Windows-1252. */
Test(stata, the_encoding_option_applies_to_values_and_labels) {
    const DatasetVariable variables[] = {
        {"a", READSTAT_TYPE_INT32, .values = {"1"}, .labels = {{"1", "l\x8Eger"}}},
        {"b", READSTAT_TYPE_STRING, .values = {"\x81"}},
        {0}};
    expect_log(build_dataset(DATASET_OLD_DTA, variables), OPTIONS(.encoding = "macintosh"),
               "(0:1=léger)1:a|b;2:=1|Å;");
    accord_job job = expect_refusal(build_dataset(DATASET_OLD_DTA, variables),
                                    OPTIONS(.encoding = "windows-1252"), "{--encoding}");
    cr_expect_str_eq(job.remedies, "--encoding macintosh;");
}

/* SPSS writes LO as the second lowest double, or the lowest since version 21; HI as the highest. */
Test(spss, missing_ranges_may_be_open) {
    static const char *const ranges[][3] = {{"-1.7976931348623157e308", "0", "1:a;3:=1;4:=99;"},
                                            {"-1.7976931348623155e308", "0", "1:a;3:=1;4:=99;"},
                                            {"9", "1.7976931348623157e308", "1:a;2:=-9;3:=1;"}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        const DatasetVariable variables[] = {
            {"a", READSTAT_TYPE_DOUBLE, .values = {"-9", "1", "99"}, .missing_from = ranges[i][0],
             .missing_to = ranges[i][1]},
            {0}};
        expect_log(build_dataset(DATASET_SAV, variables), DEFAULTS, ranges[i][2]);
    }
}

enum { WEIGHT_INDEX_OFFSET = 76, CASE_COUNT_OFFSET = 80, CREATION_DATE_OFFSET = 92 };

/* Builds a file of two rows, and writes the `length` `bytes` at `offset` in its header. */
static int build_patched_sav(DatasetFormat format, off_t offset, const void *bytes, size_t length) {
    const DatasetVariable variables[] = {{"a", READSTAT_TYPE_DOUBLE, .values = {"1", "2"}},
                                         {"n", READSTAT_TYPE_DOUBLE, .values = {"30", "40"}},
                                         {0}};
    int file = build_dataset(format, variables);
    cr_assert_eq(pwrite(file, bytes, length, offset), (ssize_t)length);
    return file;
}

#define TWO_ROWS "1:a|n;2:=1|=30;3:=2|=40;"

Test(spss, the_weight_variable_is_declared_before_the_rows) {
    expect_log(build_patched_sav(DATASET_SAV, WEIGHT_INDEX_OFFSET, &(int32_t){2}, 4), DEFAULTS,
               "(weight 1)" TWO_ROWS);
}

Test(spss, the_creation_date_is_ignored) {
    static const char *const dates[] = {"03 Mai 2410:00:00", "                 "};
    for (size_t i = 0; i < sizeof dates / sizeof *dates; i++)
        expect_log(build_patched_sav(DATASET_SAV, CREATION_DATE_OFFSET, dates[i], strlen(dates[i])),
                   DEFAULTS, TWO_ROWS);
}

Test(spss, the_case_count_may_be_unknown) {
    for (DatasetFormat format = DATASET_SAV; format <= DATASET_ZSAV; format++)
        expect_log(build_patched_sav(format, CASE_COUNT_OFFSET, &(int32_t){-1}, 4), DEFAULTS,
                   TWO_ROWS);
    int file = build_patched_sav(DATASET_SAV, CASE_COUNT_OFFSET, &(int32_t){-1}, 4);
    cr_assert_eq(ftruncate(file, lseek(file, 0, SEEK_END) - 1), 0);
    expect_refusal(file, DEFAULTS, "could not be read");
}

Test(spss, a_refusal_gives_the_cause) {
    accord_job job = expect_refusal(
        build_patched_sav(DATASET_SAV, CASE_COUNT_OFFSET, &(int32_t){3}, 4), DEFAULTS, "({1})");
    cr_expect_str_eq(job.first, readstat_error_message(READSTAT_ERROR_ROW_COUNT_MISMATCH));
}

Test(spss, string_labels_on_one_rater_reach_the_others) {
    DatasetVariable variables[] = {
        {"a", READSTAT_TYPE_STRING, .values = {"y", "n"}, .labels = {{"y", "yes"}, {"n", "no"}}},
        {"b", READSTAT_TYPE_STRING, .values = {"y", "u"}},
        {"c", READSTAT_TYPE_STRING, .values = {"n", "n"}},
        {0}};
    expect_log(build_dataset(DATASET_SAV, variables), DEFAULTS, "1:a|b|c;2:yes|yes|no;3:no|u|no;");
    /* No unlabelled variable is wholly on the labelled scale. */
    variables[2].values[1] = "z";
    expect_log(build_dataset(DATASET_SAV, variables), DEFAULTS, "1:a|b|c;2:yes|y|n;3:no|u|z;");
}
