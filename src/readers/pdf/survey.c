/* Each fault is a test of a page, and a warning names the pages that fail it. */
#include "readers/pdf/survey.h"

#include "base/utf8.h"
#include "doc/marks.h"

enum {
    MAX_STAMP_BYTES = 40,     /* a page number or a scanner's stamp on an image */
    MIN_GARBLED_PERCENT = 10, /* of all characters */
    MIN_SUSPECT_PERCENT = 2,  /* of a page's, where the document as a whole is garbled */
    MIN_GARBLED_BYTES = 400,  /* on a page; fewer are the labels of a chart */
    MIN_OUTLINES = 30,
    MAX_LISTED_RANGES = 20,
};

static const float MIN_SCAN_SHARE = 0.4F; /* of the page, under images */

static const float WHOLE_PAGE = 0.9F;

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

static bool is_cut_short(const PdfPage *page)
{
    return page->cut_short;
}

static bool is_from_ocr(const PdfPage *page)
{
    return page->lines.count && (page->lines.items[page->lines.count / 2].words->traits & PDF_OCR);
}

static bool has_unknown_characters(const PdfPage *page)
{
    VEC_EACH (const PdfLine, line, &page->lines)
        for (size_t i = 0; i < line->word_count; i++)
            if (line->words[i].text.len >= S("\uFFFD").len &&
                str_contains(line->words[i].text, S("\uFFFD")))
                return true;
    return false;
}

static bool has_unsure_characters(const PdfPage *page)
{
    VEC_EACH (const PdfLine, line, &page->lines)
        for (size_t i = 0; i < line->word_count; i++)
            if ((line->words[i].traits & PDF_UNSURE) && !is_from_ocr(page))
                return true;
    return false;
}

/* Hidden digits and signs only pad columns, and are not worth a warning. */
static bool has_hidden_words(const PdfPage *page)
{
    VEC_EACH (const PdfLine, line, &page->hidden)
        for (size_t i = 0; i < line->word_count; i++)
            if (rune_is_letter(utf8_first(line->words[i].text)) &&
                (line->word_count > 1 || line->words[i].text.len > 2))
                return true;
    return false;
}

static float share_under_images(const PdfPage *page)
{
    float area = 0;
    VEC_EACH (const Box, image, &page->images)
        area += box_width(*image) * box_height(*image);
    return area / (page->width * page->height);
}

static bool is_only_image(const PdfPage *page)
{
    bool covered = share_under_images(page) > MIN_SCAN_SHARE;
    return page->images.count && !is_from_ocr(page) &&
           pdf_page_text_bytes(page) <= (covered ? MAX_STAMP_BYTES : 0);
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
    if (count_pages(pdf, has_text) || count_pages(pdf, is_only_image))
        return true;
    if (count_pages(pdf, is_unreadable))
        return FAIL(err, ERROR_BAD_INPUT,
                    "The PDF is damaged or truncated, and no text is left in it. Download it "
                    "again, or try another copy.");
    return FAIL(err, ERROR_BAD_INPUT,
                "The PDF has no text: its pages are blank, or only drawings.");
}

static bool is_accented(Rune rune)
{
    return rune > 0xA0 && rune <= 0xFF;
}

static bool is_dingbat(Rune rune)
{
    return rune >= 0x2600 && rune <= 0x27BF;
}

/* A font with no usable encoding gives unknown or private characters, or else its raw codes, which
 * read as runs of accented letters that no language has, or of dingbats. */
static size_t count_meaningless(Str word, size_t *total)
{
    size_t count = 0;
    Rune last = 0;
    for (size_t at = 0; at < word.len; ++*total) {
        Rune rune = (unsigned char)word.ptr[at] < 0x80 ? word.ptr[at++] : utf8_next(word, &at);
        count += rune == RUNE_REPLACEMENT || (rune >= 0xE000 && rune <= 0xF8FF) ||
                 (is_accented(rune) && is_accented(last)) ||
                 (is_dingbat(rune) && is_dingbat(last) && rune != last);
        last = rune;
    }
    return count;
}

static bool are_garbled(const PdfPage *pages, size_t count, size_t percent)
{
    size_t total = 0, meaningless = 0;
    for (const PdfPage *page = pages; page < pages + count; page++)
        VEC_EACH (const PdfLine, line, &page->lines)
            for (size_t i = 0; i < line->word_count; i++)
                meaningless += count_meaningless(line->words[i].text, &total);
    return meaningless * 100 > total * percent;
}

bool pdf_is_garbled(const Pdf *pdf)
{
    return are_garbled(pdf->pages.items, pdf->pages.count, MIN_GARBLED_PERCENT);
}

/* Letters that were turned into outlines leave many small drawings. */
static bool is_only_outlines(const PdfPage *page)
{
    return !page->lines.count && page->drawings.count > MIN_OUTLINES;
}

/* In a document that has text, a picture alone on its page is a figure, unless it fills the page.
 */
const bool *pdf_pages_for_ocr(Arena *arena, const Pdf *pdf)
{
    bool *needs = NEW_ARRAY(arena, bool, pdf->pages.count);
    size_t percent = pdf_is_garbled(pdf) ? MIN_SUSPECT_PERCENT : MIN_GARBLED_PERCENT;
    bool is_scan = 2 * (count_pages(pdf, is_only_image) + count_pages(pdf, is_only_outlines)) >=
                   pdf->pages.count;
    for (size_t i = 0; i < pdf->pages.count; i++) {
        const PdfPage *page = &pdf->pages.items[i];
        if (is_only_image(page) || is_only_outlines(page))
            needs[i] = is_scan || share_under_images(page) > WHOLE_PAGE;
        else
            needs[i] =
                pdf_page_text_bytes(page) > MIN_GARBLED_BYTES && are_garbled(page, 1, percent);
    }
    return needs;
}

bool pdf_is_mostly_ocr(const Pdf *pdf)
{
    return 2 * count_pages(pdf, is_from_ocr) > count_pages(pdf, has_text);
}

bool pdf_has_gaps(const Pdf *pdf)
{
    return count_pages(pdf, is_unreadable) || count_pages(pdf, is_cut_short) || pdf_is_garbled(pdf);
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

static void warn_of_characters(Arena *arena, const Pdf *pdf, Document *doc)
{
    Str unknown = name_pages(arena, pdf, has_unknown_characters);
    if (unknown.len)
        doc_warn(arena, doc, "%.*s: \uFFFD stands for a sign that the PDF's fonts do not name.",
                 STR_ARG(unknown));
    Str unsure = name_pages(arena, pdf, has_unsure_characters);
    if (unsure.len)
        doc_warn(arena, doc,
                 "%.*s: some signs do not look like the characters that the PDF's fonts name. "
                 "Where " UNSURE_MARK " follows one, see the page's picture.",
                 STR_ARG(unsure));
}

static void warn_of_ocr(Arena *arena, const Pdf *pdf, Document *doc)
{
    for (size_t i = 0; i < pdf->pages.count; i++)
        if (is_from_ocr(&pdf->pages.items[i]))
            VEC_PUSH(arena, &doc->ocr_pages, (int)i + 1);
    if (doc->ocr_pages.count)
        doc_warn(arena, doc,
                 "%.*s: the text is from OCR, which may misread numbers and garbles formulas. "
                 "Check them against the page's picture.",
                 STR_ARG(name_pages(arena, pdf, is_from_ocr)));
}

static void add_hidden_text(Arena *arena, const Pdf *pdf, Document *doc)
{
    size_t characters = 0;
    for (size_t i = 0; i < pdf->pages.count; i++) {
        Buf text = buf_new(arena);
        VEC_EACH (const PdfLine, line, &pdf->pages.items[i].hidden)
            buf_add_part(&text, S(" "), pdf_line_text(arena, line));
        if (text.len)
            VEC_PUSH(arena, &doc->hidden_text, (HiddenText){(int)i + 1, buf_str(&text)});
        characters += utf8_length(buf_str(&text));
    }
    Str pages = name_pages(arena, pdf, has_hidden_words);
    if (pages.len)
        doc_warn(arena, doc,
                 "%.*s: %zu characters of text that a reader cannot see are left out. The "
                 "JSON export has them as hidden_text.",
                 STR_ARG(pages), characters);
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
    Str cut = name_pages(arena, pdf, is_cut_short);
    if (cut.len)
        doc_warn(arena, doc, "%.*s could be read only in part.", STR_ARG(cut));
    if (pdf->bookmarks_lost)
        doc_warn(arena, doc, "The PDF's bookmarks could not all be read.");
    Str scanned = name_pages(arena, pdf, is_only_image);
    if (scanned.len)
        doc_warn(arena, doc,
                 "%.*s: only images, in which no words were read. Ask for section \"Page N\" to "
                 "see one.",
                 STR_ARG(scanned));
    warn_of_ocr(arena, pdf, doc);
    if (pdf_is_garbled(pdf))
        doc_warn(arena, doc,
                 "Much of the text is garbled, since the PDF's fonts do not say which characters "
                 "they show. It needs OCR.");
    else
        warn_of_characters(arena, pdf, doc);
    add_hidden_text(arena, pdf, doc);
}
