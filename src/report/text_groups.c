#include "report/text_groups.h"

TextGroup *add_to_text_group(TextGroups *groups, const char *text, const char *label) {
    Arena *arena = &groups->translator->arena;
    uint32_t index = arena->failed ? NO_ID : dictionary_add(&groups->indices, make_span(text));
    if (index == groups->groups.count)
        VECTOR_PUSH(groups->groups, (TextGroup){.text = arena_copy(arena, make_span(text))});
    if (index >= groups->groups.count) {
        arena->failed = true;
        groups->fallback_group = (TextGroup){.text = ""};
        return &groups->fallback_group;
    }
    TextGroup *group = &groups->groups.items[index];
    if (!label || (group->last_label && strcmp(label, group->last_label) == 0))
        return group;
    if (group->label_count < MAX_LISTED_NAMES)
        group->labels[group->label_count] = label;
    group->last_label = label;
    group->label_count++;
    return group;
}

bool has_text_group(const TextGroups *groups, const char *text) {
    return groups->groups.count && dictionary_find(&groups->indices, make_span(text)) != NO_ID;
}

const char *format_group_labels(Translator *translator, const TextGroup *group) {
    return format_enumeration(translator, group->labels, group->label_count);
}

void text_groups_free(TextGroups *groups) {
    dictionary_free(&groups->indices);
    VECTOR_FREE(groups->groups);
}
