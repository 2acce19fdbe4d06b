/* The PDF's own text is read first, whatever the engine: it tells a scan or a set of slides from a
 * paper, and GROBID's TEI is checked against it. */
#include "ingest/pdf_route.h"

#include "ingest/jobs/grobid_job.h"
#include "ingest/jobs/ocr_job.h"
#include "readers/merge/merge.h"
#include "readers/pdf/flat.h"
#include "readers/pdf/hyperlinks.h"
#include "readers/pdf/layout.h"
#include "readers/pdf/notes.h"
#include "readers/pdf/survey.h"
#include "readers/pdf/verdict.h"

/* ERROR_BAD_INPUT is GROBID's final word on the file; any other failure may pass. */
static bool read_by_grobid(Arena *arena, const ParseRequest *request, const Pdf *pdf,
                           Parsed *parsed, Error *err)
{
    GrobidAnswer answer;
    bool is_new = false;
    if (!grobid_job_answer(arena, request, &answer, &is_new, err))
        return false;
    Document *doc = answer.tei.len ? merge_read(arena, answer.tei, pdf, err) : NULL;
    if (!answer.tei.len)
        error_set(err, ERROR_BAD_INPUT, "%.*s", STR_ARG(answer.refusal));
    if (is_new && (doc || err->kind == ERROR_BAD_INPUT))
        parsed->grobid = answer;
    if (!doc)
        return false;
    parsed->doc = doc;
    parsed->route = ENGINE_GROBID;
    return true;
}

static void read_by_layout(Arena *arena, const Pdf *pdf, Parsed *parsed)
{
    Error reason;
    parsed->route = ENGINE_LAYOUT;
    parsed->doc = pdf_read_layout(arena, pdf, &reason);
    if (parsed->doc)
        return;
    parsed->doc = pdf_read_pages(arena, pdf);
    doc_warn(arena, parsed->doc, "%s The text is given page by page.", reason.message);
}

static void read_flat(Arena *arena, const Pdf *pdf, Parsed *parsed)
{
    parsed->route = ENGINE_FLAT;
    parsed->doc = pdf_read_flat(arena, pdf);
}

static bool read_by_best(Arena *arena, const ParseRequest *request, const Pdf *pdf, Parsed *parsed,
                         Error *err)
{
    Str why_no_paper = pdf_why_no_paper(arena, pdf);
    if (why_no_paper.len) {
        parsed->route = ENGINE_LAYOUT;
        parsed->doc = pdf_read_pages(arena, pdf);
        parsed->note = str_format(arena, "Not read as a paper: %.*s.", STR_ARG(why_no_paper));
        return true;
    }
    if (pdf->pages.count > MAX_PAPER_PAGES || pdf_is_mostly_ocr(pdf)) {
        read_by_layout(arena, pdf, parsed);
        return true;
    }
    if (read_by_grobid(arena, request, pdf, parsed, err))
        return true;
    if (err->kind == ERROR_CANCELLED || err->kind == ERROR_STORE)
        return false;
    parsed->status = err->kind == ERROR_BAD_INPUT ? PARSE_FINAL : PARSE_PROVISIONAL;
    parsed->note = str_copy(arena, str_from(err->message));
    read_by_layout(arena, pdf, parsed);
    return true;
}

static bool read_by_forced(Arena *arena, const ParseRequest *request, const Pdf *pdf,
                           Parsed *parsed, Error *err)
{
    parsed->status = PARSE_FORCED;
    if (request->engine == ENGINE_FLAT)
        read_flat(arena, pdf, parsed);
    else if (request->engine == ENGINE_LAYOUT)
        read_by_layout(arena, pdf, parsed);
    else if (!read_by_grobid(arena, request, pdf, parsed, err))
        return FAIL(err, err->kind, "%s Engine \"auto\" would fall back to the built-in one.",
                    err->message);

    /* Either engine finds some structure in anything, which does not make it a paper. */
    Document *doc = parsed->doc;
    Str why_no_paper = doc->kind == KIND_PAPER ? pdf_why_no_paper(arena, pdf) : S("");
    if (why_no_paper.len) {
        doc->kind = KIND_PDF;
        doc_warn(arena, doc, "This seems to be no paper (%.*s), so its sections may be wrong.",
                 STR_ARG(why_no_paper));
    }
    return true;
}

static bool find_stored_copy(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    Store *store = NULL;
    if (request->file->id)
        return true;
    return library_store(arena, request->library, &store, err) &&
           (!store || store_find_same_print(store, parsed->print_digest, parsed->notes.count > 0,
                                            &parsed->copy_of, err));
}

bool pdf_route(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err)
{
    task_progress(request->task, "Reading the PDF");
    Pdf *pdf = (request->is_one_of_many ? pdf_extract_thriftily
                                        : pdf_extract)(arena, request->bytes, request->task, err);
    Str unread = {0};
    if (!pdf ||
        (request->engine != ENGINE_GROBID && !ocr_job_read(arena, request, pdf, &unread, err)) ||
        !pdf_check_text(pdf, err))
        return false;
    parsed->notes = pdf_read_notes(arena, pdf);
    parsed->print_digest = unread.len ? S("") : pdf_print_digest(arena, pdf);
    if (!find_stored_copy(arena, request, parsed, err))
        return false;
    if (parsed->copy_of)
        return true;

    bool ok = request->engine == ENGINE_AUTO ? read_by_best(arena, request, pdf, parsed, err)
                                             : read_by_forced(arena, request, pdf, parsed, err);
    if (!ok)
        return false;
    if (unread.len && (parsed->status != PARSE_PROVISIONAL || ocr_job_was_left(unread))) {
        parsed->status = parsed->status == PARSE_FORCED ? PARSE_FORCED : PARSE_PROVISIONAL;
        parsed->note = unread;
    }
    if (unread.len)
        doc_warn(arena, parsed->doc, "%.*s", STR_ARG(unread));
    pdf_add_warnings(arena, pdf, parsed->doc);
    pdf_add_hyperlinks(arena, pdf, parsed->doc);
    parsed->doc->annotations = parsed->notes;
    return true;
}

bool pdf_route_can_improve(Arena *arena, const ParseRequest *request, Str *why)
{
    if (ocr_job_wrote(*why))
        return ocr_job_can_improve(arena, request->library->settings, *why);
    Error err;
    GrobidAnswer answer;
    GrobidStatus status;
    if (grobid_job_stored_answer(arena, request, &answer, &err) &&
        (answer.tei.len || answer.refusal.len ||
         grobid_probe(arena, request->library->grobid, request->task, &status, &err)))
        return true;
    *why = str_copy(arena, str_from(err.message));
    return false;
}
