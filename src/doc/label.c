/* One pattern finds a label; the group that matched its word picks the name. */
#include "doc/label.h"

#include "base/regex.h"

#define LABEL                                                                                        \
    "(?i:(?:(suppl?(?:\\.|ementa(?:ry|l))|extended data|appendix) )?"                                \
    "(?:(fig(?:ure|ura|uur)?s?|f i g u r e|abb(?:ildung)?|рис(?:унок)?|rys(?:unek)?|图|図)" \
    "|(tab(?:le|la|ela|el|leau|ell[ea])?s?|t a b l e|[cq]uadro|таблица|表)"                  \
    "|(algorithm(?:e|us)?|algoritmo)|(listing)|(scheme|esquema)|(chart|gr[áa]fico)))"               \
    "\\.? ?((?:[A-Z][.-]?)?\\d{1,3}(?:\\.\\d{1,2}(?!\\d))?(?!\\d)|[IVXL]{1,7}\\b)"                   \
    "(?:[—–-]figure supplement (\\d+))?"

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
    return regex_find(arena, "^" LABEL, text, &match) ? label_of(arena, &match) : (Label){0};
}

bool label_next(Arena *arena, Str text, Label *label)
{
    Match match = {.end = label->end};
    if (!regex_next(arena, "\\b" LABEL, text, &match))
        return false;
    *label = label_of(arena, &match);
    return true;
}
