#include "options/settings_file.h"

#include "base/number.h"
#include "json/scanner.h"
#include "json/writer.h"

#define FORMAT_NAME "accord-settings"

enum { FORMAT_VERSION = 1 };

typedef struct {
    Request *request;
    JsonScanner scanner;
    Buffer text; /* the value that is being set */
    Diagnostic *diagnostic;
} Loader;

/* --keep goes with --disagreements, which is a path. */
static bool is_storable(OptionId id) {
    return id == OPTION_FAIL_UNDER ||
           (options[id].group != GROUP_OUTPUT && id != OPTION_KEEP && id != OPTION_FOR);
}

static bool set_member_error(Loader *loader, const JsonToken *member, const char *message) {
    return SET_INPUT_ERROR(loader->diagnostic, CODE_INVALID_SETTINGS,
                           locate_json_token(&loader->scanner, member), message,
                           TEXT_ARGUMENT(get_token_key(member)));
}

static bool set_type_error(Loader *loader, const JsonToken *member) {
    return set_member_error(loader, member,
                            N_("In the settings file, “{1}” has the wrong kind of value."));
}

/* Refuses a repeated member of `object`, and one outside `known_keys` (NULL: the options). */
static bool check_keys(Loader *loader, const JsonToken *object, const char *const *known_keys) {
    FOR_EACH_CHILD (member, object) {
        Span key = get_token_key(member);
        if (known_keys ? find_choice(known_keys, key) < 0 : find_option(key) == OPTION_TOTAL)
            return set_member_error(loader, member,
                                    N_("The settings file holds “{1}”, which this version of "
                                       "Accord does not know. Correct it or remove it."));
        if (find_json_member(object, key) != member)
            return set_member_error(loader, member,
                                    N_("The settings file holds “{1}” twice. Keep one."));
    }
    return true;
}

/* Puts `value`, a string, a number or an array of those, in the loader's text. Returns false if
 * it is none of them. */
static bool format_option_value(Loader *loader, const JsonToken *value) {
    bool is_list = value->type == JSON_ARRAY;
    loader->text.size = 0;
    for (const JsonToken *item = value + is_list; item < value + value->size; item++) {
        Span text = get_token_text(item);
        if ((item->type != JSON_STRING && item->type != JSON_NUMBER) || !is_valid_utf8(text))
            return false;
        if (is_list)
            append_list_item(&loader->text, text);
        else
            buffer_append(&loader->text, text.text, text.length);
    }
    return true;
}

/* Sets the option `id` to `value`, which is `member` or one of its elements. */
static bool set_option(Loader *loader, OptionId id, const JsonToken *member,
                       const JsonToken *value) {
    bool is_flag = !options[id].argument;
    if (is_flag ? value->type != JSON_BOOLEAN : !format_option_value(loader, value))
        return set_type_error(loader, member);
    const char *text = !is_flag                ? buffer_get_string(&loader->text)
                       : value->text[0] == 't' ? ""
                                               : "no";
    if (loader->text.failed)
        return set_memory_error(loader->diagnostic);
    if (request_set_option(loader->request, id, text, loader->diagnostic))
        return true;
    loader->diagnostic->location = locate_json_token(&loader->scanner, member);
    return false;
}

/* Sets the options in the member "options" of `owner`, if it has one. */
static bool load_options(Loader *loader, const JsonToken *owner, bool is_scoped) {
    const JsonToken *object = find_json_member(owner, make_span("options"));
    if (!object || object->type != JSON_OBJECT)
        return !object || set_type_error(loader, object);
    if (!check_keys(loader, object, NULL))
        return false;
    FOR_EACH_CHILD (member, object) {
        OptionId id = find_option(get_token_key(member));
        if (!is_storable(id))
            return set_member_error(loader, member,
                                    N_("A settings file cannot hold “{1}”. Remove it."));
        if (is_scoped && !(options[id].flags & PER_VARIABLE))
            return set_member_error(loader, member,
                                    N_("In the settings file, “{1}” applies to every variable. "
                                       "Move it to the top-level “options”."));
        bool is_repeated = options[id].flags & REPEATABLE && member->type == JSON_ARRAY;
        for (const JsonToken *value = member + is_repeated; value < member + member->size;
             value += value->size)
            if (!set_option(loader, id, member, value))
                return false;
    }
    return true;
}

static bool load_variables(Loader *loader, const JsonToken *array) {
    static const char *const known_keys[] = {"names", "options", NULL};
    if (array->type != JSON_ARRAY)
        return set_type_error(loader, array);
    FOR_EACH_CHILD (scope, array) {
        const JsonToken *names =
            scope->type == JSON_OBJECT ? find_json_member(scope, make_span("names")) : NULL;
        if (!names)
            return set_type_error(loader, array);
        if (!check_keys(loader, scope, known_keys) ||
            !set_option(loader, OPTION_FOR, names, names) || !load_options(loader, scope, true))
            return false;
    }
    return true;
}

static bool check_format(Loader *loader, const JsonToken *root) {
    const JsonToken *format = root ? find_json_member(root, make_span("format")) : NULL;
    const JsonToken *version = root ? find_json_member(root, make_span("version")) : NULL;
    double number;
    if (!format || !span_equals_string(get_token_text(format), FORMAT_NAME) || !version ||
        !parse_any_number(get_token_text(version), &number) || number < FORMAT_VERSION)
        return SET_INPUT_ERROR(loader->diagnostic, CODE_INVALID_SETTINGS, NO_LOCATION,
                               N_("This is not an Accord settings file. Choose one that Accord "
                                  "saved."));
    return number == FORMAT_VERSION ||
           SET_INPUT_ERROR(loader->diagnostic, CODE_INVALID_SETTINGS, NO_LOCATION,
                           N_("The settings file has version {1}, and this Accord reads version "
                              "{2}. Update Accord."),
                           TEXT_ARGUMENT(get_token_text(version)), COUNT_ARGUMENT(FORMAT_VERSION));
}

static bool load_root(Loader *loader, const JsonToken *root) {
    static const char *const known_keys[] = {"format",  "version",   "command",
                                             "options", "variables", NULL};
    if (!check_format(loader, root) || !check_keys(loader, root, known_keys))
        return false;
    const JsonToken *command = find_json_member(root, make_span("command"));
    const JsonToken *variables = find_json_member(root, make_span("variables"));
    if (command && command->type != JSON_STRING)
        return set_type_error(loader, command);
    return (!command || loader->request->has_command ||
            request_set_command(loader->request, command->text, loader->diagnostic)) &&
           load_options(loader, root, false) && (!variables || load_variables(loader, variables));
}

bool load_settings_file(Request *request, Span json, Diagnostic *diagnostic) {
    Loader loader = {.request = request, .diagnostic = diagnostic};
    json = skip_byte_order_mark(json);
    request_mark_stored(request);
    json_scanner_start(&loader.scanner, json, WINDOW_FINAL, JSON_START_CURSOR, diagnostic);
    bool is_object = span_starts_with(span_trim(json), "{");
    bool is_loaded = load_root(&loader, is_object ? json_scanner_next(&loader.scanner) : NULL);
    if (is_loaded && json_scanner_next(&loader.scanner))
        check_format(&loader, NULL);
    request_mark_stored(request);
    json_scanner_free(&loader.scanner);
    buffer_free(&loader.text);
    return !diagnostic->status;
}

/* Writes the entry at `index`; for a repeatable option, all its entries at the first one. */
static void write_entry(JsonWriter *json, const Request *request, size_t index) {
    const OptionEntry *entries = request->entries.items, *entry = &entries[index];
    const Option *option = &options[entry->id];
    if (!option->argument) {
        json_write_bool(json, option->name, !*entry->value);
    } else if (!(option->flags & REPEATABLE)) {
        json_write_string(json, option->name, entry->value);
    } else {
        for (size_t i = 0; i < index; i++)
            if (entries[i].id == entry->id)
                return;
        json_begin_array(json, option->name);
        for (size_t i = index; i < request->entries.count; i++)
            if (entries[i].id == entry->id)
                json_write_string(json, NULL, entries[i].value);
        json_end(json);
    }
}

void write_settings_file(const Request *request, Buffer *out) {
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL);
    json_write_string(&json, "format", FORMAT_NAME);
    json_write_count(&json, "version", FORMAT_VERSION);
    json_write_string(&json, "command", command_names[request->settings.command]);
    json_begin_object(&json, "options");
    for (size_t i = 0; i < request->entries.count; i++)
        if (!request->entries.items[i].scope.text && is_storable(request->entries.items[i].id))
            write_entry(&json, request, i);
    json_end(&json);

    /* Scopes may overlap, and the later one wins, so they keep their order. */
    json_begin_array(&json, "variables");
    const char *open_scope = NULL;
    for (size_t i = 0; i < request->entries.count; i++) {
        const OptionScope *scope = &request->entries.items[i].scope;
        if (scope->text && !(open_scope && strcmp(open_scope, scope->text) == 0)) {
            while (json.depth > 2)
                json_end(&json);
            json_begin_object(&json, NULL);
            json_write_strings(&json, "names", scope->variables.items, scope->variables.count);
            json_begin_object(&json, "options");
            open_scope = scope->text;
        }
        if (scope->text)
            write_entry(&json, request, i);
    }
    while (json.depth)
        json_end(&json);
}
