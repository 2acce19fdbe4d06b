/* One function for each part of the model. */
#include "doc/size.h"

#include "doc/table.h"

static size_t texts_size(const Strs *texts)
{
    size_t size = 0;
    VEC_EACH (const Str, text, texts)
        size += text->len;
    return size;
}

static size_t names_size(const Authors *authors)
{
    size_t size = 0;
    VEC_EACH (const Author, author, authors)
        size += author->given.len + author->family.len + author->suffix.len + author->email.len +
                author->orcid.len + texts_size(&author->affiliations);
    return size;
}

static size_t work_size(const Work *work)
{
    return work->title.len + work->venue.len + work->volume.len + work->issue.len +
           work->page_range.len + work->publisher.len + work->doi.len + work->arxiv.len +
           work->pmid.len + work->url.len + work->isbn.len + work->key.len +
           names_size(&work->authors) + names_size(&work->editors);
}

static size_t block_size(const Block *block)
{
    size_t size = block->text.len + block->label.len + block->language.len + block->url.len;
    if (block->type == BLOCK_TABLE)
        size += table_added_size(block);
    VEC_EACH (const Span, span, &block->spans)
        size += span->target.len;
    return size;
}

static size_t section_size(const Section *section)
{
    size_t size =
        section->number.len + section->title.len + section->anchors.len + section->source.len;
    VEC_EACH (const Block, block, &section->blocks)
        size += block_size(block);
    return size;
}

static size_t links_size(const Hyperlinks *links)
{
    size_t size = 0;
    VEC_EACH (const Hyperlink, link, links)
        size += link->url.len + link->text.len;
    return size;
}

size_t doc_size(const Document *doc)
{
    size_t size = work_size(&doc->work) + doc->abstract.len + texts_size(&doc->keywords) +
                  texts_size(&doc->warnings) + links_size(&doc->links) + links_size(&doc->images);
    VEC_EACH (const Section, section, &doc->sections)
        size += section_size(section);
    VEC_EACH (const HiddenText, hidden, &doc->hidden_text)
        size += hidden->text.len;
    VEC_EACH (const Annotation, note, &doc->annotations)
        size += note->text.len + note->comment.len;
    VEC_EACH (const Reference, entry, &doc->references)
        size += entry->id.len + entry->label.len + entry->raw.len + work_size(&entry->work);
    return size;
}
