/* SVG shapes and text, in pixels from the top left. A style is a run of SVG attributes. */
#ifndef ACCORD_RENDER_SVG_CANVAS_H
#define ACCORD_RENDER_SVG_CANVAS_H

#include "report/figure.h"
#include "report/names.h"

#define BLUE "#0072b2"
#define FOREGROUND_STROKE "stroke=\"currentColor\""
#define MUTED "fill-opacity=\"0.72\""

enum { FONT_SIZE = 13, LINE_HEIGHT = 17, MARGIN = 12 };

typedef struct {
    Buffer *out;
    Translator *translator;
    const Result *result;
    const Figure *figure;
    const char *description;
    const StudyResult *study; /* NULL outside a study, whose summary has no `result` */
    const Settings *settings;
    double max_width;     /* infinite unless the host gave "figure-width" */
    double footer_height; /* pixels that draw_axes leaves free, from Axes.footer_top down */
} Canvas;

typedef struct {
    double x, y;
} Point;

typedef enum { START, MIDDLE, END } Anchor;
typedef enum {
    CIRCLE,
    SQUARE,
    TRIANGLE,
    DIAMOND,
    INVERTED_TRIANGLE,
    PLUS,
    CROSS,
    RING,
    SHAPE_COUNT
} Shape;

/* A figure wider than canvas->max_width is scaled down by the page, text included. So a figure
 * fits its parts in that width, and rearranges them if is_canvas_narrow. */
static inline bool is_canvas_narrow(const Canvas *canvas) {
    return canvas->max_width < 480;
}

/* Starts a figure of `width` by `height` pixels on white, with its remark below. The scale alone
 * takes the colours of the page around it. */
void canvas_open(const Canvas *canvas, double width, double height);

void draw_line(const Canvas *canvas, Point from, Point to, const char *style);
void draw_rectangle(const Canvas *canvas, Point corner, Point opposite, const char *style);
void draw_path(const Canvas *canvas, const Point *points, size_t count, const char *style);
void draw_marker(const Canvas *canvas, Point at, Shape shape, double radius, const char *colour);
/* The shapes between these two share a style. */
void begin_group(const Canvas *canvas, const char *style);
void end_group(const Canvas *canvas);

/* `at` is level with the middle of the letters. */
void draw_text(const Canvas *canvas, Point at, Anchor anchor, const char *text, const char *style);
/* The same, rotated anticlockwise by `degrees`. */
void draw_rotated_text(const Canvas *canvas, Point at, Anchor anchor, const char *text,
                       int degrees);
/* Draws `text` from `at` downwards, wrapped at spaces to `width` pixels. */
void draw_wrapped_text(const Canvas *canvas, Point at, Anchor anchor, const char *text,
                       const char *style, double width);
/* The number of lines that draw_wrapped_text takes. */
size_t count_wrapped_lines(const Canvas *canvas, const char *text, double width);
/* The width of `text` in pixels. It is an overestimate, as the reader's font is unknown. */
double measure_text_width(const char *text);
/* `number` with a true minus sign. */
const char *format_number_label(const Canvas *canvas, const char *number);

#endif
