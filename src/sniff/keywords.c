#include "sniff/keywords.h"

#include "base/compiler.h"
#include "base/number.h"

#include <math.h>

/* Each word of a list ends with a bar. */
#define SUBJECT_WORDS                                                                              \
    "subject|subjects|subj|patient|patients|case|participant|item|record|sample|specimen|unit|"    \
    "task|image|document|doc|name|index|obs|row|no|nr|num|number|code|sujet|sujets|cas|dossier|"   \
    "echantillon|individu|nom|prenom|numero|ligne|sujeto|sujetos|paciente|caso|participante|"      \
    "muestra|individuo|nombre|codigo|fila|unnamed|"                                                \
    "patiente|lame|slide|lesion|tooth|dent|animal|target|cible|essay|copie|cliche|prelevement|"    \
    "file|filename|fichier|archivo|anonymat|"
#define ID_WORDS "id|ids|uid|uuid|identifier|identifiant|identificador|ipp|mrn|nhc|"
#define RATER_WORDS                                                                                \
    "rater|raters|reader|judge|observer|coder|annotator|worker|examiner|assessor|evaluator|"       \
    "grader|reviewer|method|device|evaluateur|lecteur|juge|observateur|codeur|annotateur|"         \
    "examinateur|cotateur|methode|evaluador|lector|juez|observador|codificador|anotador|"          \
    "examinador|metodo|"
#define LINK_WORDS "of|de|du|del|d|la|l|name|nom|nombre|no|nr|num|number|numero|code|codigo|"

#define TOTAL_WORDS "tot|total|totals|totaux|totales|sum|somme|suma|subtotal|"
#define STATISTIC_WORDS                                                                            \
    "mean|means|average|avg|moyenne|moyennes|moy|media|medias|promedio|median|mediane|"            \
    "mediana|std|stdev|variance|varianza|minimum|maximum|minimo|maximo|difference|diff|"           \
    "diferencia|ecart|"
#define RESULT_WORDS "kappa|icc|cci|bias|biais|sesgo|delta|desv|desviacion|overall|range|etendue|"

#define TOTAL_NAMES                                                                                \
    TOTAL_WORDS "grand total|total general|all|ensemble|sous total|row total|column total|"
#define STATISTIC_NAMES                                                                            \
    STATISTIC_WORDS "ecart type|standard deviation|std dev|desviacion tipica|desviacion estandar|"
#define WEAK_NAMES "min|max|sd|et|de|cv|n|nb|count|nombre|effectif|25|50|75|"

#define COVARIATE_WORDS                                                                            \
    "age|sex|gender|group|site|centre|center|date|year|visit|bmi|sexe|genre|groupe|"               \
    "annee|visite|imc|edad|sexo|genero|grupo|centro|fecha|ano|visita|agree|agreement|"             \
    "accord|desaccord|acuerdo|concordance|discordance|consensus|consenso|majority|majorite|"       \
    "reference|referencia|gold|truth|final|adjudicated|complete|filter|redcap|"

static bool is_listed(const char *list, Span word) {
    for (const char *entry = list; *entry && word.length;) {
        const char *end = strchr(entry, '|');
        if (span_equals((Span){entry, (size_t)(end - entry)}, word))
            return true;
        entry = end + 1;
    }
    return false;
}

static char to_plain_letter(uint32_t c) {
    static const char latin[] = "aaaaaaaceeeeiiiidnooooo ouuuuy  aaaaaaaceeeeiiiidnooooo ouuuuy y";
    if (c >= 0xC0 && c <= 0xFF)
        return latin[c - 0xC0];
    if (c == 0xB0 || c == 0xBA)
        return 'o';
    if (c >= 0x80)
        return is_blank(c) || c == 0x2019 ? ' ' : '?';
    return (char)(is_letter((char)c) || is_digit((char)c) ? to_ascii_lower((char)c) : ' ');
}

ShortText split_words(Span text) {
    ShortText out = {{0}};
    size_t size = 0;
    bool is_new_word = false;
    for (uint32_t last = 0; text.length && size + 3 < sizeof out.text;) {
        uint32_t c = decode_character(&text);
        if (size && (c == '(' || c == '['))
            break;
        if (c >= 0x300 && c <= 0x36F)
            continue;
        char letter = to_plain_letter(c);
        is_new_word |= letter == ' ' || (last >= 'a' && last <= 'z' && c >= 'A' && c <= 'Z');
        last = c;
        if (letter == ' ')
            continue;
        if (is_new_word && size)
            out.text[size++] = ' ';
        out.text[size++] = letter;
        is_new_word = false;
    }
    return out;
}

static Span get_first_word(const char *words) {
    return (Span){words, strcspn(words, " ")};
}

/* How many of `words` are in `list`. */
static size_t count_listed(const char *list, const char *words) {
    size_t count = 0;
    while (*words) {
        Span word = get_first_word(words);
        count += is_listed(list, word);
        words += word.length + (words[word.length] == ' ');
    }
    return count;
}

/* Whether `words` has one word of `required`, and only words of `allowed`. */
static bool consists_of(const char *required, const char *allowed, const char *words) {
    size_t count = 1;
    for (const char *c = words; *c; c++)
        count += *c == ' ';
    return count_listed(required, words) && count_listed(allowed, words) == count;
}

static bool is_one_of(const char *list, Span text) {
    return is_listed(list, make_span(split_words(text).text));
}

bool contains_digit(Span text) {
    for (size_t i = 0; i < text.length; i++)
        if (is_digit(text.text[i]))
            return true;
    return false;
}

/* As in "N° anonymat", but not "N° 2". */
static bool starts_with_number_sign(Span heading, const char *words) {
    return (span_starts_with(slice_span(heading, 1), "°") ||
            span_starts_with(slice_span(heading, 1), "º") ||
            is_listed("numero|", get_first_word(words))) &&
           is_listed("no|numero|", get_first_word(words)) && !strpbrk(words, "0123456789");
}

static bool is_subject_heading(Span heading, const char *words) {
    return !count_listed(RATER_WORDS, words) &&
           (span_equals_string(heading, "#") || count_listed(ID_WORDS, words) ||
            starts_with_number_sign(heading, words) ||
            consists_of(SUBJECT_WORDS, SUBJECT_WORDS LINK_WORDS "n|0|", words) ||
            is_listed("patientid|subjectid|subjid|usubjid|caseid|itemid|rowid|pid|idpat|idpatient|"
                      "numpat|numpatient|hitid|",
                      make_span(words)));
}

/* `words` without the number or the single letter that ends them; empty if none does. */
static Span get_stem(const char *words) {
    size_t length = strlen(words);
    size_t end = length;
    while (end && is_digit(words[end - 1]))
        end--;
    if (end == length)
        end = length > 2 && words[length - 2] == ' ' ? length - 1 : 0;
    return (Span){words, end - (end && words[end - 1] == ' ')};
}

unsigned get_heading_hints(Span heading) {
    static const struct {
        Hint hint;
        const char *list;
    } whole_headings[] = {
        {HINT_VALUE, "value|rating|score|label|grade|category|measure|measurement|response|answer|"
                     "valeur|note|cotation|categorie|mesure|reponse|etiquette|valor|puntuacion|"
                     "categoria|medida|medicion|respuesta|etiqueta|nota|calificacion|"},
        {HINT_COUNT, "n|count|counts|count star|freq|frequency|weight|len|effectif|effectifs|nb|"
                     "frequence|poids|frecuencia|recuento|"},
        {HINT_VARIABLE, "variable|feature|question|criterion|parameter|critere|parametre|"
                        "criterio|parametro|pregunta|"},
        {HINT_REPLICATE, "replicate|repl|rep|repeat|repetition|session|trial|reading|occasion|"
                         "essai|lecture|seance|repeticion|sesion|lectura|"},
        {HINT_COMMENT, "comment|comments|remark|remarks|commentaire|commentaires|remarque|"
                       "remarques|comentario|comentarios|observaciones|"},
        {HINT_TIME_STAMP, "timestamp|horodateur|marca temporal|"}};
    heading = span_trim(heading);
    if (!heading.length)
        return 0;
    ShortText split = split_words(heading);
    const char *words = split.text;
    unsigned hints = is_subject_heading(heading, words) ? HINT_SUBJECT : 0;
    for (size_t i = 0; i < LENGTH(whole_headings); i++)
        if (is_listed(whole_headings[i].list, make_span(words)))
            hints |= whole_headings[i].hint;
    if (consists_of(RATER_WORDS, RATER_WORDS ID_WORDS LINK_WORDS, words))
        hints |= HINT_RATER;
    if (!count_listed(RATER_WORDS, words) && count_listed(COVARIATE_WORDS, words))
        hints |= HINT_COVARIATE;
    if (classify_summary_label(heading) ||
        count_listed(TOTAL_WORDS STATISTIC_WORDS RESULT_WORDS, words))
        hints |= HINT_SUMMARY;
    if (is_listed(RATER_WORDS "radiologue|radiologist|radiologo|expert|", get_stem(words)))
        hints |= HINT_ONE_RATER;
    /* "obs" is also short for observer. */
    if (is_listed(SUBJECT_WORDS "question|photo|video|", get_stem(words)) &&
        !is_listed("obs|", get_stem(words)))
        hints |= HINT_ONE_SUBJECT;
    return hints;
}

bool is_blank_category_name(Span text) {
    return span_starts_with(span_trim(text), "(") && is_one_of("blank|vide|en blanco|", text);
}

bool is_missing_keyword(Span text) {
    return span_equals_string(text, "\\N") ||
           is_one_of("nd|n d|nc|n c|nr|nf|n a|missing|manquant|manquante|non renseigne|non fait|"
                     "perdido|sin dato|vide|blank|undefined|",
                     text);
}

bool is_degree_keyword(Span text) {
    return count_listed("mild|minimal|minor|slight|low|moderate|severe|partial|some|few|weak|",
                        split_words(text).text);
}

bool is_unit_name(Span text) {
    text = span_trim(text);
    return span_starts_with(text, "(") || span_starts_with(text, "[") ||
           span_equals_string(text, "%") || span_equals_string(text, "€") ||
           is_one_of("mm|cm|m|kg|g|mg|ml|l|s|ms|min|mm hg|mmhg|l min|mg dl|mmol l|g l|o|oc|", text);
}

bool is_quantity(Span text) {
    static const char *const signs[] = {"$", "€", "£", "<", ">", "~", "≈"};
    double value;
    text = span_trim(text);
    for (size_t i = 0; i < LENGTH(signs); i++)
        if (span_starts_with(text, signs[i]))
            return parse_any_number(slice_span(text, strlen(signs[i])), &value);
    size_t end = 0;
    while (end < text.length && text.text[end] && strchr("0123456789.,-", text.text[end]))
        end++;
    Span rest = slice_span(text, end);
    Span unit = span_trim(rest);
    if (!end || !is_digit(text.text[end - 1]) || !unit.length ||
        !parse_any_number((Span){text.text, end}, &value))
        return false;
    /* "12b" is an identifier, and "12 May 2024" a date. */
    bool is_date = unit.length > 4 && is_digit(unit.text[unit.length - 1]) &&
                   is_digit(unit.text[unit.length - 4]);
    return !is_date && (unit.length < rest.length || value != floor(value) ||
                        (is_unit_name(unit) && (unit.length > 1 || !is_letter(*unit.text))));
}

#define LETTER(c) (1U << ((c) - 'a'))

/* False if no summary label starts with the first two bytes of `text`, which is not empty. The
 * decoder asks about every identifier, and this dismisses most. */
static ALWAYS_INLINE bool has_summary_prefix(Span text) {
    static const uint32_t second_letters[26] = {
        ['a' - 'a'] = LETTER('l') | LETTER('v'),
        ['b' - 'a'] = LETTER('i'),
        ['c' - 'a'] = LETTER('c') | LETTER('o') | LETTER('v'),
        ['d' - 'a'] = LETTER('e') | LETTER('i'),
        ['e' - 'a'] = LETTER('c') | LETTER('f') | LETTER('n') | LETTER('t'),
        ['g' - 'a'] = LETTER('r'),
        ['i' - 'a'] = LETTER('c'),
        ['k' - 'a'] = LETTER('a'),
        ['m' - 'a'] = LETTER('a') | LETTER('e') | LETTER('i') | LETTER('o'),
        ['n' - 'a'] = LETTER('b') | LETTER('o'),
        ['o' - 'a'] = LETTER('v'),
        ['p' - 'a'] = LETTER('r'),
        ['r' - 'a'] = LETTER('a') | LETTER('o'),
        ['s' - 'a'] = LETTER('d') | LETTER('e') | LETTER('o') | LETTER('t') | LETTER('u'),
        ['t' - 'a'] = LETTER('o'),
        ['v' - 'a'] = LETTER('a'),
    };
    char first = to_ascii_lower(text.text[0]);
    char second = to_ascii_lower((char)(text.length > 1 ? text.text[1] : ' '));
    if (!is_letter(first))
        return !is_digit(first) || text.text[text.length - 1] == '%';
    if (!is_letter(second))
        return first == 'n' || (signed char)second < 0;
    return second_letters[first - 'a'] & LETTER(second);
}

NEVER_INLINE SummaryLabel classify_summary_label(Span text) {
    if (!text.length || text.length > 40 || !has_summary_prefix(text))
        return SUMMARY_LABEL_NONE;
    /* A code or a file's name has digits and no space. */
    if (!is_digit(text.text[0]) && contains_digit(text) && !memchr(text.text, ' ', text.length))
        return SUMMARY_LABEL_NONE;
    if (span_equals_string(text, "Σ") || span_equals_string(text, "∑"))
        return SUMMARY_LABEL_TOTAL;
    ShortText words = split_words(text);
    Span plain = make_span(words.text);
    if (is_listed(TOTAL_NAMES, plain))
        return SUMMARY_LABEL_TOTAL;
    if (is_listed(STATISTIC_NAMES, plain))
        return SUMMARY_LABEL_STATISTIC;

    bool is_weak = is_listed(WEAK_NAMES, plain) ||
                   is_listed(TOTAL_WORDS STATISTIC_WORDS RESULT_WORDS, get_first_word(words.text));
    return is_weak && (!is_digit(*words.text) || text.text[text.length - 1] == '%')
               ? SUMMARY_LABEL_WEAK
               : SUMMARY_LABEL_NONE;
}

bool may_name_summary(Span cell) {
    return cell.length && has_summary_prefix(cell) &&
           classify_summary_label(span_trim(cell)) != SUMMARY_LABEL_NONE;
}

bool is_note_opening(Span text) {
    text = span_trim(text);
    const char *colon = memchr(text.text, ':', text.length);
    ShortText words = split_words(text);
    bool is_code =
        contains_digit(text) && !memchr(text.text, ' ', text.length) && text.text[0] != '(';
    return (text.length && strchr("#*(", text.text[0]) && !is_code) ||
           (colon && (colon == text.text + text.length - 1 || colon[1] == ' ')) ||
           is_listed("source|sources|note|notes|nb|remarque|legend|legende|fuente|nota|leyenda|",
                     get_first_word(words.text));
}

ShortText simplify_spelling(Span text) {
    ShortText out = {{0}};
    for (size_t size = 0; text.length && size + 5 < sizeof out.text;) {
        const char *start = text.text;
        uint32_t c = decode_character(&text);
        if (is_blank(c) || c == '.' || c == '_' || c == '\'' || c == 0x2019 ||
            (c >= 0x300 && c <= 0x36F) ||
            (c == '-' && size && text.length && is_letter(*text.text)))
            continue;
        if (c >= 0xC0 && c <= 0xFF && to_plain_letter(c) != ' ')
            out.text[size++] = to_plain_letter(c);
        else
            while (start < text.text)
                out.text[size++] = to_ascii_lower(*start++);
    }
    return out;
}
