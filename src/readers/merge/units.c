/* Lays the layout out as units, and answers the steps' questions about them. */
#include "base/utf8.h"
#include "readers/merge/parts.h"

enum {
    MIN_PARTIAL_HIT = 4,       /* letters; fewer at the edge of a unit match by chance */
    MAX_STANDING_KEYS = 16000, /* for a page: bounds the search for a word */
    MIN_REPEAT = 32,
    MIN_PERCENT_REPEATED = 75,
    MIN_PERCENT_LOWER_CASE = 60,
    MIN_WORD_BYTES = 3,
};

static void add_unit(Merge *merge, Buf *keys, Unit unit)
{
    unit.letters = letters_of(merge->arena, unit.block.text);
    unit.start = keys->len;
    buf_add(keys, unit.letters.keys);
    unit.end = keys->len;
    VEC_PUSH(merge->arena, &merge->units, unit);
    if (unit.stands && unit.block.page > 0 && unit.block.page <= merge->doc->pages) {
        Buf *standing = &merge->standing[unit.block.page];
        buf_add(standing, letters_keys(merge->arena, unit.block.label));
        buf_add(standing, unit.letters.keys);
    }
}

/* Only a plain paragraph may be something that the reader is better off without. */
static bool always_stands(const Block *block)
{
    return block->type != BLOCK_PARAGRAPH || block->label.len || block->continues;
}

static void add_section(Merge *merge, Buf *keys, size_t index)
{
    const Section *section = &merge->layout->sections.items[index];
    Block heading = {.page = section->page,
                     .text = str_format(merge->arena, "%.*s %.*s", STR_ARG(section->number),
                                        STR_ARG(section->title))};
    add_unit(merge, keys, (Unit){UNIT_HEADING, index, heading, .stands = true});
    VEC_EACH (const Block, block, &section->blocks)
        add_unit(merge, keys, (Unit){UNIT_BLOCK, index, *block, .stands = always_stands(block)});
}

void merge_list_units(Merge *merge)
{
    Arena *arena = merge->arena;
    const Document *layout = merge->layout;
    merge->standing = NEW_ARRAY(arena, Buf, (size_t)merge->doc->pages + 1);
    for (int page = 0; page <= merge->doc->pages; page++)
        merge->standing[page] = buf_new(arena);

    Buf keys = buf_new(arena);
    add_unit(merge, &keys, (Unit){UNIT_ABSTRACT, .block = {.text = layout->abstract, .page = 1}});
    for (size_t i = 0; i < layout->sections.count; i++)
        add_section(merge, &keys, i);
    for (size_t i = 0; i < layout->references.count; i++) {
        const Reference *entry = &layout->references.items[i];
        add_unit(merge, &keys,
                 (Unit){UNIT_REFERENCE, i, .block = {.text = entry->raw, .page = entry->page}});
    }
    merge->aligner = aligner_new(arena, buf_str(&keys));
    merge->marks = NEW_ARRAY(arena, uint8_t, keys.len + 1);
}

Unit *merge_unit_at(const Merge *merge, size_t position)
{
    size_t low = 0, high = merge->units.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (merge->units.items[middle].start <= position)
            low = middle;
        else
            high = middle;
    }
    return &merge->units.items[low];
}

/* Ends a hit where a long stretch that is taken starts or ends, and says whether it is one. */
static bool clip_to_taken(const Merge *merge, Overlap *hit)
{
    const uint8_t *marks = merge->marks + hit->position;
    size_t run = 0, at = 0;
    for (; at < hit->len && run < MIN_REPEAT; at++)
        run = marks[at] == COVERAGE_TAKEN ? run + 1 : 0;
    if (run < MIN_REPEAT)
        return false;
    if (at > run) {
        hit->len = at - run;
        return false;
    }
    while (at < hit->len && marks[at] == COVERAGE_TAKEN)
        at++;
    hit->len = at;
    return true;
}

Trace merge_trace(const Merge *merge, Str text, size_t near)
{
    Trace trace = {.letters = letters_of(merge->arena, text)};
    Pieces pieces = aligner_find(merge->aligner, &trace.letters, near);
    VEC_EACH (const Piece, piece, &pieces) {
        for (size_t done = 0; done < piece->len;) {
            Overlap hit = {piece->index + done, piece->position + done};
            hit.unit = merge_unit_at(merge, hit.position);
            hit.len = MIN(piece->len - done, hit.unit->end - hit.position);
            hit.is_spare = hit.unit->stands || clip_to_taken(merge, &hit);
            done += hit.len;
            if (hit.len < MIN_PARTIAL_HIT && hit.len < hit.unit->letters.keys.len)
                continue;
            VEC_PUSH(merge->arena, &trace.hits, hit);
            trace.matched += hit.len;
        }
    }
    return trace;
}

Unit *merge_main_unit(const Trace *trace)
{
    Overlap longest = {0};
    VEC_EACH (const Overlap, hit, &trace->hits)
        if (hit->len > longest.len)
            longest = *hit;
    return longest.unit;
}

void merge_mark(Merge *merge, size_t start, size_t end, Coverage mark)
{
    end = MIN(end, VEC_LAST(&merge->units)->end);
    for (size_t position = start; position < end; position++)
        merge->marks[position] = MAX(merge->marks[position], (uint8_t)mark);
}

void merge_mark_trace(Merge *merge, const Trace *trace, Coverage mark)
{
    VEC_EACH (const Overlap, hit, &trace->hits)
        merge_mark(merge, hit->position, hit->position + hit->len, mark);
}

static bool stands_near(const Merge *merge, Str word, int page)
{
    for (int other = MAX(page - 1, 1); other <= MIN(page + 1, merge->doc->pages); other++)
        if (str_contains(str_slice(buf_str(&merge->standing[other]), 0, MAX_STANDING_KEYS), word))
            return true;
    return false;
}

bool merge_is_repeated(const Merge *merge, Str text, int page)
{
    Letters letters = letters_of(merge->arena, text);
    size_t found = 0, start = 0;
    for (size_t end = 1; end <= letters.keys.len; end++) {
        if (end < letters.keys.len && letters_end(&letters, end - 1) == letters.offsets[end])
            continue;
        if (stands_near(merge, str_slice(letters.keys, start, end), page))
            found += end - start;
        start = end;
    }
    return 100 * found >= MIN_PERCENT_REPEATED * letters.keys.len;
}

size_t merge_prose_words(Str text)
{
    size_t words = 0, run = 0, lower = 0, marks = 0;
    for (size_t offset = 0; offset < text.len;) {
        Rune rune = utf8_next(text, &offset);
        bool is_cjk = rune_is_cjk(rune);
        run = rune_is_letter(rune) ? run + 1 : 0;
        words += run == MIN_WORD_BYTES || is_cjk;
        lower += (run > 1 && rune_is_lower(rune)) || is_cjk;
        marks += rune != ' ';
    }
    return 100 * lower >= MIN_PERCENT_LOWER_CASE * marks ? words : 0;
}

int merge_page_of(const Overlap *hit, size_t letter)
{
    const Unit *unit = hit->unit;
    return block_page_at(&unit->block, unit->letters.offsets[hit->position - unit->start + letter]);
}

void merge_locate(Block *block, const Trace *trace)
{
    if (!trace->hits.count)
        return;
    const Overlap *first = trace->hits.items;
    int page = merge_page_of(first, 0);
    if (page != block->page || box_is_empty(block->box))
        block->box = page == first->unit->block.page ? first->unit->block.box : (Box){0};
    block->page = page;
    block->last_page = 0;
    block->page_turn = 0;
    VEC_EACH (const Overlap, hit, &trace->hits) {
        int last = merge_page_of(hit, hit->len - 1);
        if (last <= MAX(page, block->last_page) || block_takes_caption(block))
            continue;
        if (!block->last_page) {
            size_t letter = 0;
            while (merge_page_of(hit, letter) <= page)
                letter++;
            block->page_turn = letters_cut(&trace->letters, hit->index + letter);
        }
        block->last_page = last;
    }
}

Block merge_slice(Arena *arena, const Block *block, const Letters *letters, size_t from, size_t to)
{
    size_t start = letters_cut(letters, from), end = letters_cut(letters, to);
    if (!letters->keys.len)
        return *block;
    while (end > start && ascii_is_space(block->text.ptr[end - 1]))
        end--;
    Block part = block_slice(arena, block, start, end);
    if (part.page != block->page)
        part.box = (Box){0};
    return part;
}

void merge_add_fragment(Merge *merge, Fragment fragment)
{
    fragment.order = merge->fragments.count;
    VEC_PUSH(merge->arena, &merge->fragments, fragment);
}
