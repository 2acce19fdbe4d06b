/* Shape rules out slides and forms. Anything else must show that it is a paper: each sign
 * of scholarship has a weight, and counts once. Numbered sections are no sign, since manuals and
 * datasheets have them too. */
#include "readers/pdf/verdict.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "readers/pdf/survey.h"
#include "text/numbering.h"

enum {
    MIN_FORM_FIELDS = 3,    /* on an average page; a paper may end in a short checklist */
    MAX_SLIDE_BYTES = 1200, /* of text on an average slide */
    MIN_PAPER_WEIGHT = 4,
    REFERENCES_WEIGHT = 2,
    MAX_SECTIONS_WEIGHT = 3, /* one for each usual section */
    MAX_HEADING_BYTES = 60,
    FRONT_PAGES = 3, /* a cover may come before the first page */
};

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

static bool looks_like_slides(const Pdf *pdf)
{
    size_t bytes = 0, landscape = 0;
    VEC_EACH (const PdfPage, page, &pdf->pages) {
        bytes += pdf_page_text_bytes(page);
        landscape += page->width > page->height;
    }
    return 2 * landscape > pdf->pages.count && bytes < MAX_SLIDE_BYTES * pdf->pages.count;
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

static int weigh_signs(Arena *arena, Str front, Str whole, int weight)
{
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

/* A heading is a line of its own, or ends with a colon or the like where it runs into its text. */
static int weigh_headings(Arena *arena, Str text)
{
    bool has_role[ROLE_COUNT] = {0};
    int references = 0, sections = 0;
    while (text.len) {
        Str title;
        (void)numbering_split(str_cut(&text, '\n'), &title);
        Match end;
        if (regex_find(arena, "[:.：—–]", utf8_prefix(title, MAX_HEADING_BYTES), &end))
            title.len = end.start;
        SectionName name =
            rune_is_lower(utf8_first(title)) ? NAME_NONE : heading_names(arena, title);
        Role role = name == NAME_BODY || name == NAME_BACK_MATTER ? role_from_title(arena, title)
                                                                  : ROLE_NONE;
        references = name == NAME_REFERENCES ? REFERENCES_WEIGHT : references;
        sections += role != ROLE_NONE && !has_role[role];
        has_role[role] = true;
    }
    return references + MIN(sections, MAX_SECTIONS_WEIGHT);
}

/* The first pages settle it for most papers, which saves searching the rest. */
static bool shows_scholarship(Arena *arena, const Pdf *pdf)
{
    Buf text = buf_new(arena);
    add_pages(&text, pdf, 0, FRONT_PAGES);
    Str front = buf_str(&text);
    if (weigh_signs(arena, front, front, 0) >= MIN_PAPER_WEIGHT)
        return true;
    add_pages(&text, pdf, FRONT_PAGES, pdf->pages.count);
    return weigh_signs(arena, front, buf_str(&text), weigh_headings(arena, buf_str(&text))) >=
           MIN_PAPER_WEIGHT;
}

/* A long manual shows a few signs by chance, so a book must have a bibliography too. */
static bool shows_thesis(Arena *arena, const Pdf *pdf)
{
    VEC_EACH (const PdfPage, page, &pdf->pages) {
        VEC_EACH (const PdfLine, line, &page->lines) {
            bool stands_out =
                line->words->size > page->lines.items[page->lines.count / 2].words->size ||
                pdf->fonts.items[line->words->font].bold;
            if (line->word_count <= 2 && stands_out &&
                heading_is_references(arena, pdf_line_text(arena, line)))
                return true;
        }
    }
    return false;
}

bool pdf_is_sheets(const Pdf *pdf)
{
    return looks_like_form(pdf) || looks_like_slides(pdf);
}

Str pdf_why_no_paper(Arena *arena, const Pdf *pdf)
{
    if (pdf->pages.count > MAX_PAPER_PAGES && !shows_thesis(arena, pdf))
        return str_format(arena, "it has over %d pages, and is no thesis or scholarly book",
                          MAX_PAPER_PAGES);
    if (looks_like_form(pdf))
        return S("it is a form");
    if (looks_like_slides(pdf))
        return S("it looks like slides");
    if (pdf_is_garbled(pdf))
        return S("its text is garbled");
    if (!shows_scholarship(arena, pdf))
        return S("it has too few signs of a paper, such as an abstract, citations or references");
    return (Str){0};
}
