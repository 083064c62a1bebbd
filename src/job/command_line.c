#include "job/command_line.h"

static bool texts_equal(const char *first, const char *second) {
    return first && second ? strcmp(first, second) == 0 : first == second;
}

/* The index in `line` of the option of `setting` in its scope, with its value too if `by_value`. */
static size_t find_setting(CommandLine line, accord_setting setting, bool by_value) {
    size_t index = 0;
    while (index < line.setting_count &&
           !(texts_equal(line.settings[index].option, setting.option) &&
             texts_equal(line.settings[index].variable, setting.variable) &&
             (!by_value || texts_equal(line.settings[index].value, setting.value))))
        index++;
    return index;
}

CommandLine list_request(const Request *request, Arena *arena) {
    const size_t count = request->entries.count;
    CommandLine line = {request->settings.command, NEW(arena, accord_setting, count), 0};
    for (size_t i = 0; line.settings && i < 2 * count; i++) {
        const OptionEntry *entry = &request->entries.items[i < count ? i : i - count];
        if ((entry->scope.text != NULL) == (i >= count) && entry->id != OPTION_SHEET_NAME)
            line.settings[line.setting_count++] =
                (accord_setting){options[entry->id].name, entry->value, entry->scope.text};
    }
    return line;
}

static void remove_setting(CommandLine *line, size_t index) {
    line->setting_count--;
    memmove(line->settings + index, line->settings + index + 1,
            (line->setting_count - index) * sizeof *line->settings);
}

/* The items of `first` and `second`, which both are values of a list option. */
static const char *join_lists(const char *first, const char *second, Arena *arena) {
    Buffer list = {0};
    const bool has_semicolons = strchr(first, ';') && !strchr(first, '"');
    buffer_printf(&list, "%s%c", first, has_semicolons ? ';' : ',');
    for (bool is_quoted = false; *second; second++) {
        is_quoted ^= *second == '"';
        buffer_append(&list, *second == ',' && has_semicolons && !is_quoted ? ";" : second, 1);
    }
    return arena_take_buffer(arena, &list);
}

/* `line` has the capacity for one more setting. */
static void apply_change(CommandLine *line, OptionChange change, const char *scope, Arena *arena) {
    const Option *option = &options[find_option(make_span(change.option))];
    accord_setting setting = {option->name,
                              change.value ? arena_copy(arena, make_span(change.value)) : NULL,
                              option->flags & PER_VARIABLE ? scope : NULL};
    size_t index = option->flags & REPEATABLE && change.value ? line->setting_count
                                                              : find_setting(*line, setting, false);
    if (index < line->setting_count) {
        if (!setting.value)
            remove_setting(line, index);
        else
            line->settings[index].value =
                option->flags & CUMULATIVE
                    ? join_lists(line->settings[index].value, setting.value, arena)
                    : setting.value;
        return;
    }
    if (!setting.value && setting.variable && !option->argument)
        setting.value = "no";
    if (!setting.value)
        return;
    while (!setting.variable && index && line->settings[index - 1].variable)
        index--;
    memmove(line->settings + index + 1, line->settings + index,
            (line->setting_count++ - index) * sizeof setting);
    line->settings[index] = setting;
}

CommandLine apply_remedy(CommandLine line, const Remedy *remedy, const char *scope, Arena *arena) {
    CommandLine changed = {line.command,
                           NEW(arena, accord_setting, line.setting_count + remedy->change_count),
                           line.setting_count};
    if (!changed.settings || !line.settings)
        return line;
    memcpy(changed.settings, line.settings, line.setting_count * sizeof *line.settings);
    for (const OptionChange *change = remedy->changes;
         change < remedy->changes + remedy->change_count; change++) {
        if (strcmp(change->option, "command") == 0)
            changed.command = (Command)find_choice(command_names, make_span(change->value));
        else
            apply_change(&changed, *change, scope, arena);
    }
    for (size_t i = changed.setting_count; i-- > 0;)
        if (!(options[find_option(make_span(changed.settings[i].option))].commands >>
                  changed.command &
              1))
            remove_setting(&changed, i);
    return changed;
}

bool command_lines_equal(CommandLine first, CommandLine second) {
    bool is_equal = first.command == second.command && first.setting_count == second.setting_count;
    for (size_t i = 0; is_equal && i < first.setting_count; i++)
        is_equal = find_setting(second, first.settings[i], true) < second.setting_count;
    return is_equal;
}

accord_remedy make_remedy(CommandLine original, CommandLine line, Arena *arena) {
    accord_setting *changes =
        NEW(arena, accord_setting, original.setting_count + line.setting_count);
    size_t count = 0;
    for (size_t i = 0; changes && i < line.setting_count; i++)
        if (find_setting(original, line.settings[i], true) == original.setting_count)
            changes[count++] = line.settings[i];
    for (size_t i = 0; changes && i < original.setting_count; i++)
        if (find_setting(line, original.settings[i], false) == line.setting_count)
            changes[count++] =
                (accord_setting){original.settings[i].option, NULL, original.settings[i].variable};
    return (accord_remedy){command_names[line.command], line.settings, line.setting_count, changes,
                           count};
}
