/* Input and usage that the user must fix: exit 2, with the location, the cause and the remedy. */
#include "shell.h"

TestSuite(refusals, .init = enter_temporary_directory, .fini = remove_temporary_directory);

Test(refusals, bad_input) {
    EXPECT_CASES(
        {"printf '20 -5\\n10 15\\n' | accord kappa -",
         2,
         {"Line 1, column 2", "-5", "negative", "Correct it"}},
        {"printf '20 5\\n10 5.5\\n' | accord kappa - --lang fr",
         2,
         {"Ligne 2, colonne 2", "5.5", "entier"}},
        {"printf '20 5 1\\n10 15 2\\n' | accord kappa - --layout table", 2, {"square", "2 × 3"}},
        {"printf '9 2\\n6 x\\n8 4\\n' | accord icc - --lang es",
         2,
         {"Línea 2, columna 2", "«x» no es un número", "--missing"}},
        {"printf '9 2 5 8\\n' | accord icc -", 2, {"at least two subjects"}},
        {"accord kappa -", 2, {"empty"}},
        {"printf 'a;b\\nl\\351ger;grave\\ngrave;grave\\n' | accord kappa -",
         2,
         {"Line 2", "--encoding windows-1252"}},
        {"printf '\\320\\317\\021\\340\\241\\261\\032\\341....' >old.xls; accord icc old.xls",
         2,
         {".xls", "Save it again"}});
}

Test(refusals, bad_usage) {
    EXPECT_CASES(
        {"accord", 2, {"Usage"}}, {"accord kapa data.csv", 2, {"“kapa” is not a command"}},
        {"accord kappa", 2, {"Give the file"}},
        {"accord kappa absent.csv", 2, {"There is no file “absent.csv”"}},
        {"accord kappa examples", 2, {"is a folder"}},
        {"accord kappa - --levels 90", 2, {"“--levels”", "--level?"}},
        {"accord kappa - --frobnicate --lang fr", 2, {"--frobnicate", "n’existe pas"}},
        {"accord kappa - --level", 2, {"--level needs a value"}},
        {"accord kappa - --level 150", 2, {"--level", "150"}},
        {"accord kappa - --weights cubic", 2, {"cubic", "linear, quadratic"}},
        {"accord icc - --weights linear", 2, {"--weights does not apply"}},
        {"accord icc - --encoding klingon", 2, {"klingon", "windows-1252"}},
        {"accord compare - --acceptable 10%", 2, {"--ratio"}},
        {"accord plan icc --expect 1.5 --width 0.2", 2, {"--expect", "1.5"}},
        {"accord plan icc --expect 0.8", 2, {"--width", "--subjects"}},
        {"accord plan kappa --expect 0.8 --width 0.2 --prevalence 0.5,0.6", 2, {"add up to 1"}});
}

Test(refusals, help_and_version_are_not_refusals) {
    EXPECT_CASES({"accord --help", 0, {"accord kappa FILE", "--weights", "Exit status"}},
                 {"accord icc --help --lang fr", 0, {"accord kappa FICHIER", "Code de sortie"}},
                 {"accord --version | grep -Ex 'accord [0-9]+[.][0-9]+[.][0-9]+'", 0, {"accord"}});
}
