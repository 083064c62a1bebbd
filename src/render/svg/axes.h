/* Two labelled axes around a plot. */
#ifndef ACCORD_RENDER_SVG_AXES_H
#define ACCORD_RENDER_SVG_AXES_H

#include "render/svg/canvas.h"

#include <math.h>

typedef struct {
    double low, high;
} Range;

#define EMPTY_RANGE ((Range){INFINITY, -INFINITY})

static inline void range_include(Range *range, double value) {
    if (isfinite(value))
        *range = (Range){fmin(range->low, value), fmax(range->high, value)};
}

/* `range` with a margin at each end. An empty one, or a single value, gets some length. */
Range widen_range(Range range);

typedef struct {
    Range range;
    double start, end; /* pixels */
} Axis;

/* The pixel of `value` on `axis`; a value outside the range is clamped. */
double map_value(const Axis *axis, double value);
/* Draws `axis` horizontally at `y`, with ticks at round values: integers if `is_integer`. */
void draw_x_ticks(const Canvas *canvas, const Axis *axis, double y, bool is_integer);

typedef struct {
    Axis x, y;
    double footer_top; /* below the title of the x axis */
} Axes;

/* Opens the canvas, and draws axes for the ranges `x` and `y`, widened a little. It leaves
 * `right_margin` pixels beside the plot, which shrinks to fit canvas->max_width. */
Axes draw_axes(const Canvas *canvas, Range x, Range y, bool is_x_integer, double right_margin);

static inline Point map_point(const Axes *axes, double x, double y) {
    return (Point){map_value(&axes->x, x), map_value(&axes->y, y)};
}

#endif
