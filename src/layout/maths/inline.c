/* The page is parsed as if it were all mathematics, and extents.c says which parts of it are. Each
 * of those takes the place of the words that it was made from; the other words stay as they were.
 */
#include "layout/maths/inline.h"

#include "layout/maths/extents.h"
#include "layout/maths/latex.h"
#include "text/latex/plain.h"

#include <math.h>

static const float SHORT_BAR_POINTS = 100; /* that may be a fraction's, on a page with no symbols */

/* In ems. */
static const float SPACE_GAP = 0.14F;
static const float LINE_GAP = 0.95F;
static const float ROW_SHIFT = 0.3F;
static const float DEGREE_RISE = 0.2F;

/* The lines being made of a page's words. */
typedef struct {
    Layout *layout;
    int page;
    PrintedWords words;
    bool *starts_line; /* for each of them */
    WordPlace next;
    Line line;
    bool after_formula;
    uint32_t drawn; /* words so far */
} Setter;

static void end_line(Setter *setter)
{
    Layout *layout = setter->layout;
    if (setter->line.words.count) {
        setter->line.page = setter->page;
        line_compose(layout->arena, layout->pdf, &setter->line);
        VEC_PUSH(layout->arena, &layout->lines, setter->line);
    }
    setter->line = (Line){0};
}

/* The worker ends a line wherever the pen jumps, as it does inside a formula. So beside one, only
 * the gap tells whether the line goes on, and whether with a space. */
static void add_word(Setter *setter, Word word, bool starts_line)
{
    if (setter->line.words.count && (word.formula || setter->after_formula)) {
        const PdfWord *last = VEC_LAST(&setter->line.words)->printed;
        PdfWord *copy = NEW(setter->layout->arena, PdfWord);
        *copy = *word.printed;
        float em = MAX(last->size, copy->size), gap = (copy->box.left - last->box.right) / em;
        bool is_script = MIN(last->size, copy->size) < MATH_SMALLER * em;
        starts_line = fabsf(gap) > LINE_GAP || fabsf(copy->baseline - last->baseline) >
                                                   (is_script ? 2.0F : 1.0F) * ROW_SHIFT * em;
        bool is_stop =
            !word.formula && ascii_is_any(str_first(copy->text), ".,;") && copy->text.len == 1;
        copy->space_before = !starts_line && gap > SPACE_GAP && !is_stop;
        word.printed = copy;
    }
    if (starts_line)
        end_line(setter);
    word.drawn = setter->drawn++;
    VEC_PUSH(setter->layout->arena, &setter->line.words, word);
    setter->after_formula = word.formula != NULL;
}

static float edge_at(const PdfWord *word, size_t byte)
{
    size_t characters = utf8_length(str_slice(word->text, 0, byte));
    float share = word->stops && characters ? (float)word->stops[characters - 1] / UINT8_MAX
                                            : (float)byte / (float)word->text.len;
    return byte == word->text.len ? word->box.right : word->box.left + share * box_width(word->box);
}

/* Takes the next word, or as much of it as lies before `end`. */
static const PdfWord *take_word(Setter *setter, WordPlace end)
{
    const PdfWord *word = setter->words.items[setter->next.word];
    size_t from = setter->next.byte;
    size_t to = end.word == setter->next.word ? end.byte : word->text.len;
    setter->next = to == word->text.len ? (WordPlace){setter->next.word + 1, 0} : end;
    if (from == 0 && to == word->text.len)
        return word;
    PdfWord *part = NEW(setter->layout->arena, PdfWord);
    *part = *word;
    part->text = str_slice(word->text, from, to);
    part->stops = NULL;
    part->box.left = edge_at(word, from);
    part->box.right = edge_at(word, to);
    part->space_before &= from == 0;
    return part;
}

static bool has_words_before(const Setter *setter, WordPlace end)
{
    return setter->next.word < end.word ||
           (setter->next.word == end.word && setter->next.byte < end.byte);
}

/* TeX has no sign for degrees, so authors raise a ring. */
static const PdfWord *as_degree(const Setter *setter, const PdfWord *word)
{
    if (!setter->line.words.count || !str_equal(word->text, S("∘")))
        return word;
    const PdfWord *last = VEC_LAST(&setter->line.words)->printed;
    if (word->baseline > last->baseline - DEGREE_RISE * last->size)
        return word;
    PdfWord *degree = NEW(setter->layout->arena, PdfWord);
    *degree = *word;
    degree->text = S("°");
    degree->baseline = last->baseline;
    degree->size = last->size;
    return degree;
}

static void add_words_before(Setter *setter, WordPlace end)
{
    while (has_words_before(setter, end)) {
        bool starts_line = setter->next.byte == 0 && setter->starts_line[setter->next.word];
        add_word(setter, (Word){.printed = as_degree(setter, take_word(setter, end))}, starts_line);
    }
}

static bool is_relation(const Node *node)
{
    return node->sign == SIGN_RELATION || node->sign == SIGN_LARGE;
}

static void add_formula(Setter *setter, const Parser *parser, Nodes row, bool is_continued)
{
    Arena *arena = setter->layout->arena;
    Node whole = *row.items[0];
    node_cover(&whole, row);
    for (size_t i = row.count; i-- > 0;)
        whole.size = row.items[i]->is_tall ? whole.size : row.items[i]->size;
    add_words_before(setter, whole.from);
    bool starts_line = setter->next.byte == 0 && setter->starts_line[setter->next.word];
    Formula *formula = NEW(arena, Formula);
    *formula =
        (Formula){.states_relation = nodes_any(row, is_relation), .is_continued = is_continued};
    while (has_words_before(setter, whole.to))
        VEC_PUSH(arena, &formula->sources, take_word(setter, whole.to));
    if (!formula->sources.count)
        return;
    Buf latex = buf_new(parser->arena);
    latex_write(parser, row, &latex);
    PdfWord *word = NEW(arena, PdfWord);
    *word = (PdfWord){.text = str_copy(arena, str_trim(buf_str(&latex))),
                      .box = whole.box,
                      .baseline = whole.axis + MATH_AXIS * whole.size,
                      .size = whole.size,
                      .color = formula->sources.items[0]->color,
                      .font = formula->sources.items[0]->font,
                      .traits = (formula->sources.items[0]->traits & PDF_STRUCK) |
                                (latex_is_unsure(row) ? PDF_UNSURE : 0)};
    add_word(setter, (Word){.printed = word, .formula = formula}, starts_line);
}

static Items items_of(Parser *parser, Nodes folded)
{
    Items items = {NEW_ARRAY(parser->arena, Item, folded.count)};
    for (size_t first = 0, end = 0; first < folded.count; first = end) {
        end = rows_end(folded, first);
        Nodes row = rows_attach_scripts(parser, nodes_slice(folded, first, end));
        for (size_t i = 0; i < row.count; i++)
            items.items[items.count++] = (Item){row.items[i], i == 0};
    }
    return items;
}

static void add_formulas(Setter *setter, Arena *scratch, Boxes bars)
{
    const Layout *layout = setter->layout;
    Parser parser = {scratch};
    Passage passage = {layout->pdf, layout->habits, setter->words, bars};
    Items items = items_of(&parser, parse_passage(&parser, &passage));
    Extents extents = extents_find(scratch, &items, layout->habits->has_formula_fonts);
    VEC_EACH (const Extent, extent, &extents) {
        for (size_t first = extent->first, end = 0; first < extent->end; first = end) {
            Nodes row = {0};
            for (end = first; end < extent->end && (end == first || !items.items[end].starts_row);
                 end++)
                VEC_PUSH(scratch, &row, items.items[end].node);
            add_formula(setter, &parser, row, first > extent->first);
        }
    }
}

static void add_level_lines(Layout *layout, int number, Arena *scratch)
{
    const PdfPage *page = &layout->pdf->pages.items[number - 1];
    size_t count = pdf_page_word_count(page);
    Setter setter = {layout,
                     number,
                     {NEW_ARRAY(scratch, const PdfWord *, count)},
                     NEW_ARRAY(scratch, bool, count + 1)};
    bool has_symbols = false;
    VEC_EACH (const PdfLine, line, &page->lines) {
        setter.starts_line[setter.words.count] = true;
        for (size_t i = 0; i < line->word_count && line->direction == PDF_RIGHTWARD; i++) {
            setter.words.items[setter.words.count++] = &line->words[i];
            has_symbols |= layout->pdf->fonts.items[line->words[i].font].math;
        }
    }
    Boxes bars = bars_select(scratch, page, (Box){0, 0, page->width, page->height});
    VEC_EACH (const Box, bar, &bars)
        has_symbols |= box_width(*bar) < SHORT_BAR_POINTS;
    if (has_symbols)
        add_formulas(&setter, scratch, bars);
    add_words_before(&setter, (WordPlace){(uint32_t)setter.words.count, 0});
    end_line(&setter);
}

void inline_read_page(Layout *layout, int number)
{
    const PdfPage *page = &layout->pdf->pages.items[number - 1];
    Arena *scratch = arena_new_scratch(layout->arena);
    add_level_lines(layout, number, scratch);
    arena_free(scratch);
    Setter setter = {layout, number, .drawn = (uint32_t)pdf_page_word_count(page)};
    VEC_EACH (const PdfLine, turned, &page->lines) {
        setter.line.direction = turned->direction;
        for (size_t i = 0; i < turned->word_count && turned->direction != PDF_RIGHTWARD; i++)
            add_word(&setter, (Word){.printed = &turned->words[i]}, false);
        end_line(&setter);
    }
}

void inline_make_plain(const Layout *layout, Line *line)
{
    if (!line_has_formula(line))
        return;
    Words words = {0};
    VEC_EACH (const Word, word, &line->words) {
        PdfWord *plain = NEW(layout->arena, PdfWord);
        *plain = *word->printed;
        Str text = word->formula ? latex_to_plain(layout->arena, plain->text) : plain->text;
        plain->text = text.len ? text : plain->text;
        VEC_PUSH(layout->arena, &words, (Word){.printed = plain, .drawn = word->drawn});
    }
    line->words = words;
    line_compose(layout->arena, layout->pdf, line);
}
