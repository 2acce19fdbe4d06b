/* A cursor that has run past its record yields zeros and remembers it, so each record is checked
 * once, at its end. A count is believed only if that many items would fit in the bytes left. */
#include "pdf/decode.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum {
    MAX_RECORD_BYTES = 64 * MIB,
    MAX_COORDINATE = 100000,
};

static const float MIN_FONT_SIZE = 0.1F;

typedef struct {
    Str rest;
    bool broken;
} Unread;

/* A page's font numbers, as indexes in Pdf.fonts. */
typedef struct {
    uint16_t *indexes;
    size_t count;
} FontTable;

static Str take_bytes(Unread *in, size_t size)
{
    if (in->broken || size > in->rest.len) {
        in->broken = true;
        return (Str){0};
    }
    Str bytes = {in->rest.ptr, size};
    in->rest = (Str){in->rest.ptr + size, in->rest.len - size};
    return bytes;
}

static void take(Unread *in, void *value, size_t size)
{
    Str bytes = take_bytes(in, size);
    if (bytes.ptr)
        memcpy(value, bytes.ptr, size);
    else
        memset(value, 0, size);
}

static uint32_t take_number(Unread *in)
{
    uint32_t number = 0;
    take(in, &number, sizeof number);
    return number;
}

static size_t take_count(Unread *in, size_t min_item_size)
{
    size_t count = take_number(in);
    in->broken |= count > in->rest.len / min_item_size;
    return in->broken ? 0 : count;
}

static Str checked_text(Arena *arena, Str text)
{
    return text.len ? str_copy(arena, utf8_collapse_spaces(arena, text)) : S("");
}

static Str take_text(Arena *arena, Unread *in)
{
    return checked_text(arena, take_bytes(in, take_number(in)));
}

static float bounded(float value, float low)
{
    return isnan(value) || value < low ? MAX(low, 0) : MIN(value, (float)MAX_COORDINATE);
}

static float coordinate(float value)
{
    return bounded(value, -MAX_COORDINATE);
}

static Box checked_box(Box box)
{
    float left = coordinate(box.left);
    float top = coordinate(box.top);
    float right = coordinate(box.right);
    float bottom = coordinate(box.bottom);
    return (Box){left, top, MAX(left, right), MAX(top, bottom)};
}

static Box take_box(Unread *in)
{
    Box box;
    take(in, &box, sizeof box);
    return checked_box(box);
}

static PdfTarget take_target(const PdfDecoder *decoder, Unread *in)
{
    PdfTarget target;
    take(in, &target, sizeof target);
    if (target.page < 1 || (size_t)target.page > decoder->page_count)
        return (PdfTarget){0};
    return (PdfTarget){target.page, coordinate(target.x), coordinate(target.y)};
}

static bool is_visible_ascii(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] <= ' ' || text.ptr[i] > '~')
            return false;
    return true;
}

/* Replaces what a word may not hold. `text` is in the arena already. */
static Str checked_word(Arena *arena, Str text)
{
    if (is_visible_ascii(text))
        return text;
    text = utf8_sanitize(arena, text);
    Buf word = buf_new(arena);
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        utf8_add(&word, rune_is_space(rune) ? RUNE_REPLACEMENT : rune);
    }
    return buf_str(&word);
}

static uint16_t take_font(PdfDecoder *decoder, Unread *in)
{
    uint32_t style = take_number(in);
    uint32_t alphabet = take_number(in);
    in->broken |= alphabet >= ALPHABET_COUNT;
    Str name = take_text(decoder->arena, in);
    size_t *slot = map_slot(decoder->arena, &decoder->fonts, name);
    if (!*slot && decoder->pdf->fonts.count <= UINT16_MAX)
        VEC_PUSH(decoder->arena, &decoder->pdf->fonts,
                 (PdfFont){name, (style & WIRE_BOLD) != 0, (style & WIRE_ITALIC) != 0,
                           (style & WIRE_MONOSPACED) != 0, (style & WIRE_MATH) != 0,
                           (style & WIRE_FORMULAS) != 0, (Alphabet)(alphabet % ALPHABET_COUNT)});
    if (!*slot)
        *slot = decoder->pdf->fonts.count;
    return (uint16_t)(*slot - 1);
}

static PdfWord take_word(Arena *arena, Unread *in, const FontTable *fonts)
{
    WireWord word;
    take(in, &word, sizeof word);
    Str text = take_bytes(in, take_number(in));
    Str stops = take_bytes(in, take_number(in));
    in->broken |= !text.len || word.font >= fonts->count;
    if (in->broken)
        return (PdfWord){0};
    text = checked_word(arena, str_copy(arena, text));
    bool has_stops = stops.len && stops.len == utf8_length(text);
    return (PdfWord){
        .text = text,
        .stops = has_stops ? (const uint8_t *)str_copy(arena, stops).ptr : NULL,
        .height = bounded(word.height, 0),
        .traits = word.traits,
        .box = checked_box(word.box),
        .baseline = coordinate(word.baseline),
        .size = bounded(word.size, MIN_FONT_SIZE),
        .color = word.color & 0xFFFFFF,
        .font = fonts->indexes[word.font],
        .space_before = word.space_before != 0,
    };
}

static PdfLine take_line(Arena *arena, Unread *in, const FontTable *fonts)
{
    uint32_t direction = take_number(in);
    size_t count = take_count(in, sizeof(WireWord));
    in->broken |= !count || direction > PDF_SLANTED;
    if (in->broken)
        return (PdfLine){0};
    PdfWord *words = NEW_ARRAY(arena, PdfWord, count);
    Box box = {0};
    for (size_t i = 0; i < count; i++) {
        words[i] = take_word(arena, in, fonts);
        box = box_union(box, words[i].box);
    }
    words[0].space_before = false;
    return (PdfLine){words, count, box, (PdfDirection)direction};
}

static PdfLines take_lines(Arena *arena, Unread *in, const FontTable *fonts)
{
    PdfLines lines = {.capacity = take_count(in, sizeof(WireWord))};
    lines.items = NEW_ARRAY(arena, PdfLine, lines.capacity);
    while (lines.count < lines.capacity && !in->broken)
        VEC_PUSH(arena, &lines, take_line(arena, in, fonts));
    return lines;
}

static Boxes take_boxes(Arena *arena, Unread *in)
{
    Boxes boxes = {0};
    for (size_t left = take_count(in, sizeof(Box)); left; left--)
        VEC_PUSH(arena, &boxes, take_box(in));
    return boxes;
}

static void take_page(PdfDecoder *decoder, Unread *in)
{
    Arena *arena = decoder->arena;
    WirePage head;
    take(in, &head, sizeof head);
    PdfPage page = {.width = bounded(head.width, 1),
                    .height = bounded(head.height, 1),
                    .unreadable = (head.notes & WIRE_UNREADABLE) != 0,
                    .cut_short = (head.notes & WIRE_CUT_SHORT) != 0};
    decoder->pdf->repaired |= (head.notes & WIRE_REPAIRED) != 0;

    FontTable fonts = {.count = take_count(in, 2 * sizeof(uint32_t))};
    fonts.indexes = NEW_ARRAY(arena, uint16_t, fonts.count);
    for (size_t i = 0; i < fonts.count && !in->broken; i++)
        fonts.indexes[i] = take_font(decoder, in);
    page.lines = take_lines(arena, in, &fonts);
    page.hidden = take_lines(arena, in, &fonts);
    page.images = take_boxes(arena, in);
    page.rules = take_boxes(arena, in);
    page.shades = take_boxes(arena, in);
    page.drawings = take_boxes(arena, in);
    for (size_t left = take_count(in, sizeof(Box)); left && !in->broken; left--) {
        PdfLink link = {.box = take_box(in)};
        link.target = take_target(decoder, in);
        link.url = take_text(arena, in);
        VEC_PUSH(arena, &page.links, link);
    }

    in->broken |= decoder->pdf->pages.count >= decoder->page_count;
    if (!in->broken)
        VEC_PUSH(arena, &decoder->pdf->pages, page);
}

static void take_document(PdfDecoder *decoder, Unread *in)
{
    size_t pages = take_number(in);
    size_t form_fields = take_number(in);
    Str title = take_bytes(in, take_number(in)), author = take_bytes(in, take_number(in));
    bool changed = decoder->page_count && pages != decoder->page_count;
    in->broken |= pages < 1 || pages > LIMIT_PDF_PAGES || changed;
    if (in->broken || decoder->page_count) /* a worker that takes over says it all again */
        return;
    decoder->page_count = pages;
    decoder->pdf->form_fields = form_fields;
    decoder->pdf->title = checked_text(decoder->arena, title);
    decoder->pdf->author = checked_text(decoder->arena, author);
}

/* A label is written into every locator, so one that is no plain number or name is dropped. */
static Str take_label(Arena *arena, Unread *in)
{
    Str label = take_text(arena, in);
    return regex_test(arena, "^[\\pL\\d][\\pL\\d .-]{0,23}$", label) ? label : S("");
}

static void take_facts(PdfDecoder *decoder, Unread *in)
{
    Pdf *pdf = decoder->pdf;
    Str subject = take_text(decoder->arena, in), xmp = take_text(decoder->arena, in);
    Strs labels = {0};
    for (size_t left = take_count(in, sizeof(uint32_t)); left && !in->broken; left--)
        VEC_PUSH(decoder->arena, &labels, take_label(decoder->arena, in));
    in->broken |= labels.count && labels.count != decoder->page_count;
    if (in->broken)
        return;
    pdf->subject = subject;
    pdf->xmp = xmp;
    pdf->page_labels = labels;
}

static void take_bookmark(PdfDecoder *decoder, Unread *in)
{
    Pdf *pdf = decoder->pdf;
    uint32_t depth = take_number(in);
    PdfBookmark bookmark = {.target = take_target(decoder, in)};
    bookmark.title = take_text(decoder->arena, in);
    int deepest = pdf->bookmarks.count ? VEC_LAST(&pdf->bookmarks)->depth + 1 : 1;
    in->broken |= depth < 1 || depth > LIMIT_NESTING || pdf->bookmarks.count == WIRE_MAX_BOOKMARKS;
    if (in->broken)
        return;
    bookmark.depth = MIN((int)depth, deepest);
    VEC_PUSH(decoder->arena, &pdf->bookmarks, bookmark);
}

static void take_markup(PdfDecoder *decoder, Unread *in)
{
    Pdf *pdf = decoder->pdf;
    PdfMarkup markup = {(int)pdf->pages.count + 1, .strikes = take_number(in) != 0};
    markup.covered = take_boxes(decoder->arena, in);
    markup.comment = take_text(decoder->arena, in);
    size_t count = pdf->markups.count;
    bool is_page_full = count >= WIRE_MAX_MARKUPS &&
                        pdf->markups.items[count - WIRE_MAX_MARKUPS].page == markup.page;
    in->broken |= pdf->pages.count >= decoder->page_count || is_page_full ||
                  markup.covered.count > WIRE_MAX_MARKED_LINES;
    if (!in->broken)
        VEC_PUSH(decoder->arena, &pdf->markups, markup);
}

static void take_last(PdfDecoder *decoder, uint32_t type, Unread *in)
{
    uint32_t value = take_number(in);
    if (type == WIRE_END) {
        in->broken |= !decoder->page_count || decoder->pdf->pages.count < decoder->page_count;
        decoder->pdf->repaired |= (value & WIRE_REPAIRED) != 0;
        decoder->pdf->confined = (value & WIRE_CONFINED) != 0;
    } else {
        in->broken |= value == WIRE_ACCEPTED || value > WIRE_DAMAGED;
        decoder->refusal = in->broken ? WIRE_ACCEPTED : (WireRefusal)value;
    }
    decoder->finished = !in->broken;
}

static bool take_record(PdfDecoder *decoder, uint32_t type, Str payload)
{
    Unread in = {payload};
    switch (type) {
    case WIRE_DOCUMENT:
        take_document(decoder, &in);
        break;
    case WIRE_FACTS:
        take_facts(decoder, &in);
        break;
    case WIRE_MARKUP:
        take_markup(decoder, &in);
        break;
    case WIRE_PAGE:
        take_page(decoder, &in);
        break;
    case WIRE_BOOKMARK:
        take_bookmark(decoder, &in);
        break;
    case WIRE_REFUSAL:
    case WIRE_END:
        take_last(decoder, type, &in);
        break;
    default:
        return false;
    }
    return !in.broken;
}

bool pdf_decoder_is_paused(const PdfDecoder *decoder)
{
    return decoder->pause && decoder->pdf->pages.count == decoder->pause;
}

bool pdf_decode(PdfDecoder *decoder, Str *input)
{
    while (!decoder->finished && !pdf_decoder_is_paused(decoder)) {
        Unread in = {*input};
        WireHeader header;
        take(&in, &header, sizeof header);
        if (header.size > MAX_RECORD_BYTES)
            return false;
        Str payload = take_bytes(&in, header.size);
        if (in.broken)
            break;
        if (!take_record(decoder, header.type, payload))
            return false;
        *input = in.rest;
    }
    return true;
}
