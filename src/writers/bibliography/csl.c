/* CSL reads a few HTML tags in its text and has no way to escape them. Scripts become such tags,
 * and one that the text itself holds is broken by a word joiner, which does not print. */
#include "writers/bibliography/csl.h"

#include "base/buf.h"
#include "base/regex.h"
#include "writers/bibliography/scripts.h"

static const struct {
    const char *name, *genre;
} TYPES[WORK_TYPE_COUNT] = {
    [WORK_ARTICLE] = {"article-journal"},
    [WORK_CONFERENCE_PAPER] = {"paper-conference"},
    [WORK_CHAPTER] = {"chapter"},
    [WORK_BOOK] = {"book"},
    [WORK_DOCTORAL_THESIS] = {"thesis", "PhD thesis"},
    [WORK_MASTERS_THESIS] = {"thesis", "Master's thesis"},
    [WORK_REPORT] = {"report"},
    [WORK_PREPRINT] = {"article"},
    [WORK_DATASET] = {"dataset"},
    [WORK_SOFTWARE] = {"software"},
    [WORK_WEB_PAGE] = {"webpage"},
    [WORK_VIDEO] = {"motion_picture"},
    [WORK_UNKNOWN] = {"document"},
};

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
        json_set_if_known(name, "non-dropping-particle", str_trim(particle.groups[0]));
    json_set_if_known(name, author->given.len ? "family" : "literal",
                      str_skip(author->family, particle.end));
    json_set_if_known(name, "given", author->given);
    json_set_if_known(name, "suffix", author->suffix);
    return name;
}

static void set_names(Arena *arena, json_t *item, const char *key, const Authors *authors)
{
    if (!authors->count)
        return;
    json_t *names = json_array();
    VEC_EACH (const Author, author, authors)
        json_array_append_new(names, write_name(arena, author));
    json_object_set_new(item, key, names);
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
        json_set_if_known(item, "archive", S("arXiv"));
        json_set_if_known(item, "archive_location", work->arxiv);
    }
    if (listed->type == WORK_PREPRINT) {
        json_set_if_known(item, "publisher", S("arXiv"));
        json_set_if_known(item, "number", str_format(arena, "arXiv:%.*s", STR_ARG(work->arxiv)));
    }
    json_set_if_known(item, "DOI", work->doi);
    json_set_if_known(item, "ISBN", work->isbn);
    json_set_if_known(item, "PMID", work->pmid);
    json_set_if_known(item, "URL", work->url);
    set_date(item, "accessed", listed->accessed);
}

json_t *csl_write(Arena *arena, const Entry *entry)
{
    json_t *imported = json_parse(arena, entry->work.imported);
    if (json_object_get(imported, "title")) {
        json_set_if_known(imported, "id", entry->key);
        json_set_if_known(imported, "status", entry->work.is_retracted ? S("retracted") : S(""));
        return imported;
    }
    Listed listed = entry_list(arena, entry);
    const Work *work = &listed.work;
    json_t *item = json_own(arena, json_object());
    json_set_if_known(item, "id", entry->key);
    json_set_if_known(item, "type", str_from(TYPES[listed.type].name));
    json_set_if_known(item, "genre", str_from(TYPES[listed.type].genre));
    /* Few styles print a note, so an entry that is only text has that as its title. */
    json_set_if_known(item, "title", rich_text(arena, listed.note.len ? listed.note : work->title));
    set_names(arena, item, "author", &work->authors);
    set_names(arena, item, "editor", &work->editors);
    json_set_if_known(item, "container-title", rich_text(arena, work->venue));
    json_set_if_known(item, "volume", work->volume);
    json_set_if_known(item, "issue", work->issue);
    json_set_if_known(item, "page", work->page_range);
    json_set_if_known(item, "publisher", rich_text(arena, work->publisher));
    Str year = work->year ? str_format(arena, "%d", work->year) : S("");
    set_date(item, "issued", listed.date.len ? listed.date : year);
    set_identifiers(arena, item, &listed);
    json_set_if_known(item, "status", work->is_retracted ? S("retracted") : S(""));
    return item;
}
