/* One pass that copies the text, and looks closer at each "&" and "<". */
#include "text/xml_mend.h"

#include "base/map.h"
#include "base/utf8.h"
#include "text/entity.h"

#include <libxml/chvalid.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 40,
    DECIMAL = 10,
    HEXADECIMAL = 16,
};

/* Markup in which "&" and "<" are ordinary characters. */
static const struct {
    Str open, close;
} OPAQUE[] = {
    {STR_INIT("<![CDATA["), STR_INIT("]]>")},
    {STR_INIT("<!--"), STR_INIT("-->")},
    {STR_INIT("<?"), STR_INIT("?>")},
};

typedef struct {
    Buf out;
    Map declared; /* the names of the document's own entities */
    Strs texts;   /* of the other names met so far, as looking one up is slow */
    Map places;   /* each such name's place in `texts`, from 1 */
} Mender;

static Str leading_name(Str text)
{
    size_t len = 0;
    while (len < MIN(text.len, (size_t)MAX_NAME_BYTES) &&
           (ascii_is_alnum(text.ptr[len]) || ascii_is_any(text.ptr[len], "#_-.")))
        len++;
    return str_slice(text, 0, len);
}

static void add_character(Buf *out, long code)
{
    buf_format(out, "&#%ld;", xmlIsCharQ(code) ? code : RUNE_REPLACEMENT);
}

/* These two write what "#233" or "#xE9", and what "eacute", stands for; false if it is nothing. */
static bool add_numbered(Buf *out, Str name)
{
    char text[MAX_NAME_BYTES + 1] = "";
    memcpy(text, name.ptr, name.len);
    bool is_hex = ascii_lower(text[1]) == 'x';
    const char *digits = text + 1 + is_hex;
    char *end = NULL;
    long code = strtol(digits, &end, is_hex ? HEXADECIMAL : DECIMAL);
    if (end == digits || *end != '\0' || code < 0)
        return false;
    add_character(out, code);
    return true;
}

static bool add_named(Mender *mender, Str name)
{
    Arena *arena = mender->out.arena;
    size_t *place = map_slot(arena, &mender->places, name);
    if (*place == 0) {
        VEC_PUSH(arena, &mender->texts, entity_text(arena, name));
        *place = mender->texts.count;
    }
    Str text = mender->texts.items[*place - 1];
    for (size_t offset = 0; offset < text.len;)
        add_character(&mender->out, utf8_next(text, &offset));
    return text.len > 0;
}

/* These two mend what `text` starts with, and return how many bytes that took. */
static size_t mend_reference(Mender *mender, Str text)
{
    Str name = leading_name(str_skip(text, 1));
    Str whole = str_slice(text, 0, name.len + S("&;").len);
    bool is_closed = name.len > 0 && whole.len > name.len + 1 && str_last(whole) == ';';
    if (is_closed && map_find(&mender->declared, name)) {
        buf_add(&mender->out, whole);
        return whole.len;
    }
    bool is_numbered = str_first(name) == '#';
    if (is_closed && (is_numbered ? add_numbered(&mender->out, name) : add_named(mender, name)))
        return whole.len;
    buf_add(&mender->out, S("&amp;"));
    return 1;
}

static size_t mend_markup(Mender *mender, Str text)
{
    for (size_t i = 0; i < COUNT_OF(OPAQUE); i++) {
        if (!str_starts(text, OPAQUE[i].open))
            continue;
        size_t close = str_find(text, OPAQUE[i].close);
        Str whole = close == STR_NOT_FOUND ? text : str_slice(text, 0, close + OPAQUE[i].close.len);
        /* A declaration becomes an instruction that means nothing, wherever it stands. */
        bool is_declaration = str_starts_nocase(whole, S("<?xml"));
        buf_add(&mender->out, is_declaration ? S("<?_") : S("<"));
        buf_add(&mender->out, str_skip(whole, is_declaration ? S("<?").len : 1));
        return whole.len;
    }
    Str rest = text;
    if (str_take_prefix(&rest, S("<!ENTITY"))) {
        while (ascii_is_space(str_first(rest)))
            rest = str_skip(rest, 1);
        map_add(mender->out.arena, &mender->declared, leading_name(rest));
    }
    Rune next = utf8_first(str_skip(text, 1));
    bool opens_tag = rune_is_letter(next) || next == '/' || next == '!' || next == '_';
    buf_add(&mender->out, opens_tag ? S("<") : S("&lt;"));
    return 1;
}

Str xml_mend(Arena *arena, Str utf8)
{
    static const Str PREDEFINED[] = {STR_INIT("amp"), STR_INIT("lt"), STR_INIT("gt"),
                                     STR_INIT("quot"), STR_INIT("apos")};
    Mender mender = {buf_new(arena)};
    for (size_t i = 0; i < COUNT_OF(PREDEFINED); i++)
        map_add(arena, &mender.declared, PREDEFINED[i]);
    while (utf8.len) {
        size_t taken = 0;
        while (taken < utf8.len && utf8.ptr[taken] != '&' && utf8.ptr[taken] != '<')
            taken++;
        if (taken)
            buf_add(&mender.out, str_slice(utf8, 0, taken));
        else
            taken = utf8.ptr[0] == '&' ? mend_reference(&mender, utf8) : mend_markup(&mender, utf8);
        utf8 = str_skip(utf8, taken);
    }
    return buf_str(&mender.out);
}
