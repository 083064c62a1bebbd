/* Delimited text as programs write it and as people type it. */
#include "cases.h"

Test(text, separators_and_line_ends) {
    EXPECT_READ(
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", .expected = "Separator: comma"},
        {MEASURES, "icc", "\uFEFFA;B;C\r\n", "~;~;~\r\n", .expected = "Decimal mark: comma"},
        {MEASURES, "icc", "A\tB\tC\r", .row = "~\t~\t~\r"},
        {MEASURES, "icc", "A,B,C", .row = "\n@,@,@"},
        {MEASURES, "icc", "A,B,C\r\r\n", "@,@,@\r\r\n", .trailer = "\x1a"},
        {MEASURES, "icc", "sep=;\nA;B;C\n", .row = "@;@;@\n"},
        {MEASURES, "icc", "A, B, C\n", .row = "@, @, @\n"},
        {MEASURES, "icc", "", .row = "~  ~  ~\n"}, {MEASURES, "icc", "A|B|C\n", .row = "@|@|@\n"},
        {MEASURES, "icc", "| A | B | C |\n|---|--:|:-:|\n", .row = "| @ | @ | @ |\n"},
        {MEASURES, "icc", ";;;;;\n;sujet;A;B;C;\n", .row = ";#;~;~;~;\n;;;;;\n"},
        {TWO_MEASURES, "icc", "", .row = "~;~\n"}, {TWO_MEASURES, "icc", "", .row = "~ ~\n"},
        {WORDS, "kappa", "id;A;B\n", .row = "#;@, net, clair;@, net, clair\n"},
        {WORDS, "kappa", "id,A,B\n", .row = "#,@; net,@; net\n"});
}

Test(text, wide_gaps_let_cells_hold_spaces) {
    EXPECT_READ(
        {MEASURES, "icc", "Patient  Lecteur 1  Lecteur 2  Lecteur 3\n",
         "  #        @       @       @\n", .expected = "Lecteur 3"},
        {MEASURES, "icc", "", .row = "Patient #   @   @   @\n"},
        {MEASURES, "icc", "A     B     C\n----  ----  ----\n", .row = "@  @  @\n"},
        {WORDS, "kappa", "A          B\n", "@ net    @ net\n", .expected = "oui net"},
        {WORDS, "kappa", "id  A B\n", .row = "P#  @ @\n"},
        {TABLE, "kappa",
         .header = "          très bon  pas bon\ntrès bon  20        5\npas bon   10        15\n"});
}

Test(text, quotes) {
    EXPECT_READ({MEASURES, "icc", "id,\"Lecteur\n1\",\"Lecteur\r\n2\",\"Lecteur \"\"3\"\"\"\n",
                 .row = "\"P#\n,;\",@,@,@\n"},
                {MEASURES, "icc", "A,B,C\n", .row = "\"~\",\"~\",\"~\"\n"},
                {MEASURES, "icc", "\"\",\"A\",\"B\",\"C\"\n", .row = "\"#\",@,@,@\n"},
                {MEASURES, "icc", "\"A\" \"B\" \"C\"\n", .row = "\"#\" @ @ @\n"},
                {WORDS, "kappa", "A,B\n", .row = "@\", \"@\"\"\"\n"});
}

/* Neither a scale nor an offset changes an ICC. */
Test(text, numbers) {
    EXPECT_READ({MEASURES, "icc", "A,B,C\n", .row = "\"1,0@\",10@,\"1,0@\"\n"},
                {MEASURES, "icc", "A;B;C\n", .row = "1\u202F0~;1\u00A00~;1 0~\n"},
                {MEASURES, "icc", "A;B;C\n", .row = "1.0~;1.0~;1.0~\n"},
                {MEASURES, "icc", "A  B  C\n", .row = "1 0~   1 0~   1 0~\n"},
                {MEASURES, "icc", "A,B,C\n", .row = "\u2212@,\u2013@,-@\n"},
                {MEASURES, "icc", "A;B;C\n", .row = "~00E+03;~00E+03;~00e3\n"},
                {MEASURES, "icc", "A;B;C\n", .row = "~00;~00;~00\n"},
                {TABLE, "kappa", .header = "2.000E+01,5\n10,15.0\n"});
}

Test(text, titles_are_skipped) {
    EXPECT_READ({MEASURES, "icc", "Mesures de mars\n\nsujet;A;B;C\n", "#;~;~;~\n",
                 .expected = "titles skipped: 1"},
                {MEASURES, "icc", "Étude 2024;;;\n;;;\nsujet;A;B;C\n", .row = "#;~;~;~\n"},
                {MEASURES, "icc", "Mesures, mars, 2024\nsujet;A;B;C\n", .row = "#;~;~;~\n"},
                {MEASURES, "icc", "Date,12/03/2024\nOpérateur,JD\n\nA,B,C\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "# a, b, c\n# d\nA,B,C\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "Mesures de mars\nA B C\n", .row = "@ @ @\n"},
                {MEASURES, "icc", "#,A,B,C\n", "#,@,@,@\n", .expected = "identifier"},
                {TABLE, "kappa", .header = "Accord entre lecteurs\n20 5\n10 15\n"},
                {TABLE, "kappa", .header = "Table 1, agreement\n,yes,no\nyes,20,5\nno,10,15\n"},
                {TABLE, "kappa", .header = "2024\n\n20 5\n10 15\n"});
}

Test(text, notes_under_the_data_are_skipped) {
    EXPECT_READ(
        {MEASURES, "icc", "A;B;C\n", "~;~;~\n", "\nSource : CHU\n", .expected = "notes skipped: 1"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", .trailer = "* mesure refaite,,\n"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n",
         .trailer = "\nNote: two readers, blind, 2024\nExported 12/03/2024\n"},
        {MEASURES, "icc", "A B C\n", "@ @ @\n", .trailer = "(9 rows)\n"},
        {WORDS, "kappa", "A,B\n", "@,@\n", .trailer = "lu en aveugle,\n"},
        {GRADES, "kappa", "id,A,B,C\n", "#,@,@,@\n", .trailer = ",,,\n,Kappa,0.65,\n"},
        {TABLE, "kappa", .header = ";oui;non\noui;20;5\nnon;10;15\n;;\nKappa;0,4;\n"},
        {TABLE, "kappa", .header = "20 5\n10 15\n\nSource : CHU de Lyon\n"});
}

Test(text, rare_last_rows_are_not_notes) {
    EXPECT_ANALYSED(
        {WORDS, "kappa", "A,B\n", "@,@\n", "Autre : x,Autre : y\n", .expected = "\"subjects\": 13"},
        {WORDS, "kappa", "id,A,B\n", "#,@,@\n", "#13,rare,rare\n", .expected = "\"subjects\": 13"},
        {WORDS, "kappa", "A,B\n", "@,@\n", "\nrare,rare\n", .expected = "\"subjects\": 13"},
        {WORDS, "kappa", "A,B\n", "@,@\n", "---,---\n---,+++\n", .expected = "\"subjects\": 14"});
}

Test(text, faults_are_located) {
    EXPECT_REFUSED(
        {MEASURES, "icc", "", .expected = "empty"},
        {MEASURES, "icc", "A,B\n", .expected = "no data"},
        {MEASURES, "icc", "1 2\n", .expected = "two subjects"},
        {MEASURES, "icc", "1 2\n3 x\n4 5\n", .expected = "Line 2, column 2. “x”"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "12,about 14,13\n",
         .expected = "Line 11, column 2. “about 14”"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "12,13\n", .expected = "Line 11, column 3."},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "12,13,14,15\n",
         .expected = "Line 11, column 4. “15”"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "12,\"13,14\n", .expected = "Line 11, column 2."},
        {MEASURES, "icc", "id,A,B,C\n", "P#,@,@,@\n", "\nJean Dupont;12;13;14\n",
         .expected = "Line 12"},
        {MEASURES, "icc", "A,B,C\n", "~,~,~\n", .expected = "Line 2, column 4."},
        {MEASURES, "icc", "A;B;C\n", "~;~;~\n", "12.5;13;14\n",
         .expected = "Line 11, column 1. “12.5”"},
        {MEASURES, "icc", "A,B,C\n", "@,@,@ mm\n", .expected = "Line 2, column 3. “20.9 mm”"},
        {MEASURES, "icc", "A,B,C\n", "@,€@,@\n", .expected = "Line 2, column 2."},
        {MEASURES, "icc", "A     B     C\n12.0        13.0\n", "@  @  @\n", .expected = "Line 2"},
        {MEASURES, "icc", "N\xB0;A;B;C\n", "#;~;~;~\n", .expected = "--encoding windows-1252"},
        {MEASURES, "icc",
         "\xFF\xFE"
         "A\n",
         "@\n", .expected = "--encoding utf-16"},
        {MEASURES, "icc", "A\tB\tC\n", "~00\t~00\t~00\n", .expected = "“21,500”",
         "--decimal comma"},
        {MEASURES, "icc", "A;B;C\n700;710;705\n1,075;1,100;1,045\n", .expected = "“1,075”"},
        {MEASURES, "icc", "A\tB\tC\n", "@\t\t@\t\t@\n", .expected = "Line 2, column 5.",
         "--separator space"});
}

Test(text, faults_far_past_the_first_rows_are_located) {
    EXPECT_REFUSED(
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "1,x,3\n", "Line 180002, column 2. “x”",
         .copy_count = 20000},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "\"1,5\",2,3\n", "Line 18002, column 1.",
         .copy_count = 2000},
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "A,B,C\n", "Line 18002, column 1.",
         .copy_count = 2000},
        {MEASURES, "icc", "A,B,\n", "@,@,\n", "1,2,3\n", "Line 18002, column 3.",
         .copy_count = 2000},
        {MEASURES, "icc", "A,,B\n", "@,,@\n", "1,2,3\n", "Line 18002, column 2.",
         .copy_count = 2000},
        {MEASURES, "icc", "", ",@,@\n", "1,2,3\n", "Line 18001, column 1.", .copy_count = 2000},
        {WORDS, "kappa", "A,B\n", "@,@\n", "A,B\n", "Line 24002, column 1.", .copy_count = 2000},
        {WORDS, "kappa --header yes", "A,B\n", "@,@\n", "A,B\n", "Line 24002, column 1.",
         .copy_count = 2000},
        {WORDS, "kappa", "A,B\n", "@,@\n", "oui;non\n", "Line 24002", .copy_count = 2000},
        {WORDS, "kappa", "A,B\n", "@,@\n", "oui,mod\xE9r\xE9\n", "Line 24002, column 2.",
         .copy_count = 2000},
        {GRADES, "kappa", "A,B,C\n", "@,@,@\n", "1,NC,2\n", "Line 22002, column 2. “NC”",
         .copy_count = 2000});
}
