/* A bibliography with an entry a line, and in a second part the paragraphs that cite it. */
#include "base/utf8.h"
#include "check.h"
#include "fuzz.h"
#include "refs/cite/cite.h"
#include "refs/match.h"
#include "refs/names/names.h"
#include "refs/parse/parse.h"

static Str next_text(Arena *arena, Str *lines)
{
    return fuzz_exact(arena, utf8_collapse_spaces(arena, str_cut(lines, '\n')));
}

static bool share_a_key(Arena *arena, const Work *a, const Work *b)
{
    Strs keys = match_keys(arena, a);
    Strs others = match_keys(arena, b);
    VEC_EACH (const Str, key, &keys)
        VEC_EACH (const Str, other, &others)
            if (str_equal(*key, *other))
                return true;
    return false;
}

static void check_match(Arena *arena, const Work *a, const Work *b)
{
    bool are_one = match_works(arena, a, b);
    REQUIRE(are_one == match_works(arena, b, a));
    REQUIRE(!are_one || share_a_key(arena, a, b));
    (void)match_reworded_title(arena, a->title, b->title);
}

void fuzz_one(Arena *arena, Str input)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    References *references = &doc->references;
    for (Str lines = fuzz_part(arena, &input); lines.len;) {
        Reference reference = {.id = str_format(arena, "b%zu", references->count),
                               .raw = next_text(arena, &lines)};
        reference.label = reference_take_label(&reference.raw);
        reference.work = reference_parse(arena, reference.raw);
        check_work(&(Work){.authors = names_split_list(arena, reference.raw)});
        Author author = names_split_one(arena, reference.raw);
        check_work(&(Work){.authors = {&author, 1, 1}});
        if (references->count)
            check_match(arena, &VEC_LAST(references)->work, &reference.work);
        VEC_PUSH(arena, references, reference);
    }
    while (input.len)
        doc_add_block(arena, doc, (Block){BLOCK_PARAGRAPH, next_text(arena, &input)});
    cite_link_all(arena, doc);
    check_document(arena, doc);
}
