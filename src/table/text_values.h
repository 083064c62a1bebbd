/* Variables whose cells a Table kept as FIELD_TEXT, because their type or their very number was
 * only known at the end. */
#ifndef ACCORD_TABLE_TEXT_VALUES_H
#define ACCORD_TABLE_TEXT_VALUES_H

#include "table/table.h"

/* Replaces each variable of `table` by a yes/no variable for each label that its cells list, with
 * `separator` between them. Returns false after recording a diagnostic. */
bool split_multi_label(Table *table, const char *separator, Diagnostic *diagnostic);

/* Turns each FIELD_TEXT variable of `table` into categories or measurements, and settles its
 * analysis. An error in one variable goes to that variable. Returns false if memory runs out. */
bool resolve_text_values(Table *table, Diagnostic *diagnostic);

#endif
