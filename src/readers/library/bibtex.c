/* lectern-bib gives each field as its pieces: a string, or a macro's name in an array. The file's
 * own macros are expanded here. Others, such as `jan`, are a style's to expand, and stay macros in
 * the entry that is kept for export. */
#include "readers/library/bibtex.h"

#include "base/buf.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"

enum {
    MOST_FAULT_BYTES = 160,
    MOST_PREAMBLE_BYTES = 20000,
};

typedef struct {
    const BibtexHead *head;
    Str problem;
    json_t *fields;
    Str written; /* the whole entry, anew */
} Entry;

typedef struct {
    Arena *arena;
    json_t *macros;
    Buf preamble;
    size_t bytes_left; /* macros may be made of macros, and double at each step */
    VEC(Entry) entries;
    Map by_key;
} Reader;

/* Returns the value's TeX, and adds it to `written` in BibTeX's form. */
static Str expand(Reader *reader, const json_t *pieces, Buf *written)
{
    Buf tex = buf_new(reader->arena);
    bool is_open = false;
    for (size_t i = 0; i < json_array_size(pieces) && reader->bytes_left; i++) {
        const json_t *piece = json_array_get(pieces, i);
        Str macro = str_lower(reader->arena, json_str(json_array_get(piece, 0)));
        const json_t *known = macro.len ? json_object_get(reader->macros, macro.ptr) : piece;
        Str text = known ? json_str(known) : macro;
        reader->bytes_left -= MIN(text.len, reader->bytes_left);
        buf_add(&tex, text);
        if (!known || !is_open)
            buf_format(written, "%s%s%s", is_open ? "}" : "", i ? " # " : "", known ? "{" : "");
        buf_add(written, text);
        is_open = known != NULL;
    }
    buf_add(written, is_open ? S("}") : S(""));
    return buf_str(&tex);
}

/* Braces that do not pair up would spoil every entry after it in an export. */
static bool ends_at_last_brace(Str entry)
{
    size_t depth = 0;
    for (size_t i = 0; i < entry.len; i++) {
        depth += entry.ptr[i] == '{';
        if (entry.ptr[i] == '}' && (depth == 0 || --depth == 0))
            return i + 1 == entry.len;
    }
    return false;
}

static void read_fields(Reader *reader, Entry *entry, const json_t *parsed)
{
    Arena *arena = reader->arena;
    Buf written = buf_new(arena);
    buf_format(&written, "@%s{%.*s,\n", entry->head->type.ptr, STR_ARG(entry->head->key));
    for (size_t i = 0; i < json_array_size(parsed); i++) {
        const json_t *field = json_array_get(parsed, i);
        const char *name = str_c(arena, json_str(json_array_get(field, 0)));
        buf_format(&written, "  %s = ", name);
        Str tex = expand(reader, json_array_get(field, 1), &written);
        buf_add(&written, S(",\n"));
        bool is_macro = str_equal(entry->head->type, S("string"));
        if (is_macro || !json_object_get(entry->fields, name))
            json_object_set_new(is_macro ? reader->macros : entry->fields, name,
                                json_from_str(tex));
        if (str_equal(entry->head->type, S("preamble")) &&
            reader->preamble.len < MOST_PREAMBLE_BYTES)
            buf_add(&reader->preamble, tex);
    }
    buf_add_char(&written, '}');
    entry->written = buf_str(&written);
    if (!reader->bytes_left)
        entry->problem = S("The file's macros expand to more than the limit for a library.");
    else if (!ends_at_last_brace(entry->written))
        entry->problem = S("Its braces do not pair up.");
}

/* What btparse has to say of an entry comes before that entry's line. */
static Entry read_entry(Reader *reader, const BibtexHead *head, Str *parsed)
{
    Arena *arena = reader->arena;
    Entry entry = {head, .fields = json_own(arena, json_object())};
    Str line = {0}, fault = S("it could not be parsed");
    bool has_fault = false;
    while (parsed->len) {
        line = str_cut(parsed, '\n');
        Match match;
        if (str_first(line) == '[' || str_equal(line, S("null")))
            break;
        if (!has_fault && regex_find(arena, "error: (.*?)(?: \\(skipping.*)?$", line, &match)) {
            fault = utf8_collapse_spaces(arena, utf8_prefix(match.groups[1], MOST_FAULT_BYTES));
            has_fault = true;
        }
    }
    const json_t *fields = json_parse(arena, line);
    if (json_is_array(fields))
        read_fields(reader, &entry, fields);
    else
        entry.problem = str_format(
            arena, "It is not valid BibTeX: %.*s. Check its commas and braces.", STR_ARG(fault));
    return entry;
}

/* A part takes what it lacks from its whole, whose title is the book's. */
static const json_t *with_inherited(const Reader *reader, const Entry *entry)
{
    Arena *arena = reader->arena;
    Str parent_key = str_lower(arena, json_member_str(entry->fields, "crossref"));
    const size_t *parent = parent_key.len ? map_find(&reader->by_key, parent_key) : NULL;
    if (!parent)
        return entry->fields;
    const json_t *whole = reader->entries.items[*parent].fields;
    json_t *fields = json_own(arena, json_object());
    json_set_if_known(fields, "booktitle", json_member_str(whole, "title"));
    static const char *const SHARED[] = {"booktitle", "journal",  "journaltitle", "author",
                                         "editor",    "year",     "month",        "date",
                                         "volume",    "publisher"};
    for (size_t i = 0; i < COUNT_OF(SHARED); i++)
        json_set_if_known(fields, SHARED[i], json_member_str(whole, SHARED[i]));
    json_object_update(fields, entry->fields);
    return fields;
}

static bool needs_preamble(const Reader *reader, Str entry)
{
    for (Match command = {0}; regex_next(reader->arena, "(?:command\\*?\\{?|def)(\\\\[A-Za-z]+)",
                                         buf_str(&reader->preamble), &command);)
        if (str_contains(entry, command.groups[1]))
            return true;
    return false;
}

static Item make_item(const Reader *reader, const Entry *entry)
{
    Arena *arena = reader->arena;
    Item item = {.problem = entry->problem};
    if (!item.problem.len)
        item = bibtex_item(arena, entry->head, with_inherited(reader, entry));
    item.place = str_format(arena, "line %zu", entry->head->line);
    item.card.work.key = utf8_collapse_spaces(arena, entry->head->key);
    item.card.work.imported = entry->written;
    if (needs_preamble(reader, entry->written))
        item.card.work.imported =
            str_format(arena, "@preamble{{%s}}\n%.*s",
                       str_c(arena, utf8_collapse_spaces(arena, buf_str(&reader->preamble))),
                       STR_ARG(entry->written));
    return item;
}

Items bibtex_items(Arena *arena, const BibtexFile *file, Str parsed)
{
    Reader reader = {arena, json_own(arena, json_object()), buf_new(arena),
                     2 * (size_t)LIMIT_IMPORT_BYTES};
    VEC_EACH (const BibtexHead, head, &file->heads) {
        Entry entry = read_entry(&reader, head, &parsed);
        bool is_work = !str_equal(head->type, S("string")) && !str_equal(head->type, S("preamble"));
        if (is_work && head->key.len)
            *map_slot(arena, &reader.by_key, str_lower(arena, head->key)) = reader.entries.count;
        if (is_work || entry.problem.len)
            VEC_PUSH(arena, &reader.entries, entry);
    }
    Items items = {0};
    VEC_EACH (const Entry, entry, &reader.entries)
        VEC_PUSH(arena, &items, make_item(&reader, entry));
    return items;
}
