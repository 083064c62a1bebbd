#include "render/svg/bands.h"

#include "base/number.h"
#include "render/svg/figures.h"

enum { MAX_LANES = 5, LANE_HEIGHT = 14, LABEL_FONT_SIZE = 12, SCALE_WIDTH = 500 };

static Range get_band_range(const BandScale *scale, size_t band, const Axis *axis) {
    return (Range){band ? scale->bands[band - 1].upper : axis->range.low, scale->bands[band].upper};
}

Range compute_banded_range(const ForestPanel *panel, unsigned intervals) {
    double low = panel->bands->bands[0].upper > 0 ? 0 : -0.2;
    for (size_t i = 0; i < panel->row_count; i++) {
        const accord_estimate *estimate = panel->rows[i].estimate;
        double lowest = fmin(estimate->estimate,
                             fmin(intervals & CITE_CLASSICAL ? estimate->ci_lower : NAN,
                                  intervals & CITE_CALIBRATED ? estimate->calibrated_lower : NAN));
        low = isfinite(lowest) ? fmin(low, lowest) : low;
    }
    return (Range){fmax(-1, floor(low * 5 + 1e-9) / 5), 1};
}

static double measure_label_width(const BandLabel *name) {
    double widest = fmax(measure_text_width(name->lines[0]),
                         measure_text_width(name->lines[name->line_count - 1]));
    return widest * LABEL_FONT_SIZE / FONT_SIZE;
}

static BandLabel fit_label(Translator *translator, const char *text, double max_width) {
    BandLabel name = {.lines = {text}, .line_count = 1};
    const char *space = strrchr(text, ' ');
    if (!space || measure_label_width(&name) <= max_width)
        return name;
    return (BandLabel){
        .lines = {space + 1, arena_copy(&translator->arena, (Span){text, (size_t)(space - text)})},
        .line_count = 2};
}

BandLabels layout_band_labels(const Canvas *canvas, const BandScale *scale, const Axis *axis,
                              double width) {
    BandLabels layout = {0};
    double lane_ends[MAX_LANES + 1] = {0};
    for (size_t band = 0; band < scale->count; band++) {
        Range range = get_band_range(scale, band, axis);
        BandLabel name = fit_label(canvas->translator,
                                   FORMAT_MESSAGE(canvas->translator, scale->bands[band].name),
                                   map_value(axis, range.high) - map_value(axis, range.low));
        double half = measure_label_width(&name) / 2;
        double middle = map_value(axis, (range.low + range.high) / 2);
        size_t above = name.line_count - 1;
        name.centre = fmin(width - half - 1, fmax(half + 1, middle));
        while (name.lane + 1 < MAX_LANES &&
               name.centre - half < fmax(lane_ends[name.lane], lane_ends[name.lane + above]))
            name.lane++;
        lane_ends[name.lane] = lane_ends[name.lane + above] = name.centre + half + 2;
        layout.height = fmax(layout.height, (double)(name.lane + name.line_count) * LANE_HEIGHT);
        layout.labels[band] = name;
    }
    return layout;
}

static void draw_label(const Canvas *canvas, const BandLabel *name, double top, bool is_bold) {
    for (size_t line = 0; line < name->line_count; line++)
        draw_text(canvas,
                  (Point){name->centre, top - 10 - (double)(name->lane + line) * LANE_HEIGHT},
                  MIDDLE, name->lines[line],
                  is_bold ? "font-weight=\"bold\" font-size=\"12\"" : MUTED " font-size=\"12\"");
}

void draw_bands(const Canvas *canvas, const BandScale *scale, const Axis *axis,
                const BandLabels *labels, Range rows, const Band *highlighted) {
    double top = rows.low;
    double bottom = rows.high;
    for (size_t band = 0; band < scale->count; band++) {
        Range range = get_band_range(scale, band, axis);
        draw_rectangle(
            canvas, (Point){map_value(axis, range.low), top},
            (Point){map_value(axis, range.high), bottom},
            FORMAT_TEMPLATE(
                canvas->translator, "fill=\"#3f8fc4\" fill-opacity=\"{1}\"",
                format_fixed(0.3 * (double)(band + 1) / (double)scale->count - 0.02, 2).text));
        draw_line(canvas, (Point){map_value(axis, range.high), top},
                  (Point){map_value(axis, range.high), bottom},
                  FOREGROUND_STROKE " stroke-opacity=\"0.2\"");
        draw_label(canvas, &labels->labels[band], top, &scale->bands[band] == highlighted);
    }
}

/* An arrowhead marks what runs off the axis. */
static void draw_interval(const Canvas *canvas, const Axis *axis, Range interval, double y,
                          bool is_dashed) {
    if (isnan(interval.low) || interval.high < axis->range.low)
        return;
    double left = map_value(axis, interval.low);
    draw_line(canvas, (Point){left, y}, (Point){map_value(axis, interval.high), y},
              is_dashed ? FOREGROUND_STROKE " stroke-width=\"1.5\" stroke-dasharray=\"4 2\""
                        : FOREGROUND_STROKE " stroke-width=\"2.5\"");
    if (interval.low < axis->range.low)
        draw_path(canvas, (Point[]){{left - 6, y}, {left + 2, y - 4}, {left + 2, y + 4}}, 3, "");
}

void draw_estimate(const Canvas *canvas, const Axis *axis, const accord_estimate *estimate,
                   double y, Shape shape) {
    unsigned intervals = canvas->figure->intervals;
    if (isnan(estimate->estimate))
        return;
    if (intervals & CITE_CLASSICAL)
        draw_interval(canvas, axis, (Range){estimate->ci_lower, estimate->ci_upper}, y, false);
    if (intervals & CITE_CALIBRATED)
        draw_interval(canvas, axis, (Range){estimate->calibrated_lower, estimate->calibrated_upper},
                      intervals == CITE_BOTH ? y + 7.5 : y, intervals == CITE_BOTH);
    if (estimate->estimate < axis->range.low)
        draw_interval(canvas, axis, (Range){estimate->estimate, axis->range.low}, y, false);
    else
        draw_marker(canvas, (Point){map_value(axis, estimate->estimate), y}, shape,
                    shape == CIRCLE ? 5 : 6, "currentColor");
}

static unsigned find_drawn_intervals(const Figure *figure) {
    unsigned intervals = 0;
    for (size_t p = 0; p < figure->panel_count; p++) {
        for (size_t i = 0; i < figure->panels[p].row_count; i++) {
            const accord_estimate *estimate = figure->panels[p].rows[i].estimate;
            intervals |= isnan(estimate->ci_lower) ? 0 : CITE_CLASSICAL;
            intervals |= isnan(estimate->calibrated_lower) ? 0 : CITE_CALIBRATED;
        }
    }
    return intervals & figure->intervals;
}

void draw_interval_legend(const Canvas *canvas, Point at) {
    Translator *translator = canvas->translator;
    const char *level = format_number(translator, canvas->settings->level, LEVEL);
    unsigned intervals = find_drawn_intervals(canvas->figure);
    for (unsigned interval = CITE_CLASSICAL; interval <= CITE_CALIBRATED; interval++) {
        if (!(intervals & interval))
            continue;
        const char *label = FORMAT_MESSAGE(translator,
                                           interval == CITE_CLASSICAL ? N_("{1} CI")
                                           : intervals == CITE_BOTH   ? N_("Calibrated CI")
                                                                      : N_("Calibrated {1} CI"),
                                           level);
        draw_interval(canvas, &(Axis){{0, 1}, at.x, at.x + 22}, (Range){0, 1}, at.y,
                      interval == CITE_CALIBRATED && canvas->figure->intervals == CITE_BOTH);
        draw_text(canvas, (Point){at.x + 28, at.y}, START, label, MUTED);
        at.x += 44 + measure_text_width(label);
    }
}

void draw_scale(const Canvas *canvas) {
    const ForestPanel *panel = canvas->figure->panels;
    const accord_estimate *estimate = panel->rows->estimate;
    double width = fmin(SCALE_WIDTH, canvas->max_width);
    Axis axis = {compute_banded_range(panel, CITE_BOTH), 18, width - 18};
    BandLabels labels = layout_band_labels(canvas, panel->bands, &axis, width);
    double top = 7 + labels.height;
    double bottom = top + 34;
    canvas_open(canvas, width, bottom + 48);
    draw_bands(canvas, panel->bands, &axis, &labels, (Range){top, bottom},
               find_band(panel->bands, estimate->estimate));
    draw_x_ticks(canvas, &axis, bottom, false);
    draw_estimate(canvas, &axis, estimate, top + 15, CIRCLE);
    draw_interval_legend(canvas, (Point){axis.start, bottom + 38});
}
