/* Gumbo has the table of names but no call that looks one up, so it is given a tiny page to parse.
 * The name stands in an attribute, where HTML takes only a whole one: in text, it would read
 * "&notes;" as "&not" and "es;". */
#include "text/entity.h"

#include "base/map.h"

#include <gumbo.h>
#include <stdio.h>

enum {
    LONGEST_NAME = sizeof "CounterClockwiseContourIntegral" - 1,
};

typedef struct {
    Map places;
    Strs texts;
} KnownEntities;

static bool may_be_name(Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!ascii_is_alnum(name.ptr[i]))
            return false;
    return name.len > 0 && name.len <= LONGEST_NAME;
}

static Str look_up(Arena *arena, Str name)
{
    char page[sizeof "<html a='&;'>" + LONGEST_NAME];
    (void)snprintf(page, sizeof page, "<html a='&%.*s;'>", STR_ARG(name));
    GumboOutput *parsed = gumbo_parse(page);
    Str value = str_from(gumbo_get_attribute(&parsed->root->v.element.attributes, "a")->value);
    bool is_unchanged = value.len > 1 && str_first(value) == '&';
    Str text = is_unchanged ? (Str){0} : str_copy(arena, value);
    gumbo_destroy_output(&kGumboDefaultOptions, parsed);
    return text;
}

/* Looking one up is slow, so the arena remembers it. */
Str entity_text(Arena *arena, Str name)
{
    static const char KEY = 0;
    if (!may_be_name(name))
        return (Str){0};
    void **memo = arena_memo(arena, &KEY);
    KnownEntities *known = *memo = *memo ? *memo : NEW(arena, KnownEntities);
    const size_t *place = map_find(&known->places, name);
    if (place)
        return known->texts.items[*place];
    *map_slot(arena, &known->places, str_copy(arena, name)) = known->texts.count;
    VEC_PUSH(arena, &known->texts, look_up(arena, name));
    return *VEC_LAST(&known->texts);
}
