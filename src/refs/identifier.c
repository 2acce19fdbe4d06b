/* Each spelling is a pattern. In every arXiv pattern, group 1 is an old
 * id's archive (else unset), group 2 the number, and group 3 the version. */
#include "refs/identifier.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/url.h"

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

static const char HTML_URL[] =
    "(?i)^" SCHEME "(?:www\\.)?arxiv\\.org/html/" ANY_ID "/?(?:[?#].*)?$";

#define WWW "(?i)^" SCHEME "(?:www\\.)?"
#define WHOLE_DOI "(10\\.[0-9]{4,9}(?:\\.[0-9]+){0,3}/\\S+)"
#define NUMBER "([1-9][0-9]{0,9})"
#define PREPRINT "10\\.(?:1101|64898)/(?:[0-9]{4}\\.[0-9]{2}\\.[0-9]{2}\\.)?[0-9]{6,8}"
#define PREPRINT_VIEW "(?:\\.(?:abstract|short|full|full-text))?(?:\\.pdf(?:\\+html)?)?/?$"
#define ANTHOLOGY WWW "(?:aclanthology\\.org|aclweb\\.org/anthology)/(?:[a-z]/[a-z][0-9]{2}/)?"

enum {
    LONGEST_SPELLING = 2048, /* a source may be megabytes of base64 */
    DELETE = 0x7F,
    NO_BREAK_SPACE = 0xA0, /* between these two are only control characters */
};

typedef enum {
    AS_WRITTEN,
    TO_LOWER,
    CAPITALIZED,
} LetterCase;

/* Group 1 of each pattern is the id. A URL is matched decoded and, unless the id is in its query,
 * without that. */
static const struct {
    PaperIdType type;
    LetterCase letters;
    const char *pattern;
} PAPER_SPELLINGS[] = {
    {PAPER_ID_DOI, TO_LOWER, "(?i)^(?:doi[: ] ?|info:doi/)?" WHOLE_DOI "$"},
    {PAPER_ID_DOI, TO_LOWER, "(?i)^(?:doi: ?)?" SCHEME "(?:www\\.|dx\\.)?doi\\.org/" WHOLE_DOI "$"},
    {PAPER_ID_DOI, TO_LOWER,
     WWW "(?:bio|med)rxiv\\.org/(?:cgi/)?content/(" PREPRINT ")" PREPRINT_VIEW},
    {PAPER_ID_BIORXIV, TO_LOWER, WWW "biorxiv\\.org/content/(" PREPRINT "v[0-9]+)" PREPRINT_VIEW},
    {PAPER_ID_MEDRXIV, TO_LOWER, WWW "medrxiv\\.org/content/(" PREPRINT "v[0-9]+)" PREPRINT_VIEW},
    {PAPER_ID_PMCID, AS_WRITTEN, "(?i)^(?:pmcid[: ] ?(?:pmc)?|pmc[: ]?)" NUMBER "$"},
    {PAPER_ID_PMCID, AS_WRITTEN,
     WWW "(?:pmc\\.ncbi\\.nlm\\.nih\\.gov|ncbi\\.nlm\\.nih\\.gov/pmc)/articles/(?:pmc)?" NUMBER
         "(?:/|/pdf(?:/[^/]*)?)?$"},
    {PAPER_ID_PMCID, AS_WRITTEN,
     WWW "europepmc\\.org/(?:articles/pmc|(?:article|abstract)/pmc/(?:pmc)?)" NUMBER "/?$"},
    {PAPER_ID_PMID, AS_WRITTEN, "(?i)^(?:pmid[: ]? ?|pubmed:)" NUMBER "$"},
    {PAPER_ID_PMID, AS_WRITTEN,
     WWW "(?:pubmed\\.ncbi\\.nlm\\.nih\\.gov|ncbi\\.nlm\\.nih\\.gov/pubmed|"
         "europepmc\\.org/(?:article|abstract)/med)/" NUMBER "/?$"},
    {PAPER_ID_ACL, CAPITALIZED, ANTHOLOGY "([a-z][0-9]{2}-[0-9]{4})(?:/|\\.pdf)?$"},
    {PAPER_ID_ACL, TO_LOWER, ANTHOLOGY "([0-9]{4}\\.[a-z0-9]+-[a-z0-9]+\\.[0-9]+)(?:/|\\.pdf)?$"},
};

static const char OPENREVIEW_URL[] =
    WWW "openreview\\.net/(?:forum|pdf)\\?(?:[^#]*&)?id=([a-z0-9_-]+)(?:[&#]|$)";

/* What stands before and after an id in its URL. */
static const char *const PAPER_URLS[PAPER_ID_TYPE_COUNT][2] = {
    [PAPER_ID_DOI] = {"https://doi.org/", ""},
    [PAPER_ID_PMCID] = {"https://pmc.ncbi.nlm.nih.gov/articles/PMC", "/"},
    [PAPER_ID_PMID] = {"https://pubmed.ncbi.nlm.nih.gov/", "/"},
    [PAPER_ID_BIORXIV] = {"https://www.biorxiv.org/content/", ""},
    [PAPER_ID_MEDRXIV] = {"https://www.medrxiv.org/content/", ""},
    [PAPER_ID_OPENREVIEW] = {"https://openreview.net/forum?id=", ""},
    [PAPER_ID_ACL] = {"https://aclanthology.org/", "/"},
};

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

bool arxiv_parse_html_url(Arena *arena, Str url, ArxivId *arxiv)
{
    Match match;
    if (url.len > LONGEST_SPELLING || !regex_find(arena, HTML_URL, url, &match))
        return false;
    *arxiv = read_id(arena, &match);
    return true;
}

Str arxiv_html_url(Arena *arena, ArxivId arxiv)
{
    Str name = arxiv_format(arena, arxiv);
    return str_format(arena, "https://arxiv.org/html/%.*s", STR_ARG(name));
}

/* In a bare DOI, "#", "?" and "%" are its own. The full stop of a sentence is in neither. */
static Str decode_spelling(Arena *arena, Str text)
{
    if (regex_test(arena, "(?i)^(?:doi: ?)?" SCHEME "[a-z.]+\\.(?:org|gov)/", text)) {
        Str address = str_cut(&text, '#');
        text = url_decode(arena, str_cut(&address, '?'));
    } else if (!str_contains(text, S("/"))) {
        text = url_decode(arena, text);
    }
    return str_trim_end(text, ".,;");
}

static Str recase(Arena *arena, Str id, LetterCase letters)
{
    if (letters == CAPITALIZED && ascii_is_lower(str_first(id)))
        return str_format(arena, "%c%.*s", str_first(id) - 'a' + 'A', STR_ARG(str_skip(id, 1)));
    return letters == TO_LOWER ? str_lower(arena, id) : id;
}

bool paper_id_parse(Arena *arena, Str text, PaperId *id)
{
    text = str_trim(text);
    if (text.len > LONGEST_SPELLING)
        return false;
    Match match;
    if (regex_find(arena, OPENREVIEW_URL, text, &match)) {
        *id = (PaperId){PAPER_ID_OPENREVIEW, match.groups[1]};
        return true;
    }
    text = decode_spelling(arena, text);
    if (!str_equal(text, utf8_sanitize(arena, text)))
        return false;
    for (size_t i = 0; i < COUNT_OF(PAPER_SPELLINGS); i++) {
        if (regex_find(arena, PAPER_SPELLINGS[i].pattern, text, &match)) {
            *id = (PaperId){PAPER_SPELLINGS[i].type,
                            recase(arena, match.groups[1], PAPER_SPELLINGS[i].letters)};
            return true;
        }
    }
    return false;
}

Str paper_id_url(Arena *arena, PaperId id)
{
    Str value = url_encode(arena, id.value, "/():;");
    return str_format(arena, "%s%.*s%s", PAPER_URLS[id.type][0], STR_ARG(value),
                      PAPER_URLS[id.type][1]);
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

/* Percent signs can spell anything: a line break, a terminal's escape, or no character at all. */
static Str cut_at_unprintable(Str doi)
{
    for (size_t end = 0, next = 0; end < doi.len; end = next) {
        Rune rune = utf8_next(doi, &next);
        if (rune <= ' ' || (rune >= DELETE && rune <= NO_BREAK_SPACE) || rune == RUNE_REPLACEMENT)
            return str_slice(doi, 0, end);
    }
    return doi;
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
    Str doi = cut_at_stray_bracket(cut_at_unprintable(str_lower(arena, url_decode(arena, found))));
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
