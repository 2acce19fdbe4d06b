/* Identifiers and URLs close an entry. The tokens say which kinds are there, so that a pattern runs
 * only where it will match. */
#include "refs/parse/steps.h"

#include "base/buf.h"
#include "refs/identifier.h"

enum {
    SHORTEST_REGISTRANT = 4, /* the digits after "10." */
    ARXIV_MONTH_DIGITS = 4,
    OLD_ARXIV_DIGITS = 7,
    MOST_ACCESS_TOKENS = 10, /* "Retrieved 3 May 2020, from" */
};

static bool starts_url(const Token *token)
{
    if (token_is(token, "www"))
        return token[1].mark == '.';
    return (token_is(token, "http") || token_is(token, "https")) && token[1].mark == ':';
}

static bool starts_doi(const Token *token)
{
    return str_equal(token->text, S("10")) && token[1].mark == '.' &&
           token[2].kind == TOKEN_NUMBER && token[2].length >= SHORTEST_REGISTRANT &&
           token_is_any(token + 3, "/.%");
}

static bool starts_new_arxiv_id(const Token *token)
{
    return token->kind == TOKEN_NUMBER && token->length == ARXIV_MONTH_DIGITS &&
           token[1].mark == '.' && token[2].kind == TOKEN_NUMBER &&
           (token[2].length == ARXIV_MONTH_DIGITS || token[2].length == ARXIV_MONTH_DIGITS + 1);
}

/* The start of "hep-th/9901001" or "math.CA/0611800", given its slash; else NULL. */
static const Token *find_old_arxiv_id(const Token *slash)
{
    if (slash->mark != '/' || !token_is_word(slash - 1) || slash[1].kind != TOKEN_NUMBER ||
        slash[1].length != OLD_ARXIV_DIGITS)
        return NULL;
    bool has_two_parts = slash[-2].mark == '-' || (slash[-2].mark == '.' && !slash[-1].spaced &&
                                                   slash[-1].kind == TOKEN_UPPER);
    return has_two_parts && token_is_word(slash - 3) ? slash - 3 : slash - 1;
}

/* A line may break inside a link, after its punctuation. What goes on is no plain word or year. */
static bool continues_link(const Token *token)
{
    if (token->mark == '[' && token_is(token + 1, "doi")) /* as PubMed tags it */
        return false;
    if (!token->spaced)
        return true;
    if (token_is_any(token, "/_") || token_is_any(token - 1, ":_="))
        return true;
    if (token_is_any(token, ".-"))
        return token[1].kind == TOKEN_NUMBER || token[1].kind == TOKEN_LOWER;
    if (!token_is_any(token - 1, "./-") || token->kind == TOKEN_MARK || starts_url(token))
        return false;
    bool goes_on = token[1].kind && !token[1].spaced &&
                   (token[1].kind != TOKEN_MARK || (token[2].kind && !token[2].spaced));
    if (token_is(token, "doi"))
        return token[1].mark == '.';
    if (token_has(token, TRAIT_IDENTIFIER | TRAIT_ACCESS | TRAIT_NOTE) && token[-1].mark != '/')
        return false;
    if (token[-1].mark == '-')
        return true;
    if (token->kind == TOKEN_NUMBER)
        return goes_on || !token_year(token);
    if (token->kind == TOKEN_LOWER)
        return goes_on || token_is(token, "html") || token_is(token, "pdf");
    return goes_on && token[-1].mark == '/';
}

/* The link that starts here, with its breaks mended. */
static Str read_link(Arena *arena, const Token *start)
{
    Buf link = buf_new(arena);
    for (const Token *token = start; token->kind && (token == start || continues_link(token));
         token++)
        buf_add(&link, token->mark == '-' ? S("-") : token->text);
    return buf_str(&link);
}

static Str read_url(Arena *arena, const Token *start)
{
    Str url = read_link(arena, start);
    url = str_trim_end(url, str_contains(url, S("(")) ? ".,;:>]\"" : ".,;:>]\")");
    return token_is(start, "www") ? str_format(arena, "http://%.*s", STR_ARG(url)) : url;
}

/* The id is spelled out anew, since a PDF may have put spaces inside it. */
static Str read_arxiv(Arena *arena, Phrase id)
{
    Buf text = buf_new(arena);
    buf_add(&text, S("arXiv:"));
    for (const Token *token = id.from; token < id.to; token++)
        buf_add(&text, token->mark == '-' ? S("-") : token->text);
    ArxivId arxiv;
    return arxiv_find(arena, buf_str(&text), &arxiv) ? arxiv.id : (Str){0};
}

/* Without "arXiv" or "abs/" before it, an id must stand alone, as physicists print it. */
static bool is_arxiv_number(const Token *token, bool arxiv_named)
{
    if (!starts_new_arxiv_id(token))
        return false;
    if (arxiv_named || (token[-1].mark == '/' && token_is(token - 2, "abs")))
        return true;
    return token_is_any(token - 1, ",[") && !token[2].spaced &&
           (!token[3].kind || token_is_any(token + 3, ".[]") || token_is(token + 3, "v"));
}

/* Reads any link at this token, and returns where it starts; else NULL. */
static const Token *read_any(Arena *arena, const Token *token, bool arxiv_named, Work *work)
{
    const Token *old_id = find_old_arxiv_id(token);
    if (!work->arxiv.len && (old_id || is_arxiv_number(token, arxiv_named))) {
        Phrase id = old_id ? (Phrase){old_id, token + 2} : (Phrase){token, token + 3};
        work->arxiv = read_arxiv(arena, id);
        return work->arxiv.len ? id.from : NULL;
    }
    if (starts_doi(token)) {
        /* A slash before it tells doi_find that it is part of a URL. */
        if (!work->doi.len)
            work->doi = doi_find(arena, read_link(arena, token - (token[-1].mark == '/')));
        return token;
    }
    if (starts_url(token)) {
        if (!work->url.len)
            work->url = read_url(arena, token);
        return token;
    }
    const Token *value = token_has(token, TRAIT_IDENTIFIER) ? token_skip(token + 1, ":.") : token;
    if (value == token || (value->kind != TOKEN_NUMBER && !starts_url(value)))
        return NULL;
    if (token_is(token, "pmid") && value->kind == TOKEN_NUMBER)
        work->pmid = value->text;
    return token;
}

/* Steps back over "arXiv preprint arXiv:", "[Online]. Available:" and the like. */
static const Token *find_introduction(const Token *first, const Token *link)
{
    const Token *start = link;
    for (const Token *token = link - 1; token > first && link - token <= MOST_ACCESS_TOKENS;
         token--) {
        bool is_lead = token_has(token, TRAIT_ACCESS | TRAIT_IDENTIFIER) ||
                       token_is(token, "arxiv") || token_is(token, "abs") ||
                       token_is(token, "preprint") || token_is(token, "eprint");
        if (is_lead && (token[-1].kind == TOKEN_MARK || token[-1].kind == TOKEN_NUMBER ||
                        token_is_capitalized(token) || token_is(token, "arxiv")))
            start = token;
        else if (token_is_word(token) && !is_lead && token->length > 2 &&
                 !token_has(token, TRAIT_MONTH | TRAIT_FUNCTION) && !token_is(token, "prints"))
            break;
    }
    return start;
}

const Token *parse_links(Arena *arena, Phrase entry, Work *work)
{
    const Token *first = entry.to;
    bool arxiv_named = false;
    for (const Token *token = entry.from; token < entry.to; token++) {
        arxiv_named =
            arxiv_named || token_is(token, "corr") || str_ends_nocase(token->text, S("arxiv"));
        const Token *link = read_any(arena, token, arxiv_named, work);
        if (link && link < first)
            first = link;
    }
    if (work->doi.len && str_contains(work->url, S("doi.org/")))
        work->url = (Str){0};
    return first == entry.to ? first : find_introduction(entry.from, first);
}
