/* Each format is a list of captions made of pieces, which carry their own spaces. A piece opens a
 * new cue only at a space, so a word that is split over pieces stays one word. */
#include "readers/video/captions.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/entity.h"
#include "text/xml.h"

#include <stdlib.h>

/* Only tags that style: a caption may well say "a <n> or vector<int>". */
#define STYLE_TAG \
    "(?i)</?(?:b|i|u|em|strong|font|span|mark|small|del|ins|sub|sup)(?: [^<>=]+=[^<>]*)?>"
#define ENTITY "&(?:#([0-9]{1,7})|#[xX]([0-9A-Fa-f]{1,6})|([A-Za-z][A-Za-z0-9]{1,9}));"
#define LATEST_MS (1000.0 * DAY_MS)

typedef struct {
    Arena *arena;
    Cues *cues;
    Cue open; /* the times of `text` */
    Buf text;
} Gatherer;

static int64_t bounded(double milliseconds)
{
    return milliseconds > 0 ? (int64_t)MIN(milliseconds + 0.5, LATEST_MS) : 0;
}

/* Styled captions draw the same words several times over, for an outline or a shadow. */
static bool is_overprint(const Cue *cue, const Cue *before)
{
    return cue->start_ms == before->start_ms && cue->end_ms == before->end_ms && cue->end_ms &&
           str_equal(cue->text, before->text);
}

static void close_cue(Gatherer *gatherer)
{
    Cues *cues = gatherer->cues;
    Cue cue = gatherer->open;
    cue.text =
        str_copy(gatherer->arena, utf8_collapse_spaces(gatherer->arena, buf_str(&gatherer->text)));
    buf_truncate(&gatherer->text, 0);
    if (cue.text.len == 0 || (cues->count && is_overprint(&cue, VEC_LAST(cues))))
        return;
    if (cues->count)
        cue.start_ms = MAX(cue.start_ms, VEC_LAST(cues)->start_ms);
    VEC_PUSH(gatherer->arena, cues, cue);
}

static void open_caption(Gatherer *gatherer, int64_t start_ms, int64_t duration_ms)
{
    close_cue(gatherer);
    gatherer->open = (Cue){start_ms, duration_ms ? start_ms + duration_ms : 0};
}

static void add_piece(Gatherer *gatherer, int64_t start_ms, Str text)
{
    bool starts_word =
        ascii_is_space(str_first(text)) || ascii_is_space(str_last(buf_str(&gatherer->text)));
    if (starts_word && start_ms > gatherer->open.start_ms) {
        close_cue(gatherer);
        gatherer->open.start_ms = start_ms;
    }
    buf_add(&gatherer->text, text);
}

static int64_t member_ms(const json_t *object, const char *key)
{
    return bounded(json_number_value(json_object_get(object, key)));
}

static void read_json3(Gatherer *gatherer, const json_t *events)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const json_t *pieces = json_object_get(event, "segs");
        int64_t start = member_ms(event, "tStartMs");
        open_caption(gatherer, start, member_ms(event, "dDurationMs"));
        for (size_t k = 0; k < json_array_size(pieces); k++) {
            const json_t *piece = json_array_get(pieces, k);
            add_piece(gatherer, start + member_ms(piece, "tOffsetMs"),
                      json_member_str(piece, "utf8"));
        }
    }
}

static int64_t attribute_ms(Arena *arena, const xmlNode *node, const char *name, int64_t unit_ms)
{
    return bounded(strtod(str_c(arena, xml_attribute(node, name)), NULL) * (double)unit_ms);
}

static void read_srv3_pieces(Gatherer *gatherer, const xmlNode *parent, int64_t start_ms)
{
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, "br"))
            add_piece(gatherer, start_ms, S(" "));
        else if (xml_name(node).len)
            read_srv3_pieces(gatherer, node,
                             start_ms + attribute_ms(gatherer->arena, node, "t", 1));
        else
            add_piece(gatherer, start_ms, xml_characters(node));
    }
}

static void read_srv3(Gatherer *gatherer, const xmlNode *root)
{
    XML_EACH (caption, xml_child(root, "body"), "p") {
        int64_t start = attribute_ms(gatherer->arena, caption, "t", 1);
        open_caption(gatherer, start, attribute_ms(gatherer->arena, caption, "d", 1));
        read_srv3_pieces(gatherer, caption, start);
    }
}

/* 0 when it stands for no character. */
static Rune numbered_rune(Arena *arena, const Match *entity)
{
    bool is_decimal = entity->groups[1].len > 0;
    long code =
        strtol(str_c(arena, entity->groups[is_decimal ? 1 : 2]), NULL, is_decimal ? 10 : 16);
    return code <= 0x10FFFF ? (Rune)code : 0;
}

static Str decode_entities(Arena *arena, Str text)
{
    Buf plain = buf_new(arena);
    size_t done = 0;
    for (Match entity = {0}; regex_next(arena, ENTITY, text, &entity);) {
        Str name = entity.groups[3];
        Str named = entity_text(arena, name);
        Rune numbered = name.len ? 0 : numbered_rune(arena, &entity);
        if (!named.len && !numbered)
            continue;
        buf_add(&plain, str_slice(text, done, entity.start));
        if (numbered)
            utf8_add(&plain, numbered);
        else
            buf_add(&plain, named);
        done = entity.end;
    }
    buf_add(&plain, str_skip(text, done));
    return buf_str(&plain);
}

/* Its text is HTML, so it is escaped twice. */
static void read_legacy(Gatherer *gatherer, const xmlNode *root)
{
    Arena *arena = gatherer->arena;
    XML_EACH (caption, root, "text") {
        int64_t start = attribute_ms(arena, caption, "start", SECOND_MS);
        open_caption(gatherer, start, attribute_ms(arena, caption, "dur", SECOND_MS));
        Str text = decode_entities(arena, xml_text(arena, caption));
        text = regex_replace(arena, "(?i)<br ?/?>", text, S(" "));
        add_piece(gatherer, start, regex_replace(arena, STYLE_TAG, text, S("")));
    }
}

bool captions_read(Arena *arena, Str bytes, Cues *cues, Error *err)
{
    Gatherer gatherer = {arena, cues, .text = buf_new(arena)};
    (void)str_take_prefix(&bytes, S("\xEF\xBB\xBF"));
    bytes = str_trim(bytes);
    bool is_xml = str_first(bytes) == '<';
    const xmlNode *root = is_xml ? xml_parse(arena, bytes, err) : NULL;
    const json_t *events = is_xml ? NULL : json_object_get(json_parse(arena, bytes), "events");
    if (json_is_array(events))
        read_json3(&gatherer, events);
    else if (xml_is(root, "timedtext"))
        read_srv3(&gatherer, root);
    else if (xml_is(root, "transcript"))
        read_legacy(&gatherer, root);
    else
        return FAIL(err, ERROR_BAD_INPUT,
                    "The captions are damaged, or in a format that lectern does not know. Try "
                    "again, or with another lang.");
    close_cue(&gatherer);
    return true;
}
