/* Only as much of the standard's tokenizer as tells where tags start and end. */
#include "html/dom/tags.h"

#include "base/buf.h"

#define CDATA_OPENING "<![CDATA["
#define CDATA_CLOSING "]]>"

enum {
    MAX_TAG_NAME = 16 /* no longer name is known to gumbo */
};

enum {
    VOID = 1,
    RAW,
    FORMATTING,
    END_OPTIONAL,
};

#define TAG(name) [GUMBO_TAG_##name]
// clang-format off
static const unsigned char KINDS[GUMBO_TAG_LAST] = {
    TAG(AREA) = VOID, TAG(BASE) = VOID, TAG(BASEFONT) = VOID, TAG(BGSOUND) = VOID, TAG(BR) = VOID,
    TAG(COL) = VOID, TAG(EMBED) = VOID, TAG(FRAME) = VOID, TAG(HR) = VOID, TAG(IMAGE) = VOID,
    TAG(IMG) = VOID, TAG(INPUT) = VOID, TAG(KEYGEN) = VOID, TAG(LINK) = VOID, TAG(META) = VOID,
    TAG(PARAM) = VOID, TAG(SOURCE) = VOID, TAG(TRACK) = VOID, TAG(WBR) = VOID,
    TAG(SCRIPT) = RAW, TAG(STYLE) = RAW, TAG(TEXTAREA) = RAW, TAG(TITLE) = RAW, TAG(XMP) = RAW,
    TAG(IFRAME) = RAW, TAG(NOEMBED) = RAW, TAG(NOFRAMES) = RAW,

    TAG(B) = FORMATTING, TAG(BIG) = FORMATTING, TAG(EM) = FORMATTING, TAG(FONT) = FORMATTING,
    TAG(I) = FORMATTING, TAG(NOBR) = FORMATTING, TAG(SMALL) = FORMATTING, TAG(STRONG) = FORMATTING,
    TAG(TT) = FORMATTING, TAG(U) = FORMATTING, TAG(CODE) = FORMATTING,

    TAG(P) = END_OPTIONAL, TAG(LI) = END_OPTIONAL, TAG(DD) = END_OPTIONAL, TAG(DT) = END_OPTIONAL,
    TAG(TR) = END_OPTIONAL, TAG(TD) = END_OPTIONAL, TAG(TH) = END_OPTIONAL, TAG(A) = END_OPTIONAL,
    TAG(RT) = END_OPTIONAL, TAG(RP) = END_OPTIONAL, TAG(OPTION) = END_OPTIONAL,
    TAG(TBODY) = END_OPTIONAL, TAG(BODY) = END_OPTIONAL,
};
// clang-format on

bool tags_is_void(GumboTag tag)
{
    return KINDS[tag] == VOID;
}

bool tags_is_raw(GumboTag tag)
{
    return KINDS[tag] == RAW;
}

bool tags_is_formatting(GumboTag tag)
{
    return KINDS[tag] == FORMATTING;
}

bool tags_may_stay_open(GumboTag tag)
{
    return KINDS[tag] == END_OPTIONAL;
}

/* The offset of `needle` at or after `from`, or the end of the text. */
static size_t find_from(Str html, size_t from, Str needle)
{
    size_t found = str_find(str_skip(html, from), needle);
    return found == STR_NOT_FOUND ? html.len : from + found;
}

static size_t skip_name(Str html, size_t at, char also_ends)
{
    while (at < html.len && !ascii_is_space(html.ptr[at]) && html.ptr[at] != '>' &&
           html.ptr[at] != '/' && html.ptr[at] != also_ends)
        at++;
    return at;
}

static size_t skip_value(Str html, size_t at)
{
    while (at < html.len && ascii_is_space(html.ptr[at]))
        at++;
    if (at < html.len && (html.ptr[at] == '"' || html.ptr[at] == '\''))
        return find_from(html, at + 1, str_slice(html, at, at + 1)) + 1;
    while (at < html.len && !ascii_is_space(html.ptr[at]) && html.ptr[at] != '>')
        at++;
    return at;
}

static Tag read_tag(Str html, size_t start, bool is_end)
{
    size_t name = start + 1 + is_end;
    size_t at = skip_name(html, name, '>');
    Tag tag = {GUMBO_TAG_UNKNOWN, str_slice(html, name, at), start, .is_end = is_end};
    if (tag.name.len <= MAX_TAG_NAME)
        tag.tag = gumbo_tagn_enum(tag.name.ptr, (unsigned)tag.name.len);
    while (at < html.len && html.ptr[at] != '>') {
        tag.self_closing = html.ptr[at] == '/';
        if (tag.self_closing || ascii_is_space(html.ptr[at])) {
            at++;
        } else if (html.ptr[at] == '=') {
            at = skip_value(html, at + 1);
        } else {
            at = skip_name(html, at, '=');
            tag.attributes++;
        }
    }
    tag.end = at + 1;
    return tag;
}

bool tags_next(Str html, size_t at, Tag *tag)
{
    while ((at = find_from(html, at, S("<"))) < html.len) {
        Str rest = str_skip(html, at + 1);
        bool is_end = str_first(rest) == '/';
        if (ascii_is_alpha(str_first(str_skip(rest, is_end)))) {
            *tag = read_tag(html, at, is_end);
            return true;
        }
        at = str_starts(rest, S("!--")) ? find_from(html, at + 2, S("-->")) : at + 1;
    }
    return false;
}

size_t tags_end_of_raw_text(Str html, const Tag *tag)
{
    size_t at = find_from(html, tag->end, S("</"));
    while (at < html.len && !str_starts_nocase(str_skip(html, at + 2), tag->name))
        at = find_from(html, at + 2, S("</"));
    return at;
}

size_t tags_count(Str html)
{
    size_t count = 0;
    for (size_t i = 1; i < html.len; i++)
        count += html.ptr[i - 1] == '<' && ascii_is_alpha(html.ptr[i]);
    return count;
}

static bool is_xhtml(Str html)
{
    Tag root;
    return str_starts(str_trim(html), S("<?xml")) ||
           (tags_next(html, 0, &root) && root.tag == GUMBO_TAG_HTML &&
            str_contains(str_slice(html, root.start, root.end), S("w3.org/1999/xhtml")));
}

/* Copies the CDATA section at `start` as text, and returns its end. */
static size_t copy_cdata(Buf *out, Str html, size_t start)
{
    size_t end = find_from(html, start, S(CDATA_CLOSING));
    for (size_t i = start + S(CDATA_OPENING).len; i < end; i++) {
        if (html.ptr[i] == '<' || html.ptr[i] == '&')
            buf_add(out, html.ptr[i] == '<' ? S("&lt;") : S("&amp;"));
        else
            buf_add_char(out, html.ptr[i]);
    }
    return end + S(CDATA_CLOSING).len;
}

/* Copies the tag at `start`, with the end tag that it stands for or the raw text that it opens, and
 * returns their end. */
static size_t copy_tag(Buf *out, Str html, size_t start)
{
    Tag tag = read_tag(html, start, false);
    if (tag.self_closing && !tags_is_void(tag.tag) && tag.tag != GUMBO_TAG_HTML) {
        buf_add(out, str_slice(html, start, tag.end - S("/>").len));
        buf_format(out, "></%.*s>", STR_ARG(tag.name));
        return tag.end;
    }
    size_t end = tags_is_raw(tag.tag) ? tags_end_of_raw_text(html, &tag) : tag.end;
    buf_add(out, str_slice(html, start, end));
    return end;
}

Str tags_from_xhtml(Arena *arena, Str html)
{
    if (!is_xhtml(html))
        return html;
    Buf out = buf_new(arena);
    buf_reserve(&out, html.len);
    for (size_t at = 0; at < html.len;) {
        Str rest = str_skip(html, at);
        if (str_starts(rest, S(CDATA_OPENING))) {
            at = copy_cdata(&out, html, at);
        } else if (str_first(rest) == '<' && ascii_is_alpha(str_first(str_skip(rest, 1)))) {
            at = copy_tag(&out, html, at);
        } else {
            size_t end = find_from(html, at + 1, str_starts(rest, S("<!--")) ? S("-->") : S("<"));
            buf_add(&out, str_slice(html, at, end));
            at = end;
        }
    }
    return buf_str(&out);
}
