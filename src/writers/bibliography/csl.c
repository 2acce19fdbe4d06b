/* CSL reads a few HTML tags in its text and has no way to escape them. Scripts become such tags,
 * and one that the text itself holds is broken by a word joiner, which does not print. */
#include "writers/bibliography/csl.h"

#include "base/buf.h"
#include "base/regex.h"
#include "writers/bibliography/scripts.h"

static const struct {
    const char *name, *genre;
} TYPES[ENTRY_TYPE_COUNT] = {
    [ENTRY_ARTICLE] = {"article-journal"},
    [ENTRY_CONFERENCE_PAPER] = {"paper-conference"},
    [ENTRY_CHAPTER] = {"chapter"},
    [ENTRY_BOOK] = {"book"},
    [ENTRY_DOCTORAL_THESIS] = {"thesis", "PhD thesis"},
    [ENTRY_MASTERS_THESIS] = {"thesis", "Master's thesis"},
    [ENTRY_REPORT] = {"report"},
    [ENTRY_PREPRINT] = {"article"},
    [ENTRY_PAGE] = {"webpage"},
    [ENTRY_VIDEO] = {"motion_picture"},
    [ENTRY_OTHER] = {"document"},
};

static void set(json_t *object, const char *key, Str value)
{
    if (value.len)
        json_object_set_new(object, key, json_from_str(value));
}

static Str rich_text(Arena *arena, Str text)
{
    text = regex_replace(arena, "<(?=/?(?:i|b|sc|su[bp]|span)\\b)", text, S("<\u2060"));
    Buf out = buf_new(arena);
    size_t done = 0;
    for (ScriptMatch script = {0}; scripts_next(arena, text, &script); done = script.end) {
        const char *tag = script.is_raised ? "sup" : "sub";
        buf_add(&out, str_slice(text, done, script.start));
        buf_format(&out, "<%s>%.*s</%s>", tag, STR_ARG(script.text), tag);
    }
    buf_add(&out, str_skip(text, done));
    return buf_str(&out);
}

static json_t *write_name(Arena *arena, const Author *author)
{
    json_t *name = json_object();
    Match particle = {0};
    if (author->given.len &&
        regex_find(arena, "^(?:\\p{Ll}+ ){1,3}(?=\\p{Lu})", author->family, &particle))
        set(name, "non-dropping-particle", str_trim(particle.groups[0]));
    set(name, author->given.len ? "family" : "literal", str_skip(author->family, particle.end));
    set(name, "given", author->given);
    return name;
}

static void set_date(json_t *item, const char *key, Str date)
{
    if (!date.len)
        return;
    json_t *parts = json_array();
    for (int64_t part = 0; str_to_int(str_cut(&date, '-'), &part);)
        json_array_append_new(parts, json_integer(part));
    json_object_set_new(item, key, json_pack("{s:[o]}", "date-parts", parts));
}

static void set_identifiers(Arena *arena, json_t *item, const Listed *listed)
{
    const Work *work = &listed->work;
    if (work->arxiv.len) {
        set(item, "archive", S("arXiv"));
        set(item, "archive_location", work->arxiv);
    }
    if (listed->type == ENTRY_PREPRINT) {
        set(item, "publisher", S("arXiv"));
        set(item, "number", str_format(arena, "arXiv:%.*s", STR_ARG(work->arxiv)));
    }
    set(item, "DOI", work->doi);
    set(item, "PMID", work->pmid);
    set(item, "URL", work->url);
    set_date(item, "accessed", listed->accessed);
}

json_t *csl_write(Arena *arena, const Entry *entry)
{
    Listed listed = entry_list(arena, entry);
    const Work *work = &listed.work;
    json_t *item = json_own(arena, json_object());
    set(item, "id", entry->key);
    set(item, "type", str_from(TYPES[listed.type].name));
    set(item, "genre", str_from(TYPES[listed.type].genre));
    /* Few styles print a note, so an entry that is only text has that as its title. */
    set(item, "title", rich_text(arena, listed.note.len ? listed.note : work->title));
    if (work->authors.count) {
        json_t *authors = json_array();
        VEC_EACH (const Author, author, &work->authors)
            json_array_append_new(authors, write_name(arena, author));
        json_object_set_new(item, "author", authors);
    }
    set(item, "container-title", rich_text(arena, work->venue));
    set(item, "volume", work->volume);
    set(item, "issue", work->issue);
    set(item, "page", work->page_range);
    set(item, "publisher", rich_text(arena, work->publisher));
    Str year = work->year ? str_format(arena, "%d", work->year) : S("");
    set_date(item, "issued", listed.date.len ? listed.date : year);
    set_identifiers(arena, item, &listed);
    return item;
}
