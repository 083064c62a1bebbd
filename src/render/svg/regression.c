/* The first method against the second, with the fitted line and the line of identity. */
#include "render/svg/axes.h"
#include "render/svg/figures.h"
#include "render/svg/scatter.h"

#define FITTED_STYLE FOREGROUND_STROKE " stroke-width=\"1.8\""
#define IDENTITY_STYLE "stroke=\"#d55e00\" stroke-width=\"1.6\" stroke-dasharray=\"7 4\""

enum { KEY_LENGTH = 24, KEY_GAP = 8 };

/* The part of y = `intercept` + `slope` x that lies within `axes`. */
static void draw_clipped_line(const Canvas *canvas, const Axes *axes, double intercept,
                              double slope, const char *style) {
    double low = (axes->y.range.low - intercept) / slope;
    double high = (axes->y.range.high - intercept) / slope;
    double start = fmax(axes->x.range.low, fmin(low, high));
    double end = fmin(axes->x.range.high, fmax(low, high));
    if (start < end)
        draw_line(canvas, map_point(axes, start, intercept + slope * start),
                  map_point(axes, end, intercept + slope * end), style);
}

/* The legend's entry at `index`, in the top left corner, which rising lines leave free. */
static void draw_key(const Canvas *canvas, const Axes *axes, int index, const char *label,
                     const char *style) {
    Point start = {axes->x.start + KEY_GAP, axes->y.end + KEY_GAP + index * LINE_HEIGHT};
    draw_line(canvas, start, (Point){start.x + KEY_LENGTH, start.y}, style);
    draw_text(canvas, (Point){start.x + KEY_LENGTH + KEY_GAP, start.y}, START, label, "");
}

static Point get_point(const Canvas *canvas, WeightedPair pair) {
    (void)canvas;
    return (Point){pair.second, pair.first};
}

void draw_regression(const Canvas *canvas) {
    const RegressionFit *fit = canvas->figure->comparison->regression;
    /* Both axes cover both methods, and the top leaves space for the legend. */
    Range range = EMPTY_RANGE;
    include_points(canvas, get_point, &range, &range);
    Range y = {range.low, range.high + 0.12 * (range.high - range.low)};
    Axes axes = draw_axes(canvas, range, y, false, 0);
    draw_points(canvas, &axes, get_point);
    draw_clipped_line(canvas, &axes, 0, 1, IDENTITY_STYLE);
    draw_clipped_line(canvas, &axes, fit->intercept.estimate, fit->slope.estimate, FITTED_STYLE);
    draw_key(canvas, &axes, 0, format_number_label(canvas, canvas->figure->line_label),
             FITTED_STYLE);
    draw_key(canvas, &axes, 1, FORMAT_MESSAGE(canvas->translator, "Identity (y = x)"),
             IDENTITY_STYLE);
}
