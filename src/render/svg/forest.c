/* A forest plot: panels of labelled estimates, each panel with its own axis. A long panel is cut
 * into blocks that repeat the axis. On a narrow canvas the labels go above their rows. */
#include "render/markup.h"
#include "render/svg/bands.h"
#include "render/svg/figures.h"

enum { PLOT_WIDTH = 400, MAX_BLOCK_ROWS = 40, AXIS_HEIGHT = 37, LEGEND_HEIGHT = 22 };
enum { MAX_LABEL_COLUMNS = 32, MAX_SUBLABEL_COLUMNS = 24 };

typedef struct {
    const Canvas *canvas;
    const char **labels, **sublabels, **values; /* by row, across the panels */
    size_t row_count;
    double width, row_height;
    double left, right; /* of the plots */
    bool is_stacked;    /* the labels are above their rows */
} ForestLayout;

static double measure_widest(const char *const *texts, size_t count) {
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, measure_text_width(texts[i]));
    return widest;
}

/* Returns false if memory runs out. */
static bool collect_labels(ForestLayout *layout) {
    Translator *translator = layout->canvas->translator;
    const Figure *figure = layout->canvas->figure;
    for (size_t p = 0; p < figure->panel_count; p++)
        layout->row_count += figure->panels[p].row_count;
    layout->labels = NEW(&translator->arena, const char *, 3 * layout->row_count);
    if (!layout->labels)
        return false;
    layout->sublabels = layout->labels + layout->row_count;
    layout->values = layout->sublabels + layout->row_count;
    for (size_t p = 0, index = 0; p < figure->panel_count; p++) {
        for (size_t i = 0; i < figure->panels[p].row_count; i++, index++) {
            const ForestRow *row = &figure->panels[p].rows[i];
            layout->labels[index] = row->label;
            layout->sublabels[index] = row->sublabel;
            layout->values[index] = format_number_label(
                layout->canvas,
                format_number(translator, row->estimate->estimate, figure->panels[p].format));
        }
    }
    shorten_names(translator, layout->labels, layout->row_count, MAX_LABEL_COLUMNS);
    shorten_names(translator, layout->sublabels, layout->row_count, MAX_SUBLABEL_COLUMNS);
    return true;
}

static void stack_labels(ForestLayout *layout, double value_width) {
    const Figure *figure = layout->canvas->figure;
    Translator *translator = layout->canvas->translator;
    layout->is_stacked = true;
    layout->width = layout->canvas->max_width;
    layout->left = MARGIN + 6;
    layout->right = layout->width - layout->left;
    layout->row_height += LINE_HEIGHT - 2;
    for (size_t p = 0, index = 0; p < figure->panel_count; p++) {
        for (size_t i = 0; i < figure->panels[p].row_count; i++) {
            const ForestRow *row = &figure->panels[p].rows[i];
            layout->labels[index++] = join_texts(translator, row->label, ", ", row->sublabel);
        }
    }
    shorten_names(translator, layout->labels, layout->row_count,
                  (size_t)fmax(12, (layout->right - layout->left - value_width - MARGIN) /
                                       (0.54 * FONT_SIZE)));
}

static void position_columns(ForestLayout *layout) {
    double label_width = measure_widest(layout->labels, layout->row_count);
    double sublabel_width = measure_widest(layout->sublabels, layout->row_count);
    double value_width = measure_widest(layout->values, layout->row_count);
    layout->row_height = layout->row_count <= 12                          ? 28
                         : layout->canvas->figure->intervals == CITE_BOTH ? 22
                                                                          : 19;
    layout->left = 2 * MARGIN + label_width + sublabel_width +
                   (label_width > 0 && sublabel_width > 0 ? MARGIN : 0);
    double text_width = layout->left + value_width + 2 * MARGIN;
    double plot_width = fmin(PLOT_WIDTH, layout->canvas->max_width - text_width);
    layout->right = layout->left + plot_width;
    layout->width = text_width + plot_width;
    if (plot_width < 0.7 * PLOT_WIDTH)
        stack_labels(layout, value_width);
}

static Range compute_range(const ForestPanel *panel, unsigned intervals) {
    if (panel->bands)
        return compute_banded_range(panel, intervals);
    Range range = EMPTY_RANGE;
    range_include(&range, panel->reference);
    for (size_t i = 0; i < panel->row_count; i++) {
        const accord_estimate *estimate = panel->rows[i].estimate;
        const double values[] = {estimate->estimate, estimate->ci_lower, estimate->ci_upper,
                                 estimate->calibrated_lower, estimate->calibrated_upper};
        for (size_t v = 0; v < LENGTH(values); v++)
            range_include(&range, values[v]);
    }
    return widen_range(range);
}

/* Rows `start` to `end` of a panel whose first row has `offset` in the layout. */
typedef struct {
    const ForestPanel *panel;
    Axis axis;
    BandLabels band_labels;
    size_t offset, start, end;
} Block;

static void draw_row(const ForestLayout *layout, const Block *block, size_t i, double top) {
    const Canvas *canvas = layout->canvas;
    const ForestRow *row = &block->panel->rows[i];
    size_t index = block->offset + i;
    bool is_new_label = i == block->start || strcmp(row->label, row[-1].label) != 0;
    const char *style = row->is_pooled ? "font-weight=\"bold\"" : "";
    double y = top + layout->row_height / 2 - (canvas->figure->intervals == CITE_BOTH ? 2 : 0);
    bool is_separated = layout->is_stacked || (is_new_label && (*row->sublabel || row->is_pooled));
    double inset = layout->is_stacked ? layout->left : MARGIN;
    if (is_separated && i > block->start)
        draw_line(canvas, (Point){inset, top}, (Point){layout->width - inset, top},
                  FOREGROUND_STROKE " stroke-opacity=\"0.14\"");
    buffer_append_string(canvas->out, "<g");
    put_result_attribute(canvas->out, canvas->study, row->target);
    buffer_append_string(canvas->out, ">\n");
    if (layout->is_stacked) {
        draw_text(canvas, (Point){layout->left + 4, top + 10}, START, layout->labels[index], style);
        draw_text(canvas, (Point){layout->right - 4, top + 10}, END, layout->values[index], style);
        y += LINE_HEIGHT / 2.0;
    } else {
        if (is_new_label)
            draw_text(canvas, (Point){MARGIN, y}, START, layout->labels[index], style);
        if (*row->sublabel)
            draw_text(canvas, (Point){layout->left - MARGIN, y}, END, layout->sublabels[index],
                      MUTED);
        draw_text(canvas, (Point){layout->width - MARGIN, y}, END, layout->values[index], style);
    }
    draw_estimate(canvas, &block->axis, row->estimate, y, row->is_pooled ? DIAMOND : CIRCLE);
    end_group(canvas);
}

/* Lays `block` out from `top`, draws it if `is_drawn`, and returns where it ends. */
static double layout_block(const ForestLayout *layout, const Block *block, double top,
                           bool is_drawn) {
    const Canvas *canvas = layout->canvas;
    const ForestPanel *panel = block->panel;
    top += block->band_labels.height + 3;
    double bottom = top + (double)(block->end - block->start) * layout->row_height + 8;
    double centre = (layout->left + layout->right) / 2;
    double title_width = 2 * fmin(centre, layout->width - centre) - MARGIN;
    double end = bottom + AXIS_HEIGHT +
                 LINE_HEIGHT * (double)count_wrapped_lines(canvas, panel->title, title_width);
    if (!is_drawn)
        return end;
    if (panel->bands)
        draw_bands(canvas, panel->bands, &block->axis, &block->band_labels, (Range){top, bottom},
                   NULL);
    else
        draw_rectangle(canvas, (Point){layout->left, top}, (Point){layout->right, bottom},
                       "fill=\"#3f8fc4\" fill-opacity=\"0.07\"");
    if (!panel->bands && !isnan(panel->reference)) {
        double x = map_value(&block->axis, panel->reference);
        draw_line(canvas, (Point){x, top}, (Point){x, bottom},
                  "stroke=\"" BLUE "\" stroke-width=\"1.5\"");
    }
    for (size_t i = block->start; i < block->end; i++)
        draw_row(layout, block, i, top + 4 + (double)(i - block->start) * layout->row_height);
    draw_x_ticks(canvas, &block->axis, bottom, false);
    draw_wrapped_text(canvas, (Point){centre, bottom + AXIS_HEIGHT}, MIDDLE, panel->title, "",
                      title_width);
    return end;
}

/* As layout_block, for all the panels. */
static double layout_panels(const ForestLayout *layout, bool is_drawn) {
    const Figure *figure = layout->canvas->figure;
    double y = MARGIN;
    size_t offset = 0;
    for (size_t p = 0; p < figure->panel_count; p++) {
        const ForestPanel *panel = &figure->panels[p];
        Block block = {panel,
                       {compute_range(panel, figure->intervals), layout->left, layout->right},
                       .offset = offset};
        if (panel->bands)
            block.band_labels =
                layout_band_labels(layout->canvas, panel->bands, &block.axis, layout->width);
        size_t block_count = (panel->row_count + MAX_BLOCK_ROWS - 1) / MAX_BLOCK_ROWS;
        for (size_t i = 1; i <= block_count; i++) {
            block.start = block.end;
            block.end = panel->row_count * i / block_count;
            y = layout_block(layout, &block, y, is_drawn) + 6;
        }
        offset += panel->row_count;
    }
    return y;
}

void draw_forest(const Canvas *canvas) {
    ForestLayout layout = {.canvas = canvas};
    if (!collect_labels(&layout))
        return;
    position_columns(&layout);
    canvas_open(canvas, layout.width, layout_panels(&layout, false) + LEGEND_HEIGHT - 6);
    draw_interval_legend(canvas, (Point){layout.left, layout_panels(&layout, true)});
}
