/* The calendar is computed here because gmtime rejects dates before 1970 on Windows. */
#include "formats/dates.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DAY_SECONDS = 86400, DAY_MILLISECONDS = 1000 * DAY_SECONDS };

/* Each program's day 0, in days from 1970-01-01. */
enum { EXCEL_1900 = -25569, EXCEL_1904 = -24107, SPSS_1582 = -141428, STATA_1960 = -3653 };

/* Excel counts 29 February 1900, which did not exist. */
enum { EXCEL_FALSE_LEAP_DAY = 60 };

/* Returns the days from 1970-01-01 to the first day of month `month_index`, which is 12 times the
 * Gregorian year plus the month from 0. */
static double count_days_to_month(double month_index) {
    enum { DAYS_FROM_MARCH_OF_YEAR_0 = 719468 };
    /* Years that start in March end with the leap day, and their months average 30.6 days. */
    double year = floor((month_index - 2) / 12);
    double month = month_index - 2 - 12 * year;
    return 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400) +
           floor((153 * month + 2) / 5) - DAYS_FROM_MARCH_OF_YEAR_0;
}

static double convert_stata_period_to_days(double value, double periods_per_year) {
    double year = floor(value / periods_per_year);
    double period = floor(value) - year * periods_per_year;
    double january = 12 * (1960 + year);
    return periods_per_year == 52 ? count_days_to_month(january) + 7 * period
                                  : count_days_to_month(january + period * 12 / periods_per_year);
}

static double convert_to_unix_seconds(double value, DateUnit unit) {
    switch (unit) {
    case EXCEL_1900_DAYS:
        return (value + (value < EXCEL_FALSE_LEAP_DAY) + EXCEL_1900) * DAY_SECONDS;
    case EXCEL_1904_DAYS:
        return (value + EXCEL_1904) * DAY_SECONDS;
    case SPSS_DATE_SECONDS:
        return value + (double)SPSS_1582 * DAY_SECONDS;
    case STATA_MILLISECONDS:
        return value / 1000 + (double)STATA_1960 * DAY_SECONDS;
    case STATA_DAYS:
        return (value + STATA_1960) * DAY_SECONDS;
    case STATA_WEEKS:
        return convert_stata_period_to_days(value, 52) * DAY_SECONDS;
    case STATA_MONTHS:
        return convert_stata_period_to_days(value, 12) * DAY_SECONDS;
    case STATA_QUARTERS:
        return convert_stata_period_to_days(value, 4) * DAY_SECONDS;
    case STATA_HALF_YEARS:
        return convert_stata_period_to_days(value, 2) * DAY_SECONDS;
    default:
        return value;
    }
}

/* Writes the date `days` after 1970-01-01, and returns its length. */
static size_t format_day(char output[DATE_TEXT_BYTES], double days) {
    const double mean_month_days = 365.2425 / 12;
    double month_index = 12 * 1970 + floor(days / mean_month_days) + 1;
    while (count_days_to_month(month_index) > days)
        month_index--;
    double year = floor(month_index / 12);
    return (size_t)snprintf(output, DATE_TEXT_BYTES, "%04d-%02d-%02d", (int)year,
                            (int)(month_index - 12 * year) + 1,
                            (int)(days - count_days_to_month(month_index)) + 1);
}

static void format_time(char *output, size_t capacity, const char *prefix, long long milliseconds) {
    long long seconds = milliseconds / 1000;
    int length = snprintf(output, capacity, "%s%02lld:%02lld:%02lld", prefix, seconds / 3600,
                          seconds / 60 % 60, seconds % 60);
    if (milliseconds % 1000)
        snprintf(output + length, capacity - (size_t)length, ".%03lld", milliseconds % 1000);
}

const char *format_date(char output[DATE_TEXT_BYTES], double value, DateUnit unit) {
    if ((unit == EXCEL_1900_DAYS || unit == EXCEL_1904_DAYS) && value < 1) {
        value *= DAY_SECONDS; /* a time with no day */
        unit = SPSS_DURATION_SECONDS;
    }
    double seconds = convert_to_unix_seconds(value, unit);
    if (!(fabs(seconds) < 1e12)) {
        snprintf(output, DATE_TEXT_BYTES, "date(%.17g)", value);
        return output;
    }
    long long milliseconds = llround(seconds * 1000);
    if (unit == SPSS_DURATION_SECONDS) {
        format_time(output, DATE_TEXT_BYTES, milliseconds < 0 ? "-" : "", llabs(milliseconds));
        return output;
    }
    long long time_of_day = (milliseconds % DAY_MILLISECONDS + DAY_MILLISECONDS) % DAY_MILLISECONDS;
    size_t length = format_day(output, (double)(milliseconds - time_of_day) / DAY_MILLISECONDS);
    if (time_of_day)
        format_time(output + length, DATE_TEXT_BYTES - length, "T", time_of_day);
    return output;
}
