/* Maths. A renderer leaves a formula in the page two or three times: as its source, as MathML, and
 * as glyphs or a picture. The outermost element of a formula is recognised, and one form is kept.
 */
#include "base/utf8.h"
#include "html/blocks/mathml.h"
#include "html/blocks/walker.h"
#include "html/images.h"

enum {
    SOURCE_SIBLINGS = 4 /* how soon after a MathJax 2 rendering its source follows */
};

/* Of elements around one formula in several forms. */
static const Str WRAPPER_CLASSES[] = {STR_INIT("katex"), STR_INIT("katex-display"),
                                      STR_INIT("mwe-math-element")};

typedef struct {
    Str opening, closing;
} Delimiters;

static const Delimiters DISPLAY_DELIMITERS[] = {
    {STR_INIT("\\["), STR_INIT("\\]")},
    {STR_INIT("$$"), STR_INIT("$$")},
};

static const Delimiters STYLE_WRAPPERS[] = {
    {STR_INIT("{\\displaystyle"), STR_INIT("}")},
    {STR_INIT("{\\textstyle"), STR_INIT("}")},
};

/* Takes off the first pair that encloses all of `*text`, and says whether one did. */
static bool unwrap(Str *text, const Delimiters *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Str inside = *text;
        if (str_take_prefix(&inside, pairs[i].opening) && str_ends(inside, pairs[i].closing)) {
            *text = str_trim(str_slice(inside, 0, inside.len - pairs[i].closing.len));
            return true;
        }
    }
    return false;
}

/* A comment runs to the end of its line, so it must go before the lines are joined. */
static Str tidy_latex(Arena *arena, Str source)
{
    Buf joined = buf_new(arena);
    while (source.len) {
        Str line = str_cut(&source, '\n');
        size_t end = 0;
        while (end < line.len && (line.ptr[end] != '%' || !source.len))
            end += line.ptr[end] == '\\' ? 2 : 1;
        buf_add(&joined, str_slice(line, 0, end));
        buf_repeat(&joined, ' ', end >= line.len);
    }
    Str latex = utf8_collapse_spaces(arena, buf_str(&joined));
    unwrap(&latex, STYLE_WRAPPERS, COUNT_OF(STYLE_WRAPPERS));
    str_take_prefix(&latex, S("\\displaystyle"));
    return str_trim(latex);
}

void walk_formula(Walker *walker, Str source, bool is_display)
{
    Str latex = tidy_latex(walker->arena, source);
    if (is_display && !walker->flat) {
        walk_end_block(walker);
        walk_add_block(walker, (Block){BLOCK_FORMULA, latex, .language = S("latex")});
        return;
    }
    size_t span = compose_open(&walker->composer, SPAN_MATH, S(""));
    compose_text(&walker->composer, latex);
    compose_close(&walker->composer, span);
    walker->last_text = NULL;
}

static bool is_mathml(const DomNode *element)
{
    return element->tag == GUMBO_TAG_MATH ||
           (element->tag == GUMBO_TAG_UNKNOWN && str_ends(element->name, S(":math")));
}

static bool is_source_script(const DomNode *element)
{
    return element->tag == GUMBO_TAG_SCRIPT &&
           str_starts(dom_attribute(element, S("type")), S("math/tex"));
}

/* Adds the formula if the element is itself one of its forms. */
static bool add_form(Walker *walker, const DomNode *element)
{
    if (is_mathml(element))
        walk_formula(walker, mathml_to_latex(walker->arena, element),
                     str_equal(dom_attribute(element, S("display")), S("block")));
    else if (is_source_script(element))
        walk_formula(walker, dom_raw_text(walker->arena, element),
                     str_contains(dom_attribute(element, S("type")), S("display")));
    else if (images_is_formula(element))
        walk_formula(walker, dom_attribute(element, S("alt")), false);
    else
        return false;
    return true;
}

static bool add_first_form(Walker *walker, const DomNode *wrapper)
{
    if (walker->formless && dom_contains(walker->formless, wrapper))
        return false;
    DOM_EACH (const DomNode, node, wrapper)
        if (add_form(walker, node))
            return true;
    walker->formless = wrapper;
    return false;
}

static bool precedes_source(const DomNode *element)
{
    for (int i = 0; i < SOURCE_SIBLINGS && (element = dom_next_sibling(element)); i++)
        if (is_source_script(element))
            return true;
    return false;
}

/* LaTeXML aligns an equation in a table's row, a piece in each cell, with its number in the last.
 */
static void add_equation_row(Walker *walker, const DomNode *row)
{
    Buf latex = buf_new(walker->arena);
    Str label = {0};
    DOM_CHILDREN (const DomNode, cell, row) {
        if (dom_has_class(cell, S("ltx_eqn_eqno"))) {
            label = utf8_collapse_spaces(walker->arena, dom_text(walker->arena, cell));
            continue;
        }
        for (const DomNode *node = cell; node < cell->end;) {
            Str piece = is_mathml(node) ? mathml_to_latex(walker->arena, node) : node->text;
            buf_add_part(&latex, S(" "), tidy_latex(walker->arena, piece));
            node = is_mathml(node) ? node->end : node + 1;
        }
    }
    walk_add_block(walker,
                   (Block){BLOCK_FORMULA, buf_str(&latex), .label = label, .language = S("latex")});
}

static void add_equation_table(Walker *walker, const DomNode *table)
{
    walk_end_block(walker);
    for (const DomNode *node = table + 1; node < table->end;) {
        walk_note_anchor(walker, node);
        if (node->tag == GUMBO_TAG_TR)
            add_equation_row(walker, node);
        node = node->tag == GUMBO_TAG_TR ? node->end : node + 1;
    }
}

bool walk_maths(Walker *walker, const DomNode *element)
{
    if (add_form(walker, element))
        return true;
    if (element->tag == GUMBO_TAG_TABLE && !walker->flat &&
        dom_has_class(element, S("ltx_eqn_table"))) {
        add_equation_table(walker, element);
        return true;
    }
    Str classes = dom_attribute(element, S("class"));
    if (str_starts(classes, S("MathJax")) || str_contains(classes, S("MathJax_")) ||
        str_equal(element->name, S("mjx-container")))
        return precedes_source(element) || add_first_form(walker, element);
    return dom_has_any_class(element, WRAPPER_CLASSES, COUNT_OF(WRAPPER_CLASSES)) &&
           add_first_form(walker, element);
}

/* Source that MathJax or KaTeX would have rendered in the browser. */
bool walk_maths_in_text(Walker *walker, Str text)
{
    Str whole = str_trim(text);
    bool is_environment = str_starts(whole, S("\\begin{")) && str_last(whole) == '}';
    if (is_environment || (unwrap(&whole, DISPLAY_DELIMITERS, COUNT_OF(DISPLAY_DELIMITERS)) &&
                           !str_contains(whole, S("$$")) && !str_contains(whole, S("\\]")))) {
        walk_formula(walker, whole, true);
        return true;
    }
    bool found = false;
    for (size_t start; (start = str_find(text, S("\\("))) != STR_NOT_FOUND; found = true) {
        Str rest = str_skip(text, start + 2);
        size_t end = str_find(rest, S("\\)"));
        if (end == STR_NOT_FOUND)
            break;
        compose_text(&walker->composer, str_slice(text, 0, start));
        walk_formula(walker, str_slice(rest, 0, end), false);
        text = str_skip(rest, end + 2);
    }
    if (found)
        compose_text(&walker->composer, text);
    return found;
}
