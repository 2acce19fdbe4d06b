/* Each fault is a test of a page, and a warning names the pages that fail it. */
#include "readers/pdf/survey.h"

#include "base/utf8.h"

enum {
    MAX_STAMP_BYTES = 40,     /* a page number or a scanner's stamp on an image */
    MIN_GARBLED_PERCENT = 10, /* of all characters */
    MAX_LISTED_RANGES = 20,
};

static const float MIN_SCAN_SHARE = 0.4F; /* of the page, under images */

typedef bool PageTest(const PdfPage *page);

size_t pdf_page_text_bytes(const PdfPage *page)
{
    size_t bytes = 0;
    VEC_EACH (const PdfLine, line, &page->lines)
        for (size_t i = 0; i < line->word_count; i++)
            bytes += line->words[i].text.len;
    return bytes;
}

static bool is_unreadable(const PdfPage *page)
{
    return page->unreadable;
}

static bool is_only_image(const PdfPage *page)
{
    float area = 0;
    VEC_EACH (const Box, image, &page->images)
        area += box_width(*image) * box_height(*image);
    bool covered = area > MIN_SCAN_SHARE * page->width * page->height;
    return page->images.count && pdf_page_text_bytes(page) <= (covered ? MAX_STAMP_BYTES : 0);
}

static bool has_text(const PdfPage *page)
{
    return page->lines.count > 0;
}

static size_t count_pages(const Pdf *pdf, PageTest *test)
{
    size_t count = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        count += test(page);
    return count;
}

bool pdf_check_text(const Pdf *pdf, Error *err)
{
    if (count_pages(pdf, has_text))
        return true;
    if (count_pages(pdf, is_unreadable))
        return FAIL(err, ERROR_BAD_INPUT,
                    "The PDF is damaged or truncated, and no text is left in it. Download it "
                    "again, or try another copy.");
    return FAIL(
        err, ERROR_BAD_INPUT,
        "The PDF has no text: its pages are scanned images, drawings or blank. A scan needs "
        "OCR: run `ocrmypdf in.pdf out.pdf`, and read the result.");
}

/* A font with no usable encoding gives unknown or private characters, or else its raw codes, which
 * read as runs of accented letters that no language has. */
static size_t count_meaningless(Str word, size_t *total)
{
    size_t count = 0;
    bool after_accented = false;
    for (size_t at = 0; at < word.len; ++*total) {
        Rune rune = (unsigned char)word.ptr[at] < 0x80 ? word.ptr[at++] : utf8_next(word, &at);
        bool accented = rune > 0xA0 && rune <= 0xFF;
        count += rune == RUNE_REPLACEMENT || (rune >= 0xE000 && rune <= 0xF8FF) ||
                 (accented && after_accented);
        after_accented = accented;
    }
    return count;
}

bool pdf_is_garbled(const Pdf *pdf)
{
    size_t total = 0;
    size_t meaningless = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        VEC_EACH (const PdfLine, line, &page->lines)
            for (size_t i = 0; i < line->word_count; i++)
                meaningless += count_meaningless(line->words[i].text, &total);
    return meaningless * 100 > total * MIN_GARBLED_PERCENT;
}

/* "Page 3" or "Pages 3-5, 9"; empty when no page passes the test. */
static Str name_pages(Arena *arena, const Pdf *pdf, PageTest *test)
{
    size_t left = count_pages(pdf, test);
    if (!left)
        return (Str){0};
    Buf list = buf_new(arena);
    buf_add(&list, left == 1 ? S("Page") : S("Pages"));
    for (size_t first = 0, ranges = 0; left && ranges < MAX_LISTED_RANGES; ranges++) {
        while (!test(&pdf->pages.items[first]))
            first++;
        size_t end = first + 1;
        while (end < pdf->pages.count && test(&pdf->pages.items[end]))
            end++;
        buf_format(&list, "%s %zu", ranges ? "," : "", first + 1);
        if (end > first + 1)
            buf_format(&list, "-%zu", end);
        left -= end - first;
        first = end;
    }
    if (left)
        buf_format(&list, " and %zu more", left);
    return buf_str(&list);
}

void pdf_add_warnings(Arena *arena, const Pdf *pdf, Document *doc)
{
    if (pdf->repaired)
        doc_warn(arena, doc,
                 "The PDF is damaged or truncated. Any pages after page %zu are missing.",
                 pdf->pages.count);
    Str lost = name_pages(arena, pdf, is_unreadable);
    if (lost.len)
        doc_warn(arena, doc, "%.*s could not be read.", STR_ARG(lost));
    if (pdf->bookmarks_lost)
        doc_warn(arena, doc, "The PDF's bookmarks could not all be read.");
    Str scanned = name_pages(arena, pdf, is_only_image);
    if (scanned.len)
        doc_warn(arena, doc, "%.*s: only images; any words in them need OCR.", STR_ARG(scanned));
    if (pdf_is_garbled(pdf))
        doc_warn(arena, doc,
                 "Much of the text is garbled, since the PDF's fonts do not say which characters "
                 "they show. It needs OCR: try `ocrmypdf --force-ocr`.");
}
