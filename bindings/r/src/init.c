/* The job API for R. A job is an external pointer to a Session. A function that returns a logical
 * returns FALSE once the job has failed. Text arguments are UTF-8, whatever their mark. */
#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <R.h>
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <Rinternals.h>

#include "column_stream.h"
#include "session.h"

#include <setjmp.h>
#include <string.h>

/* R leaves an interrupted call by a long jump, which must not cross the library. The jump is
 * suspended in `continuation` while the job stops, and resumed by end_call. */
typedef struct {
    SEXP continuation;
    jmp_buf return_point;
    bool is_interrupted;
    accord_job *job;
} InterruptibleCall;

static SEXP check_interrupt(void *unused) {
    (void)unused;
    R_CheckUserInterrupt();
    return R_NilValue;
}

static void suspend_jump(void *context, Rboolean is_jumping) {
    if (is_jumping)
        longjmp(((InterruptibleCall *)context)->return_point, 1);
}

static bool poll_interrupt(void *context) {
    InterruptibleCall *call = context;
    if (call->is_interrupted || setjmp(call->return_point))
        call->is_interrupted = true;
    else
        R_UnwindProtect(check_interrupt, NULL, suspend_jump, call, call->continuation);
    return call->is_interrupted;
}

static Session *get_session(SEXP pointer) {
    Session *session = R_ExternalPtrAddr(pointer);
    if (!session)
        Rf_error("the job has been freed");
    return session;
}

static accord_job *get_job(SEXP pointer) {
    return session_get_job(get_session(pointer));
}

static accord_job *begin_call(InterruptibleCall *call, SEXP pointer) {
    *call = (InterruptibleCall){.job = get_job(pointer)};
    call->continuation = PROTECT(R_MakeUnwindCont());
    accord_job_set_interrupt(call->job, poll_interrupt, call);
    return call->job;
}

static SEXP end_call(const InterruptibleCall *call, accord_status status) {
    accord_job_set_interrupt(call->job, NULL, NULL);
    if (call->is_interrupted)
        R_ContinueUnwind(call->continuation);
    UNPROTECT(1);
    return Rf_ScalarLogical(status == ACCORD_OK);
}

static const char *get_text(SEXP string) {
    return CHAR(STRING_ELT(string, 0));
}

static SEXP convert_text(const char *text) {
    return text ? Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8)) : R_NilValue;
}

static void finalize_job(SEXP pointer) {
    session_destroy(R_ExternalPtrAddr(pointer));
    R_ClearExternalPtr(pointer);
}

static SEXP free_job(SEXP pointer) {
    finalize_job(pointer);
    return R_NilValue;
}

static SEXP create_job(void) {
    SEXP pointer = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(pointer, finalize_job);
    R_SetExternalPtrAddr(pointer, session_create());
    if (!R_ExternalPtrAddr(pointer))
        Rf_error("cannot allocate a job");
    UNPROTECT(1);
    return pointer;
}

static SEXP set_command(SEXP pointer, SEXP command) {
    return Rf_ScalarLogical(accord_job_command(get_job(pointer), get_text(command)) == ACCORD_OK);
}

static SEXP set_option(SEXP pointer, SEXP name, SEXP value) {
    accord_status status =
        session_set_option(get_session(pointer), get_text(name), get_text(value));
    return Rf_ScalarLogical(status == ACCORD_OK);
}

static SEXP get_option(SEXP pointer, SEXP name) {
    return convert_text(accord_job_get(get_job(pointer), get_text(name)));
}

static SEXP load_settings(SEXP pointer, SEXP bytes) {
    accord_status status =
        accord_job_load_settings(get_job(pointer), (char *)RAW(bytes), (size_t)XLENGTH(bytes));
    return Rf_ScalarLogical(status == ACCORD_OK);
}

static SEXP begin_source(SEXP pointer, SEXP name) {
    InterruptibleCall call;
    const char *text = get_text(name);
    return end_call(&call, accord_job_begin_source(begin_call(&call, pointer), text));
}

static SEXP push_text(SEXP pointer, SEXP bytes) {
    InterruptibleCall call;
    const char *text = (char *)RAW(bytes);
    accord_job *job = begin_call(&call, pointer);
    return end_call(&call, accord_job_push_text(job, text, (size_t)XLENGTH(bytes)));
}

static const void *borrow_values(SEXP values) {
    if (TYPEOF(values) != STRSXP)
        return DATAPTR_RO(values);
    const char **texts = (const char **)R_alloc((size_t)XLENGTH(values) + 1, sizeof *texts);
    for (R_xlen_t row = 0; row < XLENGTH(values); row++)
        texts[row] = CHAR(STRING_ELT(values, row));
    return texts;
}

/* `fields` is a list made by create_column in columns.R. Its dictionary is not converted. */
static Column borrow_column(SEXP fields) {
    SEXP name = VECTOR_ELT(fields, 0), values = VECTOR_ELT(fields, 2), mask = VECTOR_ELT(fields, 3);
    return (Column){.name = Rf_isNull(name) ? NULL : get_text(name),
                    .format = get_text(VECTOR_ELT(fields, 1)),
                    .length = (size_t)XLENGTH(values),
                    .values = borrow_values(values),
                    .missing_mask = Rf_isNull(mask) ? NULL : RAW(mask),
                    .is_ordered = Rf_asLogical(VECTOR_ELT(fields, 5))};
}

static SEXP push_column_list(SEXP pointer, SEXP list) {
    R_xlen_t count = XLENGTH(list);
    Column *columns = (Column *)R_alloc(2 * (size_t)count + 1, sizeof *columns);
    for (R_xlen_t index = 0; index < count; index++) {
        SEXP fields = VECTOR_ELT(list, index), dictionary = VECTOR_ELT(fields, 4);
        columns[index] = borrow_column(fields);
        if (!Rf_isNull(dictionary)) {
            columns[count + index] = borrow_column(dictionary);
            columns[index].dictionary = &columns[count + index];
        }
    }
    InterruptibleCall call;
    return end_call(&call, push_columns(begin_call(&call, pointer), columns, (size_t)count));
}

static SEXP finish_job(SEXP pointer) {
    InterruptibleCall call;
    begin_call(&call, pointer);
    return end_call(&call, session_finish(get_session(pointer)));
}

static SEXP is_below_threshold(SEXP pointer) {
    return Rf_ScalarLogical(accord_job_get_outcome(get_job(pointer)) ==
                            ACCORD_OUTCOME_BELOW_THRESHOLD);
}

/* `position` counts results from 1; 0 selects them all. */
static SEXP select_result(SEXP pointer, SEXP position) {
    int number = Rf_asInteger(position);
    size_t index = number > 0 ? (size_t)number - 1 : ACCORD_ALL_RESULTS;
    return Rf_ScalarLogical(accord_job_select_result(get_job(pointer), index));
}

static SEXP render_report(SEXP pointer, SEXP format) {
    return convert_text(accord_job_render(get_job(pointer), get_text(format)));
}

/* Returns the fields of the option at `position`, from 1; NULL past the last. */
static SEXP describe_option(SEXP position) {
    accord_option option;
    if (!accord_option_at((size_t)Rf_asInteger(position) - 1, &option))
        return R_NilValue;
    R_xlen_t count = 0;
    while (option.choices && option.choices[count])
        count++;
    const char *names[] = {"name", "argument", "choices", "help", ""};
    SEXP description = PROTECT(Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(description, 0, convert_text(option.name));
    SET_VECTOR_ELT(description, 1, convert_text(option.argument));
    SET_VECTOR_ELT(description, 3, convert_text(option.help));
    SET_VECTOR_ELT(description, 2, Rf_allocVector(STRSXP, count));
    for (R_xlen_t index = 0; index < count; index++)
        SET_STRING_ELT(VECTOR_ELT(description, 2), index, Rf_mkChar(option.choices[index]));
    UNPROTECT(1);
    return description;
}

#define ROUTINE(name, argument_count)                                                              \
    { #name, (DL_FUNC)(void (*)(void))(name), argument_count }

attribute_visible void R_init_accord(DllInfo *library) {
    static const R_CallMethodDef routines[] = {
        ROUTINE(create_job, 0),    ROUTINE(free_job, 1),           ROUTINE(set_command, 2),
        ROUTINE(set_option, 3),    ROUTINE(get_option, 2),         ROUTINE(load_settings, 2),
        ROUTINE(begin_source, 2),  ROUTINE(push_text, 2),          ROUTINE(push_column_list, 2),
        ROUTINE(finish_job, 1),    ROUTINE(is_below_threshold, 1), ROUTINE(select_result, 2),
        ROUTINE(render_report, 2), ROUTINE(describe_option, 1),    {NULL, NULL, 0}};
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
}
