/* A refusal ends with complete commands, which a shell runs as they are printed. */
#include "formats/builders.h"
#include "shell.h"

TestSuite(remedies, .init = enter_temporary_directory, .fini = remove_temporary_directory);

#define ROW(a, b) "<row><c><v>" #a "</v></c><c><v>" #b "</v></c></row>"
#define COMMANDS " 2>&1 | grep '^accord '"

/* The first sheet has kappa 0.400, and the second 0.444. */
static void save_workbook(const char *first_name, const char *path) {
    save_built_file(build_xlsx(&(XlsxFile){.sheets = {{first_name, ROW(20, 5) ROW(10, 15)},
                                                      {"B", ROW(85, 5) ROW(5, 5)}}}),
                    path);
}

Test(remedies, commands_keep_what_was_typed_and_add_nothing_else) {
    save_workbook("A", "two.xlsx");
    EXPECT_CASES({"LC_ALL=fr_FR accord kappa two.xlsx" COMMANDS " | tr '\\n' ';'",
                  0,
                  {"accord kappa two.xlsx --sheet A;accord kappa two.xlsx --sheet B;accord kappa "
                   "two.xlsx --sheet all;"}},
                 {"printf '1 0\\n0 1\\n' >w.txt; accord kappa two.xlsx --lang es --weights w.txt "
                  "--steps -o r.md" COMMANDS " | sed -n 2p | tee command.sh",
                  0,
                  {"--weights w.txt"}},
                 {"sh command.sh && cat r.md", 0, {"0,444", "aso a paso"}});
}

Test(remedies, names_are_quoted_for_the_shell) {
    save_workbook("l&apos;été $(touch run) *", "-mes données.xlsx");
    EXPECT_CASES({"accord kappa -- '-mes données.xlsx'" COMMANDS
                  " | head -n 1 | sh && test ! -e run",
                  0,
                  {"0.400"}});
}

Test(remedies, control_characters_do_not_reach_the_terminal) {
    save_workbook("a&#10;b&#x9B;2J", "\033[31m\xFF.xlsx");
    EXPECT_CASES(
        {"accord kappa *.xlsx 2>error.txt; ! grep -a $'[\\033\\233\\377]' error.txt", 0, {NULL}},
        {"grep -m 1 '^accord ' error.txt | bash", 0, {"0.400"}});
}

Test(remedies, an_encoding_is_offered) {
    EXPECT_CASES(
        {"printf 'a;b\\nl\\351ger;l\\351ger\\nl\\351ger;grave\\ngrave;grave\\ngrave;grave\\n' "
         ">g.csv; "
         "accord kappa g.csv" COMMANDS " | head -n 1 | sh",
         0,
         {"0.500", "léger"}},
        {"accord kappa g.csv --encoding ascii" COMMANDS " | head -n 1 | sh",
         0,
         {"0.500", "léger"}});
}
