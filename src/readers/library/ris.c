/* An entry runs from "TY  - " to "ER  - ". Each line between has a tag, or goes on with the value
 * of the line before. Where several tags mean one field, the first in the table that is there
 * counts. */
#include "readers/library/items.h"

#include "base/buf.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"

static const struct {
    const char *tags, *type;
} TYPES[] = {
    {"JOUR JFULL EJOUR INPR ABST", "article-journal"},
    {"MGZN", "article-magazine"},
    {"NEWS", "article-newspaper"},
    {"CONF CPAPER", "paper-conference"},
    {"CHAP ECHAP", "chapter"},
    {"BOOK EBOOK EDBOOK", "book"},
    {"THES", "thesis"},
    {"RPRT", "report"},
    {"DATA", "dataset"},
    {"COMP", "software"},
    {"ELEC WEB BLOG", "webpage"},
    {"VIDEO MPCT", "motion_picture"},
    {"UNPB MANSCPT", "manuscript"},
    {"PAT", "patent"},
};

static const struct {
    const char *name, *tags;
} FIELDS[] = {
    {"title", "TI T1 CT"},
    {"container-title", "T2 JF JO BT JA J2"},
    {"collection-title", "T3"},
    {"volume", "VL"},
    {"issue", "IS"},
    {"publisher", "PB"},
    {"publisher-place", "CY"},
    {"edition", "ET"},
    {"abstract", "AB N2"},
    {"DOI", "DO"},
    {"note", "N1"},
    {"language", "LA"},
    {"genre", "M3"},
    {"citation-key", "ID"},
};

typedef struct {
    Str tag;
    Buf value;
} Line;

typedef VEC(Line) Lines;

static bool has_tag(const Line *line, const char *tags)
{
    return str_contains(str_from(tags), line->tag);
}

static Str value_of(const Lines *lines, const char *tags)
{
    for (Str rest = str_from(tags); rest.len;) {
        Str tag = str_cut(&rest, ' ');
        VEC_EACH (const Line, line, lines)
            if (str_equal(line->tag, tag) && line->value.len)
                return buf_str(&line->value);
    }
    return S("");
}

static Str type_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        for (Str rest = str_from(TYPES[i].tags); rest.len;)
            if (str_equal_nocase(str_cut(&rest, ' '), name))
                return str_from(TYPES[i].type);
    return S("document");
}

/* "Family, Given, Suffix"; an organisation has no comma, or one at its end. */
static void add_names(json_t *csl, const char *list, Str names)
{
    while (names.len) {
        Str name = str_cut(&names, '\n');
        Author author = {.family = str_trim(str_cut(&name, ','))};
        author.given = str_trim(str_cut(&name, ','));
        author.suffix = str_trim(name);
        item_add_name(csl, list, author);
    }
}

static json_t *as_csl(Arena *arena, const Lines *lines)
{
    json_t *csl = json_own(arena, json_object());
    Str type = type_named(value_of(lines, "TY"));
    json_set_if_known(csl, "type", type);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        json_set_if_known(csl, FIELDS[i].name, value_of(lines, FIELDS[i].tags));
    if (regex_test(arena, "^\\d+$|\\s", json_member_str(csl, "citation-key"))) /* a record number */
        json_object_del(csl, "citation-key");
    VEC_EACH (const Line, line, lines)
        if (has_tag(line, "AU A1") || has_tag(line, "A2 ED"))
            add_names(csl, has_tag(line, "AU A1") ? "author" : "editor", buf_str(&line->value));

    Str year = value_of(lines, "PY Y1"), date = value_of(lines, "DA");
    item_set_date(arena, csl, "issued",
                  str_starts(date, str_slice(year, 0, S("2024").len)) ? date : year);
    Buf pages = buf_new(arena);
    buf_add(&pages, value_of(lines, "SP"));
    buf_add_part(&pages, S("-"), value_of(lines, "EP"));
    json_set_if_known(csl, "page", buf_str(&pages));
    json_set_if_known(csl, str_starts(type, S("article")) ? "ISSN" : "ISBN", value_of(lines, "SN"));
    Str urls = value_of(lines, "UR");
    if (str_starts(urls, S("http")))
        json_set_if_known(csl, "URL", str_cut(&urls, '\n'));
    return csl;
}

static Item read_entry(Arena *arena, const Lines *lines, size_t number)
{
    Item item = item_from_csl(arena, as_csl(arena, lines));
    item.place = str_format(arena, "line %zu", number);
    VEC_EACH (const Line, line, lines) {
        if (has_tag(line, "RN"))
            item_add_note(arena, &item, buf_str(&line->value));
        for (Str rest = buf_str(&line->value); rest.len;) {
            Str value = utf8_collapse_spaces(arena, str_cut(&rest, '\n'));
            if (has_tag(line, "KW"))
                item_add_labels(arena, &item, str_format(arena, "%.*s;", STR_ARG(value)));
            else if (has_tag(line, "L1 L2 L4 UR") && !str_starts(value, S("http")))
                VEC_PUSH(arena, &item.files, value);
        }
    }
    item.card.keywords = item.labels;
    return item;
}

Items ris_items(Arena *arena, Str text)
{
    Items items = {0};
    Lines lines = {0};
    size_t start = 0;
    for (size_t number = 1; text.len && items.count <= LIMIT_IMPORT_ENTRIES; number++) {
        Str line = str_trim(str_cut(&text, '\n'));
        Match tagged = {0};
        bool is_tagged =
            regex_find(arena, "^\\x{FEFF}?([A-Z][A-Z0-9])\\s{1,2}-(?:\\s+|$)", line, &tagged);
        Str tag = is_tagged ? tagged.groups[1] : S("");
        if (lines.count && (str_equal(tag, S("ER")) || str_equal(tag, S("TY")))) {
            VEC_PUSH(arena, &items, read_entry(arena, &lines, start));
            lines = (Lines){0};
        }
        start = lines.count ? start : number;
        if (is_tagged && !str_equal(tag, S("ER")))
            VEC_PUSH(arena, &lines, (Line){tag, buf_new(arena)});
        if (lines.count)
            buf_add_part(&VEC_LAST(&lines)->value, S("\n"),
                         str_skip(line, is_tagged ? tagged.end : 0));
    }
    if (lines.count)
        VEC_PUSH(
            arena, &items,
            (Item){str_format(arena, "line %zu", start),
                   S("The file ends before this entry's \"ER  -\", and may have been cut short.")});
    return items;
}
