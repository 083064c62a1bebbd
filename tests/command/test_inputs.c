/* What only the command does for an input: encodings, Unicode, workbooks and files of weights.
 * Each invented table has the kappa that its comment works out. */
#include "formats/builders.h"
#include "shell.h"

TestSuite(inputs, .init = enter_temporary_directory, .fini = remove_temporary_directory);

/* Agreement 3/4 and chance 1/2. */
#define GRADES                                                                                                   \
    "printf "                                                                                                    \
    "'Anaïs;Zoé\\r\\nléger;léger\\r\\nléger;sévère\\r\\nsévère;sévère\\r\\nsévère;sévère\\r\\n' " \
    "| "

Test(inputs, encodings) {
    EXPECT_CASES({GRADES "iconv -f utf-8 -t cp1252 | accord kappa - --encoding windows-1252",
                  0,
                  {"0.500", "Anaïs", "léger, sévère"}},
                 {GRADES "iconv -f utf-8 -t utf-16 | accord kappa - --encoding utf-16",
                  0,
                  {"0.500", "Anaïs"}},
                 {GRADES "iconv -f utf-8 -t utf-16be | accord kappa - --encoding utf-16",
                  0,
                  {"0.500", "Anaïs"}},
                 {GRADES "iconv -f utf-8 -t utf-16 | accord kappa -", 2, {"--encoding utf-16"}});
}

Test(inputs, labels_match_across_case_and_unicode_form) {
    EXPECT_CASES({GRADES "sed '2s/léger/LÉGER/; 4s/sé/se\\xcc\\x81/' | accord kappa -",
                  0,
                  {"0.500", "Categories (2)"}});
}

#define ROW(a, b) "<row><c><v>" #a "</v></c><c><v>" #b "</v></c></row>"

Test(inputs, workbooks) {
    save_built_file(build_xlsx(&(XlsxFile){.sheets = {{"first", ROW(20, 5) ROW(10, 15), false},
                                                      {"second", ROW(85, 5) ROW(5, 5), false}}}),
                    "two.xlsx");
    EXPECT_CASES(
        {"accord kappa two.xlsx", 2, {"first", "second", "--sheet"}},
        {"accord kappa two.xlsx --sheet first", 0, {"0.400", "Sheet: first"}},
        {"cat two.xlsx | accord kappa - --sheet 2", 0, {"0.444"}},
        {"head -c -40 two.xlsx >cut.xlsx; accord kappa cut.xlsx", 2, {"damaged, incomplete"}},
        {"gzip <examples/paradox.csv | accord kappa -", 2, {"compressed with gzip"}},
        {"accord kappa examples/paradox.csv --sheet 1", 2, {"has no sheets"}});
}

Test(inputs, value_labels_name_the_categories_and_missing_values_stay_missing) {
    DatasetVariable raters[3] = {{"a",
                                  READSTAT_TYPE_DOUBLE,
                                  NULL,
                                  {"1", "1", "2", "2", "9"},
                                  {{"1", "mild"}, {"2", "severe"}},
                                  "9",
                                  NULL}};
    raters[1] = raters[0];
    raters[1].name = "b";
    raters[1].values[1] = "2";
    raters[1].values[4] = "1";
    save_built_file(build_dataset(DATASET_SAV, raters), "grades.sav");
    EXPECT_CASES({"accord kappa grades.sav --weights linear",
                  0,
                  {"0.500", "mild, severe", "Subjects used: 4"}});
}

/* Half credit between neighbours, on 2 1 0 / 0 2 1 / 0 0 2: agreement 7/8 and chance 36/64. */
#define THREE "printf '2 1 0\\n0 2 1\\n0 0 2\\n' | accord kappa - "

Test(inputs, a_file_of_weights) {
    EXPECT_CASES({THREE "--weights linear", 0, {"0.714"}},
                 {"printf '1 .5 0\\n.5 1 .5\\n0 .5 1\\n' >w.txt; " THREE "--weights w.txt",
                  0,
                  {"custom weights: 0.714"}},
                 {"printf '1 .5\\n.5 1\\n' >w.txt; " THREE "--weights w.txt", 2, {"matrix"}},
                 {THREE "--weights absent.csv", 2, {"There is no file"}});
}

Test(inputs, counts_past_32_bits) {
    EXPECT_CASES(
        {"printf 'a,b,n\\nx,x,20000000000\\nx,y,5000000000\\ny,x,10000000000\\ny,y,15000000000\\n' "
         "| accord kappa - --count n",
         0,
         {"0.400", "Subjects used: 50,000,000,000"}});
}

/* Each of 150 raters sees one of the radiographs of 60 15 / 30 45 with the next rater. Pooled, that
 * is agreement 0.7 and chance 0.55² + 0.45², so Fleiss's kappa is 13/33. */
Test(inputs, many_raters_in_the_long_layout) {
    EXPECT_CASES({"seq 0 149 | awk 'BEGIN { print \"subject,rater,value\" } { print $1 \",r\" $1 "
                  "\",\" ($1 < 75); "
                  "print $1 \",r\" ($1 + 1) % 150 \",\" ($1 < 60 || $1 >= 120) }' | accord kappa -",
                  0,
                  {"Fleiss's kappa: 0.394", "Raters (150)", "Subjects used: 150"}});
}
