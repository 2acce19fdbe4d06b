/* Unnumbered headings, judged by style. The style that holds names such as Methods and Results is
 * the top level. Another style is a level if most of its members stand clear above running text.
 * Levels are ranked by prominence and nested with a stack. */
#include "layout/headings/candidates.h"

#include "base/utf8.h"

enum {
    MAX_CLASSES = 64,
    MAX_LEVELS = 3, /* under the top one */
    MIN_TOP_NAMES = 2,
    MIN_MEMBERS = 2,
    MIN_RUN_IN_MEMBERS = 3,
    MIN_RUN_IN_PARENTS = 3,
    MIN_UNNAMED_TOP_MEMBERS = 3,
};

static const float LARGER_THAN_BODY = 1.0F; /* points */
static const float INDENT_DISCOUNT = 0.05F; /* less than any difference of style counts */

typedef struct {
    const HeadingCandidate *sample;
    size_t members;
    size_t clear;   /* members that stand clear above running text */
    size_t flush;   /* those of them that are not indented, though no heading precedes them */
    size_t parents; /* the standalone headings that they come under */
    const HeadingCandidate *last_parent;
    size_t names; /* members with the name of a usual top-level section */
} Class;

typedef struct {
    Class items[MAX_CLASSES];
    size_t count;
} Classes;

static bool same_class(const HeadingCandidate *a, const HeadingCandidate *b)
{
    return style_equal(a->heading.style, b->heading.style) && !a->run_in == !b->run_in &&
           (a->distinct || (a->alignment == ALIGNED_CENTRE) == (b->alignment == ALIGNED_CENTRE));
}

/* NULL if there are too many classes for this one to be a level. */
static Class *class_of(Classes *classes, const HeadingCandidate *candidate)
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
static float rank_of(const HeadingCandidate *candidate)
{
    const Style *style = &candidate->heading.style;
    return (candidate->run_in ? 0.0F : 100.0F) + style->size + (style->capitals ? 0.3F : 0.0F) +
           (style->bold ? 0.2F : 0.0F) - (style->italic ? 0.1F : 0.0F);
}

static bool follows_heading(const HeadingCandidate *candidate)
{
    return candidate[-1].end == candidate->heading.line && !candidate[-1].run_in &&
           candidate[-1].space_above;
}

/* The first candidate has nothing before it, so this must not be asked of it. */
static bool starts_block(const Layout *layout, const HeadingCandidate *candidate)
{
    const Line *above = &layout->lines.items[candidate->heading.line - 1];
    return (candidate->space_above || follows_heading(candidate) ||
            (candidate->run_in && line_ends_sentence(above))) &&
           !rune_is_lower(utf8_first(candidate->text));
}

static void tally(const Layout *layout, Classes *classes, const HeadingCandidate *candidate)
{
    Class *class = class_of(classes, candidate);
    if (!class)
        return;
    bool clear = starts_block(layout, candidate) && candidate->prose_below;
    class->members++;
    class->clear += clear;
    class->flush += clear && candidate->alignment == ALIGNED_LEFT && !follows_heading(candidate);
    class->names += candidate->heading.name == NAME_BODY;
}

static bool is_level(const Class *class)
{
    size_t enough =
        class->sample->run_in || class->sample->isolated ? MIN_RUN_IN_MEMBERS : MIN_MEMBERS;
    return class->clear >= enough && 2 * class->clear >= class->members;
}

/* A style that holds several names beats one that holds a single name, however prominent. */
static bool is_better_top(const Class *class, const Class *rival)
{
    bool proven = class->names >= MIN_TOP_NAMES;
    if (proven != (rival->names >= MIN_TOP_NAMES))
        return proven;
    return rank_of(class->sample) > rank_of(rival->sample);
}

static const HeadingCandidate *top_by_names(const HeadingCandidates *candidates)
{
    Classes classes = {0};
    VEC_EACH (const HeadingCandidate, candidate, candidates) {
        SectionName name = candidate->heading.name;
        Class *class = !candidate->run_in && (name == NAME_BODY || name == NAME_REFERENCES)
                           ? class_of(&classes, candidate)
                           : NULL;
        if (class)
            class->names++;
    }
    const Class *best = NULL;
    size_t names = 0;
    VEC_EACH (const Class, class, &classes) {
        names += class->names;
        if (!best || is_better_top(class, best))
            best = class;
    }
    return best && names >= MIN_TOP_NAMES ? best->sample : NULL;
}

/* Essays name their sections freely, and letters run theirs in: "Introduction.—We …". */
static const HeadingCandidate *top_by_prominence(const Layout *layout,
                                                 const HeadingCandidates *candidates)
{
    Classes classes = {0};
    for (size_t i = 1; i < candidates->count; i++)
        if (candidates->items[i].distinct || candidates->items[i].isolated)
            tally(layout, &classes, &candidates->items[i]);
    const HeadingCandidate *best = NULL;
    VEC_EACH (const Class, class, &classes)
        if (is_level(class) && class->clear >= MIN_UNNAMED_TOP_MEMBERS &&
            (!class->sample->run_in || class->names > 0) &&
            (!best || rank_of(class->sample) > rank_of(best)))
            best = class->sample;
    return best;
}

const HeadingCandidate *classes_find_top(const Layout *layout, const HeadingCandidates *candidates)
{
    const HeadingCandidate *top = top_by_names(candidates);
    return top ? top : top_by_prominence(layout, candidates);
}

/* A lead with a number that no chain wanted. */
static bool is_list_item(const HeadingCandidate *candidate)
{
    const Numbering *number = &candidate->heading.number;
    return (candidate->run_in || candidate->heading.style.italic) && number->depth == 1 &&
           number->punctuated && number->kind == NUMBERING_ARABIC;
}

typedef VEC(HeadingCandidate *) ChosenHeadings;

/* The accepted candidates, and the distinct ones under them; but back matter has no subsections.
 * The body may go on after it, with methods or appendices. */
static ChosenHeadings select_body(const Layout *layout, const HeadingCandidates *candidates)
{
    ChosenHeadings body = {0};
    bool inside = false, is_numbered = false;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        const Heading *heading = &candidate->heading;
        is_numbered |= candidate->numbered;
        if (heading->depth == 1 &&
            (heading->name != NAME_NONE || candidate->numbered || !body.count))
            inside = heading->name != NAME_REFERENCES && heading->name != NAME_BACK_MATTER;
        if (heading->depth > 0 ||
            (inside && (candidate->distinct || (candidate->isolated && !is_numbered)) &&
             !is_list_item(candidate)))
            VEC_PUSH(layout->arena, &body, candidate);
    }
    return body;
}

/* Large type is a heading even above a table or a list. */
static bool is_subsection(const Layout *layout, const Class *class,
                          const HeadingCandidate *candidate)
{
    bool large = candidate->heading.style.size > layout->body.style.size + LARGER_THAN_BODY;
    return is_level(class) && starts_block(layout, candidate) && (candidate->prose_below || large);
}

static void count_parents(const Layout *layout, const ChosenHeadings *body, Classes *classes)
{
    const HeadingCandidate *parent = NULL;
    for (size_t i = 0; i < body->count; i++) {
        const HeadingCandidate *candidate = body->items[i];
        Class *class = candidate->heading.depth == 0 ? class_of(classes, candidate) : NULL;
        if (candidate->heading.depth == 0 && (!class || !is_subsection(layout, class, candidate)))
            continue;
        if (!class || !candidate->run_in) {
            parent = candidate;
        } else if (class->last_parent != parent) {
            class->last_parent = parent;
            class->parents++;
        }
    }
}

/* Leads in one or two subsections are only emphasis, unless they are set as the subsection's own
 * heading is. */
static bool is_mere_emphasis(const Class *class, const HeadingCandidate *subsection)
{
    if (!class->sample->run_in || !subsection || class->parents >= MIN_RUN_IN_PARENTS)
        return false;
    Style own = class->sample->heading.style, parent = subsection->heading.style;
    return !style_equal(own, parent) && !(own.font == parent.font && !own.bold);
}

/* Where run-in headings are flush as a rule, the indented ones are a level of their own. */
static float rank_in_class(const Class *class, const HeadingCandidate *candidate)
{
    bool demoted = candidate->run_in && candidate->alignment != ALIGNED_LEFT &&
                   class->flush >= MIN_RUN_IN_MEMBERS && 2 * class->flush >= class->clear;
    return rank_of(class->sample) - (demoted ? INDENT_DISCOUNT : 0.0F);
}

typedef struct {
    float rank;
    uint16_t font;
} Level;

/* A font's name may hide its weight, so of two fonts that rank alike, the first holds the other. */
static bool holds(Level outer, Level inner)
{
    return outer.rank > inner.rank || (outer.rank >= inner.rank && outer.font != inner.font);
}

/* The levels that are open under a top-level heading. */
typedef struct {
    Level levels[MAX_LEVELS];
    int count;
    const HeadingCandidate *standalone; /* the latest subsection that is not run in */
} Nest;

static void accept_in(Nest *nest, const Class *class, HeadingCandidate *candidate)
{
    Level level = {rank_in_class(class, candidate), candidate->heading.style.font};
    int above = 0;
    while (above < MIN(nest->count, MAX_LEVELS - 1) && holds(nest->levels[above], level))
        above++;
    nest->levels[above] = level;
    nest->count = above + 1;
    nest->standalone = candidate->run_in ? nest->standalone : candidate;
    candidate->heading.depth = 1 + nest->count;
}

void classes_accept_subsections(const Layout *layout, HeadingCandidates *candidates)
{
    ChosenHeadings body = select_body(layout, candidates);
    Classes classes = {0};
    bool numbered = false;
    for (size_t i = 0; i < body.count; i++) {
        const HeadingCandidate *candidate = body.items[i];
        numbered |= candidate->numbered && candidate->heading.role != ROLE_APPENDIX;
        if (candidate->heading.depth == 0)
            tally(layout, &classes, candidate);
    }
    count_parents(layout, &body, &classes);
    Nest nest = {0};
    for (size_t i = 0; i < body.count; i++) {
        HeadingCandidate *candidate = body.items[i];
        if (candidate->heading.depth > 0) {
            nest = (Nest){0};
            continue;
        }
        const Class *class = class_of(&classes, candidate);
        if (class && is_subsection(layout, class, candidate) && !(numbered && candidate->run_in) &&
            !is_mere_emphasis(class, nest.standalone))
            accept_in(&nest, class, candidate);
    }
}
