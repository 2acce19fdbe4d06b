/* DOCX, ODT and EPUB are ZIP archives of XML. An archive's own account of its sizes may be false,
 * so pandoc never sees the user's: its text is unpacked and counted here, mended, and packed anew
 * without the pictures. */
#include "base/buf.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "html/dom/dom.h"
#include "readers/pandoc/parts.h"

#include <zip.h>

#define NO_TEXT                                                                                 \
    "(?i)\\.(?:png|jpe?g|gif|bmp|tiff?|svg|[ew]mf|eps|pdf|webp|[ot]tf|odttf|woff2?|mp[34]|bin|" \
    "xlsx?)$|^ObjectReplacements/"
#define WORD_RUN "<w:r[ >](?:[^<]++|<(?!/w:r>))*+</w:r>"
/* Field codes, tracked deletions, second copies for old programs, and the numbers that place a
 * picture. */
#define WORD_UNPRINTED \
    "(?s)<(w:instrText|w:delText|w:moveFrom|w:fldData|mc:Fallback|wp\\d*:p\\w+)[ >].*?</\\1>"
#define ODT_UNPRINTED "(?s)<(office:annotation|text:tracked-changes|svg:\\w+)[ >].*?</\\1>"
#define ODT_FORMULA                                                                \
    "<draw:frame\\b[^>]*>\\s*<draw:object\\b[^>]*xlink:href=\"(?:\\./)?([^\"]+?)/" \
    "?\"(?:[^<]++|<(?!/draw:frame>))*+</draw:frame>"

enum {
    CHUNK_BYTES = 64 * 1024,
    MOST_MEMBERS = 20000,
};

typedef struct {
    Str name, content;
} Member;
typedef VEC(Member) Members;

static void discard_archive(void *zip)
{
    zip_discard(zip);
}

static void free_source(void *source)
{
    zip_source_free(source);
}

/* It stops soon after `most` bytes. False if the member is damaged. */
static bool unpack_member(zip_t *zip, zip_uint64_t index, size_t most, Buf *content)
{
    zip_file_t *member = zip_fopen_index(zip, index, 0);
    if (!member)
        return false;
    char chunk[CHUNK_BYTES];
    zip_int64_t length = 0;
    while (content->len <= most && (length = zip_fread(member, chunk, sizeof chunk)) > 0)
        buf_add(content, (Str){chunk, (size_t)length});
    zip_fclose(member);
    return length >= 0;
}

static bool unpack(const Conversion *conversion, Members *members, Error *err)
{
    Arena *arena = conversion->arena;
    zip_source_t *source =
        zip_source_buffer_create(conversion->input.ptr, conversion->input.len, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return FAIL(err, ERROR_BAD_INPUT, "It is damaged or cut short. Save or download it again.");
    }
    arena_defer(arena, discard_archive, zip);
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(zip, 0);
    if (count > MOST_MEMBERS)
        return FAIL(err, ERROR_LIMIT, "It holds more than the limit of %d files.", MOST_MEMBERS);
    size_t room = LIMIT_UNPACKED_TEXT_BYTES;
    for (zip_uint64_t i = 0; i < count; i++) {
        Str name = str_copy(arena, str_from(zip_get_name(zip, i, 0)));
        Buf content = buf_new(arena);
        if (!regex_test(arena, NO_TEXT, name) && !unpack_member(zip, i, room, &content))
            return FAIL(err, ERROR_BAD_INPUT,
                        "It is damaged or has a password. Save it again without one.");
        if (content.len > room)
            return FAIL(err, ERROR_LIMIT, "It unpacks to more than the limit of %d MiB of text.",
                        LIMIT_UNPACKED_TEXT_BYTES / MIB);
        room -= content.len;
        VEC_PUSH(arena, members, (Member){name, buf_str(&content)});
    }
    return true;
}

static void pack_member(zip_t *zip, const Member *member)
{
    zip_source_t *content = zip_source_buffer(zip, member->content.ptr, member->content.len, 0);
    zip_int64_t index =
        content ? zip_file_add(zip, member->name.ptr, content, ZIP_FL_OVERWRITE) : -1;
    if (index < 0)
        zip_source_free(content);
    else
        (void)zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

/* Makes the members the input. */
static bool pack(Conversion *conversion, const Members *members, Error *err)
{
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    arena_defer(conversion->arena, free_source, source);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_TRUNCATE, NULL) : NULL;
    if (!zip)
        return FAIL(err, ERROR_SYSTEM, "There is no memory to repack it in.");
    zip_source_keep(source); /* the archive has taken over the first reference */
    VEC_EACH (const Member, member, members)
        pack_member(zip, member);
    if (zip_close(zip) != 0) {
        zip_discard(zip);
        return FAIL(err, ERROR_BAD_INPUT, "It is damaged. Save it again.");
    }
    Buf bytes = buf_new(conversion->arena);
    char chunk[CHUNK_BYTES];
    (void)zip_source_open(source);
    for (zip_int64_t length; (length = zip_source_read(source, chunk, sizeof chunk)) > 0;)
        buf_add(&bytes, (Str){chunk, (size_t)length});
    (void)zip_source_close(source);
    conversion->input = buf_str(&bytes);
    return true;
}

/* A member's content, to be read or replaced; an empty one if there is no such member. */
static Str *content_of(Arena *arena, const Members *members, Str name)
{
    VEC_EACH (Member, member, members)
        if (str_equal(member->name, name))
            return &member->content;
    return NEW(arena, Str);
}

static size_t count_letters(Arena *arena, Str xml)
{
    return utf8_squash(arena, regex_replace(arena, "<[^>]*+>|&\\w+;", xml, S(""))).len;
}

/* pandoc drops the notes that are marked as such, and keeps them as text if they are not. */
bool prepare_epub(Conversion *conversion, Error *err)
{
    Arena *arena = conversion->arena;
    Members members = {0};
    if (!unpack(conversion, &members, err))
        return false;
    VEC_EACH (Member, member, &members)
        member->content = regex_replace(
            arena,
            " (?:epub:type|role|class)=\"[^\"]*(?:footnote|endnote|rearnote|noteref)[^\"]*\"",
            member->content, S(""));
    return pack(conversion, &members, err);
}

/* pandoc shows the runs that Word hides. */
bool prepare_docx(Conversion *conversion, Error *err)
{
    Arena *arena = conversion->arena;
    Members members = {0};
    if (!unpack(conversion, &members, err))
        return false;
    Str *body = content_of(arena, &members, S("word/document.xml")), xml = *body;
    Buf shown = buf_new(arena), hidden = buf_new(arena);
    size_t copied = 0;
    for (Match run = {0}; regex_next(arena, WORD_RUN, xml, &run);) {
        if (!regex_test(arena, "<w:vanish(?: w:val=\"(?:1|true|on)\")? ?/>", run.groups[0]))
            continue;
        buf_add(&shown, str_slice(xml, copied, run.start));
        buf_add(&hidden, run.groups[0]);
        copied = run.end;
    }
    buf_add(&shown, str_skip(xml, copied));
    Str text = utf8_collapse_spaces(
        arena, dom_plain_text(arena, regex_replace(arena, "<[^>]*>", buf_str(&hidden), S(""))));
    if (text.len) {
        VEC_PUSH(arena, &conversion->hidden_text, (HiddenText){.text = text});
        VEC_PUSH(arena, &conversion->warnings,
                 str_format(arena, "Text that Word hides is left out (%zu characters).",
                            utf8_length(text)));
    }
    conversion->letters =
        count_letters(arena, regex_replace(arena, WORD_UNPRINTED, buf_str(&shown), S("")));
    *body = buf_str(&shown);
    return pack(conversion, &members, err);
}

/* pandoc drops formulas, which are files of their own, all that is in a section or a table's head,
 * and the places that a spanning cell covers. */
bool prepare_odt(Conversion *conversion, Error *err)
{
    Arena *arena = conversion->arena;
    Members members = {0};
    if (!unpack(conversion, &members, err))
        return false;
    Str *body = content_of(arena, &members, S("content.xml")), xml = *body;
    Buf marked = buf_new(arena);
    Map seen = {0};
    size_t copied = 0;
    for (Match frame = {0}; regex_next(arena, ODT_FORMULA, xml, &frame);) {
        Str object =
            seen.count < MOST_MEMBERS && map_add(arena, &seen, frame.groups[1])
                ? *content_of(arena, &members,
                              str_format(arena, "%.*s/content.xml", STR_ARG(frame.groups[1])))
                : S("");
        size_t start = str_find(object, S("<math"));
        if (start == STR_NOT_FOUND)
            continue;
        buf_add(&marked, str_slice(xml, copied, frame.start));
        buf_format(&marked, FORMULA_MARK "%zux", conversion->formulas.count);
        VEC_PUSH(arena, &conversion->formulas,
                 regex_replace(arena, "</?math\\K:math|(?<=<|</)math:",
                               utf8_sanitize(arena, str_skip(object, start)), S("")));
        copied = frame.end;
    }
    buf_add(&marked, str_skip(xml, copied));
    xml = regex_replace(arena, "table:covered-table-cell\\b", buf_str(&marked),
                        S("table:table-cell"));
    xml = regex_replace(
        arena,
        "</?(?:table:table-header-rows|text:section|text:index-body|text:bibliography)(?: "
        "[^>]*)?>| table:number-(?:columns|rows)-spanned=\"\\d+\"",
        xml, S(""));
    Match title;
    if (regex_find(arena, "<text:p text:style-name=\"Title\">([^<]+)</text:p>", xml, &title)) {
        conversion->title = utf8_collapse_spaces(arena, dom_plain_text(arena, title.groups[1]));
        xml = str_format(arena, "%.*s%.*s", STR_ARG(str_slice(xml, 0, title.start)),
                         STR_ARG(str_skip(xml, title.end)));
    }
    conversion->letters =
        count_letters(arena, regex_replace(arena, ODT_UNPRINTED "|" FORMULA_MARK, xml, S("")));
    *body = xml;
    return pack(conversion, &members, err);
}
