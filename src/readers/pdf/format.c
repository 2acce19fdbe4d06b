/* How a PDF is known, and what is said of a file that only claims to be one. */
#include "readers/format.h"
#include "base/limits.h"
#include "base/utf8.h"

enum {
    ECHO_BYTES = 80
};

static bool looks_like_pdf(const Evidence *file)
{
    return evidence_has_pdf_header(file) && str_ends(str_trim(file->bytes), S("%%EOF"));
}

static Document *read_file(const Evidence *file, Error *err)
{
    if (format_fits(&FORMAT_HTML, file))
        error_set(
            err, ERROR_BAD_INPUT,
            "This is an HTML page, not the PDF that its name promises: probably a login page, a "
            "bot check or an error page. Open it in a browser, save the PDF and read that file.");
    else
        error_set(err, ERROR_BAD_INPUT,
                  "This is text, not the PDF that its name or type promises. It starts: \"%.*s\". "
                  "Get the PDF again, or save this text under another name to read it.",
                  STR_ARG(utf8_prefix(utf8_collapse_spaces(file->arena, file->start), ECHO_BYTES)));
    return NULL;
}

const Format FORMAT_PDF = {
    .name = "PDF",
    .read = read_file,
    .is_proven = evidence_is_pdf,
    .types = "^application/(?:x-)?pdf$",
    .extensions = "^pdf$",
    .is_likely = looks_like_pdf,
    .collected = "^pdf$",
    .most_bytes = LIMIT_PDF_BYTES,
};
