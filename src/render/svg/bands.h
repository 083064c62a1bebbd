/* What the scale and the forest plots share: the conventional bands with their names, an estimate
 * with its intervals, and the legend of those intervals. */
#ifndef ACCORD_RENDER_SVG_BANDS_H
#define ACCORD_RENDER_SVG_BANDS_H

#include "render/svg/axes.h"

enum { MAX_BANDS = 6 };

/* A band's name, on one line or two, in the lowest lane above the plot where it touches no other.
 */
typedef struct {
    const char *lines[2]; /* from the bottom up */
    size_t line_count, lane;
    double centre;
} BandLabel;

typedef struct {
    BandLabel labels[MAX_BANDS];
    double height; /* of all the lanes */
} BandLabels;

/* The range of the axis of `panel`, which has bands. */
Range compute_banded_range(const ForestPanel *panel, unsigned intervals);
/* Positions the names of the bands of `scale` over `axis`, in a figure of `width` pixels. */
BandLabels layout_band_labels(const Canvas *canvas, const BandScale *scale, const Axis *axis,
                              double width);
/* Draws the bands over the pixel `rows`, under their `labels`. That of `highlighted`, which may be
 * NULL, is bold. */
void draw_bands(const Canvas *canvas, const BandScale *scale, const Axis *axis,
                const BandLabels *labels, Range rows, const Band *highlighted);
/* Draws `estimate` at height `y` as a `shape`, with the figure's intervals. */
void draw_estimate(const Canvas *canvas, const Axis *axis, const accord_estimate *estimate,
                   double y, Shape shape);
/* Draws from `at` the legend of the intervals that the figure has. */
void draw_interval_legend(const Canvas *canvas, Point at);

#endif
