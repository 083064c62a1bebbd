/* Each subject's measurements, with a marker per rater. */
#include "render/svg/axes.h"
#include "render/svg/figures.h"
#include "report/names.h"

#include <stdlib.h>

/* Okabe and Ito's colours, which colour-blind readers tell apart. */
static const char *const colours[SHAPE_COUNT] = {BLUE,      "#d55e00", "#009e73", "#cc79a7",
                                                 "#e69f00", "#000",    "#56b4e9", "#555"};

enum {
    MAX_NAME_WIDTH = 24,      /* columns */
    LEGEND_MARKER_WIDTH = 30, /* pixels, as are those below */
    LEGEND_ROW_HEIGHT = 20,
    MIN_STAGGERED_SPACING = 12 /* between subjects whose markers stand side by side */
};

/* It has no entries if there are more raters than markers, or the raters are anonymous. */
typedef struct {
    const char *names[SHAPE_COUNT];
    size_t count, column_count;
    double column_width;
} Legend;

typedef struct {
    const double *values;
    Range range;
    double mean;
} PlottedSubject;

static int compare_by_mean(const void *left, const void *right) {
    const PlottedSubject *a = left;
    const PlottedSubject *b = right;
    if (a->mean != b->mean)
        return a->mean < b->mean ? -1 : 1;
    return a->values < b->values ? -1 : 1;
}

/* Fills `subjects` with rows evenly spaced through the sorted `sample`. Returns how many. */
static size_t select_subjects(const RowSample *sample, PlottedSubject *subjects) {
    size_t count = 0;
    for (size_t row = 0; row < sample->row_count; row++) {
        PlottedSubject subject = {sample->values.items + row * sample->column_count, EMPTY_RANGE,
                                  0};
        double value_count = 0;
        for (size_t rater = 0; rater < sample->column_count; rater++) {
            range_include(&subject.range, subject.values[rater]);
            if (!isnan(subject.values[rater]))
                subject.mean += (subject.values[rater] - subject.mean) / ++value_count;
        }
        if (value_count > 0)
            subjects[count++] = subject;
    }
    qsort(subjects, count, sizeof *subjects, compare_by_mean);
    if (count <= MAX_DRAWN_SUBJECTS)
        return count;
    for (size_t i = 0; i < MAX_DRAWN_SUBJECTS; i++)
        subjects[i] = subjects[(2 * i + 1) * count / (2 * (size_t)MAX_DRAWN_SUBJECTS)];
    return MAX_DRAWN_SUBJECTS;
}

static void draw_subject(const Canvas *canvas, const Axes *axes, const PlottedSubject *subject,
                         double rank, double spacing, bool has_legend) {
    size_t rater_count = canvas->result->dataset->sample.column_count;
    /* Staggered markers keep equal values from hiding one another. */
    bool is_staggered = has_legend && spacing > MIN_STAGGERED_SPACING;
    double step = is_staggered ? fmin(7, 0.6 * spacing / (double)rater_count) : 0;
    draw_line(canvas, map_point(axes, rank, subject->range.low),
              map_point(axes, rank, subject->range.high), "stroke=\"#aaa\"");
    for (size_t rater = 0; rater < rater_count; rater++) {
        if (isnan(subject->values[rater]))
            continue;
        Point at = map_point(axes, rank, subject->values[rater]);
        at.x += step * ((double)rater - (double)(rater_count - 1) / 2);
        draw_marker(canvas, at, has_legend ? (Shape)rater : CIRCLE, is_staggered ? 4 : 2.6,
                    colours[has_legend ? rater : 0]);
    }
}

/* One column beside the plot or, on a narrow canvas, as many as fit below it. */
static Legend lay_out_legend(const Canvas *canvas) {
    const Dataset *dataset = canvas->result->dataset;
    Legend legend = {.column_count = 1};
    if (dataset->sample.column_count > SHAPE_COUNT || dataset->has_anonymous_raters)
        return legend;
    legend.count = dataset->sample.column_count;
    for (size_t rater = 0; rater < legend.count; rater++)
        legend.names[rater] = format_rater_name(canvas->translator, canvas->result, rater);
    shorten_names(canvas->translator, legend.names, legend.count, MAX_NAME_WIDTH);
    for (size_t rater = 0; rater < legend.count; rater++)
        legend.column_width = fmax(legend.column_width,
                                   measure_text_width(legend.names[rater]) + LEGEND_MARKER_WIDTH);
    if (is_canvas_narrow(canvas))
        legend.column_count = (size_t)fmax(1, (canvas->max_width - MARGIN) / legend.column_width);
    return legend;
}

static void draw_legend(const Canvas *canvas, const Legend *legend, Point corner) {
    for (size_t rater = 0; rater < legend->count; rater++) {
        size_t row = rater / legend->column_count;
        Point at = {corner.x + 18 + legend->column_width * (double)(rater % legend->column_count),
                    corner.y + LEGEND_ROW_HEIGHT * ((double)row + 0.5)};
        draw_marker(canvas, at, (Shape)rater, 4, colours[rater]);
        draw_text(canvas, (Point){at.x + 12, at.y}, START, legend->names[rater], "");
    }
}

void draw_subjects(const Canvas *canvas) {
    const RowSample *sample = &canvas->result->dataset->sample;
    PlottedSubject *subjects = NEW(&canvas->translator->arena, PlottedSubject, sample->row_count);
    size_t count = subjects ? select_subjects(sample, subjects) : 0;
    Range values = EMPTY_RANGE;
    for (size_t i = 0; i < count; i++) {
        range_include(&values, subjects[i].range.low);
        range_include(&values, subjects[i].range.high);
    }
    Legend legend = lay_out_legend(canvas);
    bool is_narrow = is_canvas_narrow(canvas);
    Canvas with_footer = *canvas;
    size_t legend_row_count = (legend.count + legend.column_count - 1) / legend.column_count;
    if (is_narrow && legend.count)
        with_footer.footer_height = LEGEND_ROW_HEIGHT * (double)legend_row_count + MARGIN;
    double inset = 0.05 * (double)count; /* keeps rank 0 off the axis */
    Axes axes = draw_axes(&with_footer, (Range){0.5 + inset, (double)count + 0.5 - inset}, values,
                          true, is_narrow ? 0 : legend.column_width);
    begin_group(canvas, legend.count ? "fill-opacity=\"0.9\"" : "fill-opacity=\"0.5\"");
    for (size_t i = 0; i < count; i++)
        draw_subject(canvas, &axes, &subjects[i], (double)i + 1,
                     (axes.x.end - axes.x.start) / (double)count, legend.count);
    end_group(canvas);
    draw_legend(canvas, &legend,
                is_narrow ? (Point){0, axes.footer_top} : (Point){axes.x.end, axes.y.end});
}
