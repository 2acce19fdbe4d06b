#include "sketch.h"

#include "check.h"
#include "fuzz.h"
#include "pdf/decode.h"
#include "readers/pdf/flat.h"
#include "readers/pdf/hyperlinks.h"
#include "readers/pdf/layout.h"
#include "readers/pdf/survey.h"
#include "readers/pdf/verdict.h"

#include <stdlib.h>

static const float GLYPH_WIDTH = 0.5F, SPACE_WIDTH = 0.3F, ASCENT = 0.8F, DESCENT = 0.2F;
static const float SCRIPT_SIZE = 0.7F, SCRIPT_RISE = 0.35F;

static const struct {
    const char *name;
    uint32_t style;
    char letter;
} FONTS[] = {
    {"Times-Roman", 0, 'r'},
    {"Times-Bold", WIRE_BOLD, 'b'},
    {"Times-Italic", WIRE_ITALIC, 'i'},
    {"Courier", WIRE_MONOSPACED, 't'},
    {"CMMI10", WIRE_MATH | WIRE_FORMULAS | WIRE_ITALIC, 'm'},
};

/* The lists of a page, in the order in which they are sent. A line of text has no keyword. */
enum {
    LINES,
    HIDDEN,
    IMAGES,
    RULES,
    SHADES,
    DRAWINGS,
    LINKS,
    LIST_COUNT,
};

static const char *const KEYWORDS[LIST_COUNT] = {NULL,    NULL,      "image", "rule",
                                                 "shade", "drawing", "link"};

typedef struct {
    size_t count;
    Buf items;
} List;

typedef struct {
    WirePage head;
    List lists[LIST_COUNT];
    float baseline; /* of its last line */
} Page;

static float take_float(Arena *arena, Str *line)
{
    return strtof(str_c(arena, str_cut(line, ' ')), NULL);
}

static int take_int(Str *line)
{
    int64_t value = 0;
    return str_to_int(str_cut(line, ' '), &value) ? (int)MIN(MAX(value, 0), INT16_MAX) : 0;
}

static void put_record(Buf *out, WireType type, const Buf *payload)
{
    WireHeader header = {type, (uint32_t)payload->len};
    WIRE_PUT(out, header);
    buf_add(out, buf_str(payload));
}

static void put_list(Buf *out, const List *list)
{
    wire_put_number(out, list->count);
    buf_add(out, buf_str(&list->items));
}

/* Adds a word where `pen` is, and moves the pen on. */
static void add_word(List *words, WireWord *pen, Str text, bool is_script)
{
    if (text.len == 0)
        return;
    WireWord word = *pen;
    word.size *= is_script ? SCRIPT_SIZE : 1;
    word.baseline -= is_script ? SCRIPT_RISE * pen->size : 0;
    float left = pen->box.right + (pen->space_before ? SPACE_WIDTH * pen->size : 0);
    word.box = (Box){left, word.baseline - ASCENT * word.size,
                     left + GLYPH_WIDTH * word.size * (float)text.len,
                     word.baseline + DESCENT * word.size};
    WIRE_PUT(&words->items, word);
    wire_put_string(&words->items, text);
    wire_put_string(&words->items, S(""));
    words->count++;
    pen->box = word.box;
    pen->space_before = false;
}

static void add_line(Arena *arena, Page *page, Str line)
{
    WireWord pen = {.box.right = take_float(arena, &line)};
    float origin = str_first(line) == '+' ? page->baseline : 0;
    pen.baseline = page->baseline = origin + take_float(arena, &line);
    pen.size = take_float(arena, &line);
    char font = str_first(str_cut(&line, ' '));
    for (size_t i = 0; i < COUNT_OF(FONTS); i++)
        if (FONTS[i].letter == ascii_lower(font))
            pen.font = (uint16_t)i;

    List words = {.items = buf_new(arena)};
    for (; line.len; pen.space_before = true) {
        bool is_script = false;
        for (Str word = str_cut(&line, ' '); word.len; is_script = !is_script)
            add_word(&words, &pen, str_cut(&word, '|'), is_script);
    }
    if (words.count == 0)
        return;
    wire_put_number(&page->lists[LINES].items, ascii_is_upper(font) ? PDF_UPWARD : PDF_RIGHTWARD);
    put_list(&page->lists[LINES].items, &words);
    page->lists[LINES].count++;
}

static void add_box(Arena *arena, List *list, Str line, bool is_link)
{
    float sides[4];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = take_float(arena, &line);
    Box box = {sides[0], sides[1], sides[2], sides[3]};
    WIRE_PUT(&list->items, box);
    list->count++;
    if (is_link) {
        PdfTarget target = {take_int(&line), box.left, box.top};
        WIRE_PUT(&list->items, target);
        wire_put_string(&list->items, line);
    }
}

static void put_bookmark(Arena *arena, Buf *out, Str line)
{
    Buf payload = buf_new(arena);
    int depth = take_int(&line);
    wire_put_number(&payload, (size_t)MAX(depth, 1));
    PdfTarget target = {.page = take_int(&line)};
    WIRE_PUT(&payload, target);
    wire_put_string(&payload, line);
    put_record(out, WIRE_BOOKMARK, &payload);
}

static void put_page(Arena *arena, Buf *out, const Page *page)
{
    Buf payload = buf_new(arena);
    WIRE_PUT(&payload, page->head);
    wire_put_number(&payload, COUNT_OF(FONTS));
    for (size_t i = 0; i < COUNT_OF(FONTS); i++) {
        wire_put_number(&payload, FONTS[i].style);
        wire_put_number(&payload, ALPHABET_PLAIN);
        wire_put_string(&payload, str_from(FONTS[i].name));
    }
    for (size_t i = 0; i < LIST_COUNT; i++)
        put_list(&payload, &page->lists[i]);
    put_record(out, WIRE_PAGE, &payload);
}

static Page new_page(Arena *arena, Str line)
{
    Page page = {.head.width = take_float(arena, &line)};
    page.head.height = take_float(arena, &line);
    for (size_t i = 0; i < LIST_COUNT; i++)
        page.lists[i].items = buf_new(arena);
    return page;
}

static void put_document(Arena *arena, Buf *out, size_t page_count)
{
    Buf payload = buf_new(arena);
    wire_put_number(&payload, page_count);
    wire_put_number(&payload, 0);
    wire_put_string(&payload, S(""));
    wire_put_string(&payload, S(""));
    put_record(out, WIRE_DOCUMENT, &payload);
}

Str sketch_to_wire(Arena *arena, Str sketch)
{
    VEC(Page) pages = {0};
    Buf bookmarks = buf_new(arena);
    while (sketch.len) {
        Str line = str_cut(&sketch, '\n');
        Str rest = line;
        Str keyword = str_cut(&rest, ' ');
        int list = str_lookup(keyword, KEYWORDS, LIST_COUNT);
        if (str_equal(keyword, S("page")))
            VEC_PUSH(arena, &pages, new_page(arena, rest));
        else if (str_equal(keyword, S("mark")))
            put_bookmark(arena, &bookmarks, rest);
        else if (pages.count && list > LINES)
            add_box(arena, &VEC_LAST(&pages)->lists[list], rest, list == LINKS);
        else if (pages.count)
            add_line(arena, VEC_LAST(&pages), line);
    }
    Buf out = buf_new(arena);
    put_document(arena, &out, pages.count);
    VEC_EACH (const Page, page, &pages)
        put_page(arena, &out, page);
    buf_add(&out, buf_str(&bookmarks));
    return buf_str(&out);
}

/* As in pdf_extract, the records before a malformed one stand, and the pages after it are lost. */
Pdf *sketch_decode(Arena *arena, Str wire)
{
    Pdf *pdf = NEW(arena, Pdf);
    PdfDecoder decoder = {.arena = arena, .pdf = pdf};
    (void)pdf_decode(&decoder, &wire);
    bool is_readable = false;
    VEC_EACH (const PdfPage, page, &pdf->pages)
        is_readable |= !page->unreadable;
    while (pdf->pages.count < decoder.page_count)
        VEC_PUSH(arena, &pdf->pages, (PdfPage){.width = 1, .height = 1, .unreadable = true});
    Error err;
    return is_readable && !decoder.refusal && pdf_check_text(pdf, &err) ? pdf : NULL;
}

void sketch_check_engines(Arena *arena, const Pdf *pdf)
{
    REQUIRE(check_is_clean(pdf_why_no_paper(arena, pdf)));
    Document *flat = pdf_read_flat(arena, pdf);
    pdf_add_warnings(arena, pdf, flat);
    pdf_add_hyperlinks(arena, pdf, flat);
    check_document(arena, flat);

    Error reason = {0};
    const Document *paper = pdf_read_layout(arena, pdf, &reason);
    if (paper)
        check_document(arena, paper);
    else
        check_error(&reason);
}
