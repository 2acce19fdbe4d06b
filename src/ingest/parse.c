/* The file's format reads it, and what is known from outside the file is then added. */
#include "ingest/parse.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "doc/names.h"
#include "doc/size.h"
#include "ingest/pdf_route.h"
#include "readers/card/card.h"
#include "readers/format.h"
#include "text/tokens.h"
#include "writers/body.h"

#include <inttypes.h>

enum {
    TOKENS_AROUND_A_BLOCK = 1,
};

static bool read_as(const Format *format, const Evidence *file, const ParseRequest *request,
                    Parsed *parsed, Error *err)
{
    if (format == &FORMAT_PDF && evidence_has_pdf_header(file))
        return pdf_route(file->arena, request, parsed, err);
    parsed->doc = format->read(file, err);
    return parsed->doc != NULL;
}

static bool read_any(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    const StoredFile *stored = request->file;
    Evidence file = evidence_gather(arena, request->bytes, stored->content_type, stored->name);
    file.url = stored->url;
    file.task = request->task;
    if (request->expects_pdf)
        file.type = S("application/pdf");
    const Format *format = format_find(&file, err);
    if (!format)
        return false;
    if (request->expects_pdf && format == &FORMAT_HTML)
        format = &FORMAT_PDF;
    size_t most_bytes = format->most_bytes ? format->most_bytes : LIMIT_OTHER_BYTES;
    if (request->bytes.len > most_bytes)
        return FAIL(err, ERROR_LIMIT, "This %s file is larger than the limit of %zu MiB.",
                    format->name, most_bytes / MIB);
    if (!read_as(format, &file, request, parsed, err))
        return false;
    if (parsed->copy_of)
        return true;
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
    VEC_EACH (const Block, block, &section->blocks) {
        section->tokens +=
            tokens_estimate(body_shown_text(&(FlowItem){.block = *block})) + TOKENS_AROUND_A_BLOCK;
        VEC_EACH (const Span, span, &block->spans)
            section->tokens += span->type == SPAN_MATH; /* its dollar signs */
    }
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
    if (!doc)
        return true;
    parsed->notes = doc->annotations;
    if (request->file->card.len)
        card_apply(arena, request->file->card, doc);
    if (request->file->url.len &&
        !(doc->work.imported.len &&
          doc->work.url.len)) /* else exported TEI keeps the one that it names */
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
    if (work->imported.len)
        mix(hash, work->imported, str_hash(work->venue));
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
