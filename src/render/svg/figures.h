/* The figures. Each opens the canvas at the size it needs. They tell things apart by shape and
 * lightness, never by hue alone. */
#ifndef ACCORD_RENDER_SVG_FIGURES_H
#define ACCORD_RENDER_SVG_FIGURES_H

#include "render/svg/canvas.h"

void draw_scale(const Canvas *canvas);
void draw_forest(const Canvas *canvas);
void draw_heatmap(const Canvas *canvas);
void draw_subjects(const Canvas *canvas);
void draw_bland_altman(const Canvas *canvas);
void draw_regression(const Canvas *canvas);
void draw_plan(const Canvas *canvas);

#endif
