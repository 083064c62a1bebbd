/* The section on how the input was read: every guess, so that the user can check it. */
#include "base/number.h"
#include "i18n/diagnostic_text.h"
#include "report/builders.h"
#include "report/sources.h"
#include "report/text_groups.h"

enum { MAX_UNMATCHED_WARNINGS = 5 };

static void describe_raters(Report *report, const Dataset *dataset) {
    Translator *translator = report->translator;
    size_t count = dataset->raters.count;
    if (dataset->layout == LAYOUT_TABLE || !count)
        return;
    const char *names[MAX_LISTED_NAMES];
    for (size_t i = 0; i < count && i < MAX_LISTED_NAMES; i++)
        names[i] = format_rater_name(translator, report->result, i);
    static const char *const messages[] = {[DESIGN_INTER] = N_("Raters ({1}): {2}."),
                                           [DESIGN_INTRA] = N_("Readings ({1}): {2}."),
                                           [DESIGN_RETEST] = N_("Occasions ({1}): {2}.")};
    const char *text = FORMAT_MESSAGE(
        translator, dataset->pairs ? N_("Methods ({1}): {2}.") : messages[report->settings->design],
        format_number(translator, (double)count, INTEGER), format_list(translator, names, count));
    if (count > report->result->rater_count)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(
                translator, "Set aside for giving no rating: {1} of them.",
                format_number(translator, (double)(count - report->result->rater_count), INTEGER)));
    report_add_item(report, ITEM_LIST_ITEM, text);
}

static void describe_categories(Report *report, const Dataset *dataset) {
    static const char *const messages[] = {
        [ORDER_NONE] = N_("Categories ({1}), in no order: {2}."),
        [ORDER_GIVEN] = N_("Categories ({1}), in the order given: {2}."),
        [ORDER_NUMERIC] = N_("Categories ({1}), in numeric order: {2}."),
        [ORDER_COLUMNS] = N_("Categories ({1}), in the order of the columns: {2}."),
    };
    const StringList *categories = &dataset->categories;
    double value;
    bool is_coded = dataset->order == ORDER_NUMERIC && categories->count &&
                    !parse_any_number(make_span(categories->items[0]), &value);
    if (categories->count)
        ADD_LIST_ITEM(report,
                      is_coded ? N_("Categories ({1}), in the order of their codes: {2}.")
                               : messages[dataset->order],
                      format_number(report->translator, (double)categories->count, INTEGER),
                      format_list(report->translator, categories->items, categories->count));
}

static void describe_merges(Report *report, const MergeList *merges) {
    Translator *translator = report->translator;
    size_t listed_count = merges->count < MAX_LISTED_MERGES ? merges->count : MAX_LISTED_MERGES;
    const char *texts[MAX_LISTED_MERGES];
    for (size_t i = 0; i < listed_count; i++)
        texts[i] = FORMAT_MESSAGE(translator, "“{1}” as “{2}”", merges->items[i].spelling,
                                  merges->items[i].label);
    if (listed_count)
        ADD_LIST_ITEM(report, "Spellings merged ({1}): {2}.",
                      format_number(translator, (double)merges->count, INTEGER),
                      format_list(translator, texts, listed_count));
}

static const InputSummary *get_input(const Report *report) {
    return report->result ? report->result->input : report->study->input;
}

/* The counts of `result` and of `input`, either of which may be zeroed. */
static void describe_counts(Report *report, const Result *result, const InputSummary *input) {
    Translator *translator = report->translator;
    SourceSummary total = sum_source_counts(input);
    const struct {
        double count;
        const char *message;
    } counts[] = {
        {(double)result->subject_count, N_("Subjects used: {1}.")},
        {(double)result->cluster_count, N_("Clusters: {1}.")},
        {result->missing_count, N_("Missing values: {1}.")},
        {result->dataset ? (double)result->dataset->left_out_count : 0,
         N_("Subjects left out for missing data: {1}.")},
        {(double)total.title_row_count, N_("Rows of titles skipped: {1}.")},
        {(double)total.summary_row_count, N_("Rows of totals or means skipped: {1}.")},
        {(double)total.note_row_count, N_("Rows of notes skipped: {1}.")},
        {(double)total.blank_cell_count, N_("Empty cells counted as 0: {1}.")},
        {(double)input->skipped_line_count, N_("Lines skipped by {--skip-lines}: {1}.")},
        {(double)input->filtered_row_count, N_("Rows left out by {--where}: {1}.")},
        {(double)input->duplicate_count, N_("Duplicate ratings dropped: {1}.")},
    };
    const char *text = "";
    for (size_t i = 0; i < LENGTH(counts); i++)
        if (counts[i].count > 0)
            text = append_sentence(
                translator, text,
                FORMAT_MESSAGE(translator, counts[i].message,
                               format_number(translator, counts[i].count, INTEGER)));
    if (*text)
        report_add_item(report, ITEM_LIST_ITEM, text);
}

static void add_unmatched_warnings(Report *report, const InputSummary *input) {
    Translator *translator = report->translator;
    const char *other_names[MAX_LISTED_NAMES];
    size_t count = 0;
    for (size_t i = 0; i < input->sources.count; i++) {
        const SourceSummary *source = &input->sources.items[i];
        if (!source->unmatched_count)
            continue;
        const char *name = format_source_name(translator, source);
        if (count++ < MAX_UNMATCHED_WARNINGS)
            ADD_WARNING(report, "unmatched_identifiers", "Identifiers that “{1}” lacks ({2}): {3}.",
                        name, format_number(translator, (double)source->unmatched_count, INTEGER),
                        format_list(translator, source->unmatched.items,
                                    source->unmatched.count < MAX_LISTED_NAMES
                                        ? source->unmatched.count
                                        : (size_t)source->unmatched_count));
        else if (count - MAX_UNMATCHED_WARNINGS <= MAX_LISTED_NAMES)
            other_names[count - MAX_UNMATCHED_WARNINGS - 1] = name;
    }
    if (count > MAX_UNMATCHED_WARNINGS)
        ADD_WARNING(report, "unmatched_identifiers", "Some identifiers are also absent from {1}.",
                    format_enumeration(translator, other_names, count - MAX_UNMATCHED_WARNINGS));
}

void add_input_warnings(Report *report) {
    const InputSummary *input = get_input(report);
    for (DiagnosticCode code = 0; code < CODE_COUNT; code++)
        if (input->warnings[code].status)
            report_add_note(report, ITEM_WARNING, get_code_identifier(code),
                            format_diagnostic(report->translator, &input->warnings[code]));
    add_unmatched_warnings(report, input);
}

static void describe_source_names(Report *report, const InputSummary *input) {
    const char *names[MAX_LISTED_NAMES];
    size_t count = input->sources.count;
    for (size_t i = 0; i < count && i < MAX_LISTED_NAMES; i++)
        names[i] = format_source_name(report->translator, &input->sources.items[i]);
    if (count > 1)
        ADD_LIST_ITEM(report, "Files or sheets ({1}): {2}.",
                      format_number(report->translator, (double)count, INTEGER),
                      format_list(report->translator, names, count));
}

static void describe_dataset(Report *report) {
    describe_categories(report, report->result->dataset);
    describe_merges(report, &report->result->dataset->merges);
}

/* Says once what the variables of a study share: their raters, categories and merged spellings. */
static void describe_variables(Report *report) {
    Translator *translator = report->translator;
    const StudyResult *study = report->study;
    TextGroups texts = {.translator = translator};
    size_t variable_count = 0;
    const Result *last = NULL;
    for (size_t i = 0; i < study->result_count; i++) {
        const Result *result = &study->results[i];
        const char *variable = result->variable ? result->variable : "";
        if (result->error.status || (last && is_same_variable(last, result)))
            continue;
        last = result;
        variable_count++;
        Report scratch = {translator, result, .settings = result->settings};
        describe_raters(&scratch, result->dataset);
        describe_dataset(&scratch);
        for (size_t item = 0; item < scratch.items.count; item++)
            add_to_text_group(&texts, scratch.items.items[item].text, variable);
        translator->arena.failed |= has_report_failed(&scratch);
        report_free(&scratch);
    }
    add_text_groups(report, &texts, variable_count);
}

void add_input_section(Report *report) {
    static const InputSummary no_input;
    const InputSummary *input = is_member_report(report) ? &no_input : get_input(report);
    report_begin_section(report, SECTION_INPUT);
    describe_source_names(report, input);
    describe_sources(report, input, format_source_layout);
    if (report->result)
        describe_raters(report, report->result->dataset);
    describe_sources(report, input, format_source_columns);
    if (report->result)
        describe_dataset(report);
    else
        describe_variables(report);
    describe_merges(report, &input->merges);
    describe_counts(report, report->result ? report->result : &(const Result){0}, input);
}
