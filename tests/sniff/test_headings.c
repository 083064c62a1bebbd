/* Headings with several parts, and repeats that another column explains. */
#include "cases.h"

#define SECOND_VARIABLE "{4|9|1|7|3},{4|8|1|7|2},{5|9|2|7|3}"

Test(headings, patterns_split_headings) {
    EXPECT_READ(
        {MEASURES, "icc --pattern size_{rater}", "id,age,size_a,size_b,size_c\n",
         .row = "#,4#,@,@,@\n"},
        {MEASURES, "icc --pattern {variable}_{rater} --where variable=size_mm",
         "id,size_mm_a,size_mm_b,size_mm_c,x_a,x_b,x_c\n", .row = "#,@,@,@," SECOND_VARIABLE "\n"},
        {MEASURES, "icc --pattern {rater}{replicate} --where replicate=10",
         "Jo10,Al10,Ed10,Jo2,Al2,Ed2\n", .row = "@,@,@," SECOND_VARIABLE "\n"},
        {MEASURES, "icc --pattern {sequence} - {rater} --where sequence!=T2",
         "T1 - a,T1 - b,T1 - c,T2 - a,T2 - b,T2 - c\n", .row = "@,@,@," SECOND_VARIABLE "\n"},
        {TWO_MEASURES, "icc --rater who --pattern Case {subject}",
         .header = "who,Case 1,Case 2,Case 3,Case 4,Case 5,Case 6,Case 7,Case 8,Case 9\n"
                   "A,21.5,14.2,30.8,18.0,25.3,11.7,27.9,16.4,23.1\n"
                   "B,22.0,15.1,29.6,18.9,26.4,11.2,28.8,17.7,22.4\n"});
}

Test(headings, faulty_patterns_are_refused) {
    EXPECT_REFUSED({MEASURES, "icc --pattern {rater", "a,b,c\n", "@,@,@\n", .expected = "“{rater”",
                    .code = "invalid_option"},
                   {MEASURES, "icc --pattern {variable}_{rater}", "a,b,c\n", "@,@,@\n",
                    .expected = "1 = a, 2 = b, 3 = c", .code = "unknown_column"},
                   {MEASURES, "icc --pattern {sequence}_{rater}", "T1_a,T1_b,T1_c,T2_a,T2_b,T2_c\n",
                    "@,@,@," SECOND_VARIABLE "\n", "", "“sequence”", "--where sequence=T1"},
                   {MEASURES, "icc --id a --by a --rater a", "a,b,c\n", "@,@,@\n",
                    .expected = "chosen twice"});
}

Test(headings, two_factors_are_doubted) {
    EXPECT_DOUBTED(
        {MEASURES, "icc", "size_a,size_b,size_c,x_a,x_b,x_c\n", "@,@,@," SECOND_VARIABLE "\n", "",
         "“size_a”", "--pattern {variable}_{rater}", .code = "two_series"},
        {WORDS, "kappa", "pain 1,pain 2,fever 1,fever 2\n", "@,@,{oui|non|non},{oui|non|non}\n", "",
         "“pain 1”", "--pattern {variable} {rater}", .code = "two_series"});
}

/* The first result is the study's. */
Test(headings, a_study_finds_clear_roles) {
    EXPECT_READ({MEASURES, "study", "id,age,size_mm_a,size_mm_b,size_mm_c,x_a,x_b,x_c\n",
                 .row = "#,4#,@,@,@," SECOND_VARIABLE "\n"},
                {MEASURES, "study", "ann_Q1,ben_Q1,cy_Q1,ann_Q2,ben_Q2,cy_Q2\n",
                 .row = "@,@,@," SECOND_VARIABLE "\n"},
                {MEASURES, "study", "id,size,,,grade,,\n,a,b,c,a,b,c\n",
                 .row = "#,@,@,@," SECOND_VARIABLE "\n"},
                {MEASURES, "study", ",size,,,density,,\nexam,A,B,C,A,B,C\n",
                 .row = "E#,@,@,@,{A|B|C},{A|B|C},{A|B|B}\n"},
                {MEASURES, "study", "id,size,size,size,grade,grade,grade\nid,a,b,c,a,b,c\n",
                 .row = "#,@,@,@," SECOND_VARIABLE "\n"},
                {WORDS, "study", "case,site,reader,seen,size\n",
                 .row = "#,{N|S},A,@,#.5\n#,{N|S},B,@,#.7\n"},
                {WORDS, "study", "case,reader,feature,finding\n",
                 .row = "#,A,seen,@\n#,B,seen,@\n#,A,size,#.5\n#,B,size,#.7\n"});
}

Test(headings, a_study_passes_over_a_part_that_all_headings_share) {
    EXPECT_READ({MEASURES, "study", "id,obs 1 size,obs 2 size,obs 3 size,obs 1 x,obs 2 x,obs 3 x\n",
                 .row = "#,@,@,@," SECOND_VARIABLE "\n"},
                {MEASURES, "study", "id,size_a_mm,size_b_mm,size_c_mm,x_a_mm,x_b_mm,x_c_mm\n",
                 .row = "#,@,@,@," SECOND_VARIABLE "\n"});
}

Test(headings, a_part_that_is_computed_is_no_rater) {
    EXPECT_DOUBTED(
        {WORDS, "study", "seen_a,seen_b,seen_consensus,x_a,x_b,x_consensus\n",
         "@,@,oui,#.5,#.7,#.5\n", "", "“consensus”",
         "--pattern {variable}_{rater} --where rater!=consensus", .code = "unlike_column"},
        {WORDS, "study --pattern {variable}_{rater}", "seen_a,seen_b,x_a,x_b,x_m\n",
         "@,@,#.1,#.{3|5},#.{2|3}\n", "", "“m”", "--where rater!=m", .code = "unlike_column"});
}

Test(headings, a_subject_is_found_by_crossing_a_named_rater) {
    EXPECT_READ({WORDS, "study", "exam,reader,seen,size\n", .row = "E#,A,@,#.5\nE#,B,@,#.7\n"},
                {WORDS, "study", "exam,reader,feature,finding\n",
                 .row = "E#,A,seen,@\nE#,B,seen,@\nE#,A,size,#.5\nE#,B,size,#.7\n"});
}

Test(headings, three_crossed_keys_without_names_are_refused) {
    EXPECT_REFUSED({WORDS, "study", "exam,who,feature,x\n",
                    "#,A,seen,@\n#,B,seen,@\n#,A,size,#.5\n#,B,size,#.7\n", "", "“who”",
                    "--id exam --rater who", .code = "ambiguous_layout"});
}

Test(headings, repeats_that_a_column_explains_are_refused) {
    EXPECT_REFUSED({GRADES, "kappa", "patient,lesion,A,B,C\n",
                    "P{1|1|2|2|2|3|4|4|5|5|5},{1|2|1|2|3|1|1|2|1|2|3},@,@,@\n", "", "“lesion”",
                    "--id patient,lesion", .code = "repeated_subject"},
                   {WORDS, "kappa", "patient,protocol,A,B\n",
                    "P#,old,@,@\nP#,new,{oui|non},{oui|non}\n", "", "“protocol”",
                    .code = "repeated_subject"});
}
