#include "formats/dataset/variable.h"

DateUnit variable_get_date_unit(const readstat_variable_t *variable) {
    /* DATE also stands for DATETIME. */
    static const struct {
        const char *prefix;
        DateUnit unit;
    } date_formats[] = {
        {"DATE", SPSS_DATE_SECONDS},
        {"ADATE", SPSS_DATE_SECONDS},
        {"EDATE", SPSS_DATE_SECONDS},
        {"JDATE", SPSS_DATE_SECONDS},
        {"SDATE", SPSS_DATE_SECONDS},
        {"QYR", SPSS_DATE_SECONDS},
        {"MOYR", SPSS_DATE_SECONDS},
        {"WKYR", SPSS_DATE_SECONDS},
        {"YMDHMS", SPSS_DATE_SECONDS},
        {"TIME", SPSS_DURATION_SECONDS},
        {"DTIME", SPSS_DURATION_SECONDS},
        {"MTIME", SPSS_DURATION_SECONDS},
        {"tc", STATA_MILLISECONDS},
        {"tC", STATA_MILLISECONDS},
        {"td", STATA_DAYS},
        {"d", STATA_DAYS},
        {"tw", STATA_WEEKS},
        {"tm", STATA_MONTHS},
        {"tq", STATA_QUARTERS},
        {"th", STATA_HALF_YEARS},
    };
    const char *format = readstat_variable_get_format(variable);
    if (!format)
        return NOT_A_DATE;
    format += strspn(format, "%-");
    for (size_t i = 0; i < LENGTH_OF(date_formats); i++)
        if (strncmp(format, date_formats[i].prefix, strlen(date_formats[i].prefix)) == 0)
            return date_formats[i].unit;
    return NOT_A_DATE;
}

/* ReadStat gives NaN for the open end of "LO THRU x" and "x THRU HI", and then matches nothing. */
static bool is_declared_missing(const readstat_variable_t *variable, double number) {
    for (int i = 0; i < variable->missingness.missing_ranges_count; i++) {
        double low = readstat_double_value(readstat_variable_get_missing_range_lo(variable, i));
        double high = readstat_double_value(readstat_variable_get_missing_range_hi(variable, i));
        if (!(number < low) && !(number > high) && !(isnan(low) && isnan(high)))
            return true;
    }
    return false;
}

bool variable_is_missing(readstat_variable_t *variable, readstat_value_t value) {
    if (value.is_system_missing || value.is_tagged_missing)
        return true;
    if (variable->missingness.missing_ranges_count == 0)
        return false;
    return value.type == READSTAT_TYPE_STRING
               ? readstat_value_is_defined_missing(value, variable)
               : is_declared_missing(variable, readstat_double_value(value));
}

double widen_float(float stored) {
    const double max_exact_scale = 1e22;
    /* A decimal of up to 6 digits survives the round trip, so the search starts at 6. */
    double scale = 1;
    while (stored != 0 && fabsf(stored) * scale < 1e5 && scale < max_exact_scale)
        scale *= 10;
    while (scale <= max_exact_scale) {
        double candidate = rint(stored * scale) / scale;
        if ((float)candidate == stored)
            return candidate;
        scale *= 10;
    }
    return stored;
}

accord_value variable_convert_value(readstat_variable_t *variable, readstat_value_t value,
                                    DateUnit unit, char date_buffer[DATE_TEXT_BYTES]) {
    if (variable_is_missing(variable, value))
        return make_text_value("", 0);
    if (value.type == READSTAT_TYPE_STRING)
        return make_string_value(value.v.string_value ? value.v.string_value : "");
    double number = get_stored_number(&value);
    if (unit != NOT_A_DATE)
        return make_string_value(format_date(date_buffer, number, unit));
    return isinf(number) ? make_string_value(number < 0 ? "-inf" : "inf")
                         : make_number_value(number);
}
