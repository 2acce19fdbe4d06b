/* This is no browser. A rule counts only if it always holds, and selects by one class or id. One
 * that hides is dropped if any other rule for that name shows something again, as those for wide
 * screens and open menus do. Other sheets are not fetched. */
#include "html/dom/styles.h"

#include "base/buf.h"
#include "base/map.h"

enum {
    MAX_DECLARATION_BYTES = 2000 /* that are kept for one name */
};

/* What the rules say of the elements with one class or id. */
typedef struct {
    Buf declarations;
    bool is_contested;
} Named;

typedef struct {
    Arena *arena;
    Map places; /* from ".name" or "#name" to 1 + its index in `named` */
    VEC(Named) named;
    bool has_unknown_grounds; /* some background is set where it cannot be followed */
    bool has_scripts;         /* which fade in what starts out transparent */
} Styles;

/* What an element's declarations add up to. */
typedef struct {
    bool hides, hides_own_text, strikes, is_transparent;
    Str color, ground;
} Look;

static bool is_name_byte(char byte)
{
    return ascii_is_alnum(byte) || byte == '-' || byte == '_';
}

static Named *named(Styles *styles, Str name)
{
    size_t *place = map_slot(styles->arena, &styles->places, name);
    if (!*place) {
        VEC_PUSH(styles->arena, &styles->named, (Named){buf_new(styles->arena)});
        *place = styles->named.count;
    }
    return &styles->named.items[*place - 1];
}

static bool is_tiny(Str size)
{
    static const char *const SIZES[] = {"0",   "0px", "0pt",   "0em", "0rem",
                                        "1px", "1pt", "0.1px", ".1px"};
    return str_lookup(size, SIZES, COUNT_OF(SIZES)) >= 0;
}

static void declare(Look *look, Str property, Str value)
{
    if (str_equal_nocase(property, S("display")))
        look->hides = str_equal_nocase(value, S("none"));
    else if (str_equal_nocase(property, S("visibility")))
        look->hides |= str_equal_nocase(value, S("hidden"));
    else if (str_equal_nocase(property, S("opacity")))
        look->is_transparent = str_equal(value, S("0"));
    else if (str_equal_nocase(property, S("font-size")))
        look->hides_own_text |= is_tiny(value);
    else if (str_equal_nocase(property, S("left")) || str_equal_nocase(property, S("top")) ||
             str_equal_nocase(property, S("text-indent")))
        look->hides_own_text |= str_starts(value, S("-999")) || str_starts(value, S("-10000"));
    else if (str_starts_nocase(property, S("text-decoration")))
        look->strikes |= str_contains(value, S("line-through"));
    else if (str_equal_nocase(property, S("color")))
        look->color = value;
    else if (str_equal_nocase(property, S("background")) ||
             str_equal_nocase(property, S("background-color")) ||
             str_equal_nocase(property, S("background-image")))
        look->ground = value;
}

static void declare_all(Look *look, Str declarations)
{
    while (declarations.len) {
        Str value = str_cut(&declarations, ';');
        Str property = str_trim(str_cut(&value, ':'));
        declare(look, property, str_trim(str_cut(&value, '!')));
    }
}

/* The ".name" or "#name" that starts at an offset. */
static Str name_at(Str selector, size_t start)
{
    size_t end = start + 1;
    while (end < selector.len && is_name_byte(selector.ptr[end]))
        end++;
    return str_slice(selector, start, end);
}

static void add_selector(Styles *styles, Str selector, Str declarations, bool is_conditional)
{
    size_t start = 0;
    while (start < selector.len && is_name_byte(selector.ptr[start]))
        start++;
    bool is_plain = !is_conditional && start < selector.len &&
                    ascii_is_any(selector.ptr[start], ".#") &&
                    start + name_at(selector, start).len == selector.len;
    if (is_plain || (!is_conditional && str_equal(selector, S("body")))) {
        Buf *kept = &named(styles, is_plain ? str_skip(selector, start) : selector)->declarations;
        if (kept->len + declarations.len < MAX_DECLARATION_BYTES)
            buf_add_part(kept, S(";"), declarations);
        return;
    }
    styles->has_unknown_grounds |= str_contains(declarations, S("background"));
    bool may_show =
        (str_contains(declarations, S("display")) && !str_contains(declarations, S("none"))) ||
        str_contains(declarations, S("visible")) || str_contains(declarations, S("opacity"));
    for (size_t i = 0; may_show && i < selector.len; i++)
        if (ascii_is_any(selector.ptr[i], ".#"))
            named(styles, name_at(selector, i))->is_contested = true;
}

static Str after_comments(Str text)
{
    for (size_t end = str_find(text, S("*/")); end != STR_NOT_FOUND; end = str_find(text, S("*/")))
        text = str_skip(text, end + 2);
    return str_trim(text);
}

/* Each "}" ends a rule or else a group, such as @media. */
static void read_sheet(Styles *styles, Str sheet)
{
    for (size_t groups = 0; sheet.len;) {
        Str rule = str_cut(&sheet, '}');
        size_t opening = str_find_last(rule, '{');
        if (opening == STR_NOT_FOUND) {
            groups -= groups > 0;
            continue;
        }
        Str selectors = str_slice(rule, 0, opening);
        for (; str_contains(selectors, S("{")); groups++)
            (void)str_cut(&selectors, '{');
        for (selectors = after_comments(selectors); selectors.len;)
            add_selector(styles, str_trim(str_cut(&selectors, ',')), str_skip(rule, opening + 1),
                         groups > 0);
    }
}

static void declare_named(const Styles *styles, Look *look, Buf *key, Str sign, Str name)
{
    buf_truncate(key, 0);
    buf_add(key, sign);
    buf_add(key, name);
    const size_t *place = map_find(&styles->places, buf_str(key));
    if (place && !styles->named.items[*place - 1].is_contested)
        declare_all(look, buf_str(&styles->named.items[*place - 1].declarations));
}

static Look look_of(const Styles *styles, const DomNode *element, Buf *key)
{
    Look look = {0};
    if (styles->named.count) {
        if (element->tag == GUMBO_TAG_BODY)
            declare_named(styles, &look, key, S(""), element->name);
        for (Str classes = dom_attribute(element, S("class")); classes.len;)
            declare_named(styles, &look, key, S("."), str_cut(&classes, ' '));
        declare_named(styles, &look, key, S("#"), dom_attribute(element, S("id")));
    }
    declare_all(&look, dom_attribute(element, S("style")));
    look.ground = look.ground.len ? look.ground : dom_attribute(element, S("bgcolor"));
    return look;
}

static bool is_white(Str color)
{
    static const char *const WHITES[] = {"white", "#fff", "#ffffff", "rgb(255,255,255)",
                                         "rgb(255, 255, 255)"};
    for (size_t i = 0; i < COUNT_OF(WHITES); i++)
        if (str_equal_nocase(color, str_from(WHITES[i])))
            return true;
    return false;
}

static bool melts_into(Str color, Str ground)
{
    bool is_definite = is_white(color) || str_first(color) == '#' || str_starts(color, S("rgb(")) ||
                       str_equal_nocase(color, S("black"));
    return is_definite &&
           (str_equal_nocase(color, ground) || (is_white(color) && is_white(ground)));
}

void styles_apply(DomNode *html, const Strs *sheets)
{
    Styles styles = {arena_new()};
    VEC_EACH (const Str, sheet, sheets)
        read_sheet(&styles, *sheet);
    DOM_EACH (const DomNode, node, html) {
        styles.has_scripts |= node->tag == GUMBO_TAG_SCRIPT;
        styles.has_unknown_grounds |= node->tag == GUMBO_TAG_LINK &&
                                      str_contains(dom_attribute(node, S("rel")), S("stylesheet"));
    }
    Str *grounds = NEW_ARRAY(styles.arena, Str, DOM_MAX_DEPTH + 1); /* of the open elements */
    const DomNode **open = NEW_ARRAY(styles.arena, const DomNode *, DOM_MAX_DEPTH + 1);
    Buf key = buf_new(styles.arena);
    size_t depth = 0;
    grounds[0] = S("white");
    DOM_EACH (DomNode, node, html) {
        if (!node->attribute_count && node->tag != GUMBO_TAG_BODY)
            continue;
        while (depth > 0 && !dom_contains(open[depth], node))
            depth--;
        Look look = look_of(&styles, node, &key);
        if (look.ground.len && depth < DOM_MAX_DEPTH) {
            open[++depth] = node;
            grounds[depth] = look.ground;
        }
        /* Children may undo what is done to an element's own text. */
        bool is_leaf = node->end == node + 2 && dom_is_text(node + 1);
        bool melts = (look.ground.len || !styles.has_unknown_grounds) &&
                     melts_into(look.color, grounds[depth]);
        bool is_clear = !look.ground.len && str_equal_nocase(look.color, S("transparent"));
        node->is_hidden = look.hides || (look.is_transparent && !styles.has_scripts) ||
                          (is_leaf && (look.hides_own_text || melts || is_clear));
        node->is_struck = look.strikes;
    }
    arena_free(styles.arena);
}
