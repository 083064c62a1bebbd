/* Endless or oversized input is refused with the limit that it exceeds, and large input is read,
 * within a limit on memory. */
#include "shell.h"

TestSuite(limits, .init = enter_temporary_directory, .fini = remove_temporary_directory);

/* A sanitizer reserves terabytes of addresses, which no limit allows. */
#ifdef __SANITIZE_ADDRESS__
#define WITH_MEMORY_LIMIT(megabytes, command) "accord " command
#else
#define WITH_MEMORY_LIMIT(megabytes, command)                                                      \
    "(ulimit -v " #megabytes "000; accord --threads 2 " command ")"
#endif

#define FROM(generator) "{ " generator "; } 2>/dev/null | "
#define PIPED(generator, command) FROM(generator) WITH_MEMORY_LIMIT(400, command)

Test(limits, endless_input_is_refused) {
    EXPECT_CASES(
        {PIPED("tr '\\0' x </dev/zero", "kappa -"), 2, {"Line 1", "longer than", "16 MB"}},
        {PIPED("printf 'a,b\\n1,\"'; yes", "icc -"), 2, {"Line 2", "quotation mark"}},
        {PIPED("yes \"$(seq -s , 21000)\"", "icc -"), 2, {"Line 1", "20000 cells"}},
        {PIPED("echo a,b; seq inf | sed 's/.*/k&,k&/'", "kappa - --columns a,b"),
         2,
         {"2000", "categories"}},
        {PIPED("echo s,r,v; seq inf | sed 's/.*/1,r&,1/'", "kappa - --id s --rater r --value v"),
         2,
         {"1000000 raters"}},
        {PIPED("yes 7,3,4", "icc - --transpose"), 2, {"--transpose", "5000000 cells"}},
        {FROM("seq -f %04000.0f,x inf") WITH_MEMORY_LIMIT(1500, "kappa - --transpose"),
         2,
         {"256 MB"}},
        {PIPED("yes 1,0", "kappa examples/judges.csv --weights /dev/stdin"),
         2,
         {"matrix of weights", "64 MB"}},
        {PIPED("yes ' '", "kappa examples/judges.csv --settings /dev/stdin"),
         2,
         {"not a settings file"}},
        {PIPED("cat /dev/zero", "kappa -"), 2, {"Line 1"}});
}

Test(limits, a_piped_workbook_is_limited) {
    EXPECT_CASES({FROM("printf 'PK\\3\\4'; cat /dev/zero") WITH_MEMORY_LIMIT(1600, "kappa -"),
                  2,
                  {"limited to 1 GB"}});
}

/* 2,000 categories are allowed, and each is used once by both raters. */
#define CATEGORIES(count) "echo a,b; seq " #count " | sed 's/.*/k&,k&/'"
#define KAPPA_AS_WRITTEN "kappa - --columns a,b --format json"

Test(limits, the_limit_on_categories_is_exact) {
    EXPECT_CASES(
        {FROM(CATEGORIES(2000) "; seq 2000 | sed 's/.*/k&,k&/'") "accord " KAPPA_AS_WRITTEN
                                                                 " | grep -m 1 '\"subjects\"'",
         0,
         {"4000"}},
        {FROM(CATEGORIES(2001)) "accord " KAPPA_AS_WRITTEN, 2, {"2000"}});
}

Test(limits, too_many_files_are_refused_before_any_is_opened) {
    EXPECT_CASES({"accord kappa $(seq -f %g.csv 10001)", 2, {"more than 10000 files"}},
                 {"accord kappa $(seq -f %g.csv 10000)", 2, {"There is no file “1.csv”"}});
}

/* Of every 4 rows, 3 agree, and chance is 1/2. The text is 570 MB. */
Test(limits, memory_does_not_follow_the_rows) {
    EXPECT_CASES({PIPED("echo a,b; yes $'a rather long label,a rather long label\\na rather long "
                        "label,yet another label\\n"
                        "yet another label,yet another label\\nyet another label,yet another "
                        "label' | head -n 15000000",
                        "kappa -"),
                  0,
                  {"kappa: 0.500", "Subjects used: 15,000,000"}});
}
