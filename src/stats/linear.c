#include "stats/linear.h"

#include "base/compiler.h"

#include <math.h>

double dot(const double *a, const double *b, size_t size) {
    /* Four sums, in a fixed order, so that the compiler may use vector registers. */
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= size; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < size; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void subtract_scaled(double *restrict target, const double *restrict source, double scale,
                     size_t size) {
    for (size_t i = 0; i < size; i++)
        target[i] -= scale * source[i];
}

/* Eliminates rows `first` to `end` - 1 from all the rows above them, in one pass over the matrix.
 * Each pivot is taken as the sum of the remaining off-diagonal entries, not by subtraction, so it
 * is exactly 0 at the last node of each connected component. */
static HOT_LOOP void eliminate_rows(double *matrix, double *vector, size_t size, size_t first,
                                    size_t end) {
    for (size_t j = end; j-- > 0;) {
        double *target = matrix + j * size;
        for (size_t i = end - 1; i > j && i >= first; i--) {
            const double *row = matrix + i * size;
            if (row[j] == 0)
                continue;
            subtract_scaled(target, row, row[j] / row[i], j);
            vector[j] -= row[j] / row[i] * vector[i];
        }
        if (j >= first) {
            target[j] = 0;
            for (size_t column = 0; column < j; column++)
                target[j] -= target[column];
        }
    }
}

size_t solve_laplacian(double *matrix, double *vector, size_t size) {
    const size_t rows_in_cache = 16;
    for (size_t end = size; end > 0;) {
        size_t first = end > rows_in_cache ? end - rows_in_cache : 0;
        eliminate_rows(matrix, vector, size, first, end);
        end = first;
    }
    size_t rank = 0;
    for (size_t i = 0; i < size; i++) {
        const double *row = matrix + i * size;
        vector[i] = row[i] > 0 ? (vector[i] - dot(row, vector, i)) / row[i] : 0;
        rank += row[i] > 0;
    }
    return rank;
}

/* Applies I - u u'/half on both sides of the leading `block` rows. */
static HOT_LOOP void reflect(double *matrix, size_t size, size_t block, const double *u,
                             double half, double *image) {
    for (size_t i = 0; i < block; i++) {
        const double *row = matrix + i * size;
        image[i] = dot(row, u, i + 1) / half;
        subtract_scaled(image, row, -u[i] / half, i);
    }
    subtract_scaled(image, u, dot(image, u, block) / (2 * half), block);
    for (size_t i = 0; i < block; i++) {
        double *restrict row = matrix + i * size;
        for (size_t j = 0; j <= i; j++)
            row[j] -= u[i] * image[j] + image[i] * u[j];
    }
}

void tridiagonalize(double *matrix, size_t size, double *vectors, size_t count, double *scratch) {
    for (size_t last = size; last-- > 2;) {
        double *u = matrix + last * size;
        double squares = dot(u, u, last);
        if (squares < 1e-200)
            continue;
        double subdiagonal = -copysign(sqrt(squares), u[last - 1]);
        double half = squares - u[last - 1] * subdiagonal;
        u[last - 1] -= subdiagonal;
        reflect(matrix, size, last, u, half, scratch);
        for (size_t v = 0; v < count; v++)
            subtract_scaled(vectors + v * size, u, dot(vectors + v * size, u, last) / half, last);
        u[last - 1] = subdiagonal;
    }
}
