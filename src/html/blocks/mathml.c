/* Each layout element has a template in which #1, #2 and #3 stand for its children. Symbols stay
 * in Unicode, which is shorter than their commands and as plain to a reader. */
#include "html/blocks/mathml.h"

#include "base/buf.h"
#include "base/utf8.h"

typedef struct {
    const char *name;
    const char *value;
} Pair;

static const Pair TEMPLATES[] = {
    {"mfrac", "\\frac{#1}{#2}"},
    {"mroot", "\\sqrt[#2]{#1}"},
    {"msup", "#1^{#2}"},
    {"msub", "#1_{#2}"},
    {"msubsup", "#1_{#2}^{#3}"},
    {"mover", "\\overset{#2}{#1}"},
    {"munder", "#1_{#2}"},
    {"munderover", "#1_{#2}^{#3}"},
    {"semantics", "#1"},
    {"maction", "#1"},
    {"mphantom", ""},
    {"mspace", " "},
};

static const Pair ACCENTS[] = {
    {"^", "\\hat{#1}"},   {"ˆ", "\\hat{#1}"},   {"¯", "\\bar{#1}"}, {"‾", "\\bar{#1}"},
    {"~", "\\tilde{#1}"}, {"˜", "\\tilde{#1}"}, {"→", "\\vec{#1}"}, {"˙", "\\dot{#1}"},
};

/* Elements that put their children in a row. */
static const struct {
    const char *name, *opening, *separator, *closing;
} ROWS[] = {
    {"msqrt", "\\sqrt{", "", "}"}, {"mtable", "\\begin{matrix}", " \\\\ ", "\\end{matrix}"},
    {"mtr", "", " & ", ""},        {"mlabeledtr", "", " & ", ""},
    {"mtext", "\\text{", "", "}"},
};

static void write_node(Buf *out, const DomNode *node);

/* Without any prefix, as in mml:mfrac. */
static Str local_name(const DomNode *node)
{
    size_t colon = str_find_last(node->name, ':');
    return colon == STR_NOT_FOUND ? node->name : str_skip(node->name, colon + 1);
}

static const char *look_up(const Pair *pairs, size_t count, Str name)
{
    for (size_t i = 0; i < count; i++)
        if (str_equal(name, str_from(pairs[i].name)))
            return pairs[i].value;
    return NULL;
}

static const DomNode *nth_element(const DomNode *parent, int position)
{
    DOM_CHILDREN (const DomNode, child, parent)
        if (!dom_is_text(child) && --position == 0)
            return child;
    return NULL;
}

static void write_text(Buf *out, Str text)
{
    enum {
        FIRST_INVISIBLE_OPERATOR = 0x2061,
        LAST_INVISIBLE_OPERATOR = 0x2064
    };
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        if (rune < 0x80 && ascii_is_any((char)rune, "{}%&#$_"))
            buf_add_char(out, '\\');
        if (rune == FIRST_INVISIBLE_OPERATOR)
            buf_add_char(out, ' ');
        else if (rune < FIRST_INVISIBLE_OPERATOR || rune > LAST_INVISIBLE_OPERATOR)
            utf8_add(out, rune);
    }
}

static void write_template(Buf *out, const DomNode *node, const char *template)
{
    for (; *template; template ++) {
        const DomNode *child = NULL;
        if (*template == '#')
            child = nth_element(node, *++template - '0');
        else
            buf_add_char(out, *template);
        if (child)
            write_node(out, child);
    }
}

static void write_row(Buf *out, const DomNode *row, Str opening, Str separator, Str closing)
{
    bool is_first = true;
    buf_add(out, opening);
    DOM_CHILDREN (const DomNode, child, row) {
        if (dom_is_text(child)) {
            bool keeps_spaces = str_equal(local_name(row), S("mtext"));
            write_text(out, keeps_spaces ? child->text : str_trim(child->text));
            continue;
        }
        buf_add(out, is_first ? S("") : separator);
        write_node(out, child);
        is_first = false;
    }
    buf_add(out, closing);
}

static Str attribute_or(const DomNode *node, Str name, Str otherwise)
{
    return dom_has_attribute(node, name) ? dom_attribute(node, name) : otherwise;
}

static const char *template_of(const DomNode *node)
{
    const DomNode *mark = str_equal(local_name(node), S("mover")) ? nth_element(node, 2) : NULL;
    const char *accent = mark && mark->end - mark == 2
                             ? look_up(ACCENTS, COUNT_OF(ACCENTS), str_trim(mark[1].text))
                             : NULL;
    return accent ? accent : look_up(TEMPLATES, COUNT_OF(TEMPLATES), local_name(node));
}

static void write_node(Buf *out, const DomNode *node)
{
    Str name = local_name(node);
    const char *template = template_of(node);
    if (template) {
        write_template(out, node, template);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        if (str_equal(name, str_from(ROWS[i].name))) {
            write_row(out, node, str_from(ROWS[i].opening), str_from(ROWS[i].separator),
                      str_from(ROWS[i].closing));
            return;
        }
    }
    if (str_equal(name, S("mfenced")))
        write_row(out, node, attribute_or(node, S("open"), S("(")), S(","),
                  attribute_or(node, S("close"), S(")")));
    else
        write_row(out, node, S(""), S(""), S(""));
}

Str mathml_to_latex(Arena *arena, const DomNode *math)
{
    DOM_EACH (const DomNode, node, math) {
        Str encoding = dom_attribute(node, S("encoding"));
        if (str_ends_nocase(encoding, S("tex")) && str_equal(local_name(node), S("annotation")))
            return dom_raw_text(arena, node);
    }
    Str alternative = str_trim(dom_attribute(math, S("alttext")));
    if (alternative.len && !str_starts_nocase(alternative, S("No alternative text")))
        return alternative;
    Buf latex = buf_new(arena);
    write_node(&latex, math);
    return buf_str(&latex);
}
