/* Text goes into XML only through here, and so stays text. */
#include "base/utf8.h"
#include "writers/tei/parts.h"

enum {
    STEPS_IN_A_POINT = 4, /* quarters are exact both as floats and in two decimals */
    HUNDREDTHS_IN_A_STEP = 25,
    LARGEST_PAGE = 100000,
};

/* XML cannot hold these, even as references. */
static bool is_forbidden(Rune rune)
{
    return (rune < ' ' && rune != '\t' && rune != '\n') || rune == 0xFFFE || rune == 0xFFFF;
}

static void add_escaped(Buf *out, Str text, bool in_attribute)
{
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        if (rune == '&')
            buf_add(out, S("&amp;"));
        else if (rune == '<')
            buf_add(out, S("&lt;"));
        else if (rune == '>')
            buf_add(out, S("&gt;"));
        else if (in_attribute && (rune == '"' || rune == '\t' || rune == '\n'))
            buf_format(out, "&#%d;", rune);
        else
            utf8_add(out, is_forbidden(rune) ? RUNE_REPLACEMENT : rune);
    }
}

void tei_add_text(Buf *out, Str text)
{
    add_escaped(out, text, false);
}

void tei_add_attribute(Buf *out, const char *name, Str value)
{
    if (!value.len)
        return;
    buf_format(out, " %s=\"", name);
    add_escaped(out, value, true);
    buf_add_char(out, '"');
}

void tei_add_number(Buf *out, const char *name, int value)
{
    if (value)
        buf_format(out, " %s=\"%d\"", name, value);
}

void tei_add_element(Buf *out, const char *tag, Str text)
{
    if (!text.len)
        return;
    buf_format(out, "<%s>", tag);
    tei_add_text(out, text);
    Str attributes = str_from(tag);
    Str name = str_cut(&attributes, ' ');
    buf_format(out, "</%.*s>", STR_ARG(name));
}

static int steps(float edge)
{
    return edge > 0 ? (int)(MIN(edge, (float)LARGEST_PAGE) * STEPS_IN_A_POINT) : 0;
}

void tei_add_coordinates(Buf *out, int page, Box box, int last_page)
{
    if (!page)
        return;
    int left = steps(box.left), top = steps(box.top);
    const int lengths[] = {left, top, MAX(steps(box.right) - left, 0),
                           MAX(steps(box.bottom) - top, 0)};
    buf_format(out, " coords=\"%d", page);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        buf_format(out, ",%d", lengths[i] / STEPS_IN_A_POINT);
        if (lengths[i] % STEPS_IN_A_POINT)
            buf_format(out, ".%d", lengths[i] % STEPS_IN_A_POINT * HUNDREDTHS_IN_A_STEP);
    }
    if (last_page)
        buf_format(out, ";%d,0,0,0,0", last_page);
    buf_add_char(out, '"');
}
