/* Cuts the words of a page into symbols, runs of letters and numbers. A word knows where each of
 * its characters ends, so each node has its own box. */
#include "layout/maths/parse.h"

#include "text/accents.h"

#include <math.h>

enum {
    MAX_CUT_WORD_BYTES = 6 /* a bar is not looked for inside a longer word */
};

/* In ems. */
static const float TALL = 1.05F;
static const float TALL_SCALE = 1.1F; /* a font of large signs may be set smaller than its row */
static const float BAR_RISE = 1.2F;
static const float BAR_EDGE = 0.12F;

/* A word, as far as it has been read. */
typedef struct {
    const Passage *passage;
    const PdfWord *word;
    const PdfFont *font;
    size_t byte, character;
} Scanner;

static float position(const Scanner *at)
{
    const PdfWord *word = at->word;
    if (at->byte == 0 || at->byte == word->text.len)
        return at->byte ? word->box.right : word->box.left;
    float share = word->stops ? (float)word->stops[at->character - 1] / UINT8_MAX
                              : (float)at->byte / (float)word->text.len;
    return word->box.left + share * box_width(word->box);
}

static Rune peek(const Scanner *at, size_t ahead)
{
    Str rest = str_skip(at->word->text, at->byte + ahead);
    return (unsigned char)str_first(rest) < 0x80 ? str_first(rest) : utf8_first(rest);
}

/* Steps over a character and its accents. */
static void step(Scanner *at)
{
    do {
        if ((unsigned char)at->word->text.ptr[at->byte] < 0x80)
            at->byte++;
        else
            utf8_next(at->word->text, &at->byte);
        at->character++;
    } while (peek(at, 0) >= 0x80 && rune_is_mark(peek(at, 0)));
}

/* As after the x of √x y. */
static bool is_at_end_of_bar(const Scanner *at)
{
    const PdfWord *word = at->word;
    if (word->text.len > MAX_CUT_WORD_BYTES)
        return false;
    float x = position(at), slack = BAR_EDGE * word->size;
    VEC_EACH (const Box, bar, &at->passage->bars)
        if (bar->top < word->baseline && bar->top > word->baseline - BAR_RISE * word->size &&
            (fabsf(bar->left - x) < slack || fabsf(bar->right - x) < slack))
            return true;
    return false;
}

static bool is_greek(Rune rune)
{
    return (rune >= (Rune)U'Α' && rune <= (Rune)U'ϵ') || rune == (Rune)U'µ';
}

static bool is_word_letter(const Scanner *at, Rune rune)
{
    if (rune < 0x80)
        return ascii_is_alpha((char)rune);
    if (is_greek(rune) && at->passage->habits->has_formula_fonts)
        return false;
    return rune_is_letter(rune) && !rune_is_any(rune, U"ˆˇℓℏℵ") && !alphabets_read(rune).plain;
}

static bool has_variables(const Scanner *at)
{
    const PdfFont *font = at->font;
    return (at->word->traits & PDF_VARIABLE) ||
           (font->formulas && (font->italic || font->alphabet != ALPHABET_PLAIN));
}

static NodeKind scan(Scanner *at)
{
    Rune first = peek(at, 0);
    step(at);
    if (is_word_letter(at, first) && !has_variables(at)) {
        while (is_word_letter(at, peek(at, 0)) && !is_at_end_of_bar(at))
            step(at);
        return NODE_WORD;
    }
    if (first < '0' || first > '9')
        return NODE_SYMBOL;
    for (;; step(at)) {
        Rune digit = peek(at, peek(at, 0) == '.');
        if (digit < '0' || digit > '9' || is_at_end_of_bar(at))
            return NODE_NUMBER;
    }
}

static void read_face(const Scanner *at, Node *node)
{
    const PdfFont *font = at->font;
    const MathHabits *habits = at->passage->habits;
    StyledLetter letter = alphabets_read(node->rune);
    node->in_formula_font = habits->serves_maths[at->word->font] || letter.plain ||
                            (at->word->traits & PDF_VARIABLE) ||
                            (font->math && habits->has_formula_fonts);
    node->font = at->word->font;
    node->bold = font->bold || letter.bold;
    node->italic = font->italic || letter.italic || (at->word->traits & PDF_VARIABLE);
    node->may_be_variable = node->kind == NODE_WORD && font->italic && habits->borrows_italics;
    if (letter.plain) {
        node->rune = letter.plain;
        node->alphabet = letter.alphabet;
    } else if (node->kind != NODE_SYMBOL || (node->rune < 0x80 && rune_is_letter(node->rune))) {
        node->alphabet = font->monospaced ? ALPHABET_TYPEWRITER : font->alphabet;
    }
}

static void read_sign(const Parser *parser, Node *node)
{
    if (node->rune < 0x80 && ascii_is_alpha((char)node->rune))
        return;
    const LatexSign *sign = latex_sign_of(parser->arena, node->rune);
    if (!sign && node->rune >= 0x80) {
        node->rune = utf8_first(accents_decompose(parser->arena, node->text));
        sign = latex_sign_of(parser->arena, node->rune);
    }
    node->sign = sign ? sign->kind : SIGN_ORDINARY;
    node->is_unsure |= node->rune == RUNE_REPLACEMENT;
}

static Node *read_node(const Parser *parser, Scanner *at, uint32_t index)
{
    const PdfWord *word = at->word;
    size_t start = at->byte;
    Node *node = NEW(parser->arena, Node);
    node->rune = peek(at, 0);
    node->box = word->box;
    node->box.left = position(at);
    node->kind = scan(at);
    node->reach = node->box.right = MAX(position(at), node->box.left);
    node->text = str_slice(word->text, start, at->byte);
    node->size = word->size;
    node->axis = word->baseline - MATH_AXIS * word->size;
    node->from = (WordPlace){index, (uint32_t)start};
    node->to = (WordPlace){index, (uint32_t)at->byte};
    node->is_unsure = (word->traits & PDF_UNSURE) != 0;
    if (node->kind == NODE_SYMBOL)
        read_sign(parser, node);
    read_face(at, node);
    if (word->height > 0) {
        node->box.top = node->axis - word->height / 2;
        node->box.bottom = node->axis + word->height / 2;
        node->is_tall =
            word->height > TALL * word->size || node->sign == SIGN_LARGE || node_is(node, U"√");
        node->size *= node->is_tall ? TALL_SCALE : 1;
    }
    return node;
}

Nodes symbols_read(const Parser *parser, const Passage *passage)
{
    Nodes nodes = {.capacity = 2 * passage->words.count};
    nodes.items = NEW_ARRAY(parser->arena, Node *, nodes.capacity);
    for (uint32_t i = 0; i < passage->words.count; i++) {
        const PdfWord *word = passage->words.items[i];
        Scanner at = {passage, word, &passage->pdf->fonts.items[word->font]};
        while (at.byte < word->text.len) {
            Node *node = read_node(parser, &at, i);
            VEC_PUSH(parser->arena, &nodes, node);
        }
    }
    return nodes;
}
