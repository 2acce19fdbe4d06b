/* The words that open an abstract, keywords, a caption or a list. doc/headings.h has those of
 * headings. */
#include "layout/headings/names.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"

enum {
    MAX_TITLE_BYTES = 32
};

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

static const Str CAPTION_WORDS[] = {
    STR_INIT("figure"),    STR_INIT("figura"),      STR_INIT("fig."),       STR_INIT("fig"),
    STR_INIT("table"),     STR_INIT("tabela"),      STR_INIT("tabla"),      STR_INIT("algorithm"),
    STR_INIT("listing"),   STR_INIT("scheme"),      STR_INIT("theorem"),    STR_INIT("lemma"),
    STR_INIT("corollary"), STR_INIT("proposition"), STR_INIT("definition"), STR_INIT("remark"),
    STR_INIT("claim"),     STR_INIT("conjecture"),  STR_INIT("assumption"), STR_INIT("tableau"),
    STR_INIT("tabelle"),   STR_INIT("abbildung"),
};

static const Str BULLETS[] = {STR_INIT("•"), STR_INIT("◦"), STR_INIT("▪"), STR_INIT("●")};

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

bool names_is_open_ended(Arena *arena, Str text)
{
    return regex_test(arena, "(?i)(?:[,:;–—-]|\\b(?:of|and|or|the|in|on|for|to|with|an?|by|from))$",
                      text);
}

bool names_is_references(Arena *arena, Str text)
{
    Rune first = utf8_first(text);
    return text.len <= MAX_TITLE_BYTES && rune_is_letter(first) && !rune_is_lower(first) &&
           rune_is_letter(utf8_last(text)) && heading_is_references(arena, text);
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
