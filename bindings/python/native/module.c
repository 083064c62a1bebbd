/* accord._native: the job API as a Python type. _native.pyi gives the signatures.
 *
 * A method that returns a bool returns False once the job has failed. Long calls release the GIL
 * and run the signal handlers; an exception from a handler interrupts the job and propagates. */
#include "columns.h"
#include "session.h"

#include <string.h>
#include <time.h>

/* Taking the GIL may wait for another thread's switch interval, so polls are spaced. */
static const double signal_poll_seconds = 0.05;

typedef struct {
    PyObject ob_base;
    Session *session;
    accord_job *job;
    PyThread_type_lock lock;     /* held while the GIL is released */
    PyThreadState *thread_state; /* of the thread that holds `lock` */
    double last_poll_time;
    bool is_interrupted;
} JobObject;

static bool poll_signals(void *context) {
    JobObject *self = context;
    double time = (double)clock() / CLOCKS_PER_SEC;
    if (!self->is_interrupted && time - self->last_poll_time >= signal_poll_seconds) {
        self->last_poll_time = time;
        PyEval_RestoreThread(self->thread_state);
        self->is_interrupted = PyErr_CheckSignals() != 0;
        self->thread_state = PyEval_SaveThread();
    }
    return self->is_interrupted;
}

static void begin_call(JobObject *self) {
    PyThreadState *thread_state = PyEval_SaveThread();
    PyThread_acquire_lock(self->lock, WAIT_LOCK);
    self->thread_state = thread_state;
}

/* Takes the GIL back and unlocks the job. Returns whether `status` is a success, as a bool. */
static PyObject *end_call(JobObject *self, accord_status status) {
    PyEval_RestoreThread(self->thread_state);
    PyThread_release_lock(self->lock);
    return PyErr_Occurred() ? NULL : PyBool_FromLong(status == ACCORD_OK);
}

static PyObject *convert_text(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_NewRef(Py_None);
}

static PyObject *create_job(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    JobObject *self = (JobObject *)PyType_GenericNew(type, arguments, keywords);
    if (!self)
        return NULL;
    self->session = session_create();
    self->lock = PyThread_allocate_lock();
    if (!self->session || !self->lock) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    self->job = session_get_job(self->session);
    self->last_poll_time = (double)clock() / CLOCKS_PER_SEC;
    accord_job_set_interrupt(self->job, poll_signals, self);
    return (PyObject *)self;
}

static void destroy_job(PyObject *object) {
    JobObject *self = (JobObject *)object;
    PyTypeObject *type = Py_TYPE(object);
    session_destroy(self->session);
    if (self->lock)
        PyThread_free_lock(self->lock);
    PyObject_Free(object);
    Py_DECREF(type);
}

static PyObject *set_command(JobObject *self, PyObject *arguments) {
    const char *command;
    if (!PyArg_ParseTuple(arguments, "s", &command))
        return NULL;
    return PyBool_FromLong(accord_job_command(self->job, command) == ACCORD_OK);
}

static PyObject *set_option(JobObject *self, PyObject *arguments) {
    const char *name, *value;
    if (!PyArg_ParseTuple(arguments, "ss", &name, &value))
        return NULL;
    return PyBool_FromLong(session_set_option(self->session, name, value) == ACCORD_OK);
}

static PyObject *get_option(JobObject *self, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    return convert_text(accord_job_get(self->job, name));
}

static PyObject *load_settings(JobObject *self, PyObject *arguments) {
    const char *json;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(arguments, "y#", &json, &length))
        return NULL;
    return PyBool_FromLong(accord_job_load_settings(self->job, json, (size_t)length) == ACCORD_OK);
}

static PyObject *begin_source(JobObject *self, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    begin_call(self);
    return end_call(self, accord_job_begin_source(self->job, name));
}

static PyObject *push_text(JobObject *self, PyObject *arguments) {
    const char *bytes;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(arguments, "y#", &bytes, &length))
        return NULL;
    begin_call(self);
    return end_call(self, accord_job_push_text(self->job, bytes, (size_t)length));
}

static PyObject *push_arrow(JobObject *self, PyObject *capsule) {
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    if (!stream)
        return NULL;
    begin_call(self);
    return end_call(self, accord_job_push_arrow(self->job, stream));
}

static PyObject *push_column_list(JobObject *self, PyObject *list) {
    ColumnList columns;
    PyObject *result = NULL;
    if (column_list_init(&columns, list)) {
        begin_call(self);
        result = end_call(self, push_columns(self->job, columns.items, columns.count));
    }
    column_list_free(&columns);
    return result;
}

static PyObject *finish_job(JobObject *self, PyObject *unused) {
    (void)unused;
    begin_call(self);
    return end_call(self, session_finish(self->session));
}

static PyObject *is_below_threshold(JobObject *self, PyObject *unused) {
    (void)unused;
    return PyBool_FromLong(accord_job_get_outcome(self->job) == ACCORD_OUTCOME_BELOW_THRESHOLD);
}

static PyObject *render_report(JobObject *self, PyObject *arguments) {
    const char *format, *text = NULL;
    Py_ssize_t index = -1;
    if (!PyArg_ParseTuple(arguments, "s|n", &format, &index))
        return NULL;
    begin_call(self);
    /* An interruption would fail the job for good, and so destroy a finished result. */
    accord_job_set_interrupt(self->job, NULL, NULL);
    if (accord_job_select_result(self->job, index < 0 ? ACCORD_ALL_RESULTS : (size_t)index) ||
        index < 0)
        text = accord_job_render(self->job, format);
    PyEval_RestoreThread(self->thread_state);
    PyObject *result = convert_text(text);
    PyThread_release_lock(self->lock);
    return result;
}

static PyObject *describe_option(const accord_option *option) {
    Py_ssize_t count = 0;
    while (option->choices && option->choices[count])
        count++;
    PyObject *choices = PyTuple_New(count);
    for (Py_ssize_t index = 0; choices && index < count; index++) {
        PyObject *choice = convert_text(option->choices[index]);
        if (!choice || PyTuple_SetItem(choices, index, choice) != 0)
            Py_CLEAR(choices);
    }
    return Py_BuildValue("szN", option->name, option->argument, choices);
}

static PyObject *list_options(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    PyObject *list = PyList_New(0);
    accord_option option;
    for (size_t index = 0; list && accord_option_at(index, &option); index++) {
        PyObject *item = describe_option(&option);
        if (!item || PyList_Append(list, item) != 0)
            Py_CLEAR(list);
        Py_XDECREF(item);
    }
    return list;
}

static PyMethodDef job_methods[] = {
    {"set_command", (PyCFunction)set_command, METH_VARARGS, NULL},
    {"set_option", (PyCFunction)set_option, METH_VARARGS, NULL},
    {"get_option", (PyCFunction)get_option, METH_VARARGS, NULL},
    {"load_settings", (PyCFunction)load_settings, METH_VARARGS, NULL},
    {"begin_source", (PyCFunction)begin_source, METH_VARARGS, NULL},
    {"push_text", (PyCFunction)push_text, METH_VARARGS, NULL},
    {"push_arrow", (PyCFunction)push_arrow, METH_O, NULL},
    {"push_columns", (PyCFunction)push_column_list, METH_O, NULL},
    {"finish", (PyCFunction)finish_job, METH_NOARGS, NULL},
    {"is_below_threshold", (PyCFunction)is_below_threshold, METH_NOARGS, NULL},
    {"render", (PyCFunction)render_report, METH_VARARGS, NULL},
    {0}};
static PyType_Slot job_slots[] = {{Py_tp_new, (void *)create_job},
                                  {Py_tp_dealloc, (void *)destroy_job},
                                  {Py_tp_methods, job_methods},
                                  {0}};
static PyType_Spec job_spec = {"accord._native.Job", sizeof(JobObject), 0, Py_TPFLAGS_DEFAULT,
                               job_slots};
static PyMethodDef module_methods[] = {{"list_options", list_options, METH_NOARGS, NULL}, {0}};
static PyModuleDef module_definition = {PyModuleDef_HEAD_INIT, .m_name = "accord._native",
                                        .m_methods = module_methods};

PyMODINIT_FUNC PyInit__native(void) { // NOLINT(bugprone-reserved-identifier): Python's name
    PyObject *module = PyModule_Create(&module_definition);
    PyObject *job_type = module ? PyType_FromSpec(&job_spec) : NULL;
    if (!job_type || PyModule_AddObjectRef(module, "Job", job_type) != 0 ||
        PyModule_AddStringConstant(module, "VERSION", ACCORD_VERSION) != 0)
        Py_CLEAR(module);
    Py_XDECREF(job_type);
    return module;
}
