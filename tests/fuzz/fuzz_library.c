/* A reference manager's export: as RIS, as CSL-JSON, and as BibTeX. For the last, a second part
 * stands for what lectern-bib answers, which is trusted no more than the file. */
#include "base/utf8.h"
#include "check.h"
#include "fuzz.h"
#include "readers/library/items.h"

static void check_items(Arena *arena, const Items *items)
{
    VEC_EACH (const Item, item, items) {
        REQUIRE(item->place.len && check_is_clean(item->problem));
        if (item->problem.len)
            continue;
        VEC_EACH (const Str, label, &item->labels)
            REQUIRE(label->len && check_is_clean(*label));
        Document *doc = doc_new(arena, KIND_PAPER);
        card_apply(arena, card_write(arena, &item->card), doc);
        doc->annotations = item->notes;
        check_document(arena, doc);
    }
}

void fuzz_one(Arena *arena, Str input)
{
    Str text = fuzz_exact(arena, utf8_sanitize(arena, fuzz_part(arena, &input)));
    Items items = ris_items(arena, text);
    check_items(arena, &items);

    Error err;
    items = (Items){0};
    if (csl_items(arena, text, &items, &err))
        check_items(arena, &items);
    else
        check_error(&err);

    BibtexFile file = bibtex_split(arena, text);
    items = bibtex_items(arena, &file, fuzz_exact(arena, input));
    check_items(arena, &items);
}
