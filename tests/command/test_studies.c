/* Several files, several results, settings files and exit codes. The data are invented. */
#include "shell.h"

TestSuite(studies, .init = enter_temporary_directory, .fini = remove_temporary_directory);

/* Joined by id, agreement is 3/4 and chance 1/2. Joined by position, kappa would be -0.5. */
#define ANN "printf 'id,grade\\np1,low\\np2,low\\np3,high\\np4,high\\n' >"
#define BOB "printf 'id,grade\\np4,high\\np3,high\\np2,high\\np1,low\\n' >"

Test(studies, each_file_is_a_rater_with_a_distinct_name) {
    EXPECT_CASES(
        {"mkdir x y; " ANN "x/ann.csv; " BOB "y/bob.csv; accord kappa x/ann.csv y/bob.csv --id id",
         0,
         {"0.500", "(2): ann, bob"}},
        {BOB "y/ann.csv; accord kappa x/ann.csv y/ann.csv --id id", 0, {"0.500", "x/ann, y/ann"}},
        {BOB "x/ann.txt; accord kappa x/ann.csv x/ann.txt --id id",
         0,
         {"0.500", "x/ann.csv, x/ann.txt"}},
        {"accord kappa x/ann.csv - --id id <y/bob.csv", 0, {"0.500"}},
        {"accord kappa x/ann.csv y/../x/ann.csv --id id", 2, {"are the same file"}},
        {"accord kappa x/ann.csv y/bob.csv --id id -o y/bob.csv", 2, {"destroy your data"}},
        {"accord kappa x/ann.csv --columns first reader", 2, {"“reader”", "Put quotes"}});
}

/* Variable u has kappa 1/2. Variable v has the table 2 1 0 / 0 2 1 / 0 0 2, whose kappa is
 * (3/4 - 21/64) / (43/64) = 0.628, or 0.714 with half credit between neighbours. */
#define STUDY_FILE                                                                                 \
    "printf 'id,u_a,u_b,v_a,v_b\\n1,x,x,1,1\\n2,x,y,1,1\\n3,y,y,1,2\\n4,y,y,2,2\\n5,x,x,2,2\\n"    \
    "6,x,y,2,3\\n7,y,y,3,3\\n8,y,y,3,3\\n' >s.csv; "
#define STUDY "accord study s.csv --id id --pattern '{variable}_{rater}' "

Test(studies, a_file_of_weights_applies_where_it_stands) {
    EXPECT_CASES({STUDY_FILE STUDY, 0, {"0.500", "0.628"}},
                 {"printf '1 .5 0\\n.5 1 .5\\n0 .5 1\\n' >w.txt; " STUDY
                  "--for v --weights w.txt --for u",
                  0,
                  {"0.500", "0.714"}});
}

Test(studies, settings_repeat_an_analysis) {
    EXPECT_CASES(
        {STUDY_FILE STUDY
         "--for v --weights linear --save-settings s.json >first.txt; cat first.txt",
         0,
         {"0.714"}},
        {"accord study s.csv --settings s.json | cmp - first.txt && accord --settings s.json s.csv "
         "| cmp - first.txt",
         0,
         {NULL}},
        {"accord study s.csv --for v --weights none --settings s.json", 0, {"0.628"}},
        {"accord study s.csv --settings s.json --save-settings s.json", 2, {"destroy your data"}},
        {"echo '{\"x' >cut.json; accord study s.csv --settings cut.json",
         2,
         {"cut.json: Line 1", "malformed"}},
        {"accord study s.csv --settings absent.json", 2, {"There is no file"}});
}

Test(studies, the_disagreements_go_to_their_own_file) {
    EXPECT_CASES({STUDY_FILE
                  "accord kappa s.csv --id id --columns u_a,u_b --disagreements d.csv >/dev/null; "
                  "tail -n +2 d.csv | tr -d '\"' | cut -d , -f 1 | xargs printf '[%s]'",
                  0,
                  {"[2][6]"}},
                 {"accord kappa s.csv --disagreements s.csv", 2, {"destroy your data"}},
                 {"accord kappa s.csv --disagreements d.csv -o d.csv", 2, {"different names"}},
                 {"accord kappa s.csv --disagreements d.xlsx", 2, {"must end in .csv"}});
}

Test(studies, the_exit_code_follows_the_outcome_after_the_report) {
    EXPECT_CASES(
        {STUDY_FILE STUDY "--fail-under 0.45", 0, {"0.500"}},
        {STUDY "--fail-under 0.55 2>&1; echo \"exit $?\"", 0, {"0.500", "--fail-under", "exit 3"}},
        {STUDY "--for u --categories x,z 2>error.txt; echo \"exit $?\"; cat error.txt",
         0,
         {"0.628", "exit 2", "accord: ", "“y”"}});
}
