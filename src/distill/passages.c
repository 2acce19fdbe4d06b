/* A long block is cut into parts of about equal length: prose at sentence ends, tables and code at
 * line ends, and what has neither at a space, a comma, or at worst between two characters. */
#include "distill/passages.h"

#include "base/utf8.h"
#include "doc/flow.h"
#include "text/sentences.h"

enum {
    /* What the sentence splitter may need to see beyond a stop. */
    LOOKAHEAD_BYTES = 40,
};

typedef struct {
    Arena *arena;
    const Document *doc;
    const Pages *pages;
    size_t most_bytes;
    Passages passages;
    SpanWindow window;
} Splitter;

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

/* The sentence end within the limit that is nearest to `aim`, or 0. */
static size_t nearest_sentence_end(Str text, size_t aim, size_t most)
{
    Str window = utf8_prefix(text, most + LOOKAHEAD_BYTES);
    size_t best = 0;
    for (size_t end = 0; end < aim;) {
        end = sentence_end(window, end);
        if (end <= most && end < window.len && distance(end, aim) < distance(best, aim))
            best = end;
    }
    return best;
}

static size_t nearest_line_end(Str text, size_t aim, size_t most)
{
    size_t best = 0;
    for (size_t end = 1; end <= most; end++)
        if (text.ptr[end - 1] == '\n' && distance(end, aim) < distance(best, aim))
            best = end;
    return best;
}

/* The offset after the last of these bytes in the second half of the way to `aim`, or 0. */
static size_t after_last(Str text, size_t aim, const char *bytes)
{
    for (size_t end = aim; end > aim / 2; end--)
        if (ascii_is_any(text.ptr[end - 1], bytes))
            return end;
    return 0;
}

static size_t first_part_length(Str text, size_t most, bool by_lines)
{
    if (text.len <= most)
        return text.len;
    size_t aim = text.len / (text.len / most + 1);
    size_t end = by_lines ? nearest_line_end(text, aim, most) : 0;
    if (end == 0)
        end = nearest_sentence_end(text, aim, most);
    static const char *const BREAKS[] = {"\n", " \t", ",;"};
    for (size_t i = 0; end == 0 && i < COUNT_OF(BREAKS); i++)
        end = after_last(text, aim, BREAKS[i]);
    return end ? end : utf8_prefix(text, aim).len;
}

/* Adds the part of a block that `whole` covers. */
static void add_split(Splitter *splitter, Passage whole)
{
    const Block *block = whole.block;
    bool by_lines =
        block->type == BLOCK_CODE || block->type == BLOCK_FORMULA || block_takes_caption(block);
    for (size_t start = whole.start; start < whole.end;) {
        Str rest = str_slice(block->text, start, whole.end);
        size_t end = start + first_part_length(rest, splitter->most_bytes, by_lines);
        Block view = block_in_window(splitter->arena, &splitter->window, block, start, end);
        end = block_before_formula(&view, end) > start ? block_before_formula(&view, end) : end;
        Str part = str_slice(block->text, start, end);
        start += part.len;
        if (str_trim(part).len == 0)
            continue;
        /* Indentation and empty cells mean something. */
        part = by_lines ? str_trim_any(part, "\n") : str_trim(part);
        Passage passage = whole;
        passage.start = (size_t)(part.ptr - block->text.ptr);
        passage.end = passage.start + part.len;
        VEC_PUSH(splitter->arena, &splitter->passages, passage);
    }
}

/* Adds as much of a block as is on the chosen pages. */
static void add_block(Splitter *splitter, size_t section, size_t index, const Block *block)
{
    bool head = pages_touch(splitter->pages, block->page, block->page);
    bool tail =
        block->last_page ? pages_touch(splitter->pages, block->page + 1, block->last_page) : head;
    size_t turn = MIN(block->page_turn, block->text.len);
    if (head || tail)
        add_split(splitter,
                  (Passage){section, index, block, head ? 0 : turn, tail ? block->text.len : turn});
}

static void add_abstract(Splitter *splitter)
{
    size_t index = 0;
    for (Str rest = splitter->doc->abstract; rest.len;) {
        Str paragraph = str_cut(&rest, '\n');
        if (paragraph.len == 0)
            continue;
        Block *block = NEW(splitter->arena, Block);
        block->text = paragraph;
        add_split(splitter, (Passage){PASSAGE_IN_ABSTRACT, index++, block, 0, paragraph.len});
    }
}

static void add_references(Splitter *splitter)
{
    const References *references = &splitter->doc->references;
    Block *blocks = NEW_ARRAY(splitter->arena, Block, references->count);
    for (size_t i = 0; i < references->count; i++) {
        blocks[i] = flow_reference_block(splitter->arena, &references->items[i]);
        blocks[i].page = references->items[i].page;
        add_block(splitter, PASSAGE_IN_REFERENCES, i, &blocks[i]);
    }
}

static bool selects(const Selection *selection, PartType type)
{
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type == type)
            return true;
    return false;
}

static bool selects_block(const Selection *selection, size_t section, size_t block)
{
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type == PART_BLOCK && part->section == section && part->block == block)
            return true;
    return false;
}

static bool is_chosen_by_pages(const Selection *selection)
{
    return selection->parts.count == 0 || selection_is_floats_and_pages(selection);
}

static void add_sections(Splitter *splitter, const Selection *selection)
{
    const Document *doc = splitter->doc;
    static const Pages ALL_PAGES;
    bool by_pages = is_chosen_by_pages(selection);
    bool *chosen = NEW_ARRAY(splitter->arena, bool, doc->sections.count);
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type == PART_SECTION)
            for (size_t i = part->section, end = doc_subtree_end(doc, i); i < end; i++)
                chosen[i] = true;
    for (size_t i = 0; i < doc->sections.count; i++) {
        const Blocks *blocks = &doc->sections.items[i].blocks;
        for (size_t j = 0; j < blocks->count; j++) {
            bool is_named = selects_block(selection, i, j);
            splitter->pages = is_named ? &ALL_PAGES : &selection->pages;
            if (by_pages || chosen[i] || is_named)
                add_block(splitter, i, j, &blocks->items[j]);
        }
    }
    splitter->pages = &selection->pages;
}

Passages passages_of(Arena *arena, const Document *doc, const Selection *selection)
{
    const Selection everything = {0};
    if (!selection)
        selection = &everything;
    Splitter splitter = {arena, doc, &selection->pages, PASSAGE_MOST_BYTES};
    if (is_chosen_by_pages(selection) ? pages_touch(&selection->pages, 1, 1)
                                      : selects(selection, PART_ABSTRACT))
        add_abstract(&splitter);
    add_sections(&splitter, selection);
    if (selects(selection, PART_REFERENCES))
        add_references(&splitter);
    return splitter.passages;
}

Passages passage_halves(Arena *arena, const Passage *passage)
{
    size_t length = passage->end - passage->start;
    Splitter splitter = {arena, .most_bytes = MAX(length - length / 4, (size_t)2 * UTF8_MAX_BYTES)};
    add_split(&splitter, *passage);
    return splitter.passages;
}

Str passage_text(const Passage *passage)
{
    return str_slice(passage->block->text, passage->start, passage->end);
}

const Section *passage_section(const Document *doc, const Passage *passage)
{
    return passage->section < doc->sections.count ? &doc->sections.items[passage->section] : NULL;
}

int passage_page(const Passage *passage)
{
    return block_page_at(passage->block, passage->start);
}
