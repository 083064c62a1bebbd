/* The Column tuples of _columns.py as C structs, which borrow from the Python objects. */
#ifndef ACCORD_PYTHON_COLUMNS_H
#define ACCORD_PYTHON_COLUMNS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "column_stream.h"

typedef struct ColumnStorage ColumnStorage;

typedef struct {
    Column *items; /* the `count` columns, then a dictionary for each */
    size_t count;
    ColumnStorage *storage; /* what each of `items` holds on to */
} ColumnList;

/* Fills `columns` from the Python `list`. Returns false with an exception set on failure.
 * Call column_list_free in both cases. */
bool column_list_init(ColumnList *columns, PyObject *list);
void column_list_free(ColumnList *columns);

#endif
