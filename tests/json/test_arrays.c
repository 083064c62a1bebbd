/* All data are invented, in the shapes that the tools' documentation gives. */
#include "expect.h"

Test(arrays, expands_the_array_on_a_named_path) {
    const char *json = "{'id':1,'tokens':[{'t':'a'},{'t':'b'}],'votes':[\n{'v':'x'},\n{'v':'y'}]}\n"
                       "{'id':2,'votes':[]}\n{'votes':[{'v':'z'}],'id':3}";
    expect_rows(json, (JsonColumns){.values = NAMES("votes.*")},
                "1:id,votes.v\n2:#1,x\n3:#1,y\n5:#3,z\n");
}

Test(arrays, keeps_the_ratings_beside_an_empty_array) {
    expect_rows("{'a':'x','m':[{'b':'y'}]}{'a':'z','m':[]}",
                (JsonColumns){.values = NAMES("a", "m.b")}, "1:a,m.b\n1:x,y\n1:z,\n");
}

Test(arrays, prefers_the_array_that_names_raters) {
    expect_rows("{'t':[{'w':1},{'w':2},{'w':3}],'r':[{'rater':'a'},{'rater':'b'}]}{'t':[{'w':4}],"
                "'r':[{'rater':'c'}]}",
                NO_OPTIONS, "1:r.rater\n1:a\n1:b\n1:c\n");
    expect_rows("{'user':'a','t':[{'w':1},{'w':2}]}{'user':'b','t':[{'w':3}]}", NO_OPTIONS,
                "1:user\n1:a\n1:b\n");
    expect_rows("{'a':1,'menu':[{'w':1},{'w':2}]}{'a':2,'menu':[{'w':1},{'w':2}]}", NO_OPTIONS,
                "1:a\n1:#1\n1:#2\n");
    expect_rows("{'r':[{'by':'a','in':[{'v':['x']}]},{'by':'b','in':[{'v':['y']}]}]}", NO_OPTIONS,
                "1:r.by,r.in.v\n1:a,x\n1:b,y\n");
    expect_rows("{'data':[{'a':1,'b':2},{'a':3,'b':4}]}", NO_OPTIONS,
                "1:data.a,data.b\n1:#1,#2\n1:#3,#4\n");
}

Test(arrays, refuses_a_product_of_sibling_arrays) {
    expect_refusal("{'a':[{'x':1},{'x':2}],'b':[{'y':1},{'y':2}]}",
                   (JsonColumns){.values = NAMES("a.x", "b.y")}, CODE_INVALID_INPUT,
                   (SourceLocation){1, 24}, "separate lists");
    expect_refusal("{'by':['a','b'],'v':[1,2,3]}",
                   (JsonColumns){.values = NAMES("v"), .keys = NAMES("by")}, CODE_INVALID_INPUT,
                   (SourceLocation){1, 17}, "separate lists");
}

Test(arrays, reads_parallel_arrays_in_step) {
    expect_rows("{'id':1,'by':['a','b'],'v':[5,null]}{'id':2,'by':['b'],'v':[7]}",
                (JsonColumns){.values = NAMES("v"), .keys = NAMES("id", "by")},
                "1:id,by,v\n1:#1,a,#5\n1:#1,b,\n1:#2,b,#7\n");
    expect_rows("{'a':[1,2],'b':[3,4]}", NO_OPTIONS, "1:a,b\n1:#1,#3\n1:#2,#4\n");
}

Test(arrays, asks_what_several_labels_mean) {
    const char *json = "{'id':1,'v':['y','x']}{'id':2,'v':[]}";
    JsonColumns columns = {.values = NAMES("v")};
    expect_refusal(json, columns, CODE_INVALID_INPUT, (SourceLocation){1, 9}, "--multi-label");
    columns.allows_repeats = true;
    expect_rows(json, columns, "1:id,v\n1:#1,y\n1:#1,x\n1:#2,\n");
    columns.label_separator = "; ";
    expect_rows(json, columns, "1:id,v\n1:#1,x; y\n1:#2,\n");
    expect_rows(json, NO_OPTIONS, "1:id,v\n1:#1,x|y\n1:#2,\n");
    expect_refusal("{'labels':['a','a']}{'labels':['b','a']}", NO_OPTIONS, CODE_INVALID_INPUT,
                   (SourceLocation){1, 2}, "--rater none");
}

Test(exports, reads_label_studio) {
    JsonRoles roles = expect_rows(
        "[{'id':1,'annotations':[\n"
        "{'completed_by':7,'was_cancelled':false,'result':["
        "{'from_name':'tone','value':{'choices':['pos']}},"
        "{'from_name':'stars','value':{'rating':4}}]},\n"
        "{'completed_by':8,'was_cancelled':true,'result':["
        "{'from_name':'tone','value':{'choices':['neg']}}]},\n"
        "{'completed_by':9,'was_cancelled':false,'result':["
        "{'from_name':'topic','value':{'taxonomy':[['b','a']]}}]}],"
        "'predictions':[{'score':1},{'score':0}]},\n"
        "{'id':2,'annotations':[{'completed_by':7,'was_cancelled':true,'result':[]}]},\n"
        "{'id':3,'annotations':[]}]",
        NO_OPTIONS,
        "1:id,annotations.completed_by,annotations.was_cancelled,annotations.result.from_name,"
        "annotations.result.value,annotations.result.value.choices,annotations.result.value.rating,"
        "annotations.result.value.taxonomy\n"
        "2:#1,#7,false,tone,pos,pos,,\n2:#1,#7,false,stars,#4,,#4,\n4:#1,#9,false,topic,b/a,,,b/"
        "a\n");
    cr_expect_str_eq(roles.rater, "annotations.completed_by");
    cr_expect_str_eq(roles.variable, "annotations.result.from_name");
    cr_expect_str_eq(roles.value, "annotations.result.value");
}

Test(exports, takes_the_member_that_the_type_names) {
    JsonColumns columns = {.values = NAMES("v")};
    expect_rows("{'type':'k','v':{'x':1,'k':['a']}}", columns, "1:type,v,v.x,v.k\n1:k,a,#1,a\n");
    expect_refusal("{'v':{'x':1,'k':2}}", columns, CODE_INVALID_INPUT, (SourceLocation){1, 2},
                   "several fields");
}

Test(exports, reads_prodigy) {
    JsonRoles roles = expect_rows(
        "{'_task_hash':-5,'options':[{'id':'A'},{'id':'B'}],'accept':['A'],'answer':'accept',"
        "'_annotator_id':'x'}\n"
        "{'_task_hash':-5,'accept':[],'answer':'ignore','_annotator_id':'y'}",
        NO_OPTIONS, "1:_task_hash,accept,answer,_annotator_id\n1:#-5,A,accept,x\n");
    cr_expect_str_eq(roles.id, "_task_hash");
    cr_expect_str_eq(roles.rater, "_annotator_id");
    cr_expect_str_eq(roles.value, "accept");
}

Test(exports, reads_doccano) {
    JsonRoles roles = expect_rows("{'id':1,'text':'t','label':['a'],'Comments':[]}\n"
                                  "{'id':2,'text':'u','label':[],'Comments':[]}",
                                  NO_OPTIONS, "1:id,text,label,Comments\n1:#1,t,a,\n2:#2,u,,\n");
    cr_expect_null(roles.rater);
    cr_expect_str_eq(roles.value, "label");
}
