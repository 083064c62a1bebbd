#include "render/svg.h"

#include "render/formats.h"
#include "render/svg/figures.h"

#include <math.h>

enum { MIN_FIGURE_WIDTH = 260 };

static const struct {
    const char *name;
    void (*draw)(const Canvas *canvas);
} figure_types[] = {
    [FIGURE_SCALE] = {"scale", draw_scale},
    [FIGURE_COEFFICIENTS] = {"coefficients", draw_forest},
    [FIGURE_FOREST] = {"forest", draw_forest},
    [FIGURE_DIFFERENCES] = {"differences", draw_forest},
    [FIGURE_HEATMAP] = {"heatmap", draw_heatmap},
    [FIGURE_SUBJECTS] = {"subjects", draw_subjects},
    [FIGURE_BLAND_ALTMAN] = {"bland-altman", draw_bland_altman},
    [FIGURE_REGRESSION] = {"regression", draw_regression},
    [FIGURE_PLAN] = {"plan", draw_plan},
};

const char *get_figure_name(const Figure *figure) {
    return figure_types[figure->kind].name;
}

void put_svg(const Report *report, const Item *item, Buffer *out) {
    double max_width = (double)report->settings->figure_width;
    Canvas canvas = {out,
                     report->translator,
                     report->result,
                     item->figure,
                     item->text,
                     report->study,
                     report->settings,
                     .max_width = max_width > 0 ? fmax(MIN_FIGURE_WIDTH, max_width) : INFINITY};
    figure_types[item->figure->kind].draw(&canvas);
    buffer_append_string(out, "</svg>\n");
}

void render_svg(const Report *report, Buffer *out) {
    const Item *item = report->items.items;
    while (item->kind != ITEM_FIGURE || item->section != SECTION_FIGURES)
        item++;
    buffer_append_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put_svg(report, item, out);
}
