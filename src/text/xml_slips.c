/* libxml2 recovers from these slips by dropping text: "AT&T" reads "AT", "p < 0.05" reads "p 0.05",
 * "caf&eacute;" reads "caf", and after any fault every "&lt;" is lost too. So they are escaped
 * first, and its recovery is left the faults of structure. */
#include "text/xml_slips.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/entity.h"

/* Group 1 is an entity's name, and 2 one that is being declared. Numbers up to 31 but for white
 * space are characters that XML forbids. */
static const char SLIP[] = "&(?:([A-Za-z][\\w.-]{0,40}+);|#x?0*(?:[0-8]|1[124-9]|2\\d|3[01]|[BCEF]|"
                           "1[A-F]);|(?!#(?:\\d+|x[[:xdigit:]]+);))"
                           "|<(?:!ENTITY\\s+([\\w.-]+)|!\\[CDATA\\[|!--|(?![\\p{L}/!?_]))";

/* In these, "&" and "<" are ordinary characters. */
static size_t end_of_opaque(Str utf8, const Match *opening)
{
    Str closing = str_last(opening->groups[0]) == '[' ? S("]]>") : S("-->");
    size_t length = str_find(str_skip(utf8, opening->end), closing);
    return length == STR_NOT_FOUND ? utf8.len : opening->end + length;
}

static void add_references(Buf *out, Str text)
{
    for (size_t at = 0; at < text.len;)
        buf_format(out, "&#%d;", utf8_next(text, &at));
}

Str xml_escape_slips(Arena *arena, Str utf8)
{
    Buf out = buf_new(arena);
    Map declared = {0};
    size_t copied = 0;
    for (Match slip = {0}; regex_next(arena, SLIP, utf8, &slip);) {
        Str found = slip.groups[0], name = slip.groups[1];
        if (slip.groups[2].len)
            (void)map_add(arena, &declared, slip.groups[2]);
        else if (str_starts(found, S("<!")))
            slip.end = end_of_opaque(utf8, &slip);
        if (str_starts(found, S("<!")) || map_find(&declared, name))
            continue;
        buf_add(&out, str_slice(utf8, copied, slip.start));
        Str meant = str_starts(found, S("&#")) ? S("\uFFFD") : entity_text(arena, name);
        add_references(&out, meant.len ? meant : found);
        copied = slip.end;
    }
    buf_add(&out, str_skip(utf8, copied));
    return buf_str(&out);
}
