/* One pass over the blocks. A proof has the label "Proof of Theorem 5.4", or is a section so
 * headed. */
#include "doc/labelled.h"

#include "doc/label.h"

/* Floats and footnotes may be printed in the middle of a theorem. */
static void add_with_continuations(Arena *arena, const Document *doc, Part part,
                                   Selection *selection)
{
    const Blocks *blocks = &doc->sections.items[part.section].blocks;
    const Block *first = &blocks->items[part.block];
    VEC_PUSH(arena, &selection->parts, part);
    while (++part.block < blocks->count && first->type != BLOCK_FORMULA) {
        const Block *block = &blocks->items[part.block];
        if (block_takes_caption(first)) {
            if (block->type == BLOCK_CODE && label_at_start(arena, first->label).kind == LABEL_CODE)
                VEC_PUSH(arena, &selection->parts, part);
            return;
        }
        if (!block_is_aside(block) && !block->continues)
            return;
        if (!block_is_aside(block))
            VEC_PUSH(arena, &selection->parts, part);
    }
}

/* "Equation 3" also means (3a) and (3b). */
static bool is_called(Str own, Str wanted, const Block *block)
{
    return str_equal(own, wanted) ||
           (block->type == BLOCK_FORMULA && own.len == wanted.len + 1 && str_starts(own, wanted) &&
            ascii_is_lower(str_last(own)) && ascii_is_digit(str_last(wanted)));
}

/* Those of the kind that was asked for, if there are any. */
static Strs names_like(Arena *arena, const Strs *names, Str key)
{
    Strs alike = {0};
    VEC_EACH (const Str, name, names)
        if (str_starts(label_key(arena, *name), str_slice(key, 0, S("eq").len)))
            VEC_PUSH(arena, &alike, *name);
    return alike.count ? alike : *names;
}

bool labelled_select(Arena *arena, const Document *doc, Str name, Selection *selection,
                     Strs *others)
{
    Str key = label_key(arena, name), proof = str_format(arena, "proofof%.*s", STR_ARG(key));
    size_t parts_before = selection->parts.count;
    Strs names = {0};
    for (size_t s = 0; s < doc->sections.count; s++) {
        const Section *section = &doc->sections.items[s];
        Label heading = label_of_statement(arena, section->title);
        if (heading.kind == LABEL_PROOF && str_equal(label_key(arena, heading.text), proof)) {
            VEC_PUSH(arena, &selection->parts, (Part){PART_SECTION, s});
            s = doc_subtree_end(doc, s) - 1;
            continue;
        }
        for (size_t b = 0; b < section->blocks.count; b++) {
            const Block *block = &section->blocks.items[b];
            Str own = label_name(arena, block), own_key = own.len ? label_key(arena, own) : own;
            if (own.len && (is_called(own_key, key, block) || str_equal(own_key, proof)))
                add_with_continuations(arena, doc, (Part){PART_BLOCK, s, b}, selection);
            else if (own.len && !str_starts(own, S("Proof")))
                VEC_PUSH(arena, &names, own);
        }
    }
    *others = names_like(arena, &names, key);
    return selection->parts.count > parts_before;
}
