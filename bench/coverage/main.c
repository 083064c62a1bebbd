/* Simulates studies whose true values are known. docs/coverage.md gives the method. */
#include "studies.h"

#include <string.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        bool (*run)(void);
    } studies[] = {{"categories", run_kappa_grid_study},
                   {"drawn", run_kappa_random_study},
                   {"kappa-clusters", run_kappa_cluster_study},
                   {"kappa-differences", run_kappa_difference_study},
                   {"kappa-reference", run_kappa_reference_study},
                   {"icc", run_icc_study},
                   {"icc-non-normal", run_icc_non_normal_study},
                   {"icc-clusters", run_icc_cluster_study},
                   {"icc-replicates", run_icc_replicate_study},
                   {"icc-differences", run_icc_difference_study},
                   {"limits", run_limit_study},
                   {"plans", run_plan_study}};
    bool has_run = false;
    bool is_met = true;
    for (size_t i = 0; argc <= 2 && i < LENGTH(studies); i++) {
        if (argc == 2 && strcmp(argv[1], studies[i].name) != 0)
            continue;
        is_met &= studies[i].run();
        has_run = true;
    }
    if (!has_run) {
        (void)fputs("usage: accord_coverage [STUDY]\nStudies:", stderr);
        for (size_t i = 0; i < LENGTH(studies); i++)
            (void)fprintf(stderr, " %s", studies[i].name);
        (void)fputs("\n", stderr);
        return 2;
    }
    puts(is_met ? "Every target is met." : "A target is missed.");
    return !is_met;
}
