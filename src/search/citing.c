/* A block's spans are in order, so its sentences are walked once however many citations it has. */
#include "search/citing.h"

#include "base/utf8.h"
#include "doc/marks.h"
#include "doc/pages.h"
#include "doc/work.h"
#include "text/sentences.h"

enum {
    CONTEXT_BYTES = 400, /* on either side of a citation, in a sentence that runs on */
    QUERY_MOST_STEMS = 32,
};

/* In a table, a row stands for a sentence. */
static size_t unit_end(const Block *block, size_t start)
{
    if (!block_takes_caption(block))
        return sentence_end(block->text, start);
    if (start < block->caption_len)
        return sentence_end(block_caption(block), start);
    size_t newline = str_find(str_skip(block->text, start), S("\n"));
    return newline == STR_NOT_FOUND ? block->text.len : start + newline + 1;
}

/* The text from `start` to `*end`, cut to the words around the span if it is long. */
static Str around(Arena *arena, SpanWindow *window, const Block *block, const Span *span,
                  size_t start, size_t *end)
{
    Str text = block->text;
    size_t from = start;
    size_t to = *end;
    if (span->start - start > CONTEXT_BYTES)
        for (from = span->start - CONTEXT_BYTES; from < span->start && text.ptr[from] != ' ';)
            from++;
    if (to > span->end + CONTEXT_BYTES)
        for (to = span->end + CONTEXT_BYTES; to > span->end && text.ptr[to] != ' ';)
            to--;
    Block view = block_in_window(arena, window, block, from, to);
    Block part = block_slice(arena, &view, from, to);
    Str words = utf8_collapse_spaces(arena, block_marked_text(arena, &part));
    Str shown = str_format(arena, "%s%.*s%s", from > start ? "…" : "", STR_ARG(words),
                           to < *end ? "…" : "");
    *end = to;
    return shown;
}

static void add_from_block(Arena *arena, const Block *block, Str section, const Map *ids,
                           CitingSentences *found)
{
    size_t start = 0;
    size_t end = 0;
    size_t shown = 0;
    SpanWindow window = {0};
    VEC_EACH (const Span, span, &block->spans) {
        if (span->type != SPAN_CITATION || span->start < shown || !map_find(ids, span->target))
            continue;
        while (end <= span->start && end < block->text.len) {
            start = end;
            end = unit_end(block, start);
        }
        while (end < span->end && end < block->text.len)
            end = unit_end(block, end);
        shown = end;
        CitingSentence sentence = {around(arena, &window, block, span, start, &shown), section,
                                   block_page_at(block, span->start)};
        VEC_PUSH(arena, found, sentence);
    }
}

CitingSentences citing_sentences(Arena *arena, const Document *doc, const Str *names,
                                 const Map *ids)
{
    CitingSentences found = {0};
    for (size_t i = 0; i < doc->sections.count; i++)
        VEC_EACH (const Block, block, &doc->sections.items[i].blocks)
            add_from_block(arena, block, names[i], ids, &found);
    return found;
}

Str citing_format(Arena *arena, const Strs *page_labels, const CitingSentence *sentence)
{
    Buf line = buf_new(arena);
    buf_format(&line, "“%.*s” — %.*s", STR_ARG(sentence->text), STR_ARG(sentence->section));
    buf_add_part(&line, S(" · "), pages_name(arena, page_labels, sentence->page, 0));
    return buf_str(&line);
}

/* "Smith et al." finds an entry that lists its authors in full. */
static bool is_filler(const Term *term)
{
    return term->is_stop || term->is_compound || str_equal(term->word, S("et")) ||
           str_equal(term->word, S("al"));
}

EntryQuery entry_query(Arena *arena, Str text)
{
    EntryQuery query = {vocabulary_new(arena)};
    TermScanner scanner = terms_scan(query.vocabulary, text);
    Map seen = {0};
    for (Term term; query.stems.count < QUERY_MOST_STEMS && terms_next(&scanner, &term);)
        if (!is_filler(&term) && map_add(arena, &seen, term.stem)) {
            VEC_PUSH(arena, &query.stems, term.stem);
            VEC_PUSH(arena, &query.words, str_slice(text, term.start, term.end));
        }
    return query;
}

size_t entry_query_count(Arena *arena, const EntryQuery *query, const Reference *entry)
{
    const Work *work = &entry->work;
    Str text =
        str_format(arena, "%.*s %.*s %.*s %.*s", STR_ARG(entry->raw),
                   STR_ARG(work_describe(arena, work)), STR_ARG(work->doi), STR_ARG(work->arxiv));
    Map stems = terms_stem_set(query->vocabulary, text);
    size_t count = 0;
    VEC_EACH (const Str, stem, &query->stems)
        count += map_find(&stems, *stem) != NULL;
    return count;
}
