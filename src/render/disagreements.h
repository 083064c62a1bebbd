/* Every subject whose ratings differ, over all the results on categories of a study, worst first.
 *
 * A row has the variable and the group where there are several, the subject's key, its ratings,
 * their majority, their disagreement and the kept columns. Each function appends to `out`; the
 * caller then checks `out` and the arena of `translator` for a failed allocation. */
#ifndef ACCORD_RENDER_DISAGREEMENTS_H
#define ACCORD_RENDER_DISAGREEMENTS_H

#include "analysis/result.h"
#include "i18n/translator.h"

/* Whether `study` has a result on categories whose subjects were retained. */
bool can_list_disagreements(const StudyResult *study);

/* Renders the rows of `study` as CSV for a spreadsheet, in the language of `translator`. */
void render_disagreements(const StudyResult *study, Translator *translator, Buffer *out);
/* Renders them as {"columns": [...], "rows": [[...]]}, with English headings and unaltered texts.
 */
void render_disagreements_json(const StudyResult *study, Buffer *out);

#endif
