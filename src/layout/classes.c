/* Unnumbered headings, judged by style. The style that holds names such as Methods and Results is
 * the top level. Another style is a level if most of its members stand clear above running text.
 * Levels are ranked by prominence and nested with a stack. */
#include "layout/candidates.h"

#include "base/utf8.h"

enum {
    MAX_CLASSES = 64,
    MAX_LEVELS = 3, /* under the top one */
    MIN_TOP_NAMES = 2,
    MIN_MEMBERS = 2,
    MIN_RUN_IN_MEMBERS = 3,
};

typedef struct {
    const Candidate *sample;
    size_t members;
    size_t votes;
} Class;

typedef struct {
    Class items[MAX_CLASSES];
    size_t count;
} Classes;

static bool same_class(const Candidate *a, const Candidate *b)
{
    return style_equal(a->heading.style, b->heading.style) && !a->run_in == !b->run_in;
}

/* NULL if there are too many classes for this one to be a level. */
static Class *class_of(Classes *classes, const Candidate *candidate)
{
    VEC_EACH (Class, class, classes)
        if (same_class(class->sample, candidate))
            return class;
    if (classes->count == MAX_CLASSES)
        return NULL;
    classes->items[classes->count++] = (Class){.sample = candidate};
    return VEC_LAST(classes);
}

/* Size counts first, then capitals, weight and slant; run-in headings come last. */
static float rank_of(const Candidate *candidate)
{
    const Style *style = &candidate->heading.style;
    return (candidate->run_in ? 0.0F : 100.0F) + style->size + (style->capitals ? 0.3F : 0.0F) +
           (style->bold ? 0.2F : 0.0F) - (style->italic ? 0.1F : 0.0F);
}

/* A style that holds several names beats one that holds a single name, however prominent. */
static bool is_better_top(const Class *class, const Class *rival)
{
    bool proven = class->votes >= MIN_TOP_NAMES;
    if (proven != (rival->votes >= MIN_TOP_NAMES))
        return proven;
    return rank_of(class->sample) > rank_of(rival->sample);
}

const Candidate *classes_find_top(const Candidates *candidates)
{
    Classes classes = {0};
    VEC_EACH (const Candidate, candidate, candidates) {
        Name name = candidate->heading.name;
        Class *class = !candidate->run_in && (name == NAME_BODY || name == NAME_REFERENCES)
                           ? class_of(&classes, candidate)
                           : NULL;
        if (class)
            class->votes++;
    }
    const Class *best = NULL;
    size_t names = 0;
    VEC_EACH (const Class, class, &classes) {
        names += class->votes;
        if (!best || is_better_top(class, best))
            best = class;
    }
    return best && names >= MIN_TOP_NAMES ? best->sample : NULL;
}

static bool follows_heading(const Candidate *candidate)
{
    return candidate[-1].end == candidate->heading.line && !candidate[-1].run_in &&
           candidate[-1].space_above;
}

static bool stands_clear(const Layout *layout, const Candidate *candidate)
{
    const Line *above = &layout->lines.items[candidate->heading.line - 1];
    bool starts_block = candidate->space_above || follows_heading(candidate) ||
                        (candidate->run_in && line_ends_sentence(above));
    return starts_block && candidate->prose_below && !rune_is_lower(utf8_first(candidate->text));
}

static bool is_level(const Class *class)
{
    size_t enough = class->sample->run_in ? MIN_RUN_IN_MEMBERS : MIN_MEMBERS;
    return class->votes >= enough && 2 * class->votes >= class->members;
}

static bool ends_body(const Candidate *candidate)
{
    return candidate->heading.depth == 1 && (candidate->heading.name == NAME_REFERENCES ||
                                             candidate->heading.name == NAME_BACK_MATTER);
}

/* The candidates after the first heading, up to the back matter. */
static Candidates body_of(const Candidates *candidates)
{
    size_t first = 0;
    while (first < candidates->count && candidates->items[first].heading.depth == 0)
        first++;
    if (first++ == candidates->count)
        return (Candidates){0};
    size_t end = first;
    while (end < candidates->count && !ends_body(&candidates->items[end]))
        end++;
    return (Candidates){candidates->items + first, end - first, end - first};
}

static Classes survey(const Layout *layout, const Candidates *body)
{
    Classes classes = {0};
    VEC_EACH (const Candidate, candidate, body) {
        bool open = candidate->heading.depth == 0 && candidate->distinct;
        Class *class = open ? class_of(&classes, candidate) : NULL;
        if (class) {
            class->members++;
            class->votes += stands_clear(layout, candidate);
        }
    }
    return classes;
}

void classes_accept_subsections(const Layout *layout, Candidates *candidates)
{
    Candidates body = body_of(candidates);
    Classes classes = survey(layout, &body);
    bool numbered = body.count > 0 && body.items[-1].numbered;
    float open_ranks[MAX_LEVELS];
    int open = 0;
    VEC_EACH (Candidate, candidate, &body) {
        if (candidate->heading.depth > 0) {
            open = 0;
            continue;
        }
        const Class *class = candidate->distinct ? class_of(&classes, candidate) : NULL;
        if (!class || !is_level(class) || !stands_clear(layout, candidate) ||
            (numbered && candidate->run_in))
            continue;
        float rank = rank_of(class->sample);
        while (open > 0 && (open == MAX_LEVELS || open_ranks[open - 1] <= rank))
            open--;
        open_ranks[open++] = rank;
        candidate->heading.depth = 1 + open;
    }
}
