/* Figures as SVG. The drawing itself is in render/svg. */
#ifndef ACCORD_RENDER_SVG_H
#define ACCORD_RENDER_SVG_H

#include "report/report.h"

/* The identifier of the kind of `figure`, by which a page names its file. */
const char *get_figure_name(const Figure *figure);
/* Appends the <svg> element of `item`, a figure of `report`. */
void put_svg(const Report *report, const Item *item, Buffer *out);

#endif
