/* Lays the print out as units, and answers the steps' questions about them. */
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

static void add_unit(Repair *repair, Buf *keys, Unit unit)
{
    unit.letters = letters_of(repair->arena, unit.block.text);
    unit.start = keys->len;
    buf_add(keys, unit.letters.keys);
    unit.end = keys->len;
    VEC_PUSH(repair->arena, &repair->units, unit);
    if (unit.stands && unit.block.page > 0 && unit.block.page <= repair->doc->pages) {
        Buf *standing = &repair->standing[unit.block.page];
        buf_add(standing, letters_keys(repair->arena, unit.block.label));
        buf_add(standing, unit.letters.keys);
    }
}

/* GROBID fuses cells, flattens scripts and lists, and takes captions for prose. Only plain
 * paragraphs are better from it. */
static void add_section(Repair *repair, Buf *keys, size_t index)
{
    const Section *section = &repair->print->sections.items[index];
    Block heading = {.page = section->page,
                     .text = str_format(repair->arena, "%.*s %.*s", STR_ARG(section->number),
                                        STR_ARG(section->title))};
    add_unit(repair, keys, (Unit){UNIT_HEADING, index, heading, .stands = true});
    VEC_EACH (const Block, block, &section->blocks)
        add_unit(repair, keys,
                 (Unit){UNIT_BLOCK, index, *block, .stands = block->type != BLOCK_PARAGRAPH});
}

void repair_read_print(Repair *repair)
{
    Arena *arena = repair->arena;
    const Document *print = repair->print;
    repair->standing = NEW_ARRAY(arena, Buf, (size_t)repair->doc->pages + 1);
    for (int page = 0; page <= repair->doc->pages; page++)
        repair->standing[page] = buf_new(arena);

    Buf keys = buf_new(arena);
    add_unit(repair, &keys, (Unit){UNIT_ABSTRACT, .block = {.text = print->abstract, .page = 1}});
    for (size_t i = 0; i < print->sections.count; i++)
        add_section(repair, &keys, i);
    for (size_t i = 0; i < print->references.count; i++) {
        const Reference *entry = &print->references.items[i];
        add_unit(repair, &keys,
                 (Unit){UNIT_REFERENCE, i, .block = {.text = entry->raw, .page = entry->page}});
    }
    repair->aligner = aligner_new(arena, buf_str(&keys));
    repair->marks = NEW_ARRAY(arena, uint8_t, keys.len + 1);
}

Unit *repair_unit_at(const Repair *repair, size_t position)
{
    size_t low = 0, high = repair->units.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (repair->units.items[middle].start <= position)
            low = middle;
        else
            high = middle;
    }
    return &repair->units.items[low];
}

/* Ends a hit where a long stretch that is taken starts or ends, and says whether it is one. */
static bool clip_to_taken(const Repair *repair, Hit *hit)
{
    const uint8_t *marks = repair->marks + hit->position;
    size_t run = 0, at = 0;
    for (; at < hit->len && run < MIN_REPEAT; at++)
        run = marks[at] == MARK_TAKEN ? run + 1 : 0;
    if (run < MIN_REPEAT)
        return false;
    if (at > run) {
        hit->len = at - run;
        return false;
    }
    while (at < hit->len && marks[at] == MARK_TAKEN)
        at++;
    hit->len = at;
    return true;
}

Trace repair_trace(const Repair *repair, Str text, size_t near)
{
    Trace trace = {.letters = letters_of(repair->arena, text)};
    Pieces pieces = aligner_find(repair->aligner, &trace.letters, near);
    VEC_EACH (const Piece, piece, &pieces) {
        for (size_t done = 0; done < piece->len;) {
            Hit hit = {piece->index + done, piece->position + done};
            hit.unit = repair_unit_at(repair, hit.position);
            hit.len = MIN(piece->len - done, hit.unit->end - hit.position);
            hit.is_spare = hit.unit->stands || clip_to_taken(repair, &hit);
            done += hit.len;
            if (hit.len < MIN_PARTIAL_HIT && hit.len < hit.unit->letters.keys.len)
                continue;
            VEC_PUSH(repair->arena, &trace.hits, hit);
            trace.matched += hit.len;
        }
    }
    return trace;
}

Unit *repair_main_unit(const Trace *trace)
{
    Hit longest = {0};
    VEC_EACH (const Hit, hit, &trace->hits)
        if (hit->len > longest.len)
            longest = *hit;
    return longest.unit;
}

void repair_mark(Repair *repair, size_t start, size_t end, Mark mark)
{
    end = MIN(end, VEC_LAST(&repair->units)->end);
    for (size_t position = start; position < end; position++)
        repair->marks[position] = MAX(repair->marks[position], (uint8_t)mark);
}

void repair_mark_trace(Repair *repair, const Trace *trace, Mark mark)
{
    VEC_EACH (const Hit, hit, &trace->hits)
        repair_mark(repair, hit->position, hit->position + hit->len, mark);
}

static bool stands_near(const Repair *repair, Str word, int page)
{
    for (int other = MAX(page - 1, 1); other <= MIN(page + 1, repair->doc->pages); other++)
        if (str_contains(str_slice(buf_str(&repair->standing[other]), 0, MAX_STANDING_KEYS), word))
            return true;
    return false;
}

bool repair_is_repeated(const Repair *repair, Str text, int page)
{
    Letters letters = letters_of(repair->arena, text);
    size_t found = 0, start = 0;
    for (size_t end = 1; end <= letters.keys.len; end++) {
        if (end < letters.keys.len && letters_end(&letters, end - 1) == letters.offsets[end])
            continue;
        if (stands_near(repair, str_slice(letters.keys, start, end), page))
            found += end - start;
        start = end;
    }
    return 100 * found >= MIN_PERCENT_REPEATED * letters.keys.len;
}

size_t repair_prose_words(Str text)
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

int repair_page_of(const Hit *hit, size_t letter)
{
    const Unit *unit = hit->unit;
    return block_page_at(&unit->block, unit->letters.offsets[hit->position - unit->start + letter]);
}

void repair_locate(Block *block, const Trace *trace)
{
    if (!trace->hits.count)
        return;
    const Hit *first = trace->hits.items;
    int page = repair_page_of(first, 0);
    if (page != block->page || box_is_empty(block->box))
        block->box = page == first->unit->block.page ? first->unit->block.box : (Box){0};
    block->page = page;
    block->last_page = 0;
    block->page_turn = 0;
    VEC_EACH (const Hit, hit, &trace->hits) {
        int last = repair_page_of(hit, hit->len - 1);
        if (last <= MAX(page, block->last_page) || block_takes_caption(block))
            continue;
        if (!block->last_page) {
            size_t letter = 0;
            while (repair_page_of(hit, letter) <= page)
                letter++;
            block->page_turn = letters_cut(&trace->letters, hit->index + letter);
        }
        block->last_page = last;
    }
}

Block repair_slice(Arena *arena, const Block *block, const Letters *letters, size_t from, size_t to)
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

void repair_add_scrap(Repair *repair, Scrap scrap)
{
    scrap.order = repair->scraps.count;
    VEC_PUSH(repair->arena, &repair->scraps, scrap);
}
