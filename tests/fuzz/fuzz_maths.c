/* The parser of formulas, on glyphs and rules that lie anywhere. Every four bytes are one of them:
 * what it is, how far the pen moves across and down, and its size. */
#include "check.h"
#include "fuzz.h"
#include "layout/layout.h"
#include "text/latex/plain.h"

enum {
    STEP_BYTES = 4,
    MAX_STEPS = 1500,
};

static const char *const GLYPHS[] = {"x", "y", "2", "max",    "word", "=", "+", ",",
                                     "(", ")", "[", "]",      "{",    "}", "|", "√",
                                     "∑", "∫", "ˆ", "⏟",      "⏞",    "→", "−", ".",
                                     "′", "α", "x̂", "\uFFFD", "\\",   "$", NULL /* a rule */};
static const float SIZES[] = {10, 7, 5, 10};

static const Pdf *read_page(Arena *arena, Str input)
{
    Pdf *pdf = NEW(arena, Pdf);
    VEC_PUSH(arena, &pdf->fonts, (PdfFont){S("Roman")});
    VEC_PUSH(arena, &pdf->fonts,
             (PdfFont){S("Maths"), .italic = true, .math = true, .formulas = true});
    PdfPage page = {612, 792};
    float x = 200, y = 300;
    for (size_t at = 0; at + STEP_BYTES <= MIN(input.len, (size_t)MAX_STEPS * STEP_BYTES);
         at += STEP_BYTES) {
        const unsigned char *step = (const unsigned char *)input.ptr + at;
        const char *glyph = GLYPHS[step[0] % COUNT_OF(GLYPHS)];
        float size = SIZES[step[3] % COUNT_OF(SIZES)], extent = (float)(step[3] >> 2);
        x += (float)(step[1] - 'm') / 2;
        y += (float)(step[2] - 'm') / 2;
        if (!glyph) {
            VEC_PUSH(arena, &page.rules, (Box){x, y, x + 2 + extent, y + 0.4F});
            continue;
        }
        PdfWord *word = NEW(arena, PdfWord);
        *word = (PdfWord){.text = str_from(glyph),
                          .box = {x, y - 0.78F * size, x + size / 2, y + 0.22F * size},
                          .baseline = y,
                          .size = size,
                          .height = step[3] % COUNT_OF(SIZES) == 3 ? extent : 0,
                          .font = step[0] < 0x80};
        VEC_PUSH(arena, &page.lines, (PdfLine){word, 1, word->box});
    }
    VEC_PUSH(arena, &pdf->pages, page);
    return pdf;
}

static void check_latex(Arena *arena, Str latex)
{
    int depth = 0;
    for (size_t at = 0; at < latex.len; at++) {
        depth += (latex.ptr[at] == '{') - (latex.ptr[at] == '}');
        REQUIRE(depth >= 0 && latex.ptr[at] != '$');
        at += latex.ptr[at] == '\\';
    }
    REQUIRE(depth == 0);
    REQUIRE(utf8_is_valid(latex_to_plain(arena, latex)));
}

void fuzz_one(Arena *arena, Str input)
{
    const Layout *layout = layout_analyse(arena, read_page(arena, input), GENRE_PAPER);
    VEC_EACH (const PlacedBlock, placed, &layout->blocks) {
        const Block *block = &placed->block;
        if (block->type == BLOCK_FORMULA)
            check_latex(arena, block->text);
        VEC_EACH (const Span, span, &block->spans)
            if (span->type == SPAN_MATH)
                check_latex(arena, str_slice(block->text, span->start, span->end));
    }
    REQUIRE(utf8_is_valid(latex_to_plain(arena, utf8_sanitize(arena, input))));
}
