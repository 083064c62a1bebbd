/* Where results go, and what a failure leaves behind. */
#include "shell.h"

TestSuite(outputs, .init = enter_temporary_directory, .fini = remove_temporary_directory);

#define KAPPA "accord kappa examples/radiographs.csv "

Test(outputs, the_extension_gives_the_format) {
    EXPECT_CASES(
        {KAPPA "-o r.json && python3 -m json.tool r.json", 0, {"\"estimate\": 0.4"}},
        {KAPPA "-o r.md && cat r.md", 0, {"# Cohen's kappa: 0.400", "| PABAK | 0.400 |"}},
        {KAPPA "-o r.HTML && cat r.HTML", 0, {"<!DOCTYPE html>", "<style>", "<svg"}},
        {KAPPA "-o r.csv && cat r.csv", 0, {"\"Observed agreement\",\"Value\",0.7,"}},
        {KAPPA "-o r.csv --lang fr && cat r.csv", 0, {"\"Accord observé\";\"Valeur\";0,7;"}},
        {KAPPA "-o r.txt --format json && cat r.txt", 0, {"\"command\": \"kappa\""}},
        {KAPPA "-o r.docx", 2, {"does not tell the format"}});
}

#define SVG_TEXT                                                                                   \
    " >/dev/null && python3 -c 'import xml.etree.ElementTree as xml; "                             \
    "print(ascii(list(xml.parse(\"f.svg\").getroot().itertext())))'"

Test(outputs, each_command_has_a_main_figure) {
    EXPECT_CASES(
        {KAPPA "--plot f.svg" SVG_TEXT, 0, {"'20'", "'15'", "abnormal", "Rater B"}},
        {"accord icc examples/judges.csv --plot f.svg" SVG_TEXT, 0, {"judge 1", "judge 4"}},
        /* The judges' means are 46/6 and 15/6. */
        {"accord compare examples/judges.csv --columns 2,3 --lang fr --plot f.svg" SVG_TEXT,
         0,
         {"'Moyenne'", "'5,17'"}},
        {"accord plan icc --expect 0.85 --raters 4 --width 0.2 --plot f.svg" SVG_TEXT,
         0,
         {"20 subjects"}},
        {KAPPA "--plot f.png", 2, {".svg"}});
}

Test(outputs, an_output_never_replaces_an_input) {
    EXPECT_CASES({"cp examples/radiographs.csv in.csv; ln -s in.csv soft.csv; ln in.csv hard.svg",
                  0,
                  {NULL}},
                 {"accord kappa in.csv -o ./in.csv", 2, {"destroy your data"}},
                 {"accord kappa in.csv -o soft.csv", 2, {"destroy your data"}},
                 {"accord kappa in.csv --plot hard.svg", 2, {"destroy your data"}},
                 {"accord kappa - -o in.csv <in.csv", 2, {"destroy your data"}},
                 {KAPPA "--weights in.csv -o in.csv", 2, {"destroy your data"}},
                 {KAPPA "-o same.svg --format text --plot same.svg", 2, {"different names"}},
                 {"cmp in.csv examples/radiographs.csv", 0, {NULL}});
}

Test(outputs, a_failed_run_leaves_existing_files_whole) {
    EXPECT_CASES(
        {"echo report >r.html; echo figure >f.svg", 0, {NULL}},
        {"echo 1 -2 | accord kappa - -o r.html --plot f.svg", 2, {NULL}},
        {KAPPA "-o absent/r.html --plot f.svg", 2, {"folder"}},
        /* Space for the figure but not for the report. */
        {"ulimit -f 8; " KAPPA "-o r.html --plot f.svg", 1, {"no room left", "r.html"}},
        {"cat r.html f.svg; ls -A", 0, {"report figure .error .out examples f.svg r.html"}});
}

Test(outputs, a_full_disk_and_a_closed_pipe_are_failures) {
    EXPECT_CASES(
        {KAPPA ">/dev/full", 1, {"no room left"}},
        {"python3 -c 'import os, subprocess, sys; reader, writer = os.pipe(); os.close(reader); "
         "print([subprocess.call(sys.argv[1:], stdout=writer)])' " KAPPA,
         0,
         {"[1]"}});
}

Test(outputs, a_replaced_file_keeps_its_permissions) {
    EXPECT_CASES({"touch r.txt; chmod 600 r.txt; " KAPPA "-o r.txt; stat -c %a r.txt; cat r.txt",
                  0,
                  {"600 Cohen's kappa"}});
}

Test(outputs, an_open_descriptor_is_appended_to) {
    EXPECT_CASES({"echo first >log; " KAPPA "-o /dev/fd/1 >>log; " KAPPA "-o /dev/fd/3 3>>log; "
                  "ln -s /dev/stderr link; " KAPPA
                  "-o link 2>>log; head -n 1 log; grep -c \"^Cohen's kappa:\" log",
                  0,
                  {"first 3"}});
}

Test(outputs, a_dangling_link_stays_a_link) {
    EXPECT_CASES({"mkdir d; ln -s target.txt d/link.txt; " KAPPA
                  "-o d/link.txt; readlink d/link.txt; cat d/target.txt",
                  0,
                  {"target.txt Cohen's kappa"}},
                 {"ln -s f.svg r.txt; " KAPPA "-o r.txt --plot f.svg", 2, {"different names"}},
                 {"ln -s loop.txt loop.txt; " KAPPA "-o loop.txt", 2, {"check the path"}});
}

/* The figure stays staged while the command waits for a reader of the FIFO. */
Test(outputs, a_signal_leaves_no_temporary_file, .timeout = 60) {
    EXPECT_CASES(
        {"set -m; mkfifo report.txt; for signal in INT TERM HUP; do env --default-signal " KAPPA
         "--plot f.svg -o report.txt & "
         "until compgen -G '.accord-*' >/dev/null; do sleep 0.01; done; "
         "kill -s $signal $!; wait $!; echo $?; done 2>/dev/null; ls -A",
         0,
         {"130 143 129 .error .out examples report.txt"}});
}

/* The input arrives slowly, so that the delay passes whatever the machine's speed. */
#define SLOW_INPUT                                                                                 \
    "(echo a,b; for i in 1 2 3; do yes 'x,x\nx,y\ny,y\ny,y' | head -n 400; sleep 0.5; done) | "

Test(outputs, a_long_run_shows_progress_only_on_a_terminal) {
    EXPECT_CASES(
        {SLOW_INPUT "accord kappa -", 0, {"0.500"}},
        {"python3 -c 'import pty, sys; pty.spawn([\"sh\", \"-c\", sys.argv[1]])' \"" SLOW_INPUT
         "accord kappa -\"",
         0,
         {"Reading:", "Calculating", "0.500"}});
}
