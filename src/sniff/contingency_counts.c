/* Reads the counts of a contingency table, aligns its rows with its columns, and checks them. */
#include "sniff/candidate.h"
#include "sniff/contingency_table.h"
#include "sniff/decimal_separator.h"
#include "sniff/table_bounds.h"

typedef struct {
    Sniffer *sniffer;
    const TableRegion *region;
    ContingencyTable *table;
    NumberFormat format;
    uint64_t *counts, *row_sums, *column_sums;
    CategoryName *categories;
    size_t *row_categories, *column_categories;
} TableReader;

/* The name of the row at `index` if `is_side`, else of the column; `location` receives where. */
static const Token *get_name(const TableReader *reader, bool is_side, size_t index,
                             SourceLocation *location) {
    const Sniffer *sniffer = reader->sniffer;
    size_t row = is_side ? reader->region->first_row + index : sniffer->top;
    size_t column = is_side ? sniffer->columns.items[0] : reader->region->columns.items[index];
    if (location)
        *location = get_cell_location(sniffer->sample, row, column);
    return get_token(sniffer->sample, row, column);
}

static Span get_name_text(const TableReader *reader, bool is_side, size_t index) {
    return span_trim(
        get_token_text(reader->sniffer->sample, get_name(reader, is_side, index, NULL)));
}

static size_t count_names(const TableReader *reader, bool is_side) {
    return is_side ? reader->table->row_count : reader->table->column_count;
}

/* Whether the row at `index` if `is_side`, else the column, is the sum of the others. */
static bool is_sum_of_others(const TableReader *reader, bool is_side, size_t index) {
    size_t width = reader->table->column_count;
    uint64_t total = 0;
    for (size_t i = 0; i < count_names(reader, !is_side); i++) {
        uint64_t count = reader->counts[is_side ? index * width + i : i * width + index];
        if (2 * count != (is_side ? reader->column_sums : reader->row_sums)[i])
            return false;
        total += count;
    }
    return total > 0 && count_names(reader, is_side) > 2;
}

static bool declare_names(const TableReader *reader, bool is_side) {
    Sniffer *sniffer = reader->sniffer;
    size_t *indices = is_side ? reader->row_categories : reader->column_categories;
    for (size_t i = 0; i < count_names(reader, is_side); i++) {
        SourceLocation location;
        const Token *token = get_name(reader, is_side, i, &location);
        Span name = span_trim(slice_span(get_name_text(reader, is_side, i),
                                         is_side ? reader->region->side_prefix_length
                                                 : reader->region->top_prefix_length));
        if (!name.length)
            return SET_INPUT_ERROR(
                sniffer->diagnostic, CODE_INVALID_INPUT, location,
                N_("This category has no name. Name every row and column, or none."));
        if (is_total_label(sniffer, token) && is_sum_of_others(reader, is_side, i))
            return SET_INPUT_ERROR(
                sniffer->diagnostic, CODE_INVALID_INPUT, location,
                N_("“{1}” seems to head totals. Put them last, or remove them; if it is "
                   "a category, list the whole scale in {--categories}."),
                TEXT_ARGUMENT(name));
        /* A row and a column for "not rated" hold subjects that cannot be compared. */
        indices[i] = NO_COLUMN;
        if (token->kind == TOKEN_MISSING || is_blank_category_name(name))
            continue;
        indices[i] = reader->table->category_count++;
        reader->categories[indices[i]] =
            (CategoryName){arena_copy(&sniffer->input->input->arena, name), location};
    }
    return true;
}

/* Whether the other side has the name at `index` of the side `is_side`. */
static bool has_counterpart(const TableReader *reader, bool is_side, size_t index) {
    uint32_t label = get_name(reader, is_side, index, NULL)->label;
    for (size_t i = 0; i < count_names(reader, !is_side); i++)
        if (get_name(reader, !is_side, i, NULL)->label == label)
            return true;
    return false;
}

static bool have_counterparts(const TableReader *reader, bool is_side) {
    for (size_t i = 0; i < count_names(reader, is_side); i++)
        if (!has_counterpart(reader, is_side, i))
            return false;
    return true;
}

/* Offers to read each row's name that has no column as that of the column at its index. With
 * `is_reversed`, the columns are taken in reverse order. */
static void offer_recoded_rows(const TableReader *reader, bool is_reversed) {
    Buffer pairs = {0};

    size_t column_count = reader->table->column_count;
    for (size_t i = 0; i < reader->table->row_count && i < column_count; i++) {
        size_t column = is_reversed ? column_count - 1 - i : i;
        if (has_counterpart(reader, true, i) || has_counterpart(reader, false, column))
            continue;
        append_recoding(&pairs, get_name_text(reader, true, i),
                        get_name_text(reader, false, column));
    }
    ADD_REMEDY(reader->sniffer->diagnostic,
               {"recode", arena_take_buffer(&reader->sniffer->arena, &pairs)});
}

/* A row and a column in the same position that match no other may be one category. */
static bool check_name_spellings(const TableReader *reader) {
    for (size_t i = 0; i < reader->table->row_count && i < reader->table->column_count; i++) {
        SourceLocation location;
        get_name(reader, true, i, &location);
        if (contains_digit(get_name_text(reader, true, i)) || has_counterpart(reader, true, i) ||
            has_counterpart(reader, false, i))
            continue;
        (void)SET_INPUT_ERROR(
            reader->sniffer->diagnostic, CODE_SPELLING, location,
            N_("The row “{1}” has no column, and the column “{2}” has no row. Spell them "
               "alike; if they are two categories, list the whole scale in {--categories}."),
            TEXT_ARGUMENT(get_name_text(reader, true, i)),
            TEXT_ARGUMENT(get_name_text(reader, false, i)));
        offer_recoded_rows(reader, false);
        return resolve_sniffer_doubt(reader->sniffer);
    }
    return true;
}

static bool check_pairing_by_position(const TableReader *reader) {
    SourceLocation location;
    get_name(reader, true, 0, &location);
    (void)SET_INPUT_ERROR(
        reader->sniffer->diagnostic, CODE_PAIRED_BY_POSITION, location,
        N_("The rows and the columns have no name in common, so “{1}” may or may not be “{2}”. "
           "Name them alike, or pair them with {--recode}."),
        TEXT_ARGUMENT(get_name_text(reader, true, 0)),
        TEXT_ARGUMENT(get_name_text(reader, false, 0)));
    size_t size = reader->table->column_count;
    bool is_reversed =
        size == 2 && reader->counts[1] + reader->counts[2] > reader->counts[0] + reader->counts[3];
    offer_recoded_rows(reader, is_reversed);
    if (size == 2)
        offer_recoded_rows(reader, !is_reversed);
    return resolve_sniffer_doubt(reader->sniffer);
}

static bool declare_categories(const TableReader *reader) {
    const TableRegion *region = reader->region;
    ContingencyTable *table = reader->table;
    bool has_both_names = region->has_top_names && region->has_side_names;
    table->is_ordered = true;
    table->categories = region->has_top_names || region->has_side_names ? reader->categories : NULL;
    if (has_both_names && !region->is_paired_by_position) {
        bool is_by_columns = region->top_prefix_length || region->side_prefix_length ||
                             have_counterparts(reader, true);
        bool is_by_rows = !is_by_columns && have_counterparts(reader, false);
        table->is_ordered = is_by_columns || is_by_rows;
        return declare_names(reader, is_by_rows) && declare_names(reader, !is_by_rows) &&
               (table->is_ordered || reader->sniffer->settings->categories.count ||
                check_name_spellings(reader));
    }
    size_t *indices = region->has_top_names ? reader->column_categories : reader->row_categories;
    table->row_categories = table->column_categories = indices;
    if (table->categories)
        return (!has_both_names || check_pairing_by_position(reader)) &&
               declare_names(reader, !region->has_top_names);
    for (; table->category_count < table->column_count; table->category_count++)
        indices[table->category_count] = table->category_count;
    return true;
}

static bool read_cell_count(const TableReader *reader, size_t row_index, size_t column_index,
                            uint64_t *count) {
    const SampleTable *sample = reader->sniffer->sample;
    size_t row = reader->region->first_row + row_index;
    size_t column = reader->region->columns.items[column_index];
    Span text = get_cell_text(sample, row, column);
    double value = get_stored_number(sample, row, column).number;
    const char *message = NULL;
    if (is_cell_empty(sample, row, column))
        value = 0;
    if (isnan(value) && !parse_number(text, reader->format, &value) &&
        (!parse_any_number(text, &value) || value == floor(value)))
        message = N_("“{1}” is not a count. Write a whole number, 0 if there is none.");
    else if (value < 0)
        message = N_("The count “{1}” is negative. Correct it; if these are ratings and not "
                     "counts, use {--layout wide}.");
    else if (value != floor(value))
        message = N_("The count “{1}” is not a whole number. Give numbers of subjects, not "
                     "shares; if these are ratings, use {--layout wide}.");
    else if (value > (double)ACCORD_MAX_SUBJECTS)
        message = N_("The count “{1}” is past the limit of 1e15 subjects. Check the cell.");
    *count = message ? 0 : (uint64_t)value;
    if (message) {
        (void)SET_INPUT_ERROR(reader->sniffer->diagnostic, CODE_INVALID_COUNT,
                              get_cell_location(sample, row, column), message, TEXT_ARGUMENT(text));
        if (!reader->sniffer->settings->layout)
            ADD_REMEDY(reader->sniffer->diagnostic, {"layout", "wide"});
    }
    return !message;
}

static bool read_counts(const TableReader *reader) {
    const Sniffer *sniffer = reader->sniffer;
    ColumnList columns = reader->region->columns;
    for (size_t i = 0; i < reader->table->row_count; i++) {
        size_t row = reader->region->first_row + i;
        if (!check_sample_row_width(sniffer, row, columns.items[columns.count - 1] + 1))
            return false;
        for (size_t j = 0; j < columns.count; j++) {
            uint64_t *count = &reader->counts[i * columns.count + j];
            if (!read_cell_count(reader, i, j, count))
                return false;
            sniffer->summary->blank_cell_count +=
                is_cell_empty(sniffer->sample, row, columns.items[j]);
            reader->row_sums[i] += *count;
            reader->column_sums[j] += *count;
        }
    }
    return true;
}

static bool check_total(const TableReader *reader, size_t row_index, size_t column_index,
                        uint64_t sum) {
    uint64_t total;
    return read_cell_count(reader, row_index, column_index, &total) &&
           (total == sum ||
            SET_INPUT_ERROR(
                reader->sniffer->diagnostic, CODE_INVALID_COUNT,
                get_cell_location(reader->sniffer->sample, reader->region->first_row + row_index,
                                  reader->region->columns.items[column_index]),
                N_("This total is {1}, but the counts add up to {2}. Correct the table; if it "
                   "is a category and not a total, list the whole scale in {--categories}."),
                COUNT_ARGUMENT(total), COUNT_ARGUMENT(sum)));
}

/* Without names, a last row and a last column that are sums may be totals. */
static bool check_totals(const TableReader *reader) {
    const Sniffer *sniffer = reader->sniffer;
    const TableRegion *region = reader->region;
    size_t row_count = reader->table->row_count;
    size_t column_count = reader->table->column_count;
    for (size_t i = 0; region->has_total_column && i < row_count; i++)
        if (!check_total(reader, i, column_count, reader->row_sums[i]))
            return false;
    for (size_t j = 0; region->has_total_row && j < column_count; j++)
        if (!check_total(reader, row_count, j, reader->column_sums[j]))
            return false;
    sniffer->summary->summary_row_count += region->has_total_row;
    if (sniffer->settings->categories.count || !is_sum_of_others(reader, true, row_count - 1) ||
        !is_sum_of_others(reader, false, column_count - 1))
        return true;
    size_t last_row = region->first_row + row_count - 1;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_SUMMARY_ROW,
        get_cell_location(sniffer->sample, last_row, region->columns.items[0]),
        N_("The last row and column, which end with {1}, are the sums of the others. Remove these "
           "totals; if they are a category, list the whole scale in {--categories}."),
        COUNT_ARGUMENT(reader->counts[row_count * column_count - 1]));
    return resolve_sniffer_doubt(sniffer);
}

/* Whether the first column is like subject numbers, all different, beside a short scale. */
static bool has_subject_numbers(const TableReader *reader) {
    size_t size = reader->table->column_count;
    uint64_t max_number = 0;
    uint64_t max_other = 0;
    for (size_t i = 0; i < size * size; i++) {
        uint64_t count = reader->counts[i];
        uint64_t *max = i % size ? &max_other : &max_number;
        *max = count > *max ? count : *max;
        for (size_t above = 0; i % size == 0 && above <= i; above += size)
            if (count == (above < i ? reader->counts[above] : 0))
                return false;
    }
    return max_other < max_number && (max_other <= 4 || 100 * max_other < reader->counts[0]) &&
           2 * reader->counts[0] < reader->column_sums[0];
}

/* Whether it is a large square of small numbers with few zeros and no peak on the diagonal. */
static bool has_uniform_counts(const TableReader *reader) {
    size_t size = reader->table->column_count;
    uint64_t sum = 0;
    uint64_t diagonal_sum = 0;
    size_t zero_count = 0;
    for (size_t i = 0; i < size * size; i++) {
        if (reader->counts[i] > 10)
            return false;
        sum += reader->counts[i];
        diagonal_sum += i % (size + 1) ? 0 : reader->counts[i];
        zero_count += !reader->counts[i];
    }
    return size >= 6 && (size > 11 || 8 * zero_count < size * size) &&
           2 * size * diagonal_sum < 3 * sum;
}

/* Raters who agree repeat one number along a row, which counts seldom do. */
static bool check_unlike_ratings(const TableReader *reader) {
    const Sniffer *sniffer = reader->sniffer;
    size_t size = reader->table->column_count;
    size_t repeat_count = 0;
    if ((reader->region->has_top_names && reader->region->has_side_names) ||
        sniffer->settings->layout || size < 3)
        return true;
    for (size_t i = 0; i < size * size; i++)
        repeat_count += i % size && reader->counts[i] && reader->counts[i] == reader->counts[i - 1];
    if (3 * repeat_count <= size * (size - 1) && !has_subject_numbers(reader) &&
        !has_uniform_counts(reader))
        return true;
    (void)SET_INPUT_ERROR(
        sniffer->diagnostic, CODE_LIKE_RATINGS, NO_LOCATION,
        N_("These {1} × {2} cells could be a table of counts, or the ratings of one "
           "subject per row. Say which with {--layout table} or {--layout wide}."),
        COUNT_ARGUMENT(size), COUNT_ARGUMENT(size));
    ADD_REMEDY(sniffer->diagnostic, {"layout", "wide"});
    ADD_REMEDY(sniffer->diagnostic, {"layout", "table"});
    return resolve_sniffer_doubt(sniffer);
}

bool read_contingency_counts(Sniffer *sniffer, const TableRegion *region) {
    Arena *arena = &sniffer->input->input->arena;
    size_t row_count = region->row_count;
    size_t column_count = region->columns.count;
    sniffer->has_header = region->has_top_names;
    sniffer->first_row = region->first_row;
    if (row_count > ACCORD_MAX_CATEGORIES + 1 || column_count > ACCORD_MAX_CATEGORIES + 1)
        return SET_INPUT_ERROR(sniffer->diagnostic, CODE_LIMIT_EXCEEDED, NO_LOCATION,
                               N_("This table has more than {1} categories, the limit. If each "
                                  "row is a subject, use {--layout wide}."),
                               COUNT_ARGUMENT(ACCORD_MAX_CATEGORIES));
    TableReader reader = {.sniffer = sniffer,
                          .region = region,
                          .table = &sniffer->schema->table,
                          .counts = NEW(arena, uint64_t, (row_count * column_count)),
                          .row_sums = NEW(&sniffer->arena, uint64_t, row_count),
                          .column_sums = NEW(&sniffer->arena, uint64_t, column_count),
                          .categories = NEW(arena, CategoryName, row_count + column_count),
                          .row_categories = NEW(arena, size_t, row_count),
                          .column_categories = NEW(arena, size_t, column_count)};
    if (arena->failed || sniffer->arena.failed)
        return set_memory_error(sniffer->diagnostic);
    *reader.table = (ContingencyTable){.row_count = row_count,
                                       .column_count = column_count,
                                       .counts = reader.counts,
                                       .row_categories = reader.row_categories,
                                       .column_categories = reader.column_categories};
    for (size_t j = 0; j < column_count + region->has_total_column; j++)
        sniffer->roles[region->columns.items[j]] = j < column_count ? ROLE_CATEGORY : ROLE_SUMMARY;
    if (region->has_side_names)
        sniffer->roles[sniffer->columns.items[0]] = ROLE_ID;
    if (!detect_number_format(sniffer, region->columns, region->first_row + row_count, true,
                              &reader.format))
        return false;
    if (!reader.format.decimal)
        reader.format.decimal = '.';
    return read_counts(&reader) && check_unlike_ratings(&reader) && declare_categories(&reader) &&
           check_totals(&reader);
}
