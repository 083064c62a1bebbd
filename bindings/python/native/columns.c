#include "columns.h"

#include <string.h>

struct ColumnStorage {
    Py_buffer values, missing_mask;
    const char **texts;
};

static bool borrow_texts(ColumnStorage *storage, PyObject *list, Py_ssize_t length) {
    storage->texts = PyMem_Calloc((size_t)length + 1, sizeof *storage->texts);
    if (!storage->texts)
        return PyErr_NoMemory() != NULL;
    for (Py_ssize_t row = 0; row < length; row++) {
        PyObject *text = PyList_GetItem(list, row);
        if (!text || !PyArg_Parse(text, "s", &storage->texts[row]))
            return false;
    }
    return true;
}

/* Fills `column` from `tuple`, except its dictionary, whose tuple or None goes to `dictionary`. */
static bool borrow_column(Column *column, ColumnStorage *storage, PyObject *tuple,
                          PyObject **dictionary) {
    PyObject *values, *missing_mask;
    Py_ssize_t length;
    int is_ordered;
    if (!PyArg_ParseTuple(tuple, "zsnOOOp", &column->name, &column->format, &length, &values,
                          &missing_mask, dictionary, &is_ordered))
        return false;
    bool is_text = strcmp(column->format, "U") == 0;
    if (is_text ? !borrow_texts(storage, values, length)
                : PyObject_GetBuffer(values, &storage->values, PyBUF_SIMPLE) != 0)
        return false;
    if (missing_mask != Py_None &&
        PyObject_GetBuffer(missing_mask, &storage->missing_mask, PyBUF_SIMPLE) != 0)
        return false;
    column->length = (size_t)length;
    column->values = is_text ? (const void *)storage->texts : storage->values.buf;
    column->missing_mask = storage->missing_mask.buf;
    column->is_ordered = is_ordered;
    return true;
}

bool column_list_init(ColumnList *columns, PyObject *list) {
    *columns = (ColumnList){0};
    Py_ssize_t count = PyList_Size(list);
    if (count < 0)
        return false;
    columns->count = (size_t)count;
    columns->items = PyMem_Calloc(2 * columns->count + 1, sizeof *columns->items);
    columns->storage = PyMem_Calloc(2 * columns->count + 1, sizeof *columns->storage);
    if (!columns->items || !columns->storage)
        return PyErr_NoMemory() != NULL;
    for (Py_ssize_t index = 0; index < count; index++) {
        Column *column = &columns->items[index];
        ColumnStorage *storage = &columns->storage[index];
        PyObject *dictionary, *unused;
        if (!borrow_column(column, storage, PyList_GetItem(list, index), &dictionary))
            return false;
        if (dictionary == Py_None)
            continue;
        column->dictionary = column + count;
        if (!borrow_column(column + count, storage + count, dictionary, &unused))
            return false;
    }
    return true;
}

void column_list_free(ColumnList *columns) {
    for (size_t index = 0; columns->storage && index < 2 * columns->count; index++) {
        PyBuffer_Release(&columns->storage[index].values);
        PyBuffer_Release(&columns->storage[index].missing_mask);
        PyMem_Free((void *)columns->storage[index].texts);
    }
    PyMem_Free(columns->storage);
    PyMem_Free(columns->items);
}
