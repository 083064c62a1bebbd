#include "render/svg/canvas.h"

#include "render/markup.h"

#include <math.h>
#include <stdlib.h>

/* A plot has thousands of points, and printf would be most of the time that a report takes. */
static void put_coordinate(Buffer *out, const char *before, double value) {
    char text[24];
    char *start = text + sizeof text;
    long tenths = lround(10 * value);
    unsigned long rest = (unsigned long)labs(tenths);
    *--start = (char)('0' + rest % 10);
    *--start = '.';
    do
        *--start = (char)('0' + (rest /= 10) % 10);
    while (rest > 9);
    if (tenths < 0)
        *--start = '-';
    buffer_append_string(out, before);
    buffer_append(out, start, (size_t)(text + sizeof text - start));
}

/* Ends a shape after its last attribute's value. */
static void put_style(Buffer *out, const char *style) {
    buffer_append_string(out, "\" ");
    buffer_append_string(out, style);
    buffer_append_string(out, "/>\n");
}

void canvas_open(const Canvas *canvas, double width, double height) {
    const char *remark = canvas->figure->remark;
    bool is_transparent = canvas->figure->kind == FIGURE_SCALE;
    long pixel_width = lround(fmax(
        width, remark ? fmin(canvas->max_width, measure_text_width(remark) + 2 * MARGIN + 1) : 0));
    double remark_width = (double)pixel_width - 2 * MARGIN;
    long pixel_height =
        lround(height) +
        (remark ? (long)count_wrapped_lines(canvas, remark, remark_width) * LINE_HEIGHT + 4 : 0);
    buffer_printf(canvas->out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" "
                  "viewBox=\"0 0 %ld %ld\" "
                  "role=\"img\" font-family=\"Arial, Helvetica, 'Liberation Sans', sans-serif\" "
                  "font-size=\"%d\" fill=\"currentColor\"%s>",
                  pixel_width, pixel_height, pixel_width, pixel_height, FONT_SIZE,
                  is_transparent ? "" : " color=\"#1a1a1a\"");
    put_element(canvas->out, "<title>", canvas->description, "</title>\n");
    if (!is_transparent)
        draw_rectangle(canvas, (Point){0, 0}, (Point){(double)pixel_width, (double)pixel_height},
                       "fill=\"#fff\"");
    if (remark)
        draw_wrapped_text(canvas, (Point){MARGIN, height + 4}, START, remark,
                          MUTED " font-style=\"italic\"", remark_width);
}

void draw_line(const Canvas *canvas, Point from, Point to, const char *style) {
    draw_path(canvas, (Point[]){from, to}, 2, style);
}

void draw_rectangle(const Canvas *canvas, Point corner, Point opposite, const char *style) {
    put_coordinate(canvas->out, "<rect x=\"", fmin(corner.x, opposite.x));
    put_coordinate(canvas->out, "\" y=\"", fmin(corner.y, opposite.y));
    put_coordinate(canvas->out, "\" width=\"", fabs(opposite.x - corner.x));
    put_coordinate(canvas->out, "\" height=\"", fabs(opposite.y - corner.y));
    put_style(canvas->out, style);
}

void draw_path(const Canvas *canvas, const Point *points, size_t count, const char *style) {
    buffer_append_string(canvas->out, "<path d=\"");
    for (size_t i = 0; i < count; i++) {
        put_coordinate(canvas->out, i ? "L" : "M", points[i].x);
        put_coordinate(canvas->out, " ", points[i].y);
    }
    put_style(canvas->out, style);
}

void draw_marker(const Canvas *canvas, Point at, Shape shape, double radius, const char *colour) {
    static const struct {
        size_t count;
        Point corners[5];
    } outlines[SHAPE_COUNT] = {
        [SQUARE] = {4, {{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}}},
        [TRIANGLE] = {3, {{0, -1.3}, {1.2, 0.9}, {-1.2, 0.9}}},
        [DIAMOND] = {4, {{0, -1.3}, {1.2, 0}, {0, 1.3}, {-1.2, 0}}},
        [INVERTED_TRIANGLE] = {3, {{0, 1.3}, {1.2, -0.9}, {-1.2, -0.9}}},
        [PLUS] = {5, {{0, -1.2}, {0, 1.2}, {0, 0}, {-1.2, 0}, {1.2, 0}}},
        [CROSS] = {5, {{-1, -1}, {1, 1}, {0, 0}, {-1, 1}, {1, -1}}},
    };
    const char *style = FORMAT_TEMPLATE(
        canvas->translator,
        shape < PLUS
            ? "fill=\"{1}\""
            : "fill=\"none\" stroke=\"{1}\" stroke-width=\"1.6\" stroke-linejoin=\"bevel\"",
        colour);
    Point corners[5];
    for (size_t i = 0; i < outlines[shape].count; i++)
        corners[i] = (Point){at.x + radius * outlines[shape].corners[i].x,
                             at.y + radius * outlines[shape].corners[i].y};
    if (outlines[shape].count) {
        draw_path(canvas, corners, outlines[shape].count, style);
        return;
    }
    put_coordinate(canvas->out, "<circle cx=\"", at.x);
    put_coordinate(canvas->out, "\" cy=\"", at.y);
    put_coordinate(canvas->out, "\" r=\"", radius);
    put_style(canvas->out, style);
}

void begin_group(const Canvas *canvas, const char *style) {
    buffer_printf(canvas->out, "<g %s>\n", style);
}

void end_group(const Canvas *canvas) {
    buffer_append_string(canvas->out, "</g>\n");
}

void draw_text(const Canvas *canvas, Point at, Anchor anchor, const char *text, const char *style) {
    static const char *const anchors[] = {"start", "middle", "end"};
    put_coordinate(canvas->out, "<text x=\"", at.x);
    put_coordinate(canvas->out, "\" y=\"", at.y + 0.35 * FONT_SIZE);
    buffer_printf(canvas->out, "\" text-anchor=\"%s\" %s>", anchors[anchor], style);
    put_element(canvas->out, "", text, "</text>\n");
}

void draw_rotated_text(const Canvas *canvas, Point at, Anchor anchor, const char *text,
                       int degrees) {
    Buffer style = {0};
    put_coordinate(&style, "transform=\"rotate(", -degrees);
    put_coordinate(&style, " ", at.x);
    put_coordinate(&style, " ", at.y);
    buffer_append_string(&style, ")\"");
    draw_text(canvas, at, anchor, text, arena_take_buffer(&canvas->translator->arena, &style));
}

static double get_character_width(uint32_t character) {
    if (character >= 0x80)
        return character == 0xA0 || character == 0x202F ? 0.28 : character < 0x2000 ? 0.66 : 1;
    if (strchr(" ijlftr.,:;'()/I", (int)character))
        return 0.33;
    if (strchr("mwMW%@", (int)character))
        return 0.95;
    return character >= 'A' && character <= 'Z' ? 0.74 : 0.58;
}

double measure_text_width(const char *text) {
    double ems = 0;
    for (Span rest = make_span(text); rest.length;)
        ems += get_character_width(decode_character(&rest));
    return ems * FONT_SIZE;
}

/* Takes off `text` the most words that fit in `width` pixels, and at least one. */
static const char *take_line(const Canvas *canvas, const char **text, double width) {
    const char *line = "";
    size_t length = 0;
    while ((*text)[length]) {
        size_t next = length + 1 + strcspn(*text + length + 1, " ");
        const char *longer = arena_copy(&canvas->translator->arena, (Span){*text, next});
        if (length && measure_text_width(longer) > width)
            break;
        line = longer;
        length = next;
    }
    *text += length + strspn(*text + length, " ");
    return line;
}

size_t count_wrapped_lines(const Canvas *canvas, const char *text, double width) {
    size_t count = 0;
    for (; *text; count++)
        take_line(canvas, &text, width);
    return count;
}

void draw_wrapped_text(const Canvas *canvas, Point at, Anchor anchor, const char *text,
                       const char *style, double width) {
    for (; *text; at.y += LINE_HEIGHT)
        draw_text(canvas, at, anchor, take_line(canvas, &text, width), style);
}

const char *format_number_label(const Canvas *canvas, const char *number) {
    Buffer out = {0};
    for (const char *at = number; *at; at++)
        buffer_append(&out, *at == '-' ? "−" : at, *at == '-' ? strlen("−") : 1);
    return arena_take_buffer(&canvas->translator->arena, &out);
}
