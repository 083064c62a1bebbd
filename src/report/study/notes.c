/* The notes and caveats of all the results, merged so that the summary stays short. */
#include "report/study/study.h"

/* Past this many wordings of one kind of note, the other results are only named. */
enum { MAX_TEXTS_PER_WARNING = 3, MAX_TEXTS_PER_NOTE = 1 };

typedef struct {
    TextGroups kinds;   /* by code or message; `tag` counts texts, `labels` are the other results */
    TextGroups texts;   /* `tag` is an index in `items` */
    VECTOR(Item) items; /* by text, the first note that had it; only its kind and code are valid */
} MergedNotes;

typedef struct {
    MergedNotes notes, caveats;
    Translator *translator;
} Collector;

static void merge_note(MergedNotes *merged, ItemKind item_kind, const char *code, const char *text,
                       const char *label) {
    bool is_new = !has_text_group(&merged->texts, text);
    TextGroup *kind = add_to_text_group(&merged->kinds, code, NULL);
    if (is_new &&
        kind->tag >= (item_kind == ITEM_PARAGRAPH ? MAX_TEXTS_PER_NOTE : MAX_TEXTS_PER_WARNING)) {
        add_to_text_group(&merged->kinds, code, label);
        return;
    }
    TextGroup *group = add_to_text_group(&merged->texts, text, label);
    if (!is_new)
        return;
    kind->tag++;
    group->tag = merged->items.count;
    merged->texts.translator->arena.failed |=
        !VECTOR_PUSH(merged->items, (Item){item_kind, .code = kind->text});
}

static void collect_notes(const Report *report, void *context) {
    Collector *collector = context;
    const char *label = format_result_label(collector->translator, report->result);
    for (size_t i = 0; i < report->items.count; i++) {
        const Item *item = &report->items.items[i];
        if (report->result == report->study->pooled && item->code &&
            has_text_group(&collector->notes.texts, item->text))
            continue;
        /* Outside these sections, a plain note is about a table that the summary lacks. */
        if (item->code && (item->kind == ITEM_WARNING || item->section <= SECTION_MEANING))
            merge_note(&collector->notes, item->kind, item->code, item->text, label);
    }
    for (size_t i = 0; i < report->caveats.count; i++)
        merge_note(&collector->caveats, ITEM_QUOTE, report->caveats.items[i].message,
                   report->caveats.items[i].text, label);
}

/* Calls `add` on each text of `merged`, by kind. `other_labels` is NULL, except with the last text
 * of a kind that other results have in other words. */
static void emit_notes(Report *report, const MergedNotes *merged,
                       void (*add)(Report *report, const Item *note, const char *labels,
                                   const char *other_labels)) {
    Translator *translator = report->translator;
    for (size_t k = 0; k < merged->kinds.groups.count && !translator->arena.failed; k++) {
        const TextGroup *kind = &merged->kinds.groups.items[k];
        size_t remaining_count = kind->tag;
        for (size_t i = 0; i < merged->texts.groups.count; i++) {
            const TextGroup *group = &merged->texts.groups.items[i];
            Item note = merged->items.items[group->tag];
            if (note.code != kind->text)
                continue;
            note.text = group->text;
            bool has_others = --remaining_count == 0 && kind->label_count;
            add(report, &note, format_group_labels(translator, group),
                has_others ? format_group_labels(translator, kind) : NULL);
        }
    }
}

static void add_note(Report *report, const Item *note, const char *labels,
                     const char *other_labels) {
    Translator *translator = report->translator;
    const char *text = FORMAT_TEMPLATE(translator, "{1} — {2}", labels, note->text);
    if (other_labels)
        text = append_sentence(
            translator, text,
            FORMAT_MESSAGE(translator, "A similar caution applies to {1}.", other_labels));
    report_add_note(report, note->kind, note->code, text);
}

static void add_caveat(Report *report, const Item *note, const char *labels,
                       const char *other_labels) {
    Span sentence = make_span(note->text);
    sentence.length -= sentence.length && sentence.text[sentence.length - 1] == '.';
    report_add_caveat(report,
                      (const char *[]){strchr(labels, '(') ? "{1} [{2}]." : "{1} ({2}).",
                                       arena_copy(&report->translator->arena, sentence), labels});
    if (other_labels)
        ADD_CAVEAT(report, "A similar caution applies to {1}.", other_labels);
}

static void merged_notes_free(MergedNotes *merged) {
    text_groups_free(&merged->kinds);
    text_groups_free(&merged->texts);
    VECTOR_FREE(merged->items);
}

void add_merged_notes(const StudySummary *summary) {
    Translator *translator = summary->translator;
    MergedNotes empty = {.kinds.translator = translator, .texts.translator = translator};
    Collector collector = {empty, empty, translator};
    visit_reports(summary->report, collect_notes, &collector);
    emit_notes(summary->report, &collector.notes, add_note);
    emit_notes(summary->report, &collector.caveats, add_caveat);
    merged_notes_free(&collector.notes);
    merged_notes_free(&collector.caveats);
}
