/* Dates and times as ISO 8601 text, so that none is mistaken for a measurement. */
#ifndef ACCORD_FORMATS_DATES_H
#define ACCORD_FORMATS_DATES_H

enum { DATE_TEXT_BYTES = 64 };

typedef enum {
    NOT_A_DATE,
    EXCEL_1900_DAYS,
    EXCEL_1904_DAYS,
    SPSS_DATE_SECONDS,
    SPSS_DURATION_SECONDS,
    STATA_MILLISECONDS,
    STATA_DAYS,
    STATA_WEEKS,
    STATA_MONTHS,
    STATA_QUARTERS,
    STATA_HALF_YEARS
} DateUnit;

/* Writes `value`, a count of `unit`, to `output` and returns it. A period is written as its first
 * day, and a value outside the calendar as "date(value)". */
const char *format_date(char output[DATE_TEXT_BYTES], double value, DateUnit unit);

#endif
