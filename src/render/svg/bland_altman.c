/* Differences against means, with the bias, the limits of agreement and their intervals. */
#include "render/svg/figures.h"
#include "render/svg/scatter.h"

enum { LINE_COUNT = 3, MAX_LABELS = LINE_COUNT + 2, LEADER_WIDTH = 14 };

typedef struct {
    const char *name, *value;
    double level;
} Label;

typedef struct {
    Label items[MAX_LABELS]; /* from the top down */
    size_t count;
    double width;
} Labels;

static Point get_point(const Canvas *canvas, WeightedPair pair) {
    if (canvas->settings->ratio)
        return (Point){sqrt(pair.first) * sqrt(pair.second), pair.first / pair.second};
    return (Point){(pair.first + pair.second) / 2, pair.first - pair.second};
}

static Range get_interval(const Canvas *canvas, const accord_estimate *estimate) {
    return canvas->figure->shows_calibrated && !isnan(estimate->calibrated_lower)
               ? (Range){estimate->calibrated_lower, estimate->calibrated_upper}
               : (Range){estimate->ci_lower, estimate->ci_upper};
}

static void draw_level(const Canvas *canvas, const Axes *axes, double value, const char *style) {
    double y = map_value(&axes->y, value);
    if (value >= axes->y.range.low && value <= axes->y.range.high)
        draw_line(canvas, (Point){axes->x.start, y}, (Point){axes->x.end, y}, style);
}

/* `name` is a message. */
static void add_label(const Canvas *canvas, Labels *labels, const char *name, double level) {
    if (!isfinite(level))
        return;
    size_t index = labels->count++;
    for (; index > 0 && labels->items[index - 1].level < level; index--)
        labels->items[index] = labels->items[index - 1];
    Label label = {
        FORMAT_MESSAGE(canvas->translator, name),
        format_number_label(canvas, format_number(canvas->translator, level, canvas->figure->unit)),
        level};
    labels->items[index] = label;
    labels->width =
        fmax(labels->width, fmax(measure_text_width(label.name), measure_text_width(label.value)));
}

/* Labels that would touch are moved apart, and a leader joins each to its line. */
static void draw_labels(const Canvas *canvas, const Axes *axes, const Labels *labels) {
    double heights[MAX_LABELS], spacing = 2 * LINE_HEIGHT, x = axes->x.end + LEADER_WIDTH;
    for (size_t i = 0; i < labels->count; i++)
        heights[i] = fmax(map_value(&axes->y, labels->items[i].level),
                          i ? heights[i - 1] + spacing : axes->y.end + 6);
    for (size_t i = labels->count; i-- > 0;) {
        const Label *label = &labels->items[i];
        heights[i] =
            fmin(heights[i], i + 1 < labels->count ? heights[i + 1] - spacing : axes->y.start - 10);
        draw_line(canvas, (Point){axes->x.end, map_value(&axes->y, label->level)},
                  (Point){x - 4, heights[i]}, "stroke=\"#999\"");
        draw_text(canvas, (Point){x, heights[i] - 7}, START, label->name, MUTED);
        draw_text(canvas, (Point){x, heights[i] + 8}, START, label->value, "");
    }
}

void draw_bland_altman(const Canvas *canvas) {
    static const char *const names[2][LINE_COUNT + 1] = {
        {N_("Upper limit"), N_("Mean"), N_("Lower limit"), N_("Acceptable")},
        {C_("short", "Upper"), C_("short", "Mean"), C_("short", "Lower"), C_("short", "Accept.")}};
    const char *const *line_names = names[is_canvas_narrow(canvas)];
    const accord_compare_result *statistics = &canvas->figure->comparison->statistics;
    const accord_estimate *lines[LINE_COUNT] = {&statistics->upper_limit, &statistics->bias,
                                                &statistics->lower_limit};
    const double acceptable[] = {canvas->result->compare.acceptable_lower,
                                 canvas->result->compare.acceptable_upper};
    Range x = EMPTY_RANGE, y = EMPTY_RANGE;
    Labels labels = {0};
    include_points(canvas, get_point, &x, &y);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        range_include(&y, lines[i]->estimate);
        add_label(canvas, &labels, line_names[i], lines[i]->estimate);
    }
    /* Anything beyond this range would squeeze the points into a line. */
    Range max_range = {2 * y.low - y.high, 2 * y.high - y.low};
    if (!isnan(statistics->upper_limit.ci_lower)) {
        range_include(&y, fmin(max_range.high, get_interval(canvas, lines[0]).high));
        range_include(&y, fmax(max_range.low, get_interval(canvas, lines[2]).low));
    }
    for (size_t i = 0; i < LENGTH(acceptable); i++) {
        if (acceptable[i] >= max_range.low && acceptable[i] <= max_range.high) {
            range_include(&y, acceptable[i]);
            add_label(canvas, &labels, line_names[LINE_COUNT], acceptable[i]);
        }
    }

    Axes axes = draw_axes(canvas, x, y, false, labels.width + LEADER_WIDTH);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        Range interval = get_interval(canvas, lines[i]);
        if (!isnan(interval.low))
            draw_rectangle(canvas, map_point(&axes, -INFINITY, interval.low),
                           map_point(&axes, INFINITY, interval.high), "fill-opacity=\"0.09\"");
    }
    draw_level(canvas, &axes, canvas->settings->ratio ? 1 : 0, "stroke=\"#999\"");
    draw_points(canvas, &axes, get_point);
    for (size_t i = 0; i < LINE_COUNT; i++)
        draw_level(canvas, &axes, lines[i]->estimate,
                   lines[i] == &statistics->bias ? FOREGROUND_STROKE " stroke-width=\"1.6\""
                                                 : FOREGROUND_STROKE
                       " stroke-width=\"1.3\" stroke-dasharray=\"7 4\"");
    for (size_t i = 0; i < LENGTH(acceptable); i++)
        draw_level(canvas, &axes, acceptable[i],
                   "stroke=\"#d55e00\" stroke-width=\"2\" stroke-dasharray=\"2 3\"");
    draw_labels(canvas, &axes, &labels);
}
