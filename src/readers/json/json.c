/* JSON and JSON Lines as a document.
 *
 * Sections follow the key path, as in "paths > /users > get". Small neighbours share a section that
 * is named after them, and an array comes in batches, numbered by index and named by their items'
 * name, title or id. Key order, repeated keys and the spelling of numbers are kept.
 *
 * A value that is small is printed in the current section. A larger one is split: each entry that
 * deserves it gets a section, and the entries between those are gathered in batches. Each block is
 * JSON by itself, and the blocks in order hold every entry once. */
#include "base/utf8.h"
#include "readers/format.h"
#include "readers/json/print.h"

enum {
    SECTION_BYTES = 6000, /* the most compact JSON in one section */
    LARGE_BYTES = 2000,   /* an entry this large is worth asking for alone */
    CATALOGUE_DEPTH = 3,  /* enough for "paths > /users > get" */
    DEEPEST_SECTION = 16,
    /* Past this many sections, only size earns one. */
    MANY_SECTIONS = 20000,
    KEY_BYTES = 200,
    NAME_BYTES = 60,
    NAME_LIST_BYTES = 100,
};

/* The members that name an item, best first. */
static const char *const NAMING_KEYS[] = {"name", "title", "display_name", "id", "_id", "key"};

typedef struct {
    Arena *arena;
    Data data;
    Document *doc;
} Reader;

/* A container that is being split. */
typedef struct {
    Str container;
    int depth; /* of its own section; 0 for the root */
    bool is_catalogue;
    size_t next_index;
    bool has_sections;
    DataEntries batch; /* the entries just before `next_index` that are not printed yet */
    size_t batch_bytes;
} Split;

static bool is_object(Str value)
{
    return str_first(value) == '{' && data_has_entries(value);
}

static Str unquoted(Str value)
{
    return str_first(value) == '"' ? str_slice(value, 1, value.len - 1) : value;
}

static Str shortened(Arena *arena, Str text, size_t max_bytes)
{
    if (text.len <= max_bytes)
        return text;
    Str start = str_trim(str_slice(text, 0, data_piece_length(text, max_bytes)));
    return str_format(arena, "%.*s…", STR_ARG(start));
}

/* A key keeps its quotes where it would not show without them. */
static Str key_title(Arena *arena, Str key)
{
    Str bare = unquoted(key);
    bool shows = bare.len > 0 && str_trim(bare).len == bare.len;
    return shortened(arena, shows ? bare : key, KEY_BYTES);
}

/* A string or a number, alone or first in an array, as a name; else nothing. */
static Str name_from_value(const Reader *reader, Str value)
{
    DataEntry first = {0};
    if (str_first(value) == '[' && data_next(&reader->data, value, &first))
        value = first.value;
    bool is_name = str_first(value) == '"' || ascii_is_digit(str_first(value));
    return is_name ? str_trim(unquoted(value)) : S("");
}

/* An item that only wraps a record, as in {"node": {"name": …}}, takes the name of that record. */
static Str item_name(const Reader *reader, Str item, bool may_look_inside)
{
    Str name = {0};
    Str inner = {0};
    int best = (int)COUNT_OF(NAMING_KEYS);
    for (DataEntry member = {0}; is_object(item) && data_next(&reader->data, item, &member);) {
        int rank = str_lookup(unquoted(member.key), NAMING_KEYS, COUNT_OF(NAMING_KEYS));
        if (rank >= 0 && rank < best && name_from_value(reader, member.value).len) {
            name = name_from_value(reader, member.value);
            best = rank;
        }
        if (inner.len == 0 && is_object(member.value))
            inner = member.value;
    }
    if (name.len == 0 && may_look_inside)
        return item_name(reader, inner, false);
    return shortened(reader->arena, name, NAME_BYTES);
}

static Str entry_name(const Reader *reader, const DataEntry *entry)
{
    return entry->key.len ? key_title(reader->arena, entry->key)
                          : item_name(reader, entry->value, true);
}

/* All the names if they are few, or else the first and the last. */
static Str batch_title(const Reader *reader, const DataEntries *batch)
{
    Buf title = buf_new(reader->arena);
    for (size_t i = 0; i < batch->count && title.len <= NAME_LIST_BYTES; i++)
        buf_add_part(&title, S(", "), entry_name(reader, &batch->items[i]));
    if (title.len > NAME_LIST_BYTES && batch->count > 1) {
        buf_truncate(&title, 0);
        buf_add(&title, entry_name(reader, &batch->items[0]));
        if (str_ends(buf_str(&title), S("…")))
            buf_truncate(&title, title.len - S("…").len);
        buf_add_part(&title, S(" … "), entry_name(reader, VEC_LAST(batch)));
    }
    return buf_str(&title);
}

/* Starts the section for the last `count` entries, which in an array is numbered by them. */
static void start_section(const Reader *reader, Split *split, size_t count, Str title)
{
    Section section = {.title = title, .depth = split->depth + 1};
    size_t first = split->next_index - count;
    if (str_first(split->container) == '[')
        section.number = count == 1
                             ? str_format(reader->arena, "%zu", first)
                             : str_format(reader->arena, "%zu-%zu", first, split->next_index - 1);
    doc_add_section(reader->arena, reader->doc, section);
    split->has_sections = true;
}

static void add_code(const Reader *reader, Str text)
{
    doc_add_block(reader->arena, reader->doc,
                  (Block){.type = BLOCK_CODE, .text = text, .language = S("json")});
}

/* A batch that `may_open` its container's section needs no heading if nothing has come before. */
static void flush_batch(const Reader *reader, Split *split, bool may_open)
{
    if (split->batch.count == 0)
        return;
    if (!may_open || split->has_sections)
        start_section(reader, split, split->batch.count, batch_title(reader, &split->batch));
    add_code(reader,
             data_print_entries(reader->arena, &reader->data, split->container, &split->batch));
    split->batch.count = 0;
    split->batch_bytes = 0;
}

/* For a long string, whose pieces are strings, and for whatever else cannot be split by entries. */
static void add_pieces(const Reader *reader, Str value, int depth)
{
    const char *quote = str_first(value) == '"' ? "\"" : "";
    Str rest = unquoted(value);
    if (str_first(value) == DATA_BROKEN_MARK)
        rest = str_skip(value, 1);
    for (size_t number = 1; rest.len; number++) {
        Str piece = str_slice(rest, 0, data_piece_length(rest, SECTION_BYTES));
        rest = str_skip(rest, piece.len);
        Section section = {.title = str_format(reader->arena, "part %zu", number), .depth = depth};
        doc_add_section(reader->arena, reader->doc, section);
        add_code(reader, str_format(reader->arena, "%s%.*s%s", quote, STR_ARG(piece), quote));
    }
}

/* An object that is mostly other objects is a catalogue, in which things are looked up by key. */
static bool is_catalogue(const Reader *reader, Str value)
{
    size_t object_bytes = 0;
    for (DataEntry member = {0}; is_object(value) && data_next(&reader->data, value, &member);)
        if (is_object(member.value))
            object_bytes += member.key.len + member.value.len;
    return object_bytes > value.len / 2;
}

static bool deserves_section(const Reader *reader, const Split *split, const DataEntry *entry)
{
    if (entry->key.len + entry->value.len > LARGE_BYTES)
        return true;
    if (entry->key.len == 0 || reader->doc->sections.count >= MANY_SECTIONS)
        return false;
    return split->depth == 0 ? data_has_entries(entry->value)
                             : split->is_catalogue && is_object(entry->value);
}

/* Below the root, what a catalogue lists is treated alike, whatever each happens to hold. */
static bool opens_as_catalogue(const Reader *reader, const Split *parent, const DataEntry *entry)
{
    if (entry->key.len == 0 || parent->depth + 1 >= CATALOGUE_DEPTH)
        return false;
    bool is_listed = parent->depth > 0 && parent->is_catalogue && is_object(entry->value);
    return is_listed || is_catalogue(reader, entry->value);
}

static void add_value(const Reader *reader, Str value, int depth, bool as_catalogue);

static void add_entry_section(const Reader *reader, Split *split, const DataEntry *entry)
{
    start_section(reader, split, 1, entry_name(reader, entry));
    if (unquoted(entry->key).len > KEY_BYTES - S("\"\"").len)
        add_code(reader, entry->key); /* since the heading may show only its start */
    add_value(reader, entry->value, split->depth + 1, opens_as_catalogue(reader, split, entry));
}

static void split_container(const Reader *reader, Split *split)
{
    for (DataEntry entry = {0}; data_next(&reader->data, split->container, &entry);) {
        size_t bytes = entry.key.len + entry.value.len + 1;
        bool stands_alone = deserves_section(reader, split, &entry);
        if (stands_alone || split->batch_bytes + bytes > SECTION_BYTES)
            flush_batch(reader, split, stands_alone && split->depth > 0 && entry.key.len > 0);
        split->next_index++;
        if (stands_alone) {
            add_entry_section(reader, split, &entry);
        } else {
            VEC_PUSH(reader->arena, &split->batch, entry);
            split->batch_bytes += bytes;
        }
    }
    flush_batch(reader, split, true);
}

/* Adds a value to the current section, which is at `depth`, and to new ones below it. */
static void add_value(const Reader *reader, Str value, int depth, bool as_catalogue)
{
    Split split = {.container = value, .depth = depth, .is_catalogue = as_catalogue};
    split.next_index = depth == 0 && reader->data.is_lines; /* lines count from 1 */
    bool is_large = value.len > SECTION_BYTES;
    if (data_has_entries(value) && depth < DEEPEST_SECTION &&
        (is_large || depth == 0 || split.is_catalogue)) {
        split_container(reader, &split);
        return;
    }
    if (is_large)
        add_pieces(reader, value, depth + 1);
    else
        add_code(reader, data_print_value(reader->arena, &reader->data, value));
}

static void warn_of_broken_lines(const Reader *reader)
{
    const Data *data = &reader->data;
    if (data->broken_count == 1)
        doc_warn(reader->arena, reader->doc, "Line %zu is not valid JSON, and is kept as text.",
                 data->first_broken_line);
    else if (data->broken_count > 1)
        doc_warn(reader->arena, reader->doc,
                 "%zu lines are not valid JSON, and are kept as text. The first is line %zu.",
                 data->broken_count, data->first_broken_line);
}

/* Broken JSON fails with its line and column. In JSON Lines, a broken line is kept as text, with a
 * warning. */
static Document *read_data(Arena *arena, Str utf8, Error *err)
{
    Reader reader = {.arena = arena, .doc = doc_new(arena, KIND_JSON)};
    if (!data_scan(arena, utf8, &reader.data, err))
        return NULL;
    add_value(&reader, reader.data.root, 0, false);
    warn_of_broken_lines(&reader);
    return reader.doc;
}

/* Only parsing tells whether the rest is JSON too. */
static bool opens_and_closes(const Evidence *file)
{
    return evidence_matches(file, "^(?:\\{\\s*[\"}]|\\[\\s*(?:[]\"{[\\d-]|true|false|null))") &&
           ascii_is_any(str_last(str_trim(file->decoded.text)), "]}");
}

/* What only looks like JSON is read as text, with a warning if it claimed to be JSON. */
static Document *read_file(const Evidence *file, Error *err)
{
    Document *doc = read_data(file->arena, file->decoded.text, err);
    if (doc || err->kind != ERROR_BAD_INPUT)
        return doc;
    const Format *other = format_guess(file);
    if (other != &FORMAT_JSON)
        return other->read(file, err);
    doc = FORMAT_TEXT.read(file, err);
    doc_warn(file->arena, doc, "%s It is shown as plain text.", err->message);
    return doc;
}

const Format FORMAT_JSON = {
    .name = "JSON",
    .read = read_file,
    .is_proven = opens_and_closes,
    .types = "[/+-](?:nd)?json(?:l|lines)?$",
    .extensions = "^(?:nd|geo)?jsonl?$",
    .collected = "^(?:(?:nd)?json|jsonl)$",
};
