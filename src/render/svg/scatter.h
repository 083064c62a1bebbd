/* The points of a comparison of methods, which its figures place in different ways. */
#ifndef ACCORD_RENDER_SVG_SCATTER_H
#define ACCORD_RENDER_SVG_SCATTER_H

#include "render/svg/axes.h"

/* The coordinates, in data units, of `pair` in the figure of `canvas`. */
typedef Point (*PointMapper)(const Canvas *canvas, WeightedPair pair);

/* Extends `x` and `y` over the points of the figure's comparison. */
void include_points(const Canvas *canvas, PointMapper get_point, Range *x, Range *y);

/* Draws those points within `axes`; the more they are, the lighter. */
void draw_points(const Canvas *canvas, const Axes *axes, PointMapper get_point);

#endif
