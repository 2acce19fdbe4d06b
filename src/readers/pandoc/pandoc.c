/* One bridge for all the formats: pandoc makes HTML of a manuscript, and the page reader reads
 * that. A format that is plain text anyway is read as such when pandoc is missing or fails. */
#include "base/buf.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/format.h"
#include "readers/page/page.h"
#include "readers/pandoc/parts.h"

enum {
    LEAST_KEPT_PERCENT = 97
};

typedef struct {
    const char *reader; /* pandoc's name for it */
    const char *binary; /* what readers/evidence.c calls it; NULL for text */
    const char *start;  /* a pattern that proves a text to be one; may be NULL */
    const char *extension;
    bool (*prepare)(Conversion *conversion, Error *err);
    const Format *otherwise;
} Dialect;

static const Dialect DIALECTS[] = {
    {"docx", "a Word document (DOCX)", .extension = "^docx$", .prepare = prepare_docx},
    {"odt", "an OpenDocument text", .extension = "^odt$", .prepare = prepare_odt},
    {"epub", "an EPUB book", .extension = "^epub$", .prepare = prepare_epub},
    {"rtf", "an RTF document", .extension = "^rtf$", .prepare = prepare_rtf},
    {"latex", NULL,
     "^(?:\\s|%.*|\\\\(?:RequirePackage|PassOptionsToPackage|pdf\\w+).*)*+\\\\documentclass\\b",
     "^(?:tex|ltx|latex)$", prepare_latex, &FORMAT_TEXT},
    {"ipynb", NULL, "^\\{\\s*\"cells\"\\s*:\\s*\\[\\s*\\{\\s*\"(?:cell_type|attachments)\"",
     "^ipynb$", NULL, &FORMAT_JSON},
    {"rst", NULL, NULL, "^rst$", NULL, &FORMAT_TEXT},
    {"org", NULL, NULL, "^org$", NULL, &FORMAT_TEXT},
};

/* A site may well show a file of such a name as a web page. */
static bool has_dialect(const Evidence *file, const Dialect *dialect)
{
    bool is_named = regex_test(file->arena, dialect->extension, file->extension);
    if (dialect->binary)
        return str_equal(str_from(file->binary), str_from(dialect->binary)) ||
               (is_named && str_equal(str_from(file->binary), S("a ZIP archive")));
    if (is_named && file->start.len)
        return !format_fits(&FORMAT_HTML, file) &&
               !regex_test(file->arena, FORMAT_HTML.types, file->type);
    return dialect->start && evidence_matches(file, dialect->start);
}

static const Dialect *dialect_of(const Evidence *file)
{
    for (size_t i = 0; i < COUNT_OF(DIALECTS); i++)
        if (has_dialect(file, &DIALECTS[i]))
            return &DIALECTS[i];
    return NULL;
}

static Str with_formulas(const Conversion *conversion, Str html)
{
    Buf out = buf_new(conversion->arena);
    size_t copied = 0, next = 0;
    for (Match mark = {0};
         regex_next(conversion->arena, FORMULA_MARK "(\\d{1,9})x", html, &mark);) {
        int64_t index = 0;
        if (!str_to_int(mark.groups[1], &index) || (size_t)index >= conversion->formulas.count ||
            next++ >= conversion->formulas.count)
            continue;
        /* Every formula says that it is displayed, but only one that is a paragraph of its own is.
         */
        bool is_alone = str_ends(str_slice(html, 0, mark.start), S("<p>")) &&
                        str_starts(str_skip(html, mark.end), S("</p>"));
        Str formula = conversion->formulas.items[index];
        buf_add(&out, str_slice(html, copied, mark.start));
        buf_add(&out, is_alone
                          ? formula
                          : regex_replace(conversion->arena, " display=\"block\"", formula, S("")));
        copied = mark.end;
    }
    buf_add(&out, str_skip(html, copied));
    return buf_str(&out);
}

static Document *convert(const Evidence *file, const Dialect *dialect, Error *err)
{
    Arena *arena = file->arena;
    Conversion conversion = {arena, dialect->binary ? file->bytes : file->decoded.text, file->task};
    Str html;
    if ((dialect->prepare && !dialect->prepare(&conversion, err)) ||
        !pandoc_run(&conversion, dialect->reader, &html, err))
        return NULL;
    Document *doc = page_read_converted(arena, with_formulas(&conversion, html), conversion.title,
                                        dialect->prepare == prepare_latex, err);
    if (!doc)
        return NULL;
    VEC_EACH (const Str, warning, &conversion.warnings)
        doc_warn(arena, doc, "%.*s", STR_ARG(*warning));
    doc->hidden_text = conversion.hidden_text;
    size_t kept =
        utf8_squash(arena, regex_replace(arena, "(?s)^.*?<body>|<[^>]*+>", html, S(""))).len;
    if (kept * 100 < conversion.letters * LEAST_KEPT_PERCENT)
        doc_warn(arena, doc,
                 "About %zu%% of its text, such as that in text boxes, could not be converted. "
                 "Save it as a PDF to read all of it.",
                 100 - kept * 100 / conversion.letters);
    return doc;
}

static Document *read_file(const Evidence *file, Error *err)
{
    const Dialect *dialect = dialect_of(file);
    if (dialect->otherwise && file->bytes.len > LIMIT_OTHER_BYTES) {
        error_set(err, ERROR_LIMIT, "This file is larger than the limit of %d MiB.",
                  LIMIT_OTHER_BYTES / MIB);
        return NULL;
    }
    Error failure;
    Document *doc = convert(file, dialect, &failure);
    if (!task_check(file->task, err))
        return NULL;
    if (!doc && !dialect->otherwise)
        error_set(err, failure.kind, "This is %s. %s", dialect->binary, failure.message);
    if (doc || !dialect->otherwise)
        return doc;
    doc = dialect->otherwise->read(file, err);
    if (doc)
        doc_warn(file->arena, doc, "This is the file's source, as it could not be converted. %s",
                 failure.message);
    return doc;
}

static bool is_manuscript(const Evidence *file)
{
    return dialect_of(file) != NULL;
}

const Format FORMAT_MANUSCRIPT = {
    .name = "manuscript",
    .read = read_file,
    .is_proven = is_manuscript,
    .collected = "^(?:docx|odt|epub|rtf|rst|org|ipynb)$",
    .most_bytes = LIMIT_PDF_BYTES,
};
