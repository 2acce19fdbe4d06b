/* A file's type comes from its bytes, then its declared type, and last its extension. A new format
 * is one reader and one row in FORMATS. */
#include "ingest/parse.h"

#include "base/limits.h"
#include "base/regex.h"
#include "doc/names.h"
#include "doc/role.h"
#include "ingest/pdf_route.h"
#include "readers/tei.h"
#include "text/tokens.h"
#include "writers/body.h"

#include <inttypes.h>

#define XML_PROLOG "^(?:\\x{FEFF}|\\s|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\\[.*?\\])?\\s*>)*+"

enum {
    SNIFFED_BYTES = 4096,
    TOKENS_AROUND_A_BLOCK = 1,
};

typedef struct {
    const char *name;
    const char *signature; /* a pattern for its first bytes */
    size_t most_bytes;
    bool (*read)(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err);
} Format;

static bool read_tei(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    parsed->doc = tei_read(arena, request->bytes, err);
    return parsed->doc != NULL;
}

static bool refuse_page(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    (void)arena;
    (void)parsed;
    if (request->expects_pdf)
        return FAIL(err, ERROR_BAD_INPUT,
                    "This is an HTML page, not the PDF that its name promises: probably a login "
                    "page, a bot check or an error page. Open it in a browser, save the PDF and "
                    "read that file.");
    return FAIL(err, ERROR_BAD_INPUT, "This is an HTML page. lectern reads PDF and TEI.");
}

static const Format FORMATS[] = {
    {"TEI", "(?s)" XML_PROLOG "<(?:\\w+:)?TEI[\\s>]", LIMIT_OTHER_BYTES, read_tei},
    {"HTML", "(?is)^\\W*(?:<\\?.*?\\?>|<!--.*?-->|\\s)*<(?:!doctype html|html|head|body)\\b",
     LIMIT_OTHER_BYTES, refuse_page},
    {"PDF", "%PDF-\\d", LIMIT_PDF_BYTES, pdf_route},
};

static const Format *sniff(Arena *arena, const ParseRequest *request, Error *err)
{
    Str start = str_slice(request->bytes, 0, SNIFFED_BYTES);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (regex_test(arena, FORMATS[i].signature, start))
            return &FORMATS[i];
    if (start.len == 0)
        error_set(err, ERROR_BAD_INPUT, "The file is empty.");
    else
        error_set(err, ERROR_BAD_INPUT, "This is neither PDF nor TEI, the formats lectern reads.");
    return NULL;
}

static void count_tokens(Arena *arena, Section *section)
{
    section->tokens = tokens_estimate(section_heading(arena, section));
    VEC_EACH (const Block, block, &section->blocks)
        section->tokens +=
            tokens_estimate(body_shown_text(&(FlowItem){.block = *block})) + TOKENS_AROUND_A_BLOCK;
}

/* An arXiv id tells the year too: it starts with YYMM, and arXiv opened in 1991. */
static void note_arxiv_id(Arena *arena, Document *doc, ArxivId arxiv)
{
    if (arxiv.id.len) {
        doc->work.arxiv = arxiv.id;
        doc->arxiv_version = arxiv.version ? arxiv.version : doc->arxiv_version;
    }
    Match match;
    int64_t year = 0;
    if (!doc->work.year && regex_find(arena, "\\d\\d", doc->work.arxiv, &match) &&
        str_to_int(match.groups[0], &year))
        doc->work.year = (int)year + (year > 90 ? 1900 : 2000);
}

bool parse_file(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    *parsed = (Parsed){.standing = STANDING_FINAL};
    const Format *format = sniff(arena, request, err);
    if (!format)
        return false;
    if (request->bytes.len > format->most_bytes)
        return FAIL(err, ERROR_LIMIT, "This %s file is larger than the limit of %zu MiB.",
                    format->name, format->most_bytes / MIB);
    if (!format->read(arena, request, parsed, err))
        return false;

    Document *doc = parsed->doc;
    doc->work.url = request->file->url;
    note_arxiv_id(arena, doc, request->arxiv);
    role_assign_all(arena, doc);
    VEC_EACH (Section, section, &doc->sections)
        count_tokens(arena, section);
    return true;
}

static void mix(uint64_t *hash, Str text, uint64_t number)
{
    *hash = (*hash ^ str_hash(text) ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    *hash ^= *hash >> 32U;
}

static void mix_work(uint64_t *hash, const Work *work)
{
    mix(hash, work->title, (uint64_t)work->year);
    mix(hash, work->doi, work->authors.count);
}

Str parse_fingerprint(Arena *arena, const Document *doc)
{
    uint64_t hash = 0;
    mix(&hash, doc->engine_version, doc->engine);
    mix(&hash, doc->abstract, doc->warnings.count);
    mix_work(&hash, &doc->work);
    VEC_EACH (const Section, section, &doc->sections) {
        mix(&hash, section->title, (uint64_t)section->depth);
        mix(&hash, section->source, 0);
        VEC_EACH (const Block, block, &section->blocks)
            mix(&hash, block->text, block->spans.count * BLOCK_TYPE_COUNT + block->type);
    }
    VEC_EACH (const Reference, reference, &doc->references) {
        mix(&hash, reference->raw, 0);
        mix_work(&hash, &reference->work);
    }
    return str_format(arena, "%08" PRIx32, (uint32_t)hash);
}
