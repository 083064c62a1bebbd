#include "render/svg/axes.h"

enum {
    PLOT_WIDTH = 460,
    PLOT_HEIGHT = 320,
    MIN_PLOT_WIDTH = 150,
    MIN_PLOT_HEIGHT = 260,
    TICK_LENGTH = 5,
    MAX_TICKS = 12
};

typedef struct {
    double values[MAX_TICKS];
    const char *labels[MAX_TICKS];
    size_t count;
    double max_width;
} Ticks;

double map_value(const Axis *axis, double value) {
    double fraction = (value - axis->range.low) / (axis->range.high - axis->range.low);
    return axis->start + fmin(1, fmax(0, fraction)) * (axis->end - axis->start);
}

/* At most about `most` multiples of 1, 2 or 5 times a power of ten. */
static Ticks find_ticks(const Canvas *canvas, Range range, double max_count, bool is_integer) {
    double min_step = fmax((range.high - range.low) / max_count, is_integer ? 1 : 0);
    double power = pow(10, floor(log10(min_step)));
    double step = power * (min_step <= power       ? 1
                           : min_step <= 2 * power ? 2
                           : min_step <= 5 * power ? 5
                                                   : 10);
    Ticks ticks = {0};
    for (; ticks.count < MAX_TICKS; ticks.count++) {
        double value = (ceil(range.low / step - 1e-9) + (double)ticks.count) * step;
        if (value > range.high + 1e-9 * step)
            break;
        ticks.values[ticks.count] = value;
        ticks.labels[ticks.count] =
            format_number_label(canvas, format_number(canvas->translator, value,
                                                      (Format){STYLE_SCALED, 1, 1.01 * step}));
        ticks.max_width = fmax(ticks.max_width, measure_text_width(ticks.labels[ticks.count]));
    }
    return ticks;
}

void draw_x_ticks(const Canvas *canvas, const Axis *axis, double y, bool is_integer) {
    Ticks ticks = find_ticks(canvas, axis->range, 9, is_integer);
    double fitting_count = (axis->end - axis->start) / (ticks.max_width + MARGIN);
    if (fitting_count < 9)
        ticks = find_ticks(canvas, axis->range, fitting_count, is_integer);
    draw_line(canvas, (Point){axis->start, y}, (Point){axis->end, y}, FOREGROUND_STROKE);
    for (size_t i = 0; i < ticks.count; i++) {
        double x = map_value(axis, ticks.values[i]);
        draw_line(canvas, (Point){x, y}, (Point){x, y + TICK_LENGTH}, FOREGROUND_STROKE);
        draw_text(canvas, (Point){x, y + TICK_LENGTH + 10}, MIDDLE, ticks.labels[i], "");
    }
}

Range widen_range(Range range) {
    if (range.low > range.high)
        return (Range){0, 1};
    double size = fmax(fabs(range.low), fabs(range.high));
    double margin = 0.05 * (range.high - range.low);
    if (margin <= 1e-14 * size || margin < 1e-290)
        margin = size > 1e-290 ? 0.1 * size : 1;
    return (Range){range.low - margin, range.high + margin};
}

Axes draw_axes(const Canvas *canvas, Range x, Range y, bool is_x_integer, double right_margin) {
    y = widen_range(y);
    x = widen_range(x);
    Ticks ticks = find_ticks(canvas, y, 8, false);
    double left = MARGIN + LINE_HEIGHT + ticks.max_width + 3 * TICK_LENGTH;
    right_margin = fmax(right_margin, find_ticks(canvas, x, 9, is_x_integer).max_width / 2);
    double width =
        fmax(MIN_PLOT_WIDTH, fmin(PLOT_WIDTH, canvas->max_width - left - right_margin - MARGIN));
    double height = fmin(PLOT_HEIGHT, fmax(MIN_PLOT_HEIGHT, width));
    double bottom = MARGIN + height;
    double total_width = left + width + right_margin + MARGIN;
    double title_width = total_width - 2 * MARGIN;
    size_t title_line_count = count_wrapped_lines(canvas, canvas->figure->x_title, title_width);
    double half_title = fmin(title_width, measure_text_width(canvas->figure->x_title)) / 2;
    double title_x =
        fmax(MARGIN + half_title, fmin(left + width / 2, total_width - MARGIN - half_title));
    Axes axes = {{x, left, left + width},
                 {y, bottom, MARGIN},
                 bottom + (double)(1 + title_line_count) * LINE_HEIGHT + 2 * MARGIN};
    canvas_open(canvas, total_width, axes.footer_top + canvas->footer_height);
    for (size_t i = 0; i < ticks.count; i++) {
        double at = map_value(&axes.y, ticks.values[i]);
        draw_line(canvas, (Point){left, at}, (Point){axes.x.end, at}, "stroke=\"#ececec\"");
        draw_line(canvas, (Point){left - TICK_LENGTH, at}, (Point){left, at}, FOREGROUND_STROKE);
        draw_text(canvas, (Point){left - TICK_LENGTH - 4, at}, END, ticks.labels[i], "");
    }
    draw_line(canvas, (Point){left, MARGIN}, (Point){left, bottom}, FOREGROUND_STROKE);
    draw_x_ticks(canvas, &axes.x, bottom, is_x_integer);
    draw_wrapped_text(canvas, (Point){title_x, bottom + 2 * LINE_HEIGHT + 4}, MIDDLE,
                      canvas->figure->x_title, "", title_width);
    draw_rotated_text(canvas, (Point){MARGIN + 4, MARGIN + height / 2}, MIDDLE,
                      canvas->figure->y_title, 90);
    return axes;
}
