/* A video's link starts at the second, and a PDF's opens at the page. */
#include "tools/read/locator.h"

#include "base/utf8.h"
#include "tools/reply/room_link.h"
#include "writers/inline.h"

#define SEPARATOR S(" · ")

enum {
    SECTION_MAX_BYTES = 120,
};

static Str link_to(const Answer *answer, Locator locator)
{
    const Document *doc = answer->reading->doc;
    if (doc->kind == KIND_VIDEO && locator.time >= 0)
        return body_url_at(answer->arena, doc->work.url, locator.time);
    Str address = answer->address;
    if (!locator.page || !str_starts_nocase(address, S("http")))
        return address;
    Str file = str_cut(&address, '#');
    return str_format(answer->arena, "%.*s#page=%d", STR_ARG(file), locator.page);
}

Str locator_format(const Answer *answer, Locator locator)
{
    Arena *arena = answer->arena;
    Buf line = buf_new(arena);
    buf_add(&line, utf8_prefix(locator.section, SECTION_MAX_BYTES));
    const Document *doc = answer->reading->doc;
    if (locator.page)
        buf_add_part(&line, SEPARATOR,
                     pages_name(arena, &doc->page_labels, locator.page, locator.last_page));
    else if (locator.time >= 0)
        buf_add_part(&line, SEPARATOR, body_place(arena, doc, 0, locator.time));
    buf_add_part(&line, SEPARATOR, link_to(answer, locator));
    Buf escaped = buf_new(arena);
    inline_write_text(&escaped, buf_str(&line), PLACE_MID_LINE);
    Str room = answer->call->toolbox->reader_url, handle = answer->reading->file.handle;
    if (room.len && answer->reading->file.id)
        buf_format(&escaped, " · %.*s%s", STR_ARG(room),
                   room_link_to_words(arena, handle, locator.words, locator.page).ptr);
    return buf_str(&escaped);
}
