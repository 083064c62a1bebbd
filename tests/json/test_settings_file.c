#include "expect.h"
#include "options/settings_file.h"

#include <stdio.h>

#define HEAD "{'format':'accord-settings','version':1,"

static Request request;
static Diagnostic diagnostic;

static void reset_request(void) {
    request_free(&request);
    clear_diagnostic(&diagnostic);
    request = (Request){0};
    request_init(&request);
}

TestSuite(settings_file, .init = reset_request, .fini = reset_request);

Test(settings_file, reads_and_writes_version_1) {
    char text[2048] = "";
    FILE *file = fopen(SETTINGS_FILE, "rb");
    cr_assert(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0);
    cr_assert(load_settings_file(&request, make_span(text), &diagnostic), "%s", diagnostic.message);

    Settings settings;
    cr_assert(request_resolve_settings(&request, "margin, irregular", &settings, &diagnostic));
    cr_expect(settings.command == COMMAND_STUDY && settings.level == 0.9 && settings.ratio);
    cr_expect(settings.weights == ACCORD_WEIGHTS_QUADRATIC && settings.categories.count == 3);
    cr_expect(settings.where && settings.where->next && settings.id.count == 2);
    cr_assert(request_resolve_settings(&request, "angle", &settings, &diagnostic));
    cr_expect(!settings.ratio && !settings.categories.count);

    cr_assert(request_set_option(&request, OPTION_OUTPUT, "report.html", &diagnostic));
    cr_assert(request_set_option(&request, OPTION_STEPS, "", &diagnostic));
    Buffer written = {0};
    write_settings_file(&request, &written);
    cr_expect_str_eq(buffer_get_string(&written), text);
    buffer_free(&written);
}

Test(settings_file, yields_to_the_command_and_to_later_options) {
    cr_assert(request_set_command(&request, "icc", &diagnostic));
    cr_assert(load_settings_file(
        &request,
        convert_quotes(HEAD
                       "'command':'kappa','options':{'id':'a','columns':['x,y',3],'level':0.8},"
                       "'variables':[{'names':'v'}]}"),
        &diagnostic));
    cr_assert(request_set_option(&request, OPTION_ID, "b", &diagnostic));
    cr_assert(request_set_option(&request, OPTION_RATIO, "", &diagnostic));
    cr_expect_eq(request.settings.command, COMMAND_ICC);
    cr_expect_str_eq(request_get_option(&request, OPTION_ID, NULL), "b");
    cr_expect_str_eq(request_get_option(&request, OPTION_COLUMNS, NULL), "\"x,y\",3");
    cr_expect_str_eq(request_get_option(&request, OPTION_LEVEL, NULL), "0.8");
    cr_expect_not_null(request_get_option(&request, OPTION_RATIO, NULL));
}

Test(settings_file, refuses_what_it_cannot_honour) {
    const char *const cases[][2] = {
        {"id,a,b\n1,2,3\n", "not an Accord settings file"},
        {"{'id':1}", "not an Accord settings file"},
        {HEAD "'options':{}}{}", "not an Accord settings file"},
        {"{'format':'accord-settings','version':2,'new':1}", "Update Accord"},
        {HEAD "'option':{}}", "does not know"},
        {HEAD "'options':{'wieghts':'linear'}}", "does not know"},
        {HEAD "'options':{'output':'report.html'}}", "cannot hold"},
        {HEAD "'options':{'disagreements':'list.csv'}}", "cannot hold"},
        {HEAD "'options':{'for':'a'}}", "cannot hold"},
        {HEAD "'options':{'level':0.9,'level':0.8}}", "twice"},
        {HEAD "'options':{'ratio':'yes'}}", "wrong kind"},
        {HEAD "'options':{'id':[['a']]}}", "wrong kind"},
        {HEAD "'options':{'level':'high'}}", "must be a number"},
        {HEAD "'variables':[{'names':['a'],'options':{'level':0.9}}]}", "every variable"},
        {HEAD "'variables':[1]}", "wrong kind"},
        {HEAD "'options':{", "incomplete"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        reset_request();
        cr_assert_not(load_settings_file(&request, convert_quotes(cases[i][0]), &diagnostic), "%s",
                      cases[i][0]);
        cr_expect(strstr(diagnostic.message, cases[i][1]), "%s: %s", cases[i][0],
                  diagnostic.message);
    }
}
