#include "expect.h"
#include "json/scanner.h"

Test(syntax, tells_json_from_delimited_text) {
    const char *const json[] = {"{\"a\":1}",    "\xEF\xBB\xBF [\n {\n \"a\\\"b\" : 1",
                                "[]\n",         "[{}, {\"a\":1}]",
                                "{'a': 1}",     "[[1,2],[3,4]]",
                                "{}\n{\"a\":1}"};
    const char *const tables[] = {"[id],[a],[b]\n1,2,3", "{a},{b}\n1,2", "[1] a,b\n", "{},{}\n1,2",
                                  "[0-5[,[5-10[\n",      "{\"a\"},b\n",  "[],a\n",    ""};
    for (size_t i = 0; i < LENGTH(json); i++)
        cr_expect(is_json_text(make_span(json[i])), "%s", json[i]);
    for (size_t i = 0; i < LENGTH(tables); i++)
        cr_expect_not(is_json_text(make_span(tables[i])), "%s", tables[i]);
}

Test(syntax, reads_arrays_and_sequences_with_their_lines) {
    expect_rows("\xEF\xBB\xBF{'a':1,'b':'x'}\r\n\r\n{'b':'y'}{'a':3}", NO_OPTIONS,
                "1:a,b\n1:#1,x\n3:,y\n3:#3,\n");
    expect_rows("[\n {\n  'a': {'b': 1}\n },\n {'a': {'c': 2}}\n]\n", NO_OPTIONS,
                "1:a.b,a.c\n2:#1,\n5:,#2\n");
}

Test(syntax, converts_scalars) {
    expect_rows(
        "{'a':true,'b':false,'c':null,'d':NaN,'e':-1.5e2,'f':'\\u00e9\\ud83d\\ude00','g':'1',"
        "'h':-Infinity}",
        NO_OPTIONS, "1:a,b,c,d,e,f,g,h\n1:true,false,,,#-150,é😀,1,-Infinity\n");
    expect_rows("{'id':9007199254740991}{'id':9007199254740993}{'id':1e20}", NO_OPTIONS,
                "1:id\n1:#9007199254740991\n1:9007199254740993\n1:#1e+20\n");
}

Test(syntax, locates_malformed_text) {
    const struct {
        const char *json, *fragment;
        SourceLocation location;
    } cases[] = {{"{'a':1}\n{'é' 2}", "colon", {2, 6}},
                 {"[{'a':1},\n {'a':2,}]", "name in double quotes", {2, 9}},
                 {"[{'a':1} {'a':2}]", "comma", {1, 10}},
                 {"[{'a':1},]", "object is expected", {1, 10}},
                 {"{'a':None}", "value is expected", {1, 7}},
                 {"{'a':1.}", "number", {1, 8}},
                 {"{'a':'x\\q'}", "escape", {1, 8}},
                 {"[{'a':1},\n{'a':2}", "incomplete", {2, 8}},
                 {"{'a':'x", "incomplete", {1, 8}},
                 {"[[1,2]]", "object is expected", {1, 2}},
                 {"{'a':1,\n 'a':2}", "twice", {2, 2}}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_refusal(cases[i].json, NO_OPTIONS, CODE_MALFORMED_JSON, cases[i].location,
                       cases[i].fragment);
    expect_refusal("[]", NO_OPTIONS, CODE_EMPTY_INPUT, NO_LOCATION, "no field");
}

Test(syntax, refuses_input_past_the_limits) {
    Buffer json = {0};
    for (size_t depth = 0; depth <= MAX_JSON_NESTING; depth++)
        buffer_append_string(&json, "{'a':");
    expect_refusal(buffer_get_string(&json), NO_OPTIONS, CODE_LIMIT_EXCEEDED,
                   (SourceLocation){1, 5 * MAX_JSON_NESTING + 1}, "nested");
    json.size = 0;
    buffer_printf(&json, "{'a':1}\n{'a':'%*s'}", MAX_JSON_RECORD_MEGABYTES << 20, "");
    expect_refusal(buffer_get_string(&json), NO_OPTIONS, CODE_LIMIT_EXCEEDED,
                   (SourceLocation){2, 1}, "larger");
    buffer_free(&json);
}
