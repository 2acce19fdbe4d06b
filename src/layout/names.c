/* Titles are matched without case, accents or spaces, since headings may be letter-spaced. */
#include "layout/names.h"

#include "base/regex.h"
#include "base/utf8.h"

enum {
    MAX_NAME_BYTES = 64
};

static const struct {
    Name name;
    const char *pattern;
} NAMES[] = {
    {NAME_FRONT_MATTER, "^(abstract|resum(o|en|e)|zusammenfassung|keywords?|indexterms|ccsconcepts"
                        "|articleinfo|(tableof)?contents|acmreferenceformat)$"},
    {NAME_BODY,
     "^(introdu(ction|cao|ccion|zione)|einleitung|background|relatedworks?"
     "|(materi\\w{2,5}(and|e|y|et|und))?met(h?od(s|os|es|en|ology|ologia)?)"
     "|experiment(s|al|alprocedures|alsection)|result(s|ados|ats)((and|e|y|et)discus\\w+)?"
     "|ergebnisse|(general)?dis[ck]us(sion|sao|ion)|conclu(sions?|sao|soes|siones)"
     "|concludingremarks|consideracoesfinais|fazit)$"},
    {NAME_BACK_MATTER, "^(acknowledge?ments?|agradecimi?entos?|remerciements|danksagung|funding"
                       "|authors?contributions?|competinginterests?|conflicts?ofinterests?"
                       "|dataavailability(statement)?)$"},
    {NAME_REFERENCES,
     "^(references?(cited|andnotes)?|bibliogra(phy|phie|fia)|(literature|works)cited"
     "|referencias(bibliograficas)?|literaturacitada|literatur(verzeichnis)?)$"},
    {NAME_APPENDIX, "^(appendix|appendices|supplementa(ry|l)(materials?|information))$"},
};

static const char ABSTRACT_LABEL[] =
    "^(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|S(?i:ummary)|R(?i:esum(?:o|en)|ésumé)|Z(?i:usammenfassung)"
    "|a b s t r a c t)(?:$| ?[-.:–—] ?| (?=\\P{Ll}))";

static const char AFTER_ABSTRACT[] =
    "(?i)^(key ?words?|index terms|ccs concepts|categories and subject|pacs|jel |msc|©|copyright"
    "|palavras.chave|palabras.clave|mots.cl|acm reference|citation:|contents$|doi:)";

static const char *const REFERENCES_TITLES[] = {"references", "bibliography", "literature cited"};

static const Str CAPTION_WORDS[] = {
    STR_INIT("figure"),    STR_INIT("figura"),      STR_INIT("fig."),       STR_INIT("fig"),
    STR_INIT("table"),     STR_INIT("tabela"),      STR_INIT("tabla"),      STR_INIT("algorithm"),
    STR_INIT("listing"),   STR_INIT("scheme"),      STR_INIT("theorem"),    STR_INIT("lemma"),
    STR_INIT("corollary"), STR_INIT("proposition"), STR_INIT("definition"), STR_INIT("remark"),
};

static const Str BULLETS[] = {STR_INIT("•"), STR_INIT("◦"), STR_INIT("▪"), STR_INIT("●")};

Name names_classify(Arena *arena, Str title)
{
    if (title.len > MAX_NAME_BYTES)
        return NAME_NONE;
    Str key = utf8_squash(arena, title);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (regex_test(arena, NAMES[i].pattern, key))
            return NAMES[i].name;
    return NAME_NONE;
}

size_t names_abstract_label(Arena *arena, Str text)
{
    Match match;
    return regex_find(arena, ABSTRACT_LABEL, text, &match) ? match.end : 0;
}

bool names_follows_abstract(Arena *arena, Str text)
{
    return regex_test(arena, AFTER_ABSTRACT, text);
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
