#include "stats/kappa/two_raters.h"

#include "stats/estimate.h"
#include "stats/linear.h"

typedef struct {
    size_t size;
    double subject_count;
    double *cells, *rows, *columns;
} ContingencyTable;

void fill_contingency_table(const KappaWorkspace *workspace, double *table) {
    PatternBuffer buffer;
    for (size_t id = 0; id < workspace->pattern_count; id++) {
        Pattern pattern = ratings_get_pattern(workspace->ratings, id, &buffer);
        if (pattern.length == 2)
            table[get_entry_category(pattern.entries[0]) * workspace->category_count +
                  get_entry_category(pattern.entries[1])] += (double)pattern.subject_count;
    }
}

/* Fleiss, Cohen and Everitt (1969): the standard error if the raters were independent. */
static void test_against_zero(const ContingencyTable *table, const Distances *distances,
                              double *scratch, accord_kappa_result *result) {
    accord_estimate *cohen = &result->coefficients[ACCORD_COHEN];
    if (isnan(cohen->estimate))
        return;
    double n = table->subject_count;
    double *from_columns = scratch;
    double *from_rows = scratch + table->size;
    multiply_distances(distances, table->columns, from_columns);
    multiply_distances(distances, table->rows, from_rows);
    double expected = dot(table->rows, from_columns, table->size) / square(n);
    double variance = 0;
    for (size_t i = 0; i < table->size; i++)
        for (size_t j = 0; j < table->size; j++)
            variance += table->rows[i] * table->columns[j] / square(n) *
                        square(get_distance(distances, i, j) -
                               (from_columns[i] + from_rows[j]) / n + expected);
    result->se_null = sqrt(flush_rounding_error(variance, 16 * sqrt(expected)) / n) / expected;
    if (result->se_null > 0) {
        result->z = cohen->estimate / result->se_null;
        cohen->p_value = 2 * normal_upper_tail(fabs(result->z));
    }
}

/* Byrt, Bishop and Carlin (1993). */
static void describe_margins(const ContingencyTable *table, accord_kappa_result *result) {
    double n = table->subject_count;
    double q = (double)table->size;
    double agreed = 0;
    double possible = 0;
    double expected_discordant = 0;
    for (size_t c = 0; c < table->size; c++) {
        agreed += table->cells[c * table->size + c];
        possible += fmin(table->rows[c], table->columns[c]);
        expected_discordant += table->rows[c] * (n - table->columns[c]) / n;
    }
    if (q > 1)
        result->pabak = (q * agreed - n) / (n * (q - 1));
    if (expected_discordant > 0)
        result->kappa_max = 1 - (n - possible) / expected_discordant;
    if (table->size == 2) {
        result->prevalence_index = (table->cells[0] - table->cells[3]) / n;
        result->bias_index = (table->cells[1] - table->cells[2]) / n;
    }
}

static accord_test make_chi_squared_test(double statistic, size_t df) {
    if (!df)
        return (accord_test){NAN, 0, NAN, ACCORD_NO_DISAGREEMENT};
    return (accord_test){statistic, (double)df, chi_squared_upper_tail(statistic, (double)df),
                         ACCORD_DEFINED};
}

/* McNemar and Bowker. */
static accord_test test_symmetry(const ContingencyTable *table) {
    double statistic = 0;
    size_t df = 0;
    for (size_t i = 0; i < table->size; i++) {
        for (size_t j = 0; j < i; j++) {
            double below = table->cells[i * table->size + j];
            double above = table->cells[j * table->size + i];
            if (below + above > 0) {
                statistic += square(below - above) / (below + above);
                df++;
            }
        }
    }
    return make_chi_squared_test(statistic, df);
}

/* Stuart and Maxwell. The table's cells become the covariances of the margins' differences. */
static accord_test test_margins(const ContingencyTable *table, double *scratch) {
    size_t q = table->size;
    double *differences = scratch;
    double *solution = scratch + q;
    for (size_t i = 0; i < q; i++) {
        double *row = table->cells + i * q;
        solution[i] = differences[i] = table->rows[i] - table->columns[i];
        for (size_t j = 0; j < i; j++)
            row[j] = -row[j] - table->cells[j * q + i];
    }
    size_t rank = solve_laplacian(table->cells, solution, q);
    return make_chi_squared_test(fmax(0, dot(differences, solution, q)), rank);
}

bool describe_two_raters(KappaWorkspace *workspace, bool has_clusters,
                         accord_kappa_result *result) {
    size_t q = workspace->category_count;
    double *cells = allocate_matrix(&workspace->arena, q, q + 4);
    if (!cells)
        return false;
    ContingencyTable table = {q, workspace->all.subject_count, cells, cells + q * q,
                              cells + q * (q + 1)};
    double *scratch = table.columns + q;
    fill_contingency_table(workspace, cells);
    for (size_t i = 0; i < q; i++) {
        for (size_t j = 0; j < q; j++) {
            table.rows[i] += cells[i * q + j];
            table.columns[j] += cells[i * q + j];
        }
    }
    if (!has_clusters)
        test_against_zero(&table, &workspace->distances, scratch, result);
    describe_margins(&table, result);
    result->symmetry = test_symmetry(&table);
    result->marginal_homogeneity = test_margins(&table, scratch);
    return true;
}
