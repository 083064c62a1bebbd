#include "table/value_rules.h"

static bool is_listed(const StringList *labels, LabelNormalizer *normalizer, const char *key) {
    for (size_t i = 0; i < labels->count; i++)
        if (span_equals_string(normalize_label(normalizer, make_span(labels->items[i])), key))
            return true;
    return false;
}

static uint32_t add_key(ValueRules *rules, Dictionary *keys, Span key) {
    double value;
    if (get_key_number(key, &value) && !VECTOR_PUSH(rules->special_numbers, value))
        return NO_ID;
    return dictionary_add(keys, key);
}

static bool add_replacement(ValueRules *rules, Span key, const char *label) {
    uint32_t id = add_key(rules, &rules->recoded_keys, key);
    if (id == NO_ID || !VECTOR_EXTEND(rules->replacements, id + 1))
        return false;
    rules->replacements.items[id] = label;
    return true;
}

bool build_value_rules(ValueRules *rules, const Settings *settings, LabelNormalizer *normalizer) {
    static const char *const usual_codes[] = {"na",   "n/a",  "nan",  "null",
                                              "#n/a", "#n/d", "<na>", "."};
    for (size_t i = 0; i < LENGTH(usual_codes); i++)
        if (!is_listed(&settings->categories, normalizer, usual_codes[i]) &&
            add_key(rules, &rules->missing_keys, make_span(usual_codes[i])) == NO_ID)
            return false;
    for (size_t i = 0; i < settings->missing.count; i++)
        if (add_key(rules, &rules->missing_keys,
                    normalize_label(normalizer, make_span(settings->missing.items[i]))) == NO_ID)
            return false;
    for (size_t i = 0; i < settings->recode.count; i += 2)
        if (!add_replacement(rules,
                             normalize_label(normalizer, make_span(settings->recode.items[i])),
                             settings->recode.items[i + 1]))
            return false;
    rules->has_blank_label = settings->blank;
    return (!settings->blank || add_replacement(rules, make_span(""), settings->blank)) &&
           !normalizer->scratch.failed;
}

void free_value_rules(ValueRules *rules) {
    dictionary_free(&rules->missing_keys);
    dictionary_free(&rules->recoded_keys);
    VECTOR_FREE(rules->replacements);
    VECTOR_FREE(rules->special_numbers);
}

Span apply_value_rules(const ValueRules *rules, LabelNormalizer *normalizer, Span *spelling) {
    Span key = normalize_label(normalizer, *spelling);
    uint32_t id = rules->replacements.count ? dictionary_find(&rules->recoded_keys, key) : NO_ID;
    if (id != NO_ID) {
        *spelling = make_span(rules->replacements.items[id]);
        key = normalize_label(normalizer, *spelling);
    }
    return dictionary_find(&rules->missing_keys, key) == NO_ID ? key : make_span("");
}

bool check_encoding(Span cell, SourceLocation location, Diagnostic *diagnostic) {
    if (is_valid_utf8(cell))
        return true;
    if (diagnostic->status)
        return false;
    if (memchr(cell.text, 0, cell.length) || span_starts_with(cell, "\xFF\xFE") ||
        span_starts_with(cell, "\xFE\xFF")) {
        (void)SET_INPUT_ERROR(diagnostic, CODE_INVALID_ENCODING, location,
                              N_("This is not UTF-8 text. If the file was saved as “Unicode text”, "
                                 "use {--encoding utf-16}; otherwise save it as CSV UTF-8."));
        ADD_REMEDY(diagnostic, {"encoding", "utf-16"});
        return false;
    }
    (void)SET_INPUT_ERROR(diagnostic, CODE_INVALID_ENCODING, location,
                          N_("“{1}” is not UTF-8 text. For a file saved by Excel on Windows, try "
                             "{--encoding windows-1252}."),
                          TEXT_ARGUMENT(cell));
    ADD_REMEDY(diagnostic, {"encoding", "windows-1252"});
    ADD_REMEDY(diagnostic, {"encoding", "macintosh"});
    return false;
}
