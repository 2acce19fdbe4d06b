/* The usual sections of a body are known by their roles (doc/role.h); the tables here hold the
 * rest. Titles are matched without case, accents or spaces, since headings may be letter-spaced. */
#include "layout/headings/names.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/role.h"

enum {
    MAX_NAME_BYTES = 64
};

static const struct {
    SectionName name;
    const char *pattern;
} NAMES[] = {
    {NAME_FRONT_MATTER,
     "^((graphical)?abstract|resum(o|en|e)|zusammenfassung|kurzfassung|riassunto|аннотация|摘要"
     "|keywords?|indexterms|ccsconcepts|articleinfo|highlights|(tableof)?contents"
     "|listof(figures|tables)|inhaltsverzeichnis|acmreferenceformat)$"},
    {NAME_BODY, "^((experiment|study)\\d|(patients|subjects|data|star|online)(and)?methods"
                "|case(reports?|presentation))$"},
    {NAME_BACK_MATTER,
     "^((credit)?author(s|ship)?contributions?(statement)?|(declarationof)?competinginterests?"
     "|conflicts?ofinterests?(statement)?|declarationofconflictinginterests"
     "|contribuic\\w+dosautores|conflitos?deinteresses?|conflictos?deinteres(es)?"
     "|(statementsand)?declarations|dataavailabilitystatement)$"},
    {NAME_REFERENCES,
     "^(references?(cited|andnotes|list|bibliographiques)?|bibliogra(phy|phie|fia)"
     "|(literature|works)cited|notesandreferences|referencias(bibliograficas)?|literaturacitada"
     "|literatur(verzeichnis)?|riferimentibibliografici|(список)?литератур[аы]|参考文献)$"},
};

/* "General discussion" and "Results and discussion" are named by one of their words. */
static const char QUALIFIERS[] = "^general | (?:and|e|y|et|und) .*";

static const char ABSTRACT_LABEL[] =
    "^(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|S ?(?i:u ?m ?m ?a ?r ?y)|R(?i:esum(?:o|en)|ésumé|iassunto)"
    "|Z(?i:usammenfassung)|K(?i:urzfassung)|А(?i:ннотация)|摘 ?要|a ?b ?s ?t ?r ?a ?c ?t$"
    "|a b s t r a c t|s u m m a r y)(?:$| ?[-.:：–—]+ ?| (?=\\P{Ll}))";

static const char ABSTRACT_PART[] =
    "^(?=\\p{Lu})(?i:background|context|importance|introduction|motivation|objectives?|aims?"
    "|purpose|design|setting|participants|(?:materials and )?methods?|methodology|results|findings"
    "|conclusions?|interpretation|significance)(?i:(?: and |/| & )\\w+(?: findings)?)?"
    "(?:$|[:.]| (?=\\p{Lu}))";

static const char KEYWORDS_LABEL[] =
    "^(?i:(?:additional )?k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|index terms|palavras.chaves?"
    "|palabras.claves?|mots.cl[ée]f?s|schlüsselwörter|schlagwörter|parole chiave|ключевые слова"
    "|关键词)(?:$| ?[-.:：–—]+ ?| )";

static const char AFTER_ABSTRACT[] =
    "(?i)^(ccs concepts|categories and subject|pacs|jel |msc|(\\d{4} )?mathematics subject|©"
    "|copyright|acm reference|citation:|contents$|doi:|received:? \\w+ \\d|author summary)";

static const char *const REFERENCES_TITLES[] = {"references", "bibliography", "literature cited"};

static const Str CAPTION_WORDS[] = {
    STR_INIT("figure"),    STR_INIT("figura"),      STR_INIT("fig."),       STR_INIT("fig"),
    STR_INIT("table"),     STR_INIT("tabela"),      STR_INIT("tabla"),      STR_INIT("algorithm"),
    STR_INIT("listing"),   STR_INIT("scheme"),      STR_INIT("theorem"),    STR_INIT("lemma"),
    STR_INIT("corollary"), STR_INIT("proposition"), STR_INIT("definition"), STR_INIT("remark"),
    STR_INIT("claim"),     STR_INIT("conjecture"),  STR_INIT("assumption"), STR_INIT("tableau"),
    STR_INIT("tabelle"),   STR_INIT("abbildung"),
};

static const Str BULLETS[] = {STR_INIT("•"), STR_INIT("◦"), STR_INIT("▪"), STR_INIT("●")};

static SectionName name_of_role(Role role)
{
    if (role == ROLE_NONE || role == ROLE_LIMITATIONS)
        return NAME_NONE;
    if (role == ROLE_ACKNOWLEDGEMENTS || role == ROLE_AVAILABILITY)
        return NAME_BACK_MATTER;
    return role == ROLE_APPENDIX ? NAME_APPENDIX : NAME_BODY;
}

SectionName names_classify(Arena *arena, Str title)
{
    if (title.len > MAX_NAME_BYTES)
        return NAME_NONE;
    Str key = utf8_squash(arena, title);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (regex_test(arena, NAMES[i].pattern, key))
            return NAMES[i].name;
    Str folded = utf8_fold(arena, title);
    SectionName name = name_of_role(role_from_name(arena, folded));
    if (name != NAME_NONE || folded.len == key.len)
        return name;
    bool letter_spaced = 2 * (folded.len - key.len) >= key.len;
    Str core = letter_spaced ? key : regex_replace(arena, QUALIFIERS, folded, S(""));
    bool in_body = core.len < folded.len && name_of_role(role_from_name(arena, core)) == NAME_BODY;
    return in_body ? NAME_BODY : NAME_NONE;
}

size_t names_abstract_label(Arena *arena, Str text)
{
    Match match;
    return regex_find(arena, ABSTRACT_LABEL, text, &match) ? match.end : 0;
}

bool names_opens_abstract_part(Arena *arena, Str text)
{
    return regex_test(arena, ABSTRACT_PART, text);
}

size_t names_keywords_label(Arena *arena, Str text)
{
    Match match;
    return regex_find(arena, KEYWORDS_LABEL, text, &match) ? match.end : 0;
}

bool names_follows_abstract(Arena *arena, Str text)
{
    return regex_test(arena, AFTER_ABSTRACT, text) || names_keywords_label(arena, text) > 0;
}

bool names_is_references(Str text)
{
    return str_lookup(text, REFERENCES_TITLES, COUNT_OF(REFERENCES_TITLES)) >= 0 &&
           ascii_is_upper(str_first(text));
}

/* "2", "S2", "A.1" or "IV". */
static bool starts_with_label(Str text)
{
    size_t capitals = 0;
    while (capitals < text.len && ascii_is_upper(text.ptr[capitals]))
        capitals++;
    if (capitals == 0)
        return ascii_is_digit(str_first(text));
    Str after = str_skip(text, capitals);
    return !ascii_is_lower(str_first(after)) &&
           (capitals == 1 || str_trim_any(str_slice(text, 0, capitals), "IVX").len == 0);
}

bool names_is_caption(Str text)
{
    /* A supplement's float may have its label first: "S2 Table". */
    if (str_first(text) == 'S' && ascii_is_digit(str_first(str_skip(text, 1)))) {
        str_cut(&text, ' ');
        return str_starts(text, S("Table")) || str_starts(text, S("Fig"));
    }
    for (size_t i = 0; i < COUNT_OF(CAPTION_WORDS) && ascii_is_upper(str_first(text)); i++)
        if (str_take_prefix(&text, CAPTION_WORDS[i]))
            return starts_with_label(str_trim(text));
    return false;
}

bool names_is_bullet(Str text)
{
    for (size_t i = 0; i < COUNT_OF(BULLETS); i++)
        if (str_starts(text, BULLETS[i]))
            return true;
    return false;
}
