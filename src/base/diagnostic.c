#include "base/diagnostic.h"

enum { MAX_REMEDY_ITEM_LENGTH = 200 };

#define LIST_IDENTIFIER(enumerator, identifier) identifier,

static const char *const identifiers[] = {ERROR_CODES(LIST_IDENTIFIER)
                                              DOUBT_CODES(LIST_IDENTIFIER)};

/* A diagnostic that lost an argument or a remedy would mislead. */
static void check_allocation_failure(Diagnostic *diagnostic) {
    if (diagnostic->arena.failed) {
        clear_diagnostic(diagnostic);
        set_memory_error(diagnostic);
    }
}

static const char *copy_string(Diagnostic *diagnostic, const char *text) {
    return text ? arena_copy(&diagnostic->arena, make_span(text)) : NULL;
}

void set_diagnostic(Diagnostic *diagnostic, DiagnosticCode code, SourceLocation location,
                    const char *const *message_and_arguments) {
    if (diagnostic->status)
        return;
    diagnostic->status = code <= CODE_SYSTEM_FAILURE ? ACCORD_NO_MEMORY : ACCORD_REFUSED;
    diagnostic->code = code;
    diagnostic->location = location;
    diagnostic->message = message_and_arguments[0];
    for (size_t i = 0; i < MAX_DIAGNOSTIC_ARGUMENTS; i++)
        diagnostic->arguments[i] = copy_string(diagnostic, message_and_arguments[i + 1]);
    check_allocation_failure(diagnostic);
}

void add_remedy(Diagnostic *diagnostic, const OptionChange *changes, size_t change_count) {
    if (diagnostic->status != ACCORD_REFUSED || change_count > MAX_REMEDY_CHANGES)
        return;
    Remedy **last = &diagnostic->remedies;
    while (*last)
        last = &(*last)->next;
    Remedy *remedy = *last = NEW(&diagnostic->arena, Remedy, 1);
    for (size_t i = 0; remedy && i < change_count; i++)
        remedy->changes[remedy->change_count++] = (OptionChange){
            copy_string(diagnostic, changes[i].option), copy_string(diagnostic, changes[i].value)};
    check_allocation_failure(diagnostic);
}

void clear_diagnostic(Diagnostic *diagnostic) {
    arena_free(&diagnostic->arena);
    *diagnostic = (Diagnostic){0};
}

void move_diagnostic(Diagnostic *target, Diagnostic *source) {
    if (!target->status) {
        *target = *source;
        source->arena = (Arena){0};
    }
    clear_diagnostic(source);
}

const char *get_code_identifier(DiagnosticCode code) {
    return identifiers[code];
}

DiagnosticCode find_code(const char *identifier) {
    DiagnosticCode code = 0;
    while (code < CODE_COUNT && strcmp(identifiers[code], identifier) != 0)
        code++;
    return code;
}

bool is_doubt_code(DiagnosticCode code) {
    return code < CODE_COUNT &&
           code >= LENGTH(((const char *const[]){ERROR_CODES(LIST_IDENTIFIER)}));
}

void append_list_item(Buffer *list, Span item) {
    bool needs_quotes = false;
    for (size_t i = 0; i < item.length; i++)
        needs_quotes |= strchr(",;\"\r\n", item.text[i]) != NULL;
    buffer_append_string(list, list->size ? "," : "");
    buffer_append(list, "\"", needs_quotes);
    for (size_t i = 0; i < item.length; i++)
        buffer_append(list, item.text[i] == '"' ? "\"\"" : item.text + i,
                      item.text[i] == '"' ? 2 : 1);
    buffer_append(list, "\"", needs_quotes);
}

bool add_list_remedy(Diagnostic *diagnostic, const char *option, Span item) {
    Buffer list = {0};
    append_list_item(&list, span_trim(item));
    if (item.length <= MAX_REMEDY_ITEM_LENGTH)
        ADD_REMEDY(diagnostic, {option, arena_take_buffer(&diagnostic->arena, &list)});
    buffer_free(&list);
    return false;
}
