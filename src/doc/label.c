/* One pattern finds a label; the group that matched its word picks the name. */
#include "doc/label.h"

#include "base/regex.h"
#include "base/utf8.h"

#define LABEL                                                                                        \
    "(?i:(?:(suppl?(?:\\.|ementa(?:ry|l))|extended data|appendix) )?"                                \
    "(?:(fig(?:ure|ura|uur)?s?|f i g u r e|abb(?:ildung)?|рис(?:унок)?|rys(?:unek)?|图|図)" \
    "|(tab(?:le|la|ela|el|leau|ell[ea])?s?|t a b l e|[cq]uadro|таблица|表)"                  \
    "|(algorithm(?:e|us)?|algoritmo)|(listing)|(scheme|esquema)|(chart|gr[áa]fico)))"               \
    "\\.? ?((?:[A-Z][.-]?)?\\d{1,3}(?:\\.\\d{1,2}(?!\\d))?(?!\\d)|[IVXL]{1,7}\\b)"                   \
    "(?:[—–-]figure supplement (\\d+))?"

#define STATEMENT_WORD                                                                       \
    "(?i:theorem|lemma|proposition|corollary|definition|assumption|conjecture|claim|remark|" \
    "example|observation|fact|hypothesis|condition|property|problem|théorème|teorema|satz)"
#define STATEMENT_NUMBER \
    "(?:(?:[A-Z]{1,3}[.-]?)?\\d{1,3}(?:\\.\\d{1,3})*[a-z]?|[A-Z]|[IVX]{2,5})\\b"

enum {
    GROUP_SERIES = 1,
    GROUP_FIRST_WORD = 2,
    GROUP_NUMBER = 8,
    GROUP_SUPPLEMENT = 9,
};

/* In the order of their groups. */
static const struct {
    const char *name;
    LabelKind kind;
} WORDS[] = {
    {"Figure", LABEL_FIGURE}, {"Table", LABEL_TABLE},   {"Algorithm", LABEL_CODE},
    {"Listing", LABEL_CODE},  {"Scheme", LABEL_FIGURE}, {"Chart", LABEL_FIGURE},
};

static const char *series_name(Str printed)
{
    if (printed.len == 0)
        return "";
    if (str_starts_nocase(printed, S("sup")))
        return "Supplementary ";
    return str_starts_nocase(printed, S("ext")) ? "Extended Data " : "Appendix ";
}

static Label label_of(Arena *arena, const Match *match)
{
    size_t word = 0;
    while (word + 1 < COUNT_OF(WORDS) && match->groups[GROUP_FIRST_WORD + word].len == 0)
        word++;
    Str supplement = match->groups[GROUP_SUPPLEMENT];
    Str text = str_format(arena, "%s%s %.*s%s%.*s", series_name(match->groups[GROUP_SERIES]),
                          WORDS[word].name, STR_ARG(match->groups[GROUP_NUMBER]),
                          supplement.len ? " supplement " : "", STR_ARG(supplement));
    return (Label){text, WORDS[word].kind, match->end};
}

Label label_at_start(Arena *arena, Str text)
{
    Match match;
    return regex_find(arena,
                      "^(?i:continued |continuation of |\\((?=table \\S+ continues ))?" LABEL, text,
                      &match)
               ? label_of(arena, &match)
               : (Label){0};
}

bool label_next(Arena *arena, Str text, Label *label)
{
    Match match = {.end = label->end};
    if (!regex_next(arena, "\\b" LABEL, text, &match))
        return false;
    *label = label_of(arena, &match);
    return true;
}

static Str capitalised(Arena *arena, Str word)
{
    return str_format(arena, "%c%.*s", *word.ptr & ~' ',
                      STR_ARG(str_lower(arena, str_skip(word, 1))));
}

Label label_of_statement(Arena *arena, Str text)
{
    Match match;
    if (!ascii_is_upper(str_first(text)) ||
        !regex_find(arena,
                    "^(?:((?i:proof))(?i: sketch| outline)?(?:\\.?(?: \\(?(?i:of|for) (?i:the )?| "
                    "\\()|\\b))?"
                    "(?:(" STATEMENT_WORD ") (" STATEMENT_NUMBER "))?",
                    text, &match) ||
        match.end == 0)
        return (Label){0};
    bool is_proof = match.groups[1].len > 0;
    if (!match.groups[2].len)
        return (Label){S("Proof"), LABEL_PROOF, match.end};
    return (Label){str_format(arena, "%s%.*s %.*s", is_proof ? "Proof of " : "",
                              STR_ARG(capitalised(arena, match.groups[2])),
                              STR_ARG(match.groups[3])),
                   is_proof ? LABEL_PROOF : LABEL_STATEMENT, match.end};
}

Str label_name(Arena *arena, const Block *block)
{
    if (block->type == BLOCK_FORMULA && block->label.len)
        return str_format(arena, "Equation %.*s", STR_ARG(str_trim_any(block->label, "()")));
    return block_takes_caption(block) || block->type == BLOCK_PARAGRAPH ? block->label : S("");
}

Str label_key(Arena *arena, Str name)
{
    static const struct {
        const char *spellings;
        Str key;
    } WORD_KEYS[] = {
        {"\\bfig(?:ur[ea])?(?![a-z])", STR_INIT("fig")},
        {"\\btab(?:le|la|ela)?(?![a-z])", STR_INIT("tab")},
        {"\\b(?:eq(?:n|uation)?|formula)(?![a-z])", STR_INIT("eq")},
        {"\\balg(?:o|orithm)?(?![a-z])", STR_INIT("alg")},
        {"\\bth(?:m|eorem)(?![a-z])", STR_INIT("thm")},
        {"\\bprop(?:osition)?(?![a-z])", STR_INIT("prop")},
        {"\\bcor(?:ollary)?(?![a-z])", STR_INIT("cor")},
        {"\\bdef(?:inition)?(?![a-z])", STR_INIT("def")},
        {"(?<!\\d) | (?!\\d)", STR_INIT("")}, /* 1.1 is not 11 */
    };
    Str key = utf8_fold(arena, name);
    for (size_t i = 0; i < COUNT_OF(WORD_KEYS); i++)
        key = regex_replace(arena, WORD_KEYS[i].spellings, key, WORD_KEYS[i].key);
    return key;
}

bool label_is_named_in(Arena *arena, Str text)
{
    return regex_test(
        arena,
        "(?i)(?:^|;)\\s*(?:supp\\w*\\.? |extended data |proof of )?(?:fig(?:ure|ura)?|"
        "tab(?:le|la|ela)?|alg(?:o|orithm)?|listing|scheme|box|eq(?:n|uation)?|formula|"
        "thm|prop|cor|def|" STATEMENT_WORD ")(?![a-z])",
        text);
}
