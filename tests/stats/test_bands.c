#include "expect.h"
#include "stats/bands.h"

Test(bands, the_value_as_displayed_picks_the_band) {
    static const struct {
        const BandScale *scale;
        double value;
        const char *key;
    } cases[] = {
        {&landis_koch, -0.001, "poor"},
        {&landis_koch, -0.0004, "slight"},
        {&landis_koch, 0.2, "slight"},
        {&landis_koch, 0.4000000000000001, "fair"},
        {&landis_koch, 0.4005, "moderate"},
        {&landis_koch, 0.8, "substantial"},
        {&landis_koch, 1, "almost_perfect"},
        {&krippendorff_thresholds, 0.6664, "unreliable"},
        {&krippendorff_thresholds, 0.6666, "tentative"},
        {&krippendorff_thresholds, 0.799, "tentative"},
        {&krippendorff_thresholds, 0.8, "reliable"},
        {&koo_li, -INFINITY, "poor"},
        {&koo_li, 0.4996, "moderate"},
        {&koo_li, 0.75, "moderate"},
        {&koo_li, 0.9, "good"},
        {&koo_li, 0.901, "excellent"},
    };
    cr_expect_null(find_band(&landis_koch, NAN));
    for (size_t i = 0; i < LENGTH(cases); i++)
        cr_expect_str_eq(find_band(cases[i].scale, cases[i].value)->key, cases[i].key);
}
