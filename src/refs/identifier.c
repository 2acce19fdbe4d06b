/* Each spelling is a pattern around one of two shapes of id. In every arXiv pattern, group 1 is an
 * old id's archive (else unset), group 2 the number, and group 3 the version. */
#include "refs/identifier.h"

#include "base/regex.h"
#include "net/url.h"

#define MONTH "[0-9]{2}(?:0[1-9]|1[0-2])"
#define NEW_ID "()(" MONTH "\\.[0-9]{4,5})"
#define OLD_ID "(" ARCHIVE ")(?:\\.[a-z-]{2,9})?/(" MONTH "[0-9]{3})"
#define VERSION "(?:v([1-9][0-9]{0,2}))?"
#define ANY_ID "(?|" NEW_ID "|" OLD_ID ")" VERSION

/* The archives of ids before April 2007; the list is closed. */
#define ARCHIVE                                                                             \
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|"  \
    "comp-gas|cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|"  \
    "mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|" \
    "supr-con"

#define SCHEME "(?:https?://)?"
#define SITE SCHEME "(?:www\\.|export\\.)?arxiv\\.org/(?:abs|pdf)/(?:arxiv:)?"
#define DATACITE "(?:doi: ?|" SCHEME "(?:www\\.|dx\\.)?doi\\.org/)?10\\.48550/arxiv\\."
#define SUBJECT "\\[[a-z.-]+\\]"

static const char *const WHOLE_SPELLINGS[] = {
    "(?i)^(?:arxiv[: ] ?)?" ANY_ID "(?: ?" SUBJECT ")?$",
    "(?i)^" SITE ANY_ID "(?:\\.pdf)?/?(?:[?#].*)?$",
    "(?i)^" DATACITE ANY_ID "$",
};

/* "arXiv:", "arXiv preprint ", "arxiv.org/pdf/", "10.48550/arXiv." or "CoRR, abs/" marks an id, and
 * so does a subject after it. An old id marks itself, unless it is part of some other path. Text
 * from a PDF may have a space where a line broke, so the marks allow for one. */
static const char IN_TEXT[] =
    "(?i)(?|(?:arxiv(?:\\. ?org ?/ ?pdf|[ ,.]{1,2}(?:preprint|e-?prints?|id))?|\\babs ?/|\\bcorr)"
    "[ :.,/(\\[]{0,3}" ANY_ID "|(?<![\\w./-])" OLD_ID VERSION "|(?<![\\w./-])" NEW_ID VERSION
    "(?= ?" SUBJECT "))(?![0-9]|\\.[0-9]{3})";

static const char DOI[] = "(?<![0-9])10\\.[0-9]{4,9}(?:\\.[0-9]+){0,3}(?:/|%2[fF]) ?[!#-~]+";

/* What a publisher's URL adds after the DOI in its path. */
static const char URL_TAIL[] = "(?:(?:\\.full)?\\.pdf|/(?:abstract|full|e?pdf|meta))$";

static ArxivId read_id(Arena *arena, const Match *match)
{
    Str archive = str_lower(arena, match->groups[1]);
    int64_t version = 0;
    return (ArxivId){
        .id = str_format(arena, "%.*s%s%.*s", STR_ARG(archive), archive.len ? "/" : "",
                         STR_ARG(match->groups[2])),
        .version = str_to_int(match->groups[3], &version) ? (int)version : 0,
    };
}

bool arxiv_parse(Arena *arena, Str text, ArxivId *arxiv)
{
    enum {
        LONGEST_SPELLING = 2048 /* a source may be megabytes of base64 */
    };
    if (text.len > LONGEST_SPELLING)
        return false;
    text = url_decode(arena, str_trim(text));
    for (size_t i = 0; i < COUNT_OF(WHOLE_SPELLINGS); i++) {
        Match match;
        if (regex_find(arena, WHOLE_SPELLINGS[i], text, &match)) {
            *arxiv = read_id(arena, &match);
            return true;
        }
    }
    return false;
}

bool arxiv_find(Arena *arena, Str text, ArxivId *arxiv)
{
    Match match;
    if (!regex_find(arena, IN_TEXT, text, &match))
        return false;
    *arxiv = read_id(arena, &match);
    return true;
}

Str arxiv_format(Arena *arena, ArxivId arxiv)
{
    return arxiv.version ? str_format(arena, "%.*sv%d", STR_ARG(arxiv.id), arxiv.version)
                         : arxiv.id;
}

Str arxiv_pdf_url(Arena *arena, ArxivId arxiv)
{
    Str name = arxiv_format(arena, arxiv);
    return str_format(arena, "https://arxiv.org/pdf/%.*s", STR_ARG(name));
}

/* A DOI may hold brackets, as in 10.1016/S0140-6736(20)30183-5; one that it did not open, or never
 * closes, belongs to the sentence. */
static Str cut_at_stray_bracket(Str doi)
{
    size_t depth = 0;
    size_t balanced_end = 0;
    for (size_t i = 0; i < doi.len; i++) {
        if (ascii_is_any(doi.ptr[i], "([{<"))
            depth++;
        else if (ascii_is_any(doi.ptr[i], ")]}>") && depth-- == 0)
            break;
        if (depth == 0)
            balanced_end = i + 1;
    }
    return str_slice(doi, 0, balanced_end);
}

static Str clean_doi(Arena *arena, Str found, bool in_url)
{
    size_t space = str_find(found, S(" "));
    if (space != STR_NOT_FOUND) {
        Str rest = str_skip(found, space + 1);
        found = str_format(arena, "%.*s%.*s", (int)space, found.ptr, STR_ARG(rest));
    }
    found = str_slice(found, 0, str_find(found, S("?")));
    if (in_url)
        found = str_slice(found, 0, str_find(found, S("#")));
    Str doi = cut_at_stray_bracket(str_lower(arena, url_decode(arena, found)));
    doi = str_trim_end(doi, ".,;:!'/");
    return in_url ? regex_replace(arena, URL_TAIL, doi, S("")) : doi;
}

Str doi_find(Arena *arena, Str text)
{
    for (Match match = {0}; regex_next(arena, DOI, text, &match);) {
        bool in_url = str_last(str_slice(text, 0, match.start)) == '/';
        Str doi = clean_doi(arena, match.groups[0], in_url);
        if (str_contains(doi, S("/")))
            return doi;
    }
    return S("");
}
