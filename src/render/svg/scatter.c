#include "render/svg/scatter.h"

enum { MAX_OPAQUE_POINTS = 300 };

void include_points(const Canvas *canvas, PointMapper get_point, Range *x, Range *y) {
    const Comparison *comparison = canvas->figure->comparison;
    for (size_t i = 0; i < comparison->point_count; i++) {
        Point point = get_point(canvas, comparison->points[i]);
        range_include(x, point.x);
        range_include(y, point.y);
    }
}

void draw_points(const Canvas *canvas, const Axes *axes, PointMapper get_point) {
    const Comparison *comparison = canvas->figure->comparison;
    bool is_dense = comparison->point_count > MAX_OPAQUE_POINTS;
    double radius = is_dense ? 2.2 : is_canvas_narrow(canvas) ? 3 : 3.5;
    begin_group(canvas, is_dense ? "fill-opacity=\"0.35\"" : "fill-opacity=\"0.8\"");
    for (size_t i = 0; i < comparison->point_count; i++) {
        Point point = get_point(canvas, comparison->points[i]);
        draw_marker(canvas, map_point(axes, point.x, point.y), CIRCLE, radius, BLUE);
    }
    end_group(canvas);
}
