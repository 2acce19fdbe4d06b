/* Names start as headings, and those that clash are qualified in two rounds. */
#include "doc/names.h"

#include "base/buf.h"
#include "base/map.h"

Str doc_abstract_name(const Document *doc)
{
    return doc->kind == KIND_VIDEO ? S("Description") : S("Abstract");
}

Str section_heading(Arena *arena, const Section *section)
{
    if (section_is_untitled(section))
        return S("(opening)");
    Buf heading = buf_new(arena);
    buf_add(&heading, section->number);
    buf_add_part(&heading, S(" "), section->title);
    return buf_str(&heading);
}

const size_t *doc_section_parents(Arena *arena, const Document *doc)
{
    const Section *sections = doc->sections.items;
    size_t *parents = NEW_ARRAY(arena, size_t, doc->sections.count);
    for (size_t i = 0; i < doc->sections.count; i++) {
        size_t parent = i > 0 ? i - 1 : NO_PARENT;
        while (parent != NO_PARENT && sections[parent].depth >= sections[i].depth)
            parent = parents[parent];
        parents[i] = parent;
    }
    return parents;
}

static Map count_uses(Arena *arena, const Str *names, size_t count)
{
    Map uses = {0};
    for (size_t i = 0; i < count; i++)
        ++*map_slot(arena, &uses, names[i]);
    return uses;
}

static void number_repeats(Arena *arena, Str *names, size_t count)
{
    Map uses = count_uses(arena, names, count);
    Map numbers = {0};
    for (size_t i = 0; uses.count < count && i < count; i++) {
        if (*map_find(&uses, names[i]) == 1)
            continue;
        Str plain = names[i];
        do
            names[i] =
                str_format(arena, "%.*s #%zu", STR_ARG(plain), ++*map_slot(arena, &numbers, plain));
        while (map_find(&uses, names[i]));
    }
}

const Str *doc_section_names(Arena *arena, const Document *doc)
{
    size_t count = doc->sections.count;
    Str *names = NEW_ARRAY(arena, Str, count);
    for (size_t i = 0; i < count; i++)
        names[i] = section_heading(arena, &doc->sections.items[i]);
    Map uses = count_uses(arena, names, count);
    if (uses.count == count)
        return names;

    /* Backwards, so that a parent still has its plain heading when its children take it. */
    const size_t *parents = doc_section_parents(arena, doc);
    for (size_t i = count; i-- > 0;)
        if (*map_find(&uses, names[i]) > 1 && parents[i] != NO_PARENT)
            names[i] =
                str_format(arena, "%.*s > %.*s", STR_ARG(names[parents[i]]), STR_ARG(names[i]));
    number_repeats(arena, names, count);
    return names;
}
