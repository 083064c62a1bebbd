/* Small dense symmetric matrices, stored by rows; only the lower triangle is read. */
#ifndef ACCORD_STATS_LINEAR_H
#define ACCORD_STATS_LINEAR_H

#include <stddef.h>

/* The dot product of `a` and `b`, of `size` values each. */
double dot(const double *a, const double *b, size_t size);
/* Subtracts `scale` times `source` from `target`, of `size` values each. */
void subtract_scaled(double *restrict target, const double *restrict source, double scale,
                     size_t size);

/* Replaces `vector` by a solution x of matrix x = vector, for a matrix whose rows sum to 0 and
 * whose other entries are at most 0. Its diagonal is not read, and it is destroyed. Returns its
 * rank. */
size_t solve_laplacian(double *matrix, double *vector, size_t size);

/* Householder's reduction of a matrix to Q' matrix Q, whose diagonal and subdiagonal then hold a
 * tridiagonal one. Each of `count` vectors, stored by rows, is multiplied by Q'.
 * `scratch` holds `size` values. */
void tridiagonalize(double *matrix, size_t size, double *vectors, size_t count, double *scratch);

#endif
