/* What a figure shows. render/svg draws it. */
#ifndef ACCORD_REPORT_FIGURE_H
#define ACCORD_REPORT_FIGURE_H

#include "analysis/result.h"
#include "i18n/number_format.h"
#include "stats/bands.h"

typedef enum {
    FIGURE_SCALE, /* the answer on its bands */
    FIGURE_COEFFICIENTS,
    FIGURE_FOREST,
    FIGURE_DIFFERENCES,
    FIGURE_HEATMAP,
    FIGURE_SUBJECTS,
    FIGURE_BLAND_ALTMAN,
    FIGURE_REGRESSION,
    FIGURE_PLAN
} FigureKind;

enum { MAX_HEATMAP_CATEGORIES = 30, MAX_DRAWN_SUBJECTS = 60 };

typedef struct {
    const char *label;
    const accord_estimate *estimate;
} PlottedEstimate;

enum { CITE_CLASSICAL = 1, CITE_CALIBRATED = 2, CITE_BOTH = 3 };

typedef struct {
    const char *label;    /* drawn once for consecutive rows that share it; may be "" */
    const char *sublabel; /* may be "" */
    const accord_estimate *estimate;
    const Result *target; /* the result of a study that the row describes, or NULL */
    bool is_pooled;
} ForestRow;

/* Rows on one axis. */
typedef struct {
    const char *title; /* of the axis */
    const ForestRow *rows;
    size_t row_count;
    const BandScale *bands; /* NULL for none */
    double reference;       /* without bands, where a vertical line goes; NaN for none */
    Format format;
} ForestPanel;

typedef struct {
    FigureKind kind;
    const char *x_title, *y_title;
    const char *remark; /* drawn with the figure, such as that it shows a sample */
    /* The scale, which has one row, and the forest plots. */
    const ForestPanel *panels;
    size_t panel_count;
    unsigned intervals; /* CITE_ flags */
    /* Bland-Altman and regression. */
    const Comparison *comparison;
    bool shows_calibrated; /* the strips are the calibrated intervals */
    const char *line_label;
    Format unit;
} Figure;

#endif
