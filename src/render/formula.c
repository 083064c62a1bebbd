#include "render/formula.h"

#define ROOT "√("

enum { MAX_ROOT_DEPTH = 4 };

const char *format_formula(Translator *translator, const char *formula) {
    Buffer out = {0};
    bool is_enclosed = false;
    for (; *formula; formula++) {
        if (!strchr("[|]", *formula)) {
            buffer_append(&out, formula, 1);
            continue;
        }
        buffer_append_string(&out, is_enclosed ? ")" : "");
        buffer_append_string(&out, *formula == '|' ? " / " : "");
        is_enclosed = *formula != ']' && formula[1 + strcspn(formula + 1, " |]")] == ' ';
        buffer_append_string(&out, is_enclosed ? "(" : "");
    }
    return arena_take_buffer(&translator->arena, &out);
}

static bool is_greek(uint32_t character) {
    return character >= 0x391 && character <= 0x3C9;
}

/* Digits, with the marks and exponent signs between them. */
static size_t measure_number(const char *text) {
    static const char *const separators[] = {".", ",", "\u202F", "e-", "e+"};
    size_t length = strspn(text, "0123456789");
    for (size_t i = 0; i < LENGTH(separators); i++) {
        size_t separator_length = strlen(separators[i]);
        if (strncmp(text + length, separators[i], separator_length) == 0 &&
            is_digit(text[length + separator_length])) {
            length += separator_length + strspn(text + length + separator_length, "0123456789");
            i = SIZE_MAX; /* start over */
        }
    }
    return length;
}

static size_t measure_identifier(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || (length && is_digit(text[length])))
        length++;
    return length;
}

/* Writes the number, name or sign that the text starts with, and returns what follows. */
static const char *put_token(Buffer *out, const char *text) {
    Span rest = make_span(text);
    uint32_t first = decode_character(&rest);
    size_t length = (size_t)(rest.text - text);
    const char *open = "<mo stretchy=\"false\" largeop=\"false\">";
    const char *close = "</mo>";
    if (is_digit(*text)) {
        length = measure_number(text);
        open = "<mn>";
        close = "</mn>";
    } else if (first == 0x221A) { /* a math font draws this glyph below the baseline */
        open = "<mtext class=\"radical\">";
        close = "</mtext>";
    } else if (is_letter(*text) || is_greek(first)) {
        length = is_letter(*text) ? measure_identifier(text) : length;
        open = "<mi>";
        close = "</mi>";
    } else if (first == '=' || first == '+' || first == 0x2212 || first == 0xB1 || first == 0xD7) {
        open = "<mo form=\"infix\">"; /* also where it starts a line */
    } else if (*text == '-') {        /* the sign of a number, with no space after it */
        buffer_append_string(out, "<mo lspace=\"0\" rspace=\"0\">−</mo>");
        return text + 1;
    }
    buffer_printf(out, "%s%.*s%s", open, (int)length, text, close);
    return text + length;
}

/* A token with its subscript and its square. */
static const char *put_scripted(Buffer *out, const char *text) {
    Buffer base = {0};
    text = put_token(&base, text);
    bool has_subscript = *text == '_';
    if (has_subscript)
        text = put_token(&base, text + 1);
    bool is_squared = span_starts_with(make_span(text), "²");
    const char *tag = has_subscript ? (is_squared ? "msubsup" : "msub") : "msup";
    if (has_subscript || is_squared)
        buffer_printf(out, "<%s>%s%s</%s>", tag, buffer_get_string(&base),
                      is_squared ? "<mn>2</mn>" : "", tag);
    else
        buffer_append_string(out, buffer_get_string(&base));
    out->failed |= base.failed;
    buffer_free(&base);
    return text + (is_squared ? strlen("²") : 0);
}

static bool is_operand_end(char c) {
    return is_letter(c) || is_digit(c) || c == ')' || c == ']';
}

/* Writes what starts at `at` in `formula`, and returns what follows. */
static const char *put_term(Buffer *out, const char *formula, const char *at) {
    if (*at == '[')
        buffer_append_string(out, "<mfrac><mrow>");
    else if (*at == '|')
        buffer_append_string(out, "</mrow><mrow>");
    else if (*at == ']')
        buffer_append_string(out, "</mrow></mfrac>");
    else if (*at == ';')
        buffer_append_string(out, "<mspace width=\"2em\"></mspace>");
    else if (*at == ' ' && at > formula && is_operand_end(at[-1]) &&
             (is_letter(at[1]) || at[1] == '('))
        buffer_append_string(out, "<mspace width=\"0.2em\"></mspace>");
    return strchr("[|]; ", *at) ? at + 1 : put_scripted(out, at);
}

size_t measure_root(const char *formula) {
    if (strncmp(formula, ROOT, strlen(ROOT)) != 0)
        return 0;
    size_t length = strlen(ROOT);
    int depth = 1;
    for (; depth && formula[length]; length++)
        depth += (formula[length] == '(') - (formula[length] == ')');
    return depth ? 0 : length;
}

static void put_terms(Buffer *out, const char *formula) {
    const char *root_ends[MAX_ROOT_DEPTH];
    size_t root_count = 0;
    for (const char *at = formula; *at;) {
        if (root_count && at == root_ends[root_count - 1]) {
            buffer_append_string(out, "</msqrt>");
            root_count--;
            at++;
        } else if (root_count < MAX_ROOT_DEPTH && measure_root(at)) {
            buffer_append_string(out, "<msqrt>");
            root_ends[root_count++] = at + measure_root(at) - 1;
            at += strlen(ROOT);
        } else {
            at = put_term(out, formula, at);
        }
    }
}

void put_mathml(Buffer *out, const char *formula) {
    buffer_append_string(out, "<math display=\"block\"><mrow>");
    put_terms(out, formula);
    buffer_append_string(out, "</mrow></math>");
}
