/* What the reports say. The statistics are those of the worked examples (examples/README.md), or
 * follow from the arithmetic in a comment. */
#include "shell.h"

TestSuite(reports, .init = enter_temporary_directory, .fini = remove_temporary_directory);

Test(reports, radiographs_in_three_languages) {
    EXPECT_CASES(
        {RADIOGRAPHS "accord kappa - --lang fr",
         0,
         {"Kappa de Cohen : 0,400 (accord passable)", "0,151 à 0,649", "Accord observé 70 %",
          "par hasard 50 %", "0,1270", "0,004", "PABAK 0,400", "maximal 0,800", "25 30 20",
          "25 20 15"}},
        {RADIOGRAPHS "accord kappa -",
         0,
         {"Cohen's kappa: 0.400 (fair agreement) 95% CI: 0.151 to 0.649",
          "from “slight” to “substantial”"}},
        {RADIOGRAPHS "accord kappa - --lang es", 0, {"Kappa de Cohen: 0,400", "0,151 a 0,649"}},
        /* 0.4 ± 1.645 × 0.1270 */
        {RADIOGRAPHS "accord kappa - --level 90%", 0, {"90% CI: 0.191 to 0.609"}});
}

Test(reports, the_language_comes_from_the_locale) {
    EXPECT_CASES({RADIOGRAPHS "LC_ALL=fr_CA.UTF-8 accord kappa -", 0, {"accord passable"}},
                 {RADIOGRAPHS "env -u LC_ALL -u LC_MESSAGES LANG=es_PE accord kappa -",
                  0,
                  {"Qué significa"}},
                 {RADIOGRAPHS "LC_ALL=de_DE accord kappa -", 0, {"What it means"}},
                 {RADIOGRAPHS "LC_ALL=fr_FR accord kappa - --lang en", 0, {"What it means"}});
}

Test(reports, the_paradox_is_explained_only_when_it_occurs) {
    EXPECT_CASES(
        {"accord kappa examples/paradox.csv",
         0,
         {"0.444", "90%", "82%", "kappa paradox", "“negative” takes 90%", "PABAK gives 0.800"}},
        {"! accord kappa examples/radiographs.csv | grep paradox", 0, {NULL}});
}

Test(reports, shrout_and_fleiss) {
    EXPECT_CASES({"accord icc examples/judges.csv",
                  0,
                  {"ICC(2,1)", "0.290 (poor reliability) 95% CI: 0.019 to 0.761",
                   "F(5, 15) = 11.03", "differ in level", "ICC(3,1) ICC(C,1) 0.715 0.342 to 0.946",
                   "Subjects 5 11.24", "Subject identifier: subject."}},
                 {"accord icc examples/judges.csv --model 3 --unit average --lang fr",
                  0,
                  {"CCI(3,k)", "0,909", "Ce que cela signifie"}});
}

Test(reports, steps_hold_the_users_numbers) {
    EXPECT_CASES(
        {RADIOGRAPHS "accord kappa - --steps",
         0,
         {"(20 + 15) / 50", "(25 × 30 + 25 × 20) / 50²",
          "(0.7000 − 0.5000) / (1 − 0.5000) = 0.400"}},
        {"accord icc examples/judges.csv --steps --lang fr", 0, {"11,24 / 1,019 = 11,03"}},
        /* Tables of F give 3.576 at 97.5% on 5 and 15 degrees of freedom. */
        {"accord icc examples/judges.csv --steps --model 3",
         0,
         {"(11.03 − 3.576) / (11.03 + (4 − 1) × 3.576) = 0.342"}},
        /* With these missing values π is 5/9 and 4/9, not the 4/8 and 4/8 of the ratings. */
        {"printf 'p,q,r\\nx,x,\\nx,x,y\\ny,y,y\\n' | accord kappa - --steps",
         0,
         {"0.5556² + 0.4444² = 0.5062"}});
}

Test(reports, lone_ratings_are_pointed_out) {
    EXPECT_CASES(
        {"printf 'p,q,r\\nx,,\\nx,x,y\\ny,y,y\\n' | accord kappa -",
         0,
         {"with a single rating: 1."}},
        {"! printf 'p,q\\nx,\\nx,y\\ny,y\\nx,x\\n' | accord kappa - | grep 'single rating'",
         0,
         {NULL}});
}

Test(reports, details_are_on_request) {
    /* McNemar: (10 − 5)² / 15. Specific agreement: 40 / 55. */
    EXPECT_CASES({RADIOGRAPHS "accord kappa - --details", 0, {"72.7%", "McNemar-Bowker) 1.67 1"}},
                 {"! accord kappa examples/radiographs.csv | grep McNemar", 0, {NULL}});
}

Test(reports, what_is_undefined_has_a_reason) {
    EXPECT_CASES({"printf '10 0\\n0 0\\n' | accord kappa -",
                  0,
                  {"kappa: undefined, because", "one category", "100%"}},
                 {"printf '10 0\\n0 0\\n' | accord kappa - --format json",
                  0,
                  {"\"cohen\": { \"estimate\": null", "\"reason\": \"chance_is_certain\""}},
                 {"printf '10 0\\n0 10\\n' | accord kappa -",
                  0,
                  {"95% CI: undefined Calibrated 95% CI: 0.678 to 1.000", "For your paper",
                   "1.000 (calibrated 95% CI: 0.678 to 1.000)"}},
                 {"printf '5 5\\n5 5\\n5 5\\n' | accord icc -",
                  0,
                  {"undefined, because the measurements do not vary"}},
                 {"printf 'a,b,c\\n1,,\\n2,,\\n,3,\\n,4,5\\n' | accord icc -",
                  0,
                  {"share too few subjects"}});
}

/* Differences of 1, 3, 1, 3: bias 2 and SD √(4/3), so the limits are 2 ± 2.26. */
#define METHODS "printf 'new,old\\n11,10\\n23,20\\n41,40\\n33,30\\n' | accord compare - "

Test(reports, methods_get_a_verdict) {
    EXPECT_CASES({METHODS, 0, {"new − old: -0.26 to 4.26", "Bias: 2.00", "2.00 higher than old"}},
                 {METHODS "--acceptable 50", 0, {"(the methods agree)"}},
                 {METHODS "--acceptable 5", 0, {"(inconclusive)"}},
                 {METHODS "--acceptable 0.5", 0, {"(the methods do not agree)"}},
                 {"printf 'a,b\\n20,10\\n40,20\\n70,35\\n' | accord compare - --ratio",
                  0,
                  {"a / b", "Mean ratio: 2.000"}},
                 {"printf 'a,b,c\\n5,6,9\\n7,9,8\\n4,4,7\\n' | accord compare -",
                  0,
                  {"Each pair", "a − b", "a − c", "b − c"}});
}

Test(reports, plans) {
    /* Bonett (2002) gives 20. Kappa: 4 × 1.96² × (1 − 0.6²) / 0.2² = 245.9. */
    EXPECT_CASES({"accord plan icc --expect 0.85 --raters 4 --width 0.2",
                  0,
                  {"20 subjects", "do not differ in level", "For your protocol"}},
                 {"accord plan kappa --expect 0,6 --width 0,2 --lang fr",
                  0,
                  {"246 sujets", "Aucune prévalence"}},
                 {"accord plan kappa --expect 0.6 --subjects 246 --prevalence 50%,50%",
                  0,
                  {"95% CI: 0.200"}});
}

Test(reports, the_demo_runs) {
    EXPECT_CASES({"examples/demo", 0, {"0,400", "0.444", "0.290"}});
}
