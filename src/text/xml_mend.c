/* One pass that copies the text, and looks closer at each "&" and "<". */
#include "text/xml_mend.h"

#include "base/map.h"
#include "base/utf8.h"

#include <libxml/HTMLparser.h>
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
} Mender;

static Str leading_name(Str text)
{
    size_t len = 0;
    while (len < MIN(text.len, (size_t)MAX_NAME_BYTES) &&
           (ascii_is_alnum(text.ptr[len]) || ascii_is_any(text.ptr[len], "#_-.")))
        len++;
    return str_slice(text, 0, len);
}

/* The character that a reference such as "#233", "#xE9" or "eacute" stands for; -1 if none. */
static long referenced_character(Str name)
{
    char text[MAX_NAME_BYTES + 1] = "";
    memcpy(text, name.ptr, name.len);
    if (text[0] != '#') {
        const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)text);
        return entity ? (long)entity->value : -1;
    }
    bool is_hex = ascii_lower(text[1]) == 'x';
    const char *digits = text + 1 + is_hex;
    char *end = NULL;
    long code = strtol(digits, &end, is_hex ? HEXADECIMAL : DECIMAL);
    return end > digits && *end == '\0' ? code : -1;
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
    long code = is_closed ? referenced_character(name) : -1;
    if (code < 0) {
        buf_add(&mender->out, S("&amp;"));
        return 1;
    }
    buf_format(&mender->out, "&#%ld;", xmlIsCharQ(code) ? code : RUNE_REPLACEMENT);
    return whole.len;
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
