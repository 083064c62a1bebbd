/* Tables, grouped rows, counts, one rating per row, and raters in rows. */
#include "cases.h"

#define RATERS_IN_ROWS(a, b, c)                                                                    \
    a "21.5,14.2,30.8,18.0,25.3,11.7,27.9,16.4,23.1\n" b                                           \
      "22.0,15.1,29.6,18.9,26.4,11.2,28.8,17.7,22.4\n" c                                           \
      "20.9,14.0,31.2,17.1,25.0,12.6,26.5,16.1,24.3\n"
#define GROUPS "oui,oui,20\noui,non,5\nnon,oui,10\nnon,non,15\n"

Test(layouts, tables_with_and_without_names) {
    EXPECT_READ(
        {TABLE, "kappa", "20 5\n10 15\n", .expected = "table of counts"},
        {TABLE, "kappa", "normale anormale\n20 5\n10 15\n", .expected = "normale, anormale"},
        {TABLE, "kappa", .header = "0 1\n20 5\n10 15\n"},
        {TABLE, "kappa --layout table", .header = ",Partial,Total\nPartial,20,5\nTotal,10,15\n"},
        {TABLE, "kappa", .header = "oui 20 5\nnon 10 15\n"},
        {TABLE, "kappa", .header = ",no,yes\nyes,5,20\nno,15,10\n"},
        {TABLE, "kappa", .header = "cas;oui;non\noui;20;5\nnon;10;15\n"},
        {TABLE, "kappa", .header = ";B non;B oui\nA oui;5;20\nA non;15;10\n"},
        {TABLE, "kappa", .header = "   B\nA    0  1\n  0 15 10\n  1  5 20\n"},
        {TABLE, "kappa", .header = "B    non  oui\nA\nnon   15   10\noui    5   20\n"},
        {TABLE, "kappa", .header = ";;Lecteur B;\n;;oui;non\nLecteur A;oui;20;5\n;non;10;15\n"},
        {TABLE, "kappa --transpose", .header = ",oui,non\noui,20,10\nnon,5,15\n"},
        {TABLE, "kappa", ",a,b,c\na,20,5,0\nb,10,15,0\n", .expected = "Categories (3)"},
        {THREE_BY_THREE, "kappa", .header = "1 2 3\n12 3 0\n2 9 4\n1 2 7\n"},
        {THREE_BY_THREE, "kappa", ";bas;moy;haut\nbas;12;3;\nmoy;2;9;4\nhaut;1;2;7\n",
         .expected = "counted as 0: 1"});
}

Test(layouts, tables_with_totals) {
    EXPECT_READ(
        {TABLE, "kappa", .header = ";oui;non;Total\noui;20;5;25\nnon;10;15;25\nTotal;30;20;50\n"},
        {TABLE, "kappa", .header = "A,non,oui,All\nnon,15,10,25\noui,5,20,25\nAll,20,30,50\n"},
        {TABLE, "kappa",
         .header = ";oui;non;Total A\noui;20;5;25\nnon;10;15;25\nTotal B;30;20;50\n"},
        {TABLE, "kappa", .header = ";oui;non;\noui;20;5;25\nnon;10;15;25\n;30;20;50\n"},
        {TABLE, "kappa", .header = ";oui;non;n\noui;20;5;25\nnon;10;15;25\n"},
        {TABLE, "kappa", .header = "oui non Total\n20 5 25\n10 15 25\n30 20 50\n"},
        {TABLE, "kappa",
         .header = ";;B;;Total\n;;oui;non;\nA;oui;20;5;25\n;non;10;15;25\nTotal;;30;20;50\n"},
        {TABLE, "kappa",
         "Nombre de id;Colonnes;;;\nLignes;non;oui;(vide);Total général\nnon;15;10;;25\n"
         "oui;5;20;;25\n(vide);;;;\nTotal général;20;30;;50\n",
         .expected = "Categories (2)"});
}

Test(layouts, counts_may_group_their_thousands) {
    EXPECT_ANALYSED(
        {TABLE, "kappa", ";a;b\na;2.000;500\nb;1.000;1.500\n", .expected = "\"subjects\": 5000"},
        {TABLE, "kappa", "2,000 500\n1,000 1,500\n", .expected = "\"subjects\": 5000"},
        {TABLE, "kappa --count n", "a,b,n\nx,x,2e10\nx,y,5 000 000 000\ny,y,1\n",
         .expected = "\"subjects\": 25000000001"});
}

Test(layouts, faulty_tables_are_refused) {
    EXPECT_REFUSED(
        {TABLE, "kappa --layout table", "20 -5\n10 15\n",
         .expected = "Line 1, column 2. The count “-5”"},
        {TABLE, "kappa", "0.4 0.1\n0.2 0.3\n", .expected = "whole number"},
        {TABLE, "kappa --layout table", "20 5 3\n10 15 2\n", .expected = "square"},
        {TABLE, "kappa", "10 3 1 0\n2 8 3 0\n0 2 6 2\n", .expected = "not square"},
        {TABLE, "kappa", ";a;b;Total\na;20;5;26\nb;10;15;25\n",
         .expected = "Line 2, column 4. This total is 26"},
        {TABLE, "kappa", "20 5 25\n10 15 25\n30 20 50\n", .expected = "sums of the others"},
        {TABLE, "kappa", ";Total;a;b\nTotal;50;30;20\na;25;20;5\nb;25;10;15\n",
         .expected = "Put them last"},
        {TABLE, "kappa", ";positif;négatif\npositif;20;5\nnegatif;10;15\n",
         .expected = "“negatif” has no column"},
        {TABLE, "kappa", ",pos,neg\nmalade,20,5\nsain,10,15\n", .expected = "2 × 2",
         "--layout table --recode malade=pos,sain=neg"},

        {TABLE, "kappa", "A,B,C,D\n1,1,1,1\n2,2,2,2\n1,1,1,1\n3,3,3,3\n",
         .expected = "--layout wide"},
        {TABLE, "kappa", "Rater 1,Rater 2,Rater 3\n7,7,7\n6,6,5\n3,3,3\n",
         .expected = "--layout wide"});
}

Test(layouts, grouped_rows_need_their_count) {
    EXPECT_REFUSED(
        {TABLE, "kappa", "a,b,n\n" GROUPS, .expected = "“n”", "--count n"},
        {TABLE, "kappa", "a,b,total\n" GROUPS, .expected = "“total”", "--count total"},
        {TABLE, "kappa", "a,b,patients\n" GROUPS, .expected = "“patients”", "--count patients"},
        {TABLE, "kappa --columns a,b", "a,b,Freq\n" GROUPS, .expected = "“Freq”", "--count Freq"},
        {TABLE, "kappa", "nombre,a,b\n20,1,1\n5,1,2\n10,2,1\n15,2,2\n", .expected = "“nombre”",
         "--count nombre"},
        {TABLE, "kappa --count n", "a,b,n\n" GROUPS "x,x,\n", .expected = "Line 6, column 3."});
}

Test(layouts, counts_by_category) {
    EXPECT_READ({GRADE_COUNTS, "kappa --layout counts", "", .row = "@,@,@\n"},
                {GRADE_COUNTS, "kappa --layout counts", "1,2,3\n", .row = "@,@,@\n"},
                {GRADE_COUNTS, "kappa --layout counts", "no,maybe,yes\n", .row = "@,@,@\n"},
                {GRADE_COUNTS, "kappa --layout counts", "sujet,a,b,c,Total\n", "#,@,@,@,3\n",
                 .trailer = "Total,11,12,10,33\n"},
                {GRADE_COUNTS, "kappa --layout counts", "n,a,b,c,id\n", .row = "3,@,@,@,P#\n"},
                {GRADE_COUNTS, "kappa --layout counts", "a,b,c,id\n", .row = "@,@,@,#\n"},
                {GRADE_COUNTS, "kappa --layout counts", "a,b,c,juges\n", .row = "@,@,@,3\n"},
                {GRADE_COUNTS, "kappa --layout counts", "a,b,c,NA\n", .row = "@,@,@,{0|1}\n"});
}

Test(layouts, one_rating_per_row) {
    EXPECT_READ(
        {MEASURES, "icc", "sujet;lecteur;valeur\n", "#;A;~\n#;B;~\n#;C;~\n",
         .expected = "a row per rating"},
        {MEASURES, "icc", "rater,item,score\n", .row = "Max,#,@\nMin,#,@\nSD,#,@\n"},
        {MEASURES, "icc", "id,subject,rater,value\n", .row = "#1,#,A,@\n#2,#,B,@\n#3,#,C,@\n"},
        {MEASURES, "icc --layout long", "s,r,v\n", .row = "#,A,@\n#.0,B,@\n#,C,@\n"},
        {MEASURES, "icc --layout long", "", .row = "#,1,@\n#,2,@\n#,3,@\n"},
        {MEASURES, "icc --layout long --columns s,r,v", "v,r,x,s\n",
         .row = "@,A,,#\n@,B,,#\n@,C,,#\n"},
        {DIFFERENCES, "compare", "subject,method,value\n", "#,A,@\n#,B,@\n",
         .trailer = "Source: invented,,\n"},
        {GRADES, "kappa --complete-only", "item,annotator,label\n", "#,A,@\n#,B,@\n#,C,@\n",
         .trailer = "99,A,1\n99,B,1\n"});
}

Test(layouts, another_layout_is_not_taken_for_wide) {
    EXPECT_REFUSED(
        {GRADE_COUNTS, "kappa", "a,b,c\n", "@,@,@\n", .expected = "adds up to 3",
         "--layout counts"},
        {GRADE_COUNTS, "kappa", "1,2,3\n", "@,@,@\n", .expected = "adds up to 3",
         "--layout counts"},
        {GRADE_COUNTS, "kappa", "faible,moyenne,forte\n", "@,@,@\n", .expected = "adds up to 3",
         "--layout counts"},
        {MEASURES, "icc", "", "#,1,@\n#,2,@\n#,3,@\n", .expected = "pair off",
         "--id 1 --rater 2 --value 3"},
        {GRADES, "kappa", "id,name,value\n", "#,A,@\n#,B,@\n#,C,@\n", .expected = "pair off",
         "--id id --rater name --value value"},
        {MEASURES, "icc", "id,x,value\n", "#,1,@\n", .expected = "pair off", .copy_count = 1000},
        {MEASURES, "icc", RATERS_IN_ROWS("Lecteur 1,", "Lecteur 2,", "Lecteur 3,"),
         .expected = "“Lecteur 1”", "--transpose"},
        {MEASURES, "icc", "lecteur,1,2,3,4,5,6,7,8,9\n" RATERS_IN_ROWS("A,", "B,", "C,"),
         .expected = "“lecteur”", "--transpose"},
        {MEASURES, "icc",
         "Horodateur,Nom,a,b,c,d,e,f,g,h,i\n" RATERS_IN_ROWS("10:01,X,", "10:07,Y,", "11:30,Z,"),
         .expected = "“Horodateur”", "--transpose"});
}

Test(layouts, faults_among_single_ratings_are_located) {
    EXPECT_REFUSED({MEASURES, "icc --layout long", "s,r,v\n", "#,A,@\n#,B,@\n", "2,b,14\n",
                    .expected = "lines 5 and 20"},
                   {MEASURES, "icc --layout long", "s,r,v\n", "#,A,@\n,B,@\n",
                    .expected = "Line 3, column 1."},
                   {MEASURES, "icc --layout long", "s,r,v\n", "#,A,@\n#,B,@\n", "NA,A,3\n",
                    .expected = "Line 20, column 1."},
                   {MEASURES, "icc --transpose",
                    RATERS_IN_ROWS("A,", "B,", "C,") "D,1,2,x,4,5,6,7,8,9\n",
                    .expected = "Line 4, column 4. “x”"});
}

Test(layouts, doubts_on_tables_can_be_accepted) {
    EXPECT_DOUBTED(
        {TABLE, "kappa", "1 1 1\n3 3 2\n5 5 5\n", .expected = "3 × 3", .code = "like_ratings"},
        {TABLE, "kappa --layout table", ",neg,pos\nsick,5,20\nhealthy,15,10\n",
         .expected = "“sick”", "--recode sick=pos,healthy=neg", .code = "paired_by_position"},
        {TABLE, "kappa", ";positif;négatif\npositif;20;5\nnegatif;10;15\n", .expected = "“negatif”",
         "--recode negatif=négatif", .code = "spelling"});
}

Test(layouts, long_columns_are_chosen_by_their_values) {
    EXPECT_READ({GRADES, "kappa", "item_id,rater_id,response,Q1\n",
                 .row = "#,w1,Reply #.,@\n#,w2,Reply #.,@\n#,w3,Reply #.,@\n"},
                {GRADES, "kappa --id item --rater none", "item,grade\n", .row = "#,@\n#,@\n#,@\n"});
}

Test(layouts, unclear_long_columns_are_offered) {
    EXPECT_REFUSED(
        {MEASURES, "icc", "radio,correcteur,note\n", "#,1,@\n#,2,@\n#,3,@\n", "", "pair off",
         "--id radio --rater correcteur --value note"},
        {GRADES, "kappa --layout long", "", "wa,#,@\nwb,#,@\nwc,#,@\n", "", "--rater",
         "--id 2 --rater 1 --value 3"},
        {GRADES, "kappa", "HITId,WorkerId,Seconds,Answer.mood\n",
         "H#,a,1#,@\nH#,b,2#,@\nH#,c,4#,@\n", "", "--value", "--value Answer.mood"},
        {WORDS, "kappa", "coder,system,part,present\n",
         "A,{s|t|u},{p|p|p|q|q|q|r|r|r|v|v|v},@\nB,{s|t|u},{p|p|p|q|q|q|r|r|r|v|v|v},@\n", "",
         "--id", "--id part,system --rater coder --value present"},
        {GRADES, "kappa", "item,grade\n", "#,@\n#,@\n#,@\n", "", "Fewer than two", "--rater none"},
        {GRADE_COUNTS, "kappa", "post_id,count,spam,advert,fine\n", "#,3,@,@,@\n", "", "adds up",
         "--layout counts"});
}
