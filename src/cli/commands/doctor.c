/* lectern doctor: tries each part that lectern depends on, and says what to do about any that
 * fails. GROBID is optional, so only the worker and the library can fail the command. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "pdf/ocr/ocr.h"
#include "pdf/pdf.h"
#include "readers/pandoc/pandoc.h"
#include "store/check.h"

/* The least PDF that has a page; MuPDF builds the missing index of objects itself. */
#define TRIAL_PDF                                                                        \
    "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"                             \
    "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"                                 \
    "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R"                \
    "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n" \
    "4 0 obj<</Length 28>>stream\nBT/F 9 Tf 9 50 Td(ok)Tj ET  \nendstream endobj\n"      \
    "trailer<</Root 1 0 R>>\n%%EOF\n"

static bool check_worker(const Invocation *invocation, Buf *report)
{
    Error err;
    Str path = {0};
    const Pdf *pdf = pdf_find_worker(invocation->arena, &path, &err)
                         ? pdf_extract(invocation->arena, S(TRIAL_PDF), NULL, &err)
                         : NULL;
    if (pdf)
        buf_format(report, "PDF worker  ok: %.*s, %s\n", STR_ARG(path),
                   pdf->confined ? "confined by seccomp"
                                 : "NOT confined: this system or build has no seccomp, so only its "
                                   "memory and time are limited");
    else
        buf_format(report, "PDF worker  FAILED: %s\n", err.message);
    return pdf != NULL;
}

static bool check_library(const Invocation *invocation, Buf *report)
{
    Library *library = invocation->toolbox->library;
    Error err;
    Store *store = NULL;
    size_t count = 0;
    bool ok = library_store(invocation->arena, library, &store, &err) && store_check(store, &err) &&
              store_check_writable(store, &err) && store_count_listed(store, S(""), &count, &err);
    if (ok)
        buf_format(report, "Library     ok: %s, %zu document%s\n",
                   store_path(invocation->arena, library->settings->home).ptr, count,
                   count == 1 ? "" : "s");
    else
        buf_format(report, "Library     FAILED: %s\n", err.message);
    return ok;
}

static void show_replica(const GrobidStatus *status, Buf *report)
{
    if (status->trouble) {
        buf_format(report, "GROBID      down: %.*s %s\n", STR_ARG(status->name), status->trouble);
        return;
    }
    buf_format(report, "GROBID      ok: %.*s%s%.*s\n", STR_ARG(status->name),
               status->version.len ? ", version " : "", STR_ARG(status->version));
}

static void check_grobid(const Invocation *invocation, Buf *report)
{
    GrobidStatuses statuses =
        grobid_survey(invocation->arena, invocation->toolbox->library->grobid);
    bool any_is_up = false;
    VEC_EACH (const GrobidStatus, status, &statuses) {
        show_replica(status, report);
        any_is_up = any_is_up || !status->trouble;
    }
    if (!statuses.count)
        buf_add(report, S("GROBID      off: GROBID_URL is empty\n"));
    if (!any_is_up)
        buf_format(report,
                   "            Papers go to the built-in layout engine. To use GROBID, run\n"
                   "            \"docker compose up grobid\" and %s GROBID_URL.\n",
                   statuses.count ? "check" : "unset");
}

static void check_ocr(const Invocation *invocation, Buf *report)
{
    Str languages = invocation->toolbox->library->settings->ocr_languages, path;
    if (!languages.len)
        buf_add(report, S("OCR         off: LECTERN_OCR_LANGUAGES is empty\n"));
    else if (ocr_find_tesseract(invocation->arena, &path))
        buf_format(report, "OCR         ok: %.*s, for %.*s\n", STR_ARG(path), STR_ARG(languages));
    else
        buf_add(report, S("OCR         off: scans cannot be read. " OCR_INSTALL_ADVICE "\n"));
}

static void check_pandoc(const Invocation *invocation, Buf *report)
{
    Str path;
    if (pandoc_find(invocation->arena, &path))
        buf_format(report, "pandoc      ok: %.*s\n", STR_ARG(path));
    else
        buf_add(report,
                S("pandoc      off: manuscripts cannot be read. " PANDOC_INSTALL_ADVICE "\n"));
}

static void show_folders(const Invocation *invocation, Buf *report)
{
    const Strs *folders = &invocation->toolbox->library->settings->allow_dirs;
    Str list = folders->count ? str_join(invocation->arena, folders, S(", "))
                              : S("none; LECTERN_ALLOW_DIRS names folders that clients may read");
    buf_format(report, "MCP folders %.*s\n", STR_ARG(list));
}

static bool run(const Invocation *invocation, Error *err)
{
    Buf report = buf_new(invocation->arena);
    buf_add(&report, S("lectern     " LECTERN_VERSION "\n"));
    bool worker_ok = check_worker(invocation, &report);
    bool library_ok = check_library(invocation, &report);
    check_grobid(invocation, &report);
    check_ocr(invocation, &report);
    check_pandoc(invocation, &report);
    show_folders(invocation, &report);
    if (!terminal_print(invocation->arena, buf_str(&report), err))
        return false;
    return (worker_ok && library_ok) ||
           FAIL(err, ERROR_SYSTEM, "Something that lectern needs is not working.");
}

static const Example EXAMPLES[] = {
    {"See what works, and how to mend what does not", ""},
    {0},
};

const Command COMMAND_DOCTOR = {
    .name = "doctor",
    .operands = "",
    .summary = "Check the PDF worker, the library and GROBID",
    .examples = EXAMPLES,
    .run = run,
};
