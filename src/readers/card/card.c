/* A card may also come from a user's file, so its text is sanitized as it is read. */
#include "readers/card/card.h"

#include "base/json.h"
#include "base/utf8.h"
#include "doc/json_parts.h"
#include "doc/work.h"
#include "readers/format.h"

enum {
    LAST_YEAR = 9999
};

static const struct {
    const char *name;
    size_t offset;
} FIELDS[] = {
    {"title", offsetof(Work, title)},      {"venue", offsetof(Work, venue)},
    {"volume", offsetof(Work, volume)},    {"issue", offsetof(Work, issue)},
    {"pages", offsetof(Work, page_range)}, {"publisher", offsetof(Work, publisher)},
    {"doi", offsetof(Work, doi)},          {"arxiv", offsetof(Work, arxiv)},
    {"pmid", offsetof(Work, pmid)},
};

static Str get_field(const Work *work, size_t index)
{
    return *(const Str *)((const char *)work + FIELDS[index].offset);
}

static void set_field(Work *work, size_t index, Str value)
{
    *(Str *)((char *)work + FIELDS[index].offset) = value;
}

Str card_write(Arena *arena, const Card *card)
{
    json_t *object =
        json_pack("{sisososiso}", "lectern_card", 1, "authors",
                  authors_to_json(&card->work.authors), "warnings", json_from_strs(&card->warnings),
                  "year", card->work.year, "abstract", json_from_str(card->abstract));
    work_details_to_json(&card->work, object);
    json_set_if_known(object, "imported", card->work.imported);
    json_set_if_known(object, "url", card->work.imported.len ? card->work.url : S(""));
    json_set_if_known(object, "date", card->date);
    if (card->keywords.count)
        json_object_set_new(object, "keywords", json_from_strs(&card->keywords));
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        json_object_set_new(object, FIELDS[i].name, json_from_str(get_field(&card->work, i)));
    return json_print(arena, json_own(arena, object));
}

static Str line_at(Arena *arena, const json_t *object, const char *name)
{
    return utf8_collapse_spaces(arena, json_member_str(object, name));
}

static Work read_work(Arena *arena, const json_t *object)
{
    json_int_t year = json_integer_value(json_object_get(object, "year"));
    Work work = {.year = year > 0 && year <= LAST_YEAR ? (int)year : 0};
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        set_field(&work, i, line_at(arena, object, FIELDS[i].name));
    work.authors = authors_from_json(arena, json_object_get(object, "authors"));
    work_details_from_json(arena, object, &work);
    return work;
}

/* The card has the names right, but only the copy knows where its authors work. */
static void keep_author_details(Arena *arena, Authors *authors, const Authors *printed)
{
    for (size_t i = 0; i < MIN(authors->count, printed->count); i++) {
        Author *author = &authors->items[i];
        Author detailed = printed->items[i];
        if (!str_equal(utf8_squash(arena, author->family), utf8_squash(arena, detailed.family)))
            continue;
        detailed.family = author->family;
        detailed.suffix = author->suffix.len ? author->suffix : detailed.suffix;
        detailed.given = author->given.len > detailed.given.len ? author->given : detailed.given;
        *author = detailed;
    }
}

static void apply(Arena *arena, const json_t *object, Document *doc)
{
    Work work = read_work(arena, object);
    keep_author_details(arena, &work.authors, &doc->work.authors);
    work_fill_gaps(&work, &doc->work);
    work.url = doc->work.url;
    doc->work = work;
    if (doc->abstract.len == 0)
        doc->abstract = utf8_sanitize(arena, json_member_str(object, "abstract"));
    const json_t *warnings = json_object_get(object, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        VEC_PUSH(arena, &doc->warnings,
                 utf8_collapse_spaces(arena, json_str(json_array_get(warnings, i))));
}

/* Only a card that lectern has written itself can speak for the user. */
void card_apply(Arena *arena, Str json, Document *doc)
{
    const json_t *object = json_parse(arena, json);
    apply(arena, object, doc);
    doc->work.imported = json_member_str(object, "imported");
    if (!doc->work.imported.len)
        return;
    doc->work.url = json_member_str(object, "url");
    doc->date = json_member_str(object, "date");
    if (!doc->keywords.count)
        doc->keywords = json_strs(arena, json_object_get(object, "keywords"));
}

bool card_is_imported(Arena *arena, Str json)
{
    return json.len && json_member_str(json_parse(arena, json), "imported").len;
}

/* A paper that has only its metadata and abstract. Fails with ERROR_BAD_INPUT. */
static Document *read_card(Arena *arena, Str json, Error *err)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    apply(arena, json_parse(arena, json), doc);
    if (doc->work.title.len)
        return doc;
    error_set(err, ERROR_BAD_INPUT,
              "This record of a paper is damaged. Read the paper again by its identifier.");
    return NULL;
}

static bool is_card(const Evidence *file)
{
    return str_starts(file->bytes, S(CARD_START));
}

static Document *read_file(const Evidence *file, Error *err)
{
    return read_card(file->arena, file->bytes, err);
}

const Format FORMAT_CARD = {
    .name = "card",
    .read = read_file,
    .is_proven = is_card,
};
