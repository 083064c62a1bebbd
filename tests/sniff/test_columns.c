/* Headings, and what each column and row is for. */
#include "cases.h"
#include "jobs.h"

#include <string.h>

#define ROW_MEANS "{21.47|14.43|30.53|18|25.57|11.83|27.73|16.73|23.27}"

Test(columns, identifiers_are_set_aside) {
    EXPECT_READ(
        {MEASURES, "icc", "patient,A,B,C\n", "#,@,@,@\n",
         .expected = "Subject identifier: patient"},
        {MEASURES, "icc", "N° anonymat,A,B,C\n", .row = "#,@,@,@\n"},
        {MEASURES, "icc", "Núm. paciente,A,B,C\n", .row = "#,@,@,@\n"},
        {MEASURES, "icc", "A,B,C,record_id\n", .row = "@,@,@,#\n"},
        {MEASURES, "icc", ",0,1,2\n", .row = "#,@,@,@\n"},
        {MEASURES, "icc", "Unnamed: 0,PatientID,A,B,C\n", .row = "#,#,@,@,@\n"},
        {MEASURES, "icc", "x,A,B,C\n", .row = "P#,@,@,@\n"},
        {MEASURES, "icc", "", .row = "ID-#,@,@,@\n"},
        {MEASURES, "icc", "nom,A,B,C\n", .row = "{Léa|Tom|Max|Zoé|Eve|Luc|Ana|Bob|Min},@,@,@\n"},
        {WORDS, "kappa", "mot,A,B\n", .row = "{a|b|oui|c|d|total|e|moyenne|f|g|h|i},@,@\n"},
        {WORDS, "kappa", "", .row = "id#,@,@\n"});
}

Test(columns, a_column_that_may_not_be_a_rater_is_doubted) {
#define UNLIKE .code = "unlike_column"
    EXPECT_DOUBTED(
        {MEASURES, "icc", "x,A,B,C\n", "#,@,@,@\n", "", "column 1.", "--id x", UNLIKE},
        {MEASURES, "icc", "", "{1|2|3|5|6|7|9|10|11},@,@,@\n", "", "numbers the rows", "--id 1",
         UNLIKE},
        {TWO_MEASURES, "icc", "student,Anne,Luc\n", "{7|2|4|8|1|9|6|3|5},@,@\n", "", "“student”",
         "--id student", UNLIKE},
        {TWO_MEASURES, "icc", "folio,Anne,Luc\n", "{7|2|4|8|1|9|6|3|5}0#1,@,@\n", "", "“folio”",
         "--id folio", UNLIKE},
        {TWO_MEASURES, "icc", "id,kg,Anne,Luc\n", "#,{81|64|77|90|58},@,@\n", "", "“kg”",
         "--columns Anne,Luc", UNLIKE},
        {LINEAR, "kappa --weights linear", "id,arm,rater1,rater2\n", "#,{1|2},@,@\n", "", "“arm”",
         "--columns rater1,rater2", UNLIKE},
        {MEASURES, "icc", "id,Âge (ans),A,B,C\n", "#,{34|71|52},@,@,@\n", "", "Âge",
         "--columns A,B,C", UNLIKE},
        {MEASURES, "icc", "Anne,Luc,Zoé,xx\n", "@,@,@," ROW_MEANS "\n", "", "computed",
         "--columns Anne,Luc,Zoé", UNLIKE},
        {DIFFERENCES, "compare", "A,B,A-B\n", "@,@,{-.5|-.9|1.2|-.9|-1.1|.5|-.9|-1.3|.7}\n", "",
         "“A-B”", "--columns A,B", UNLIKE},
        {MEASURES, "icc", "A,B,C,\n", "@,@,@,{|21.3|||||||}\n", "", "no heading", "--columns A,B,C",
         UNLIKE},
        {GRADES, "kappa", "record_id,a,b,c,form_complete\n", "#,@,@,@,2\n", "", "form_complete",
         "--columns a,b,c", UNLIKE},
        {GRADES, "kappa", "id,patient,nurse,parent\n", "#,@,@,@\n", "", "“patient”",
         "--columns patient,nurse,parent", UNLIKE},
        {GRADES, "kappa", "id,JM,AB,NR\n", "#,@,@,@\n", "", "“NR”", "--columns JM,AB,NR", UNLIKE},
        {WORDS, "kappa", "A,B,Consensus\n", "@,@,{oui|non}\n", "", "Consensus", "--columns A,B",
         UNLIKE},
        {WORDS, "kappa", "Anne,Luc,same\n",
         "@,@,{oui|oui|non|oui|oui|oui|non|oui|oui|oui|non|oui}\n", "", "computed", .copy_count = 2,
         UNLIKE},

        {WORDS, "kappa", "Anne,Luc,xx\n", "@,@,{M|F}\n", "", "not on the scale",
         "--columns Anne,Luc", UNLIKE},
        {MEASURES, "icc --layout wide --header yes", "x,A,B,C\n", "#,@,@,@\n", "", "“x”", "--id x",
         UNLIKE});
}

Test(columns, remarks_are_not_raters) {
    EXPECT_READ({WORDS, "kappa", "id,Reader A,Reader B,Seen\n", "#,@,@,{checked|||}\n",
                 .expected = "Not used: Seen"},
                {MEASURES, "icc", "id,side,A,B,C\n", "#,{left|right},@,@,@\n",
                 .expected = "Not used: side"});
}

Test(columns, identifiers_must_agree_and_not_repeat) {
    EXPECT_DOUBTED({WORDS, "kappa", "id,vote,id,vote\n", "r#,@,r{2|1|3|4|5|6|7|8|9|10|12|11},@\n",
                    "", "Line 2, column 3.", .code = "two_identifiers"},
                   {MEASURES, "icc --id id", "id,A,B,C\n", "#,@,@,@\n", "3,11,12,13\n", "“3”",
                    "--duplicates first", .code = "repeated_subject"});
}

Test(columns, unusual_raters_are_not_doubted) {
    EXPECT_READ({MEASURES, "icc", "Anne,Léa,Max\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "patient,nurse,doctor\n", .row = "@,@,@\n"},
                {GRADES, "kappa", "id,Alpha,Gamma,Delta\n", .row = "#,@,@,@\n"},
                {MEASURES, "icc", "JD,NA,MB\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "Mean A,Mean B,Mean C\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "Bone age 1,Bone age 2,Bone age 3\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "01/03/2024,08/03/2024,15/03/2024\n", .row = "@,@,@\n"},
                {MEASURES, "icc", "A,,C\n", .row = "@,@,@\n"},
                {DIFFERENCES, "compare", "sample,reference,device\n", .row = "#,@,@\n"});
}

Test(columns, biased_or_poor_raters_are_still_raters) {
    EXPECT_ANALYSED(
        {MEASURES, "icc", "1 3 5\n2 4 6\n3 5 7\n4 6 8\n5 7 9\n", .expected = "\"raters\": 3"},
        {MEASURES, "icc", "9 2 5 8\n6 1 3 2\n8 4 6 8\n7 1 2 6\n10 5 6 9\n6 2 4 7\n",
         .expected = "\"raters\": 4"},
        {MEASURES, "icc", "Anne,Luc,Zoé\n", "@,@,{25|13|17|30|12|24|19|28|15}\n",
         .expected = "\"raters\": 3"},
        {WORDS, "kappa", "id,human,model\n", "#,@,@\n", .expected = "\"subjects\": 1200",
         .copy_count = 100});
}

Test(columns, a_label_alone_makes_no_summary) {
    EXPECT_READ(
        {TWO_MEASURES, "icc", "item,A,B\n",
         .row = "{clarity|depth|media|style|difference|tone|pace|use|total},@,@\n"},
        {TWO_MEASURES, "icc --columns A,B", "quality,A,B\n", .row = "{Good|Poor|Average},@,@\n"},
        {MEASURES, "icc", "rater,subject,score\n", .row = "human,#,@\nmodel,#,@\nensemble,#,@\n"},
        {WORDS, "kappa --recode oui=average", "rating,subject,rater\n", .row = "@,#,1\n@,#,2\n"},
        {THREE_BY_THREE, "kappa",
         .header = ";nul;partiel;total\nnul;12;3;0\npartiel;2;9;4\ntotal;1;2;7\n"});
}

Test(columns, labelled_summaries_are_set_aside) {
    EXPECT_READ(
        {MEASURES, "icc", "sujet;A;B;C\n", "#;~;~;~\n", "Moyenne;21,0;21,3;20,9\n",
         .expected = "means skipped: 1"},
        {MEASURES, "icc", "sujet;A;B;C\n", "#;~;~;~\n",
         .trailer = "Moyenne ± ET;21 ± 3;21 ± 4;20 ± 3\n"},
        {MEASURES, "icc", "id,A,B,C\n", "P#,@,@,@\n", .trailer = "Mean,21,21,21\nSD,6,6,6\n"},
        {MEASURES, "icc", "id,A,B,C\n", "#,@,@,@\n",
         .trailer = "count,9,9,9\nmean,2,2,2\n25%,1,1,1\nmax,3,3,3\n"},
        {MEASURES, "icc", "id,nom,A,B,C\n", "#,N#,@,@,@\n", .trailer = ",Promedio,21,21,21\n"},
        {MEASURES, "icc", "A,B,C,Moyenne des 3\n", "@,@,@," ROW_MEANS "\n",
         .expected = "means: Moyenne des 3"},
        {TWO_MEASURES, "icc", "A,B,Max\n",
         .row = "@,@,{22|15.1|30.8|18.9|26.4|11.7|28.8|17.7|23.1}\n"},
        {MEASURES, "icc", "A,B,C,,\n", .row = "@,@,@,,{|moyenne|21.3||||||}\n"},
        {WORDS, "kappa", "id,A,B\n", "#,@,@\n", .trailer = "Total oui,7,6\n"},
        {THREE_BY_THREE, "kappa",
         .header = ";faible;forte;moyenne\nfaible;12;3;0\nforte;2;9;4\nmoyenne;1;2;7\n"},
        {TABLE, "kappa --count n",
         .header =
             "a,b,n\nmoyenne,moyenne,20\nmoyenne,forte,5\nforte,moyenne,10\nforte,forte,15\n"});
}

Test(columns, summaries_without_both_label_and_sums_are_doubted) {
#define SUMMARY .code = "summary_row"
    EXPECT_DOUBTED({MEASURES, "icc", "A,B,C\n", "@,@,@\n", "20.99,21.34,20.86\n",
                    "Line 11. This row holds the means", "--skip-lines 11", SUMMARY},
                   {MEASURES, "icc", "id,A,B,C\n", "#,@,@,@\n", ",21,21,21\n,6,6,6\n", "Line 11.",
                    "--skip-lines 11,12", SUMMARY},
                   {MEASURES, "icc", "id,A,B,C\n", "#,@,@,@\n", "Mean,19,25,21\n", "“Mean”",
                    "--skip-lines 11", SUMMARY},
                   {MEASURES, "icc --layout wide --header yes", "A,B,C\n", "@,@,@\n",
                    "188.9,192.1,187.7\n", "Line 11.", "--skip-lines 11", SUMMARY},
                   {GRADES, "kappa", "A,B,C\n", "@,@,@\n", "21,23,21\n", "Line 13.",
                    "--skip-lines 13", SUMMARY});
}

Test(columns, a_last_subject_near_the_means_is_a_subject) {
    EXPECT_ANALYSED(
        {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "21.1,21.3,20.9\n", "\"subjects\": 10"},
        {MEASURES, "icc", "id,A,B,C\n", "#,@,@,@\n", "10,21.0,21.3,20.9\n", "\"subjects\": 10"});
}

Test(columns, two_rows_of_headings_make_one) {
    EXPECT_READ({MEASURES, "icc", "sujet;Lecteur;;\n;1;2;3\n", .row = "#;~;~;~\n"},
                {MEASURES, "icc", "sujet;L1;L2;L3\n;Dupont;Martin;Durand\n", "#;~;~;~\n",
                 .expected = "L1, L2, L3"},
                {MEASURES, "icc", "sujet;A;B;C\n;mm;mm;mm\n", .row = "#;~;~;~\n"},
                {MEASURES, "icc", "N°;Lecteur;;;\n;A;B;C;Moyenne\n", "#;~;~;~;" ROW_MEANS "\n",
                 "Moyenne;21;21;21;\n", .expected = "identifier: N°"},
                {WORDS, "kappa --columns A,B", "Details,Ratings,\nid,A,B\n", .row = "#,@,@\n"},
                {WORDS, "kappa", "id,Lecteur,\n,A,B\n", "#,@,@\n", .expected = "A, B"});
}

Test(columns, a_doubtful_first_row_is_refused) {
    EXPECT_REFUSED(
        {MEASURES, "icc", "1,2,3\n", "@,@,@\n", .expected = "Line 1.", "--header yes"},
        {TWO_MEASURES, "icc", "1,2\n", "@,@\n", .expected = "Line 1.", "--header yes"},
        {MEASURES, "icc", "2019,2021,2023\n", "@,@,@\n", .expected = "Line 1.", "--header yes"},
        {GRADES, "kappa", "0,1,2\n", "@,@,@\n", .expected = "Line 1.", "--header yes"},
        {WORDS, "kappa", "x,oui\n", "@,@\n", .expected = "Line 1.", "--header yes"},
        {WORDS, "kappa", "A,B\n", "{A|B|B},{A|B}\n", .expected = "--header no"},
        {WORDS, "kappa", "X,Y\n", "@,@\n", "X,Y\noui,oui\n", .expected = "Line 14."},
        {WORDS, "kappa --columns X,Y", "X,Y\n", "@,@\n", "X,Y\noui,oui\n", .expected = "Line 14."},
        {MEASURES, "icc --columns A,D", "A,B,C\n", "@,@,@\n", .expected = "1 = A, 2 = B, 3 = C"},
        {MEASURES, "icc --columns 1,2", "id,1,2,3\n", "#,@,@,@\n", .expected = "#1 or #2"});
}

Test(columns, options_choose_them) {
    EXPECT_READ(
        {TWO_MEASURES, "icc --columns 2,3", "id,A,B,C\n", "#,@,@,@\n", .expected = "Not used: C"},
        {MEASURES, "icc --columns 2-4", "id,A,B,C,D\n", .row = "#,@,@,@,1\n"},
        {MEASURES, "icc --columns MM_* --id mm_id", "mm_id,mm_a,mm_b,mm_c,x\n",
         .row = "#,@,@,@,1\n"},
        {TWO_MEASURES, "icc --columns #2,#3", "id,1,2,3\n", .row = "#,@,@,@\n"},
        {DIFFERENCES, "compare --columns é,b",
         "B,É\n22.0,21.5\n15.1,14.2\n29.6,30.8\n18.9,18.0\n26.4,25.3\n"
         "11.2,11.7\n28.8,27.9\n17.7,16.4\n22.4,23.1\n",
         .expected = "É, B"},
        {MEASURES, "icc --complete-only", "A,B,C\n", "@,@,@\n", "1,,2\n",
         .expected = "missing data: 1"});
}

Test(columns, a_rater_with_other_labels_is_offered_a_recoding) {
    const char text[] =
        "Anne,Luc\nyes,Y\nno,N\nyes,Y\nno,N\nyes,Y\nno,N\nyes,N\nno,N\nyes,Y\nno,Y\n"
        "yes,Y\nno,N\nyes,Y\nno,N\nyes,Y\nno,N\n";
    accord_job *job = create_job_from_line("kappa", NULL);
    accord_job_push_text(job, text, strlen(text));
    cr_assert_eq(accord_job_finish(job), ACCORD_REFUSED);
    accord_remedy remedy;
    cr_assert(accord_job_get_remedy(job, 0, &remedy));
    cr_expect_str_eq(remedy.changes[0].value, "Y=yes,N=no");
    accord_job_free(job);
}
