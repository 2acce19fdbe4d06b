/* Listings. Highlighters wrap each token and often each line, and put line numbers beside them;
 * what is kept is the text as it would be copied. */
#include "base/utf8.h"
#include "html/blocks/walker.h"

enum {
    LANGUAGE_ANCESTORS = 3, /* how far above a listing its language may be named */
    MAX_LANGUAGE_BYTES = 20,
    MAX_CLASS_BYTES = 500, /* one element may be the parent of every listing */
};

static const char *const GUTTER_CLASSES[] = {
    "linenos",
    "lineno",
    "linenodiv",
    "gutter",
    "rouge-gutter",
    "line-number",
    "linenumber",
    "lnt",
    "ln",
    "line-numbers-rows",
    "hljs-ln-numbers",
    "blob-num",
    "crayon-nums",
    "CodeMirror-gutter-wrapper",
    "cm-gutters",
    "line-numbers-wrapper",
    "react-syntax-highlighter-line-number",
};

/* Of elements that a style sheet makes a line each. */
static const char *const LINE_CLASSES[] = {"line", "code-line", "token-line", "cm-line"};

/* Of elements that are listings with no <pre>. */
static const char *const LISTING_CLASSES[] = {"syntaxhighlighter", "js-file-line-container",
                                              "crayon-pre", "cm-content", "CodeMirror-code"};

static const Str LANGUAGE_PREFIXES[] = {
    STR_INIT("language-"),
    STR_INIT("lang-"),
    STR_INIT("highlight-source-"),
    STR_INIT("mw-highlight-lang-"),
    STR_INIT("highlight-"),
    STR_INIT("brush:"),
    STR_INIT("src-"),
};

static const char *const NO_LANGUAGES[] = {"none",      "default", "text",     "plaintext",
                                           "plain",     "auto",    "txt",      "nohighlight",
                                           "undefined", "wrapper", "container"};

static bool has_any_class(const DomNode *element, const char *const *names, size_t count)
{
    for (Str classes = dom_attribute(element, S("class")); classes.len;)
        if (str_lookup(str_cut(&classes, ' '), names, count) >= 0)
            return true;
    return false;
}

static bool has_letter(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (ascii_is_alpha(text.ptr[i]))
            return true;
    return false;
}

/* `*lettered` is the last node found to have a letter, which spares nested elements the search. */
static bool is_gutter(const DomNode *element, const DomNode **lettered)
{
    if (!has_any_class(element, GUTTER_CLASSES, COUNT_OF(GUTTER_CLASSES)) ||
        (*lettered && dom_contains(element, *lettered)))
        return false;
    DOM_EACH (const DomNode, node, element) {
        if (has_letter(node->text)) {
            *lettered = node;
            return false;
        }
    }
    return true;
}

static void end_line(Buf *code)
{
    if (code->len && code->ptr[code->len - 1] != '\n')
        buf_add_char(code, '\n');
}

/* A no-break space is how code is indented outside <pre>. */
static void add_text(Buf *code, Str text)
{
    const Str no_break = S("\u00a0");
    for (size_t at; (at = str_find(text, no_break)) != STR_NOT_FOUND;) {
        buf_add(code, str_slice(text, 0, at));
        buf_add_char(code, ' ');
        text = str_skip(text, at + no_break.len);
    }
    buf_add(code, text);
}

static void add_code(Buf *code, const DomNode *parent, bool is_preformatted,
                     const DomNode **lettered)
{
    DOM_CHILDREN (const DomNode, node, parent) {
        if (dom_is_text(node)) {
            if (is_preformatted || str_trim(node->text).len || !str_contains(node->text, S("\n")))
                add_text(code, node->text);
        } else if (node->tag == GUMBO_TAG_BR) {
            buf_add_char(code, '\n');
        } else if (!node->dropped && node->tag != GUMBO_TAG_BUTTON && node->tag != GUMBO_TAG_SVG &&
                   node->tag != GUMBO_TAG_STYLE && node->tag != GUMBO_TAG_SCRIPT &&
                   !is_gutter(node, lettered)) {
            bool is_line =
                dom_is_block(node) || has_any_class(node, LINE_CLASSES, COUNT_OF(LINE_CLASSES));
            if (is_line)
                end_line(code);
            add_code(code, node, is_preformatted || node->tag == GUMBO_TAG_PRE, lettered);
        }
    }
}

static bool is_language_name(Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!ascii_is_alnum(name.ptr[i]) && !ascii_is_any(name.ptr[i], "+#-_"))
            return false;
    return name.len && name.len <= MAX_LANGUAGE_BYTES &&
           str_lookup(name, NO_LANGUAGES, COUNT_OF(NO_LANGUAGES)) < 0;
}

static Str named_language(const DomNode *element)
{
    Str name = dom_attribute(element, S("data-language"));
    if (!name.len)
        name = dom_attribute(element, S("data-lang"));
    Str classes = str_slice(dom_attribute(element, S("class")), 0, MAX_CLASS_BYTES);
    while (classes.len && !name.len) {
        Str word = str_cut(&classes, ' ');
        /* pandoc and SyntaxHighlighter give the language as the next word. */
        if (str_equal(word, S("sourceCode")) || str_equal(word, S("brush:")))
            word = name = str_cut(&classes, ' ');
        for (size_t i = 0; i < COUNT_OF(LANGUAGE_PREFIXES) && !name.len; i++)
            if (str_take_prefix(&word, LANGUAGE_PREFIXES[i]))
                name = word;
    }
    name = str_trim_end(str_slice(name, 0, MAX_LANGUAGE_BYTES + 1), ";");
    return is_language_name(name) ? name : S("");
}

static Str language_of(const DomNode *listing)
{
    const DomNode *inner = dom_find(listing, GUMBO_TAG_CODE);
    Str name = inner ? named_language(inner) : S("");
    for (int up = 0; listing && up <= LANGUAGE_ANCESTORS && !name.len; up++) {
        name = named_language(listing);
        /* The table around a gutter is no step away from the listing. */
        up -= listing->tag == GUMBO_TAG_TD ? LANGUAGE_ANCESTORS + 1 : 0;
        listing = listing->parent;
    }
    return name;
}

/* Without the blank lines around it, but with the indentation of its first line. */
static Str trim_lines(Str code)
{
    Str inside = str_trim(code);
    if (!inside.len)
        return inside;
    size_t start = (size_t)(inside.ptr - code.ptr);
    size_t line_end = str_find_last(str_slice(code, 0, start), '\n');
    return str_slice(code, line_end == STR_NOT_FOUND ? 0 : line_end + 1, start + inside.len);
}

static bool is_listing(const DomNode *element)
{
    if (element->tag == GUMBO_TAG_DIV || element->tag == GUMBO_TAG_TABLE)
        return has_any_class(element, LISTING_CLASSES, COUNT_OF(LISTING_CLASSES));
    return element->tag == GUMBO_TAG_PRE || element->tag == GUMBO_TAG_XMP ||
           element->tag == GUMBO_TAG_LISTING || element->tag == GUMBO_TAG_PLAINTEXT;
}

/* A cell of line numbers stands before the cell with the listing. */
static bool is_gutter_cell(const DomNode *element, const DomNode **lettered)
{
    if (element->tag != GUMBO_TAG_TD)
        return false;
    bool is_chroma = dom_has_class(element, S("lntd")) && dom_find_class(element, S("lnt"));
    return is_chroma || (is_gutter(element, lettered) && dom_find(element, GUMBO_TAG_PRE));
}

/* A listing's header names its language, which the listing now does itself. */
static void drop_language_label(Document *doc, Str language)
{
    Blocks *blocks = doc->sections.count ? &VEC_LAST(&doc->sections)->blocks : NULL;
    if (blocks && blocks->count && VEC_LAST(blocks)->type == BLOCK_PARAGRAPH &&
        str_equal_nocase(VEC_LAST(blocks)->text, language))
        blocks->count--;
}

bool walk_code(Walker *walker, const DomNode *element)
{
    if (!is_listing(element))
        return is_gutter_cell(element, &walker->lettered);
    Buf code = buf_new(walker->arena);
    add_code(&code, element, element->tag != GUMBO_TAG_DIV && element->tag != GUMBO_TAG_TABLE,
             &walker->lettered);
    Str text = utf8_sanitize(walker->arena, trim_lines(buf_str(&code)));
    walk_end_block(walker);
    if (walker->flat) {
        size_t span = compose_open(&walker->composer, SPAN_CODE, S(""));
        compose_text(&walker->composer, text);
        compose_close(&walker->composer, span);
        compose_space(&walker->composer);
    } else {
        Str language = str_lower(walker->arena, language_of(element));
        drop_language_label(walker->doc, language);
        walk_add_block(walker, (Block){BLOCK_CODE, text, .language = language});
    }
    return true;
}
