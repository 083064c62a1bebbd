/* The table of categories against categories, darker where it holds more. */
#include "render/svg/figures.h"
#include "report/kappa/kappa.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_NUMBERED_CATEGORIES = 14,
    LABEL_COLUMNS = 28,
    NARROW_LABEL_COLUMNS = 12,
    PREFERRED_SIDE = 260, /* of the table, in pixels */
    LEGEND_STEPS = 10,
    LEGEND_LENGTH = 100,
};

typedef struct {
    size_t count;
    size_t categories[MAX_HEATMAP_CATEGORIES];
    const char *labels[MAX_HEATMAP_CATEGORIES];
    double label_width, max_value;
    bool is_numbered;
    Point corner, cell_size, end;
} Heatmap;

static double get_cell_value(const Canvas *canvas, const Heatmap *map, size_t row, size_t column) {
    const Result *result = canvas->result;
    return result->kappa.details.table[map->categories[row] * result->kappa.statistics.categories +
                                       map->categories[column]];
}

/* Selects the most used categories, in scale order. */
static void select_categories(const Canvas *canvas, Heatmap *map) {
    const accord_category_detail *details = canvas->result->kappa.details.categories;
    const size_t count = canvas->result->kappa.statistics.categories;
    const size_t limit = get_heatmap_limit(canvas->settings);
    for (size_t c = 0; c < count; c++) {
        size_t rank = 0;
        for (size_t other = 0; other < count && rank < limit; other++)
            rank += details[other].ratings > details[c].ratings ||
                    (details[other].ratings == details[c].ratings && other < c);
        if (rank == limit)
            continue;
        map->labels[map->count] = format_category_name(canvas->translator, canvas->result, c);
        map->categories[map->count++] = c;
    }
    shorten_names(canvas->translator, map->labels, map->count,
                  is_canvas_narrow(canvas) ? NARROW_LABEL_COLUMNS : LABEL_COLUMNS);
    for (size_t i = 0; i < map->count; i++)
        map->label_width = fmax(map->label_width, measure_text_width(map->labels[i]));
    for (size_t i = 0; i < map->count * map->count; i++)
        map->max_value =
            fmax(map->max_value, get_cell_value(canvas, map, i / map->count, i % map->count));
}

/* Sizes the cells so that `right_margin` pixels remain. They hold their numbers where those fit. */
static void layout_cells(const Canvas *canvas, Heatmap *map, double number_width,
                         double right_margin) {
    const double count = (double)map->count;
    map->corner = (Point){MARGIN + LINE_HEIGHT + map->label_width + 12, MARGIN};
    double max_cell_width = (canvas->max_width - map->corner.x - right_margin) / count;
    map->is_numbered = map->count <= MAX_NUMBERED_CATEGORIES && number_width + 3 <= max_cell_width;
    double side = fmax(map->is_numbered ? 32 : 20, PREFERRED_SIDE / count);
    map->cell_size.x = fmax(
        FONT_SIZE, fmin(max_cell_width, map->is_numbered ? fmax(side, number_width + 8) : side));
    map->cell_size.y = fmax(LINE_HEIGHT, fmin(side, map->cell_size.x));
    map->end =
        (Point){map->corner.x + count * map->cell_size.x, map->corner.y + count * map->cell_size.y};
}

static ShortText format_fill(double fraction) {
    ShortText style;
    snprintf(style.text, sizeof style.text,
             "fill=\"#%02lx%02lx%02lx\" stroke=\"#d5dbe0\" stroke-width=\"0.5\"",
             lround(255 - 247 * fraction), lround(255 - 190 * fraction),
             lround(255 - 135 * fraction));
    return style;
}

/* `row` and `column` count cells from the top left, and may be fractional. */
static Point locate_cell(const Heatmap *map, double row, double column) {
    return (Point){map->corner.x + column * map->cell_size.x,
                   map->corner.y + row * map->cell_size.y};
}

static void draw_cell(const Canvas *canvas, const Heatmap *map, size_t row, size_t column,
                      const char *style) {
    draw_rectangle(canvas, locate_cell(map, (double)row, (double)column),
                   locate_cell(map, (double)row + 1, (double)column + 1), style);
}

static void draw_cells(const Canvas *canvas, const Heatmap *map) {
    for (size_t row = 0; row < map->count; row++) {
        for (size_t column = 0; column < map->count; column++) {
            double value = get_cell_value(canvas, map, row, column);
            draw_cell(canvas, map, row, column, format_fill(value / fmax(1, map->max_value)).text);
            if (map->is_numbered)
                draw_text(canvas, locate_cell(map, (double)row + 0.5, (double)column + 0.5), MIDDLE,
                          format_number(canvas->translator, value, INTEGER),
                          value > 0.66 * map->max_value ? "fill=\"#fff\""
                          : value > 0                   ? "fill=\"#000\""
                                                        : "fill=\"#767676\"");
        }
    }
    for (size_t i = 0; i < map->count; i++)
        draw_cell(canvas, map, i, i, "fill=\"none\" stroke-width=\"1.5\" " FOREGROUND_STROKE);
}

/* The colour scale, from `at`: rightwards from 0, or downwards to 0. */
static void draw_legend(const Canvas *canvas, const char *max_text, Point at, bool is_horizontal) {
    const double step = (double)LEGEND_LENGTH / LEGEND_STEPS;
    for (int i = 0; i < LEGEND_STEPS; i++) {
        Point corner = is_horizontal ? (Point){at.x + i * step, at.y}
                                     : (Point){at.x, at.y + LEGEND_LENGTH - (i + 1) * step};
        draw_rectangle(canvas, corner, (Point){corner.x + step, corner.y + step},
                       format_fill(i / (LEGEND_STEPS - 1.0)).text);
    }
    if (is_horizontal) {
        draw_text(canvas, (Point){at.x - 5, at.y + step / 2}, END, "0", MUTED);
        draw_text(canvas, (Point){at.x + LEGEND_LENGTH + 5, at.y + step / 2}, START, max_text,
                  MUTED);
    } else {
        draw_text(canvas, (Point){at.x + 15, at.y + LEGEND_LENGTH - step / 2}, START, "0", MUTED);
        draw_text(canvas, (Point){at.x + 15, at.y + step / 2}, START, max_text, MUTED);
    }
}

/* The titles are centred on the table, as far as the figure's `width` and `title_y` allow. */
static void draw_titles(const Canvas *canvas, const Heatmap *map, double width, double title_y) {
    enum { BOLD_COLUMN_PIXELS = 8 };
    const char *titles[] = {canvas->figure->x_title, canvas->figure->y_title};
    double length = has_two_raters(canvas->result) ? fmin(width, title_y) : width;
    shorten_names(canvas->translator, titles, LENGTH(titles),
                  (size_t)(length / BOLD_COLUMN_PIXELS));
    double x = fmin((map->corner.x + map->end.x) / 2, width - 0.54 * measure_text_width(titles[0]));
    double y = fmax((map->corner.y + map->end.y) / 2, 0.54 * measure_text_width(titles[1]));
    begin_group(canvas, "font-weight=\"bold\"");
    draw_text(canvas, (Point){fmax(x, width / 2), title_y}, MIDDLE, titles[0], "");
    draw_rotated_text(canvas, (Point){MARGIN + 4, y}, MIDDLE, titles[1], 90);
    end_group(canvas);
}

void draw_heatmap(const Canvas *canvas) {
    Heatmap map = {0};
    select_categories(canvas, &map);
    const char *max_text = format_number(canvas->translator, map.max_value, INTEGER);
    const double number_width = measure_text_width(max_text);
    const bool is_legend_below = canvas->max_width < 640;
    const double right_margin = is_legend_below ? 4 : 32 + number_width + MARGIN;
    layout_cells(canvas, &map, number_width, right_margin);
    int angle = map.label_width + 6 <= map.cell_size.x ? 0 : map.cell_size.x < 19 ? 90 : 45;
    double title_y = map.end.y + (angle ? (angle == 90 ? 1 : 0.71) * map.label_width + 30 : 38);
    double width = map.end.x + right_margin;
    bool needs_legend_row = is_legend_below && !map.is_numbered;
    canvas_open(canvas, width, title_y + MARGIN + 6 + (needs_legend_row ? 24 : 0));

    draw_cells(canvas, &map);
    if (needs_legend_row)
        draw_legend(canvas, max_text, (Point){(width - LEGEND_LENGTH) / 2, title_y + 20}, true);
    else if (!is_legend_below)
        draw_legend(canvas, max_text, (Point){map.end.x + 16, map.corner.y}, false);
    for (size_t i = 0; i < map.count; i++) {
        Point centre = locate_cell(&map, (double)i + 0.5, (double)i + 0.5);
        draw_text(canvas, (Point){map.corner.x - 7, centre.y}, END, map.labels[i], "");
        draw_rotated_text(canvas, (Point){centre.x, map.end.y + (angle ? 9 : 14)},
                          angle ? END : MIDDLE, map.labels[i], angle);
    }
    draw_titles(canvas, &map, width, title_y);
}
