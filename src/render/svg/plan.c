/* The expected width of the interval against the number of subjects. */
#include "render/svg/axes.h"
#include "render/svg/figures.h"

void draw_plan(const Canvas *canvas) {
    const Plan *plan = &canvas->result->plan;
    Range subjects = EMPTY_RANGE;
    Range widths = EMPTY_RANGE;
    for (size_t i = 0; i < plan->curve_count; i++) {
        range_include(&subjects, (double)plan->curve[i].subjects);
        range_include(&widths, plan->curve[i].width);
    }
    Axes axes = draw_axes(canvas, subjects, widths, true, 0);
    Point curve[MAX_PLAN_CURVE_POINTS];
    for (size_t i = 0; i < plan->curve_count; i++)
        curve[i] = map_point(&axes, (double)plan->curve[i].subjects, plan->curve[i].width);
    Point chosen = map_point(&axes, (double)plan->chosen.subjects, plan->chosen.width);
    draw_path(canvas, (Point[]){{axes.x.start, chosen.y}, chosen, {chosen.x, axes.y.start}}, 3,
              "fill=\"none\" stroke=\"#777\" stroke-dasharray=\"4 3\"");
    draw_path(canvas, curve, plan->curve_count,
              "fill=\"none\" stroke=\"" BLUE "\" stroke-width=\"2\"");
    draw_marker(canvas, chosen, CIRCLE, 5, "currentColor");
    draw_text(
        canvas, (Point){chosen.x + 9, chosen.y - 9}, START,
        FORMAT_MESSAGE(canvas->translator, "{1} subjects",
                       format_number(canvas->translator, (double)plan->chosen.subjects, INTEGER)),
        "");
}
