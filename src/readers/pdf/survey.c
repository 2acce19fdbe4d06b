/* Shape rules out slides, forms and books. Anything else must show that it is a paper: each sign
 * of scholarship has a weight, and counts once. Numbered sections are no sign, since manuals and
 * datasheets have them too. */
#include "readers/pdf/survey.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/layout.h"

enum {
    MIN_FORM_FIELDS = 3,      /* on an average page; a paper may end in a short checklist */
    MAX_SLIDE_BYTES = 1200,   /* of text on an average slide */
    MAX_STAMP_BYTES = 40,     /* a page number or a scanner's stamp on an image */
    MIN_GARBLED_PERCENT = 10, /* of all characters */
    MIN_PAPER_WEIGHT = 4,
    FRONT_PAGES = 3, /* a cover may come before the first page */
    MAX_LISTED_RANGES = 20,
};

static const float MIN_SCAN_SHARE = 0.4F; /* of the page, under images */

/* A heading stands at the start of a line, perhaps numbered, and is not the start of a sentence. */
#define HEADING(names) \
    "(?m)^(?:[0-9IVX]{1,4}[.)]? ?\\|? ?|■ ?)?(?!\\p{Ll}+[ .,])(?i:" names ") ?(?:$|[:.：—–-])"

typedef struct {
    int weight;
    int times;     /* how often it must occur */
    bool in_front; /* it counts only on the first pages */
    const char *pattern;
} Sign;

static const Sign SIGNS[] = {
    {3, 1, true,
     "(?m)^(?:Abstract|ABSTRACT|abstract$|Resum(?:o|en)|RESUM(?:O|EN)|Résumé|RÉSUMÉ|"
     "Zusammenfassung|Kurzfassung|Riassunto|Samenvatting|Streszczenie|Özet|ÖZET|Abstrak|ABSTRAK|"
     "Аннотация|АННОТАЦИЯ|Анотація)\\b|^[\\[【]?(?:摘 ?要|要 ?旨|초 ?록|요 ?약|ملخص|الملخص|چکیده)"},
    {2, 1, true, "(?i)\\barXiv:\\d|\\b(?:bio|med)Rxiv\\b|\\b10\\.\\d{4,5}/\\S"},
    {2, 1, false,
     HEADING("references?(?: and notes| cited)?|bibliogra\\p{L}+|(?:literature|works) cited|"
             "r[eé]f[eéê]r[eê]nc\\p{L}+(?: bibliogr\\p{L}+)?|literatur\\p{L}*|riferimenti\\X{0,14}|"
             "kaynak(?:ça|lar)|daftar pustaka|(?:список )?литератур[аы]|参 ?考 ?文 ?献|"
             "참고 ?문헌|المراجع|منابع")},
    {1, 1, false,
     HEADING(
         "introdu(?:ction|cción|ção|zione)|einleitung|inleiding|введение|引 ?言|はじめに|서 ?론")},
    {1, 1, false,
     HEADING("(?:materials? and )?methods?|methodology|m[ée]todos?|results(?: and discussion)?|"
             "resultados|résultats|ergebnisse|experiments|related work")},
    {1, 1, false,
     HEADING("discuss(?:ion|ão)|discusión|diskussion|conclu\\p{L}+(?: remarks)?|fazit|заключение|"
             "结 ?论|おわりに|결 ?론|acknowledge?ments?")},
    {1, 1, true,
     "(?im)^(?:key ?words|index terms|palabras clave|palavras.chave|mots.cl[ée]s|schlüsselwörter|"
     "ключевые слова|关键词|キーワード)"},
    {1, 1, true,
     "(?i)\\buniversi[td]|\\binstitut|университет|大学|\\bcorresponding author|"
     "\\btechnical report|\\bworking paper|\\bpreprint|\\bthesis\\b|\\bjournal\\b"},
    {1, 1, false,
     "(?i)\\b(?:this|the present) (?:paper|study|article|letter|essay|thesis|note)\\b"},
    /* Citations in the text, by number or by author; and entries that cite a journal. */
    {2, 3, false, "[\\p{L},.] ?\\[[1-9]\\d{0,2}(?:[,–-] ?\\d{1,3})*\\][ .,;]"},
    {2, 3, false, "\\bet al\\b|\\p{Lu}\\p{Ll}+(?: \\(|, )(?:19|20)\\d\\d[a-z]?[);]"},
    {2, 3, false,
     "\\d ?[(:,] ?\\d+\\)?[:,]? ?(?:pp?\\. ?)?\\d+[–-]\\d+|\\bpp\\. ?\\d|\\bIbid\\b|"
     "\\d, \\d+ \\((?:19|20)\\d\\d\\)"},
    {2, 2, false, "(?m)^(?:Theorem|Lemma|Proposition|Corollary|Proof)\\b"},
};

typedef bool PageTest(const PdfPage *page);

static size_t text_bytes(const PdfPage *page)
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
    return page->images.count && text_bytes(page) <= (covered ? MAX_STAMP_BYTES : 0);
}

static bool has_text(const PdfPage *page)
{
    return page->lines.count > 0;
}

static bool is_landscape(const PdfPage *page)
{
    return page->width > page->height;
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

static bool is_garbled(const Pdf *pdf)
{
    size_t total = 0;
    size_t meaningless = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        VEC_EACH (const PdfLine, line, &page->lines)
            for (size_t i = 0; i < line->word_count; i++)
                meaningless += count_meaningless(line->words[i].text, &total);
    return meaningless * 100 > total * MIN_GARBLED_PERCENT;
}

static bool looks_like_slides(const Pdf *pdf)
{
    size_t bytes = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        bytes += text_bytes(page);
    return 2 * count_pages(pdf, is_landscape) > pdf->pages.count &&
           bytes < MAX_SLIDE_BYTES * pdf->pages.count;
}

static bool looks_like_form(const Pdf *pdf)
{
    return pdf->form_fields >= MIN_FORM_FIELDS * pdf->pages.count;
}

/* Adds the pages from `first` to before `end`, a line of text for each line drawn. */
static void add_pages(Buf *text, const Pdf *pdf, size_t first, size_t end)
{
    for (size_t index = first; index < MIN(end, pdf->pages.count); index++) {
        VEC_EACH (const PdfLine, line, &pdf->pages.items[index].lines) {
            for (size_t i = 0; i < line->word_count; i++) {
                if (line->words[i].space_before)
                    buf_add_char(text, ' ');
                buf_add(text, line->words[i].text);
            }
            buf_add_char(text, '\n');
        }
    }
}

static int weigh_signs(Arena *arena, Str front, Str whole)
{
    int weight = 0;
    for (const Sign *sign = SIGNS; sign < SIGNS + COUNT_OF(SIGNS) && weight < MIN_PAPER_WEIGHT;
         sign++) {
        Match match = {0};
        int times = 0;
        while (times < sign->times &&
               regex_next(arena, sign->pattern, sign->in_front ? front : whole, &match))
            times++;
        weight += times == sign->times ? sign->weight : 0;
    }
    return weight;
}

/* The first pages settle it for most papers, which saves searching the rest. */
static bool shows_scholarship(Arena *arena, const Pdf *pdf)
{
    Buf text = buf_new(arena);
    add_pages(&text, pdf, 0, FRONT_PAGES);
    Str front = buf_str(&text);
    if (weigh_signs(arena, front, front) >= MIN_PAPER_WEIGHT)
        return true;
    add_pages(&text, pdf, FRONT_PAGES, pdf->pages.count);
    return weigh_signs(arena, front, buf_str(&text)) >= MIN_PAPER_WEIGHT;
}

Str pdf_why_no_paper(Arena *arena, const Pdf *pdf)
{
    if (pdf->pages.count > LAYOUT_MAX_PAGES)
        return str_format(arena, "it has over %d pages", LAYOUT_MAX_PAGES);
    if (looks_like_form(pdf))
        return S("it is a form");
    if (looks_like_slides(pdf))
        return S("it looks like slides");
    if (is_garbled(pdf))
        return S("its text is garbled");
    if (!shows_scholarship(arena, pdf))
        return S("it has too few signs of a paper, such as an abstract, citations or references");
    return (Str){0};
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
    if (is_garbled(pdf))
        doc_warn(arena, doc,
                 "Much of the text is garbled, since the PDF's fonts do not say which characters "
                 "they show. It needs OCR: try `ocrmypdf --force-ocr`.");
}
