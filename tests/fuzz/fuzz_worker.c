/* What the PDF worker writes, decoded and then read by the built-in engines. */
#include "check.h"
#include "fuzz.h"
#include "sketch.h"

static void check_page(const Pdf *pdf, const PdfPage *page)
{
    VEC_EACH (const PdfLine, line, &page->lines) {
        REQUIRE(line->word_count > 0);
        for (const PdfWord *word = line->words; word < line->words + line->word_count; word++) {
            REQUIRE(word->text.len && check_is_clean(word->text));
            REQUIRE(word->font < pdf->fonts.count && word->size > 0);
            REQUIRE(word->box.left <= word->box.right && word->box.top <= word->box.bottom);
        }
    }
    VEC_EACH (const PdfLink, link, &page->links)
        REQUIRE((size_t)link->target.page <= pdf->pages.count);
}

void fuzz_one(Arena *arena, Str input)
{
    const Pdf *pdf = sketch_decode(arena, input);
    if (!pdf)
        return;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        check_page(pdf, page);
    sketch_check_engines(arena, pdf);
}
