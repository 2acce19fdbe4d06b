/* What has no column of its own is packed as JSON. */
#include "store/work_row.h"

#include "base/json.h"
#include "doc/work_json.h"

Str pack_authors(Arena *arena, const Authors *authors)
{
    return json_print(arena, json_own(arena, authors_to_json(authors)));
}

Str pack_details(Arena *arena, const Work *work)
{
    json_t *object = json_own(arena, json_object());
    work_details_to_json(work, object);
    return json_object_size(object) ? json_print(arena, object) : S("");
}

Str pack_texts(Arena *arena, const Strs *texts)
{
    return json_print(arena, json_own(arena, json_from_strs(texts)));
}

/* Each link is [url, text, page]. */
Str pack_links(Arena *arena, const Hyperlinks *links)
{
    json_t *array = json_own(arena, json_array());
    VEC_EACH (const Hyperlink, link, links)
        json_array_append_new(array, json_pack("[ooi]", json_from_str(link->url),
                                               json_from_str(link->text), link->page));
    return json_print(arena, array);
}

Hyperlinks row_links(Arena *arena, Row *row)
{
    const json_t *array = json_parse(arena, row_text(arena, row));
    Hyperlinks links = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *fields = json_array_get(array, i);
        VEC_PUSH(arena, &links,
                 (Hyperlink){json_str(json_array_get(fields, 0)),
                             json_str(json_array_get(fields, 1)),
                             (int)json_integer_value(json_array_get(fields, 2))});
    }
    return links;
}

Work row_work(Arena *arena, Row *row)
{
    Work work = {0};
    work.title = row_text(arena, row);
    work.authors = authors_from_json(arena, json_parse(arena, row_text(arena, row)));
    work.year = (int)row_int(row);
    Str *texts[] = {&work.venue, &work.volume, &work.issue, &work.page_range, &work.publisher,
                    &work.doi,   &work.arxiv,  &work.pmid,  &work.url};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = row_text(arena, row);
    Str details = row_text(arena, row);
    if (details.len)
        work_details_from_json(arena, json_parse(arena, details), &work);
    return work;
}

Strs row_texts(Arena *arena, Row *row)
{
    return json_strs(arena, json_parse(arena, row_text(arena, row)));
}
