/* What has no column of its own is packed as JSON. */
#include "store/work_row.h"

#include "base/buf.h"
#include "base/json.h"

Str pack_authors(Arena *arena, const Authors *authors)
{
    return json_print(arena, json_own(arena, authors_to_json(authors)));
}

static Str pack_object(Arena *arena, json_t *object)
{
    return json_object_size(json_own(arena, object)) ? json_print(arena, object) : S("");
}

const json_t *row_object(Arena *arena, Row *row)
{
    Str text = row_text(arena, row);
    return text.len ? json_parse(arena, text) : NULL;
}

Str pack_details(Arena *arena, const Work *work)
{
    json_t *object = json_object();
    work_details_to_json(work, object);
    json_set_if_known(object, "imported", work->imported);
    return pack_object(arena, object);
}

Str pack_part(Arena *arena, const Document *doc, void (*write)(const Document *, json_t *))
{
    json_t *object = json_object();
    write(doc, object);
    return pack_object(arena, object);
}

/* A table's shape is one array: its header rows, its notes, and four numbers for each span. */
Str pack_block_details(Arena *arena, const Block *block)
{
    const TableShape *shape = &block->shape;
    bool has_shape = shape->header_rows || shape->notes || shape->spans.count;
    if (!has_shape && !block->is_unsure && !block->continues)
        return S("");
    Buf text = buf_new(arena);
    buf_format(&text, "{\"unsure\":%d,\"continues\":%d,\"shape\":[%zu,%zu", block->is_unsure,
               block->continues, shape->header_rows, shape->notes);
    VEC_EACH (const CellSpan, span, &shape->spans)
        buf_format(&text, ",%u,%u,%u,%u", span->row, span->column, span->rows, span->columns);
    buf_add(&text, S("]}"));
    return buf_str(&text);
}

static uint32_t count_at(const json_t *array, size_t index)
{
    return (uint32_t)MAX(0, MIN(json_integer_value(json_array_get(array, index)), INT32_MAX));
}

void row_block_details(Arena *arena, Row *row, Block *block)
{
    const json_t *object = row_object(arena, row);
    const json_t *shape = json_object_get(object, "shape");
    block->is_unsure = json_integer_value(json_object_get(object, "unsure"));
    block->continues = json_integer_value(json_object_get(object, "continues"));
    block->shape = (TableShape){count_at(shape, 0), count_at(shape, 1)};
    for (size_t i = 2; i + 4 <= json_array_size(shape); i += 4)
        VEC_PUSH(arena, &block->shape.spans,
                 (CellSpan){count_at(shape, i), count_at(shape, i + 1), count_at(shape, i + 2),
                            count_at(shape, i + 3)});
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
    const json_t *details = row_object(arena, row);
    if (details)
        work_details_from_json(arena, details, &work);
    work.imported = json_member_str(details, "imported");
    return work;
}

Strs row_texts(Arena *arena, Row *row)
{
    return json_strs(arena, json_parse(arena, row_text(arena, row)));
}
