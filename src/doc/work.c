/* One plain style serves every entry: authors, title, venue with its numbers, year. */
#include "doc/work.h"

#include "base/buf.h"

enum {
    AUTHORS_IN_AN_ENTRY = 6
};

const Authors *work_creators(const Work *work)
{
    return work->authors.count ? &work->authors : &work->editors;
}

Str work_authors(Arena *arena, const Work *work, size_t most)
{
    const Authors *creators = work_creators(work);
    Buf names = buf_new(arena);
    for (size_t i = 0; i < MIN(creators->count, most); i++) {
        const Author *author = &creators->items[i];
        buf_add_part(&names, S(", "), author->given);
        buf_add_part(&names, author->given.len ? S(" ") : S(", "), author->family);
        buf_add_part(&names, S(" "), author->suffix);
    }
    if (creators->count > most)
        buf_add(&names, S(" et al."));
    return buf_str(&names);
}

static void add_sentence(Buf *entry, Str text)
{
    buf_add_part(entry, S(" "), text);
    if (text.len && !ascii_is_any(str_last(text), ".?!"))
        buf_add_char(entry, '.');
}

Str work_describe(Arena *arena, const Work *work)
{
    Buf place = buf_new(arena);
    buf_add(&place, work->venue.len ? work->venue : work->publisher);
    buf_add_part(&place, S(" "), work->volume);
    if (work->issue.len)
        buf_format(&place, "(%.*s)", STR_ARG(work->issue));
    buf_add_part(&place, S(", "), work->page_range);
    if (work->year)
        buf_add_part(&place, S(", "), str_format(arena, "%d", work->year));

    Buf entry = buf_new(arena);
    add_sentence(&entry, work_authors(arena, work, AUTHORS_IN_AN_ENTRY));
    add_sentence(&entry, work->title);
    add_sentence(&entry, buf_str(&place));
    return buf_str(&entry);
}

Str work_url(Arena *arena, const Work *work)
{
    if (work->arxiv.len)
        return str_format(arena, "https://arxiv.org/abs/%.*s", STR_ARG(work->arxiv));
    if (work->doi.len)
        return str_format(arena, "https://doi.org/%.*s", STR_ARG(work->doi));
    if (work->pmid.len)
        return str_format(arena, "https://pubmed.ncbi.nlm.nih.gov/%.*s/", STR_ARG(work->pmid));
    return work->url;
}

static void fill(Str *field, Str other)
{
    if (field->len == 0)
        *field = other;
}

void work_fill_gaps(Work *work, const Work *other)
{
    fill(&work->title, other->title);
    fill(&work->venue, other->venue);
    fill(&work->volume, other->volume);
    fill(&work->issue, other->issue);
    fill(&work->page_range, other->page_range);
    fill(&work->publisher, other->publisher);
    fill(&work->doi, other->doi);
    fill(&work->arxiv, other->arxiv);
    fill(&work->pmid, other->pmid);
    fill(&work->url, other->url);
    fill(&work->isbn, other->isbn);
    fill(&work->key, other->key);
    if (work->authors.count == 0)
        work->authors = other->authors;
    if (work->editors.count == 0)
        work->editors = other->editors;
    if (work->year == 0)
        work->year = other->year;
    if (work->type == WORK_UNKNOWN)
        work->type = other->type;
    work->is_retracted |= other->is_retracted;
}

Str work_flag_retraction(Arena *arena, const Work *work, Str text)
{
    if (!work->is_retracted || str_starts_nocase(text, S("retracted")))
        return text;
    return str_trim(str_format(arena, "RETRACTED: %.*s", STR_ARG(text)));
}

Str work_shown_title(Arena *arena, const Work *work)
{
    return work_flag_retraction(arena, work, work->title);
}

WorkType work_type_named(Str name)
{
    int type = str_lookup(name, WORK_TYPE_NAMES, WORK_TYPE_COUNT);
    return (WorkType)MAX(type, WORK_UNKNOWN);
}
