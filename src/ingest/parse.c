/* A file's type comes from its bytes, then its declared type, and last its extension. A new format
 * is one reader and one row in FORMATS. */
#include "ingest/parse.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/names.h"
#include "doc/role.h"
#include "doc/size.h"
#include "ingest/pdf_route.h"
#include "ingest/sniff.h"
#include "readers/card/card.h"
#include "readers/feed/feed.h"
#include "readers/jats/jats.h"
#include "readers/json/json.h"
#include "readers/markdown/markdown.h"
#include "readers/page/page.h"
#include "readers/tei/tei.h"
#include "readers/text/text.h"
#include "readers/video/video.h"
#include "text/tokens.h"
#include "text/xml_mend.h"
#include "writers/body.h"

#include <inttypes.h>

enum {
    ECHO_BYTES = 80,
    TOKENS_AROUND_A_BLOCK = 1,
};

typedef bool Reader(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err);

typedef struct {
    const char *name;
    Reader *read;
    bool (*is_proven)(const Evidence *file);
    const char *types;      /* a pattern; text/plain is in none, as servers say it of anything */
    const char *extensions; /* a pattern */
    bool (*is_likely)(const Evidence *file);
    size_t most_bytes; /* 0 for LIMIT_OTHER_BYTES */
} Format;

static bool yield(Parsed *parsed, Document *doc)
{
    parsed->doc = doc;
    return doc != NULL;
}

static bool refuse_page(Error *err)
{
    return FAIL(err, ERROR_BAD_INPUT,
                "This is an HTML page, not the PDF that its name promises: probably a login page, "
                "a bot check or an error page. Open it in a browser, save the PDF and read that "
                "file.");
}

static bool read_pdf(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    if (sniff_has_pdf_header(file))
        return pdf_route(file->arena, request, parsed, err);
    if (sniff_looks_like_html(file))
        return refuse_page(err);
    return FAIL(err, ERROR_BAD_INPUT,
                "This is text, not the PDF that its name or type promises. It starts: \"%.*s\". "
                "Get the PDF again, or save this text under another name to read it.",
                STR_ARG(utf8_prefix(utf8_collapse_spaces(file->arena, file->start), ECHO_BYTES)));
}

static bool read_tei(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    (void)request;
    return yield(parsed, tei_read(file->arena, xml_mend(file->arena, file->decoded.text), err));
}

static bool read_jats(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    (void)request;
    return yield(parsed, jats_read(file->arena, file->decoded.text, err));
}

static bool read_feed(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    return yield(parsed, feed_read(file->arena, file->decoded.text, request->file->url, err));
}

static bool read_page(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    if (request->expects_pdf)
        return refuse_page(err);
    return yield(parsed, page_read(file->arena, file->decoded.text, request->file->url, err));
}

static bool read_markdown(const Evidence *file, const ParseRequest *request, Parsed *parsed,
                          Error *err)
{
    return yield(parsed, markdown_read(file->arena, file->decoded.text, request->file->url, err));
}

static bool read_text(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    (void)request;
    (void)err;
    return yield(parsed, plain_text_read(file->arena, file->decoded.text));
}

static bool read_video(const Evidence *file, const ParseRequest *request, Parsed *parsed,
                       Error *err)
{
    (void)request;
    return yield(parsed, video_read(file->arena, file->bytes, err));
}

static bool read_card(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    return yield(parsed, card_read(file->arena, request->bytes, err));
}

static Reader read_json;

/* Within each kind of evidence, the first row that fits wins. */
static const Format FORMATS[] = {
    {"PDF", read_pdf, sniff_is_pdf, "^application/(?:x-)?pdf$", "^pdf$", sniff_looks_like_pdf,
     LIMIT_PDF_BYTES},
    {"TEI", read_tei, sniff_is_tei},
    {"JATS", read_jats, sniff_is_jats},
    {"feed", read_feed, sniff_is_feed},
    {"HTML", read_page, sniff_is_html, "^(?:text/html|application/xhtml\\+xml)$", "^[sx]?html?$",
     sniff_looks_like_html},
    {"video", read_video, sniff_is_video},
    {"card", read_card, sniff_is_card},
    {"JSON", read_json, sniff_is_json, "[/+-](?:nd)?json(?:l|lines)?$", "^(?:nd|geo)?jsonl?$"},
    {"Markdown", read_markdown, NULL, "^text/(?:x-)?markdown$",
     "^(?:[rq]?md|mdx|mkd|m(?:ark)?down)$", sniff_looks_like_markdown},
    {"text", read_text, NULL, "^text/(?:csv|css|x-.*)$|(?:script|xml|yaml|toml)$",
     "^(?:rst|log|[ct]sv|xml|svg|tex|bib|ya?ml|toml|ini|cfg|conf|sql|css|[ch](?:pp)?|cc|cs|go|"
     "java|[jt]sx?|jl|php|p[ly]|r[bs]?|sh|vue)$"},
};

#define PLAIN_TEXT (&FORMATS[COUNT_OF(FORMATS) - 1])

static const Format *find_labelled(const Evidence *file)
{
    for (const Format *format = FORMATS; format <= PLAIN_TEXT; format++)
        if (format->types && regex_test(file->arena, format->types, file->type))
            return format;
    for (const Format *format = FORMATS; format <= PLAIN_TEXT; format++)
        if (format->extensions && regex_test(file->arena, format->extensions, file->extension))
            return format;
    return NULL;
}

static const Format *find_likely(const Evidence *file)
{
    for (const Format *format = FORMATS; format <= PLAIN_TEXT; format++)
        if (format->is_likely && format->is_likely(file))
            return format;
    return PLAIN_TEXT;
}

/* What only looks like JSON is read as text, with a warning if it claimed to be JSON. */
static bool read_json(const Evidence *file, const ParseRequest *request, Parsed *parsed, Error *err)
{
    if (yield(parsed, data_read(file->arena, file->decoded.text, err)))
        return true;
    if (err->kind != ERROR_BAD_INPUT)
        return false;
    const Format *labelled = find_labelled(file);
    if (!labelled || labelled->read != read_json)
        return (labelled ? labelled : find_likely(file))->read(file, request, parsed, err);
    parsed->doc = plain_text_read(file->arena, file->decoded.text);
    doc_warn(file->arena, parsed->doc, "%s It is shown as plain text.", err->message);
    return true;
}

static const Format *find_format(const Evidence *file, Error *err)
{
    for (const Format *format = FORMATS; format <= PLAIN_TEXT; format++)
        if (format->is_proven && format->is_proven(file))
            return format;
    if (file->binary) {
        error_set(
            err, ERROR_BAD_INPUT,
            "This is %s, which lectern cannot read. It reads PDF, TEI, JATS, HTML, Markdown, plain "
            "text, JSON and feeds: convert or unpack the file to one of those.",
            file->binary);
        return NULL;
    }
    if (file->start.len == 0) {
        error_set(err, ERROR_BAD_INPUT, "The file is empty.");
        return NULL;
    }
    const Format *labelled = find_labelled(file);
    return labelled ? labelled : find_likely(file);
}

static bool read_any(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    const StoredFile *stored = request->file;
    Evidence file = sniff_gather(arena, request->bytes, stored->content_type, stored->name);
    if (request->expects_pdf)
        file.type = S("application/pdf");
    const Format *format = find_format(&file, err);
    if (!format)
        return false;
    size_t most_bytes = format->most_bytes ? format->most_bytes : LIMIT_OTHER_BYTES;
    if (request->bytes.len > most_bytes)
        return FAIL(err, ERROR_LIMIT, "This %s file is larger than the limit of %zu MiB.",
                    format->name, most_bytes / MIB);
    if (!format->read(&file, request, parsed, err))
        return false;
    if (doc_size(parsed->doc) > LIMIT_DOCUMENT_BYTES)
        return FAIL(err, ERROR_LIMIT,
                    "This %s file repeats so much that, written out, it is larger than the limit "
                    "of %d MiB.",
                    format->name, LIMIT_DOCUMENT_BYTES / MIB);
    if (file.decoded.replaced && parsed->doc->engine == ENGINE_AUTO)
        doc_warn(arena, parsed->doc,
                 "Bytes that are not valid %s are shown as \uFFFD (%zu in all).",
                 file.decoded.encoding, file.decoded.replaced);
    return true;
}

static void count_tokens(Arena *arena, Section *section)
{
    if (section->source.len) {
        section->tokens = tokens_estimate(section->source);
        return;
    }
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
    *parsed = (Parsed){.status = PARSE_FINAL};
    if (!read_any(arena, request, parsed, err))
        return false;

    Document *doc = parsed->doc;
    if (request->file->card.len)
        card_apply(arena, request->file->card, doc);
    if (request->file->url.len) /* else exported TEI keeps the one that it names */
        doc->work.url = request->file->url;
    if (doc->work.title.len == 0)
        doc->work.title = request->file->name;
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
    mix(hash, work->key, 2 * (uint64_t)work->type + work->is_retracted);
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
        VEC_EACH (const Block, block, &section->blocks) {
            mix(&hash, block->text, block->spans.count * BLOCK_TYPE_COUNT + block->type);
            mix(&hash, block->label,
                block->shape.spans.count + block->shape.header_rows + block->shape.notes);
        }
    }
    VEC_EACH (const Reference, reference, &doc->references) {
        mix(&hash, reference->raw, 0);
        mix_work(&hash, &reference->work);
    }
    return str_format(arena, "%08" PRIx32, (uint32_t)hash);
}
