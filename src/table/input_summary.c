#include "table/input_summary.h"

bool resolve_doubt(Diagnostic *diagnostic, const Settings *settings, InputSummary *summary) {
    if (!is_doubt_code(diagnostic->code))
        return false;
    for (size_t i = 0; i < settings->accept.count; i++) {
        if (find_code(settings->accept.items[i]) == diagnostic->code) {
            move_diagnostic(&summary->warnings[diagnostic->code], diagnostic);
            return true;
        }
    }
    ADD_REMEDY(diagnostic, {"accept", get_code_identifier(diagnostic->code)});
    return false;
}

void input_summary_free(InputSummary *summary) {
    for (size_t code = 0; code < CODE_COUNT; code++)
        clear_diagnostic(&summary->warnings[code]);
    VECTOR_FREE(summary->sources);
    arena_free(&summary->arena);
}
