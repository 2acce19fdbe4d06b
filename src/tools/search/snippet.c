/* Each word of the query in the passage is tried as the anchor of a window. The snippet starts with
 * the best anchor's sentence, or if that starts too far back, a few words before the anchor. */
#include "tools/search/snippet.h"

#include "base/utf8.h"
#include "text/sentences.h"
#include "text/tokens.h"
#include "tools/reply/pager.h"
#include "writers/inline.h"

enum {
    ELLIPSES_TOKENS = 6, /* one at each end, and what joining the parts may add */
    LEAD_IN_PARTS = 3,   /* at most a third of a window comes before its anchor */
    LONGEST_WORD = 30,   /* bytes; a longer run without a space may be cut anywhere */
    PHRASE_WORTH = QUERY_MOST_TERMS,
};

/* A place in the text that answers to some of the query's terms, a bit for each. */
typedef struct {
    size_t start;
    uint32_t terms;
} QueryWord;

typedef VEC(QueryWord) QueryWords;

/* Code and tables keep their lines and cells. */
static Str lay_out(Arena *arena, Str plain)
{
    Buf escaped = buf_new(arena);
    inline_write_text(&escaped, plain, PLACE_LINE_START);
    Str text = buf_str(&escaped);
    Buf laid = buf_new(arena);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\n')
            buf_add(&laid, S(SNIPPET_LINE));
        else
            buf_add(&laid, text.ptr[i] == '\t' ? S(" | ") : str_slice(text, i, i + 1));
    }
    return buf_str(&laid);
}

static uint32_t terms_like(const Query *query, const Term *term)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < query->terms.count; i++) {
        const Term *asked = &query->terms.items[i].term;
        if (asked->id == term->id ||
            (rune_is_cjk(utf8_first(asked->stem)) && str_contains(term->stem, asked->stem)))
            bits |= 1U << i;
    }
    return bits;
}

static uint32_t terms_in(const Query *query, Str text)
{
    uint32_t bits = 0;
    TermScanner scanner = terms_scan(query->vocabulary, text);
    for (Term term; terms_next(&scanner, &term);)
        bits |= terms_like(query, &term);
    return bits;
}

static void mark_form(Arena *arena, QueryWords *marks, size_t start, uint32_t terms)
{
    if (terms && start != STR_NOT_FOUND)
        VEC_PUSH(arena, marks, (QueryWord){start, terms});
}

static QueryWords find_marks(Arena *arena, const Query *query, Str text, Str acronyms)
{
    QueryWords marks = {0};
    if (query->terms.count == 0)
        return marks;
    TermScanner scanner = terms_scan(query->vocabulary, text);
    for (Term term; terms_next(&scanner, &term);)
        mark_form(arena, &marks, term.start, terms_like(query, &term));
    while (acronyms.len) {
        Str long_form = str_cut(&acronyms, '\n');
        Str short_form = str_cut(&long_form, '\t');
        mark_form(arena, &marks, str_find(text, short_form), terms_in(query, long_form));
        mark_form(arena, &marks, str_find_nocase(text, long_form), terms_in(query, short_form));
    }
    return marks;
}

static size_t worth_of(const Query *query, const QueryWords *marks, Str text, size_t start,
                       size_t end)
{
    uint32_t terms = 0;
    VEC_EACH (const QueryWord, mark, marks)
        if (mark->start >= start && mark->start < end)
            terms |= mark->terms;
    size_t worth = 0;
    for (; terms; terms &= terms - 1)
        worth++;
    VEC_EACH (const Str, phrase, &query->phrases)
        if (str_contains_nocase(str_slice(text, start, end), *phrase))
            worth += PHRASE_WORTH;
    return worth;
}

static size_t best_anchor(const Query *query, const QueryWords *marks, Str text, size_t reach)
{
    size_t anchor = 0;
    size_t most = 0;
    VEC_EACH (const QueryWord, mark, marks) {
        size_t worth = worth_of(query, marks, text, mark->start, mark->start + reach);
        if (worth > most) {
            most = worth;
            anchor = mark->start;
        }
    }
    return anchor;
}

/* The start of a sentence or line from `earliest` to `anchor`, or else of a word. */
static size_t start_before(Str text, size_t earliest, size_t anchor)
{
    size_t sentence = 0;
    while (sentence < earliest)
        sentence = sentence_end(text, sentence);
    size_t line = str_find(str_slice(text, earliest, anchor), S(SNIPPET_LINE));
    if (earliest > 0 && line != STR_NOT_FOUND)
        return earliest + line + S(SNIPPET_LINE).len;
    if (sentence <= anchor)
        return sentence;
    size_t space = str_find(str_slice(text, earliest, anchor), S(" "));
    return space == STR_NOT_FOUND ? utf8_prefix(text, earliest).len : earliest + space + 1;
}

/* The start of `text` that fits. It ends with a sentence if that leaves `least` bytes. */
static Str fit(Str text, size_t least, size_t most_tokens)
{
    size_t length = pager_fit_text(text, &(Budget){UNIT_TOKENS, most_tokens});
    if (length >= MIN(least, text.len))
        return str_slice(text, 0, length);
    for (size_t tokens; (tokens = tokens_estimate(text)) > most_tokens && text.len;)
        text = utf8_prefix(text, text.len * most_tokens / tokens);
    size_t space = str_find_last(text, ' ');
    bool ends_in_word = space != STR_NOT_FOUND && text.len - space <= LONGEST_WORD;
    return ends_in_word ? str_slice(text, 0, space) : text;
}

Str search_snippet(Arena *arena, const Query *query, const StoredPassage *passage,
                   size_t most_tokens)
{
    Str text = lay_out(arena, passage->text);
    size_t tokens = tokens_estimate(text);
    size_t room = most_tokens - MIN(most_tokens, (size_t)ELLIPSES_TOKENS);
    if (tokens <= room)
        return text;

    size_t window = text.len * room / tokens;
    size_t lead_in = window / LEAD_IN_PARTS;
    QueryWords marks = find_marks(arena, query, text, passage->acronyms);
    size_t anchor = best_anchor(query, &marks, text, window - lead_in);
    size_t start =
        start_before(text, MIN(anchor - MIN(anchor, lead_in), text.len - window), anchor);
    Str shown = fit(str_skip(text, start), window - lead_in, room);
    bool is_cut = start + shown.len < text.len;
    return str_format(arena, "%s%.*s%s", start ? "… " : "",
                      STR_ARG(is_cut ? str_trim_end(shown, " \n>") : shown), is_cut ? " …" : "");
}
