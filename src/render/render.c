#include "render/render.h"

#include "options/options.h"
#include "render/formats.h"

bool needs_details(const StudyResult *study, const char *format) {
    if (strcmp(format, "text") == 0)
        return study->settings->details;
    return strcmp(format, "svg") != 0 && !(has_summary(study) && strcmp(format, "fragment") == 0);
}

bool render_study(const StudyResult *study, const char *format, Translator *translator,
                  Buffer *out) {
    static const char *const formats[] = {"text",     "markdown", "csv", "html",
                                          "fragment", "svg",      NULL};
    static void (*const renderers[])(const Report *, Buffer *) = {
        render_text, render_markdown, render_csv, render_html, render_fragment, render_svg};
    if (strcmp(format, "json") == 0) {
        render_json(study, out);
        return true;
    }
    int index = find_choice(formats, make_span(format));
    if (index < 0)
        return false;
    Report report;
    if (build_main_report(&report, translator, study))
        renderers[index](&report, out);
    else
        out->failed = true;
    report_free(&report);
    return true;
}
