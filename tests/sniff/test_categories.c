/* Labels, missing codes, order and weights. */
#include "cases.h"

#define WORD_GRADES                                                                                \
    "A,B\nbas,bas\nmoyen,moyen\nhaut,haut\nbas,bas\nmoyen,haut\nhaut,haut\nbas,moyen\n"            \
    "moyen,moyen\nhaut,haut\nbas,bas\nmoyen,moyen\n"

Test(categories, spellings_of_one_label_merge) {
    EXPECT_READ({WORDS, "kappa", "A,B\n", "@{| |\u00A0},{| }@\n", .expected = "Categories (2)"},
                {WORDS, "kappa", "A,B\n", "@é,@{E\u0301|É}\n", .expected = "Spellings merged"},
                {GRADES, "kappa", "A;B;C\n", "@;@.0;@,0\n",
                 .expected = "Categories (3), in numeric order"});
}

Test(categories, missing_codes) {
    EXPECT_READ(
        {WORDS, "kappa", "A,B\n", "@,@\n", "oui,\nNA,non\nn/a,NaN\nNULL,#N/A\n.,oui\n",
         .expected = "missing data: 5"},
        {WORDS, "kappa --missing NC,ne sait pas", "A,B\n", "@,@\n", .trailer = "nc,Ne sait pas\n"},
        {GRADES, "kappa --missing 9", "A,B,C\n", "@,@,@\n", .trailer = "9,9,9.0\n"},
        {MEASURES, "icc --missing -99", "A,B,C\n", "@,@,@\n", .trailer = "-99.0,-99,NA\n"},
        {TABLE, "kappa --categories NA,EU --count n",
         .header = "a,b,n\nNA,NA,20\nNA,EU,5\nEU,NA,10\nEU,EU,15\n"},
        {TABLE, "kappa --missing doute",
         .header = ",oui,non,doute\noui,20,5,1\nnon,10,15,2\ndoute,1,0,0\n"});
}

Test(categories, strays_are_refused) {
    EXPECT_REFUSED({MEASURES, "icc", "A,B,C\n", "@,@,@\n", "NC,NC,NC\n", "Line 11, column 1.",
                    .remedy = "--missing NC"},
                   {GRADES, "kappa", "A,B,C\n", "@,@,@\n", "?,?,?\n", "word among numbers",
                    .remedy = "--missing ?"},
                   {WORDS, "kappa", "A,B\n", "@,@\n", "oui,#DIV/0!\n", "spreadsheet error",
                    .remedy = "--missing #DIV/0!"},
                   {LINEAR, "kappa --categories bas,haut", WORD_GRADES,
                    .expected = "Line 3, column 1. “moyen”"},
                   {LINEAR, "kappa --weights linear", WORD_GRADES, .expected = "bas, moyen, haut"});
}

Test(categories, order_is_numeric_or_that_of_the_columns) {
    EXPECT_READ(
        {LINEAR, "kappa --weights linear", "A,B\n", .row = "@,@\n"},
        {LINEAR, "kappa --weights linear --categories bas,moyen,haut", .header = WORD_GRADES},
        {LINEAR, "kappa --weights linear --count n",
         .header = "a,b,n\n10,10,3\n9,10,1\n8,9,1\n9,9,3\n8,8,3\n"},
        {LINEAR, "kappa --weights linear", ",bas,moyen,haut\nhaut,0,0,3\nbas,3,1,0\nmoyen,0,3,1\n",
         .expected = "order of the columns"});
}

Test(categories, a_matrix_of_weights_in_any_form) {
    EXPECT_READ({LINEAR, "kappa --matrix 1 .5 0\n.5 1 .5\n0 .5 1", "A,B\n", .row = "@,@\n"},
                {LINEAR, "kappa --matrix 0,1,2,\n1,0,1,\n2,1,0,\n", "A,B\n", .row = "@,@\n"},
                {LINEAR,
                 "kappa --matrix "
                 "sep=;\nPoids\n\n;haut;bas;moyen\nbas;0;1;0,5\nhaut;1;0;0,5\nmoyen;0,5;0,5;1",
                 .header = WORD_GRADES});
}

Test(categories, a_faulty_matrix_is_refused) {
    EXPECT_REFUSED(
        {LINEAR, "kappa --matrix 1 .5 0\n.5 1 .5\n0 .5 1", WORD_GRADES, .expected = "no names"},
        {LINEAR, "kappa --matrix 1 .5 0\n.5 1 .5", "A,B\n", "@,@\n", .expected = "square"},
        {LINEAR, "kappa --matrix 1 .5 0\n.4 1 .5\n0 .5 1", "A,B\n", "@,@\n",
         .expected = "row 1, column 2"},
        {LINEAR, "kappa --matrix bas haut\n1 0\n0 1", WORD_GRADES, .expected = "“moyen”"});
}

Test(categories, missing_codes_are_doubted_wherever_they_stand) {
    EXPECT_DOUBTED({WORDS, "kappa", "A,B\n", "@,@\n", "oui,ND\n", "“ND”", "--missing ND",
                    .code = "missing_code"},
                   {WORDS, "kappa", "A,B\n?,non\n", "@,@\n", "", "Line 2, column 1.", "--missing ?",
                    .code = "missing_code"},
                   {WORDS, "kappa", "A,B\n", "@,@\n", "oui,None\n", "“None”", "--missing None",
                    .code = "missing_code"},
                   {WORDS, "kappa", "A,B\n", "@,@\n", "oui,99\n", "number among words",
                    "--missing 99", .code = "missing_code"},
                   {GRADES, "kappa", "A,B,C\n", "@,@,@\n", "9,9,9\n", "“9”", "--missing 9",
                    .code = "missing_code"},
                   {LINEAR, "kappa --weights linear", "A,B\n98,1\n", "@,@\n", "2,77\n", "“98”",
                    "--missing 98,77", .code = "missing_code"},
                   {DIFFERENCES, "compare", "x,y\n", "@,@\n", "12,-1\n", "“-1”", "--missing -1",
                    .code = "missing_code"},
                   {MEASURES, "icc", "A,B,C\n", "@,@,@\n", "999,12,13\n", "Line 18002, column 1.",
                    .copy_count = 2000, .code = "missing_code"});
}

Test(categories, ordinary_values_are_no_codes) {
    EXPECT_ANALYSED(
        {WORDS, "kappa", "A,B\nNone,None\nMild,None\nSevere,Mild\nMild,Mild\n",
         .expected = "\"None\""},
        {WORDS, "kappa", "A,B\n+,+\n-,-\n+,-\n-,-\n", .expected = "\"-\""},
        {WORDS, "kappa", "A,B\n-1,-1\n0,0\n1,0\n1,1\n-1,0\n", .expected = "\"-1\""},
        {MEASURES, "icc", "A,B\n99,97\n72,75\n88,84\n61,66\n", .expected = "\"subjects\": 4"});
}

Test(categories, other_likely_mistakes_are_doubted) {
    EXPECT_DOUBTED(
        {WORDS, "kappa", "A,B\n", "@é,@{é|é|e}\n", "", "two spellings",
         "--recode none=noné,ouie=ouié", .code = "spelling"},
        {TABLE, "kappa",
         "A,B\npositive,positive\npositive,positive\npositive,postiive\nnegative,negative\n",
         .expected = "“postiive”", .code = "spelling"},
        {WORDS, "kappa", "id,A,B\n", "#,{x||x|x||x||x||x|x|},{x|||x||x|x|x||x||}\n", "",
         "Every rating is “x”", "--blank absent", .code = "empty_cells"},
        {WORDS, "kappa", "A,B\n", "@,@\n", "oui|non,non|oui\n", "“oui|non”",
         .code = "several_labels"},
        {WORDS, "kappa", "item,rater,label\n", "#,Ann{.|||||||||||},@\n#,Ben,@\n", "", "“Ann.”",
         .code = "spelling"},
        {MEASURES, "study", "id,reader,size\n", "#,A,@ mm\n#,B,@ mm\n", "", "“21.5 mm”",
         .code = "measurements"},
        {MEASURES, "kappa", "A,B,C\n", "@,@,@\n", "", "like measurements", "icc",
         .code = "measurements"});
}
