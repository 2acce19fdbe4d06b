/* Publishers deposit titles and abstracts with markup that is often not well-formed, so tags are
 * cut out by pattern, and the XML parser is left only the entities. */
#include "services/record.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "refs/identifier.h"
#include "text/xml.h"

enum {
    LAST_YEAR = 9999,
    QUERY_BYTES = 600,
};

static const char ABSTRACT_HEADING[] =
    "(?i)^\\s*<(jats:)?title>\\s*(abstract|summary)\\W*?</[^>]+>";
static const char BLOCK_TAG[] = "(?i)</?(jats:)?(p|title|sec|br|list-item|li|div)(\\s[^<>]*)?/?>";
static const char INLINE_TAG[] =
    "</?[A-Za-z][\\w:.-]*(\\s+[\\w:.-]+=(\"[^\"<]*\"|'[^'<]*'))*\\s*/?>";

static Str without_markup(Arena *arena, Str text)
{
    text = regex_replace(arena, ABSTRACT_HEADING, text, S(""));
    text = regex_replace(arena, BLOCK_TAG, text, S(" "));
    text = regex_replace(arena, INLINE_TAG, text, S(""));
    Error ignored;
    Strs faults = {0};
    const xmlNode *root = xml_recover(arena, str_format(arena, "<text>%.*s</text>", STR_ARG(text)),
                                      &faults, &ignored);
    return root && !faults.count ? xml_text(arena, root) : utf8_collapse_spaces(arena, text);
}

Str record_text(Arena *arena, const json_t *value)
{
    Str text = json_str(json_is_array(value) ? json_array_get(value, 0) : value);
    text = utf8_collapse_spaces(arena, text);
    bool has_markup = str_contains(text, S("<")) || str_contains(text, S("&"));
    return has_markup ? without_markup(arena, text) : text;
}

Str record_member(Arena *arena, const json_t *object, const char *key)
{
    return record_text(arena, json_object_get(object, key));
}

void record_set_doi(Arena *arena, Work *work, Str text)
{
    ArxivId arxiv;
    Str doi = doi_find(arena, utf8_collapse_spaces(arena, text));
    if (doi.len && arxiv_parse(arena, doi, &arxiv))
        work->arxiv = arxiv.id;
    else
        work->doi = doi;
}

int record_year(int64_t number)
{
    return number > 0 && number <= LAST_YEAR ? (int)number : 0;
}

Str record_query_words(Arena *arena, Str query)
{
    query = utf8_sanitize(arena, utf8_prefix(query, QUERY_BYTES));
    return str_trim(regex_replace(arena, "[^\\p{L}\\p{M}\\p{N}]+", query, S(" ")));
}
