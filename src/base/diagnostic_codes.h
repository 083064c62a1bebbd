/* The codes of diagnostics, as X(ENUMERATOR, "identifier"). The identifiers are public.
 *
 * An error stops the analysis. A doubt is a reading that may be wrong: it stops the analysis too,
 * unless the user lists its identifier in --accept. */
#ifndef ACCORD_BASE_DIAGNOSTIC_CODES_H
#define ACCORD_BASE_DIAGNOSTIC_CODES_H

#define ERROR_CODES(X)                                                                             \
    X(OUT_OF_MEMORY, "out_of_memory")                                                              \
    X(INTERRUPTED, "interrupted")                                                                  \
    X(SYSTEM_FAILURE, "system_failure")                                                            \
    X(INVALID_CALL, "invalid_call")                                                                \
    X(UNKNOWN_COMMAND, "unknown_command")                                                          \
    X(UNKNOWN_OPTION, "unknown_option")                                                            \
    X(INVALID_OPTION, "invalid_option")                                                            \
    X(CONFLICTING_OPTIONS, "conflicting_options")                                                  \
    X(MISSING_OPTION, "missing_option")                                                            \
    X(INVALID_SETTINGS, "invalid_settings")                                                        \
    X(LIMIT_EXCEEDED, "limit_exceeded")                                                            \
    X(UNSUPPORTED_FORMAT, "unsupported_format")                                                    \
    X(DAMAGED_FILE, "damaged_file")                                                                \
    X(INVALID_ENCODING, "invalid_encoding")                                                        \
    X(MALFORMED_CSV, "malformed_csv")                                                              \
    X(MALFORMED_JSON, "malformed_json")                                                            \
    X(UNKNOWN_SHEET, "unknown_sheet")                                                              \
    X(SEVERAL_SHEETS, "several_sheets")                                                            \
    X(HIDDEN_CELLS, "hidden_cells")                                                                \
    X(SPREADSHEET_ERROR, "spreadsheet_error")                                                      \
    X(EMPTY_INPUT, "empty_input")                                                                  \
    X(INVALID_INPUT, "invalid_input")                                                              \
    X(UNKNOWN_COLUMN, "unknown_column")                                                            \
    X(AMBIGUOUS_HEADER, "ambiguous_header")                                                        \
    X(AMBIGUOUS_LAYOUT, "ambiguous_layout")                                                        \
    X(AMBIGUOUS_COLUMNS, "ambiguous_columns")                                                      \
    X(AMBIGUOUS_DECIMAL, "ambiguous_decimal")                                                      \
    X(UNKNOWN_VARIABLE, "unknown_variable")                                                        \
    X(IRREGULAR_ROW, "irregular_row")                                                              \
    X(INVALID_NUMBER, "invalid_number")                                                            \
    X(INVALID_COUNT, "invalid_count")                                                              \
    X(MISSING_KEY, "missing_key")                                                                  \
    X(UNKNOWN_CATEGORY, "unknown_category")                                                        \
    X(UNORDERED_CATEGORIES, "unordered_categories")                                                \
    X(INVALID_WEIGHTS, "invalid_weights")                                                          \
    X(DUPLICATE_RATING, "duplicate_rating")                                                        \
    X(INCONSISTENT_CLUSTER, "inconsistent_cluster")                                                \
    X(DIFFERENT_SCALES, "different_scales")                                                        \
    X(TOO_FEW_SUBJECTS, "too_few_subjects")                                                        \
    X(TOO_FEW_RATERS, "too_few_raters")                                                            \
    X(UNSUITABLE_METHOD, "unsuitable_method")                                                      \
    X(INVALID_PLAN, "invalid_plan")

#define DOUBT_CODES(X)                                                                             \
    X(REPEATED_SUBJECT, "repeated_subject")                                                        \
    X(EMPTY_CELLS, "empty_cells")                                                                  \
    X(PLACEHOLDER_KEY, "placeholder_key")                                                          \
    X(MISSING_CODE, "missing_code")                                                                \
    X(SPELLING, "spelling")                                                                        \
    X(PAIRED_BY_POSITION, "paired_by_position")                                                    \
    X(TWO_SERIES, "two_series")                                                                    \
    X(LATE_FIELD, "late_field")                                                                    \
    X(SUMMARY_ROW, "summary_row")                                                                  \
    X(BLANK_ROW, "blank_row")                                                                      \
    X(REPEATED_HEADER, "repeated_header")                                                          \
    X(TWO_IDENTIFIERS, "two_identifiers")                                                          \
    X(COUNT_COLUMN, "row_counts")                                                                  \
    X(SEVERAL_LABELS, "several_labels")                                                            \
    X(MEASUREMENTS, "measurements")                                                                \
    X(LIKE_RATINGS, "like_ratings")                                                                \
    X(UNLIKE_COLUMN, "unlike_column")

#endif
