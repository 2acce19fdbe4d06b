/* Finds the section tree: numbered chains first, then unnumbered headings at the top level, then,
 * if numbers give no subsections, those that style gives, and last what bookmarks add. */
#include "layout/steps.h"

#include "base/utf8.h"
#include "doc/headings.h"
#include "layout/headings/candidates.h"

enum {
    LAST_ABSTRACT_PAGE = 3,
    MIN_OPENING_LINES = 20, /* of running text: more than an abstract has */
};

static const float FULL_LINE =
    0.85F; /* of its column: such a line may be centred for all we know */

static const HeadingCandidate *first_numbered(const HeadingCandidates *candidates)
{
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->numbered)
            return candidate;
    return NULL;
}

static bool has_subsections(const HeadingCandidates *candidates)
{
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->heading.depth > 1)
            return true;
    return false;
}

/* Some names are top-level headings in whatever style they stand alone. */
static bool is_named_part(const HeadingCandidate *candidate)
{
    SectionName name = candidate->heading.name;
    return !candidate->run_in && candidate->space_above &&
           (name == NAME_REFERENCES || name == NAME_BACK_MATTER || name == NAME_APPENDIX);
}

/* Some styles centre the top level, and set the next in the same type at the margin. */
static bool is_aligned_lower(const Layout *layout, const HeadingCandidate *candidate,
                             const HeadingCandidate *top)
{
    const Line *line = &layout->lines.items[candidate->heading.line];
    return !top->numbered && top->alignment == ALIGNED_CENTRE &&
           candidate->alignment == ALIGNED_LEFT &&
           box_width(line->box) < FULL_LINE * box_width(line->column);
}

static bool is_in_top_style(const Layout *layout, const HeadingCandidate *candidate,
                            const HeadingCandidate *top)
{
    const Heading *heading = &candidate->heading;
    bool leads = candidate->run_in && top->run_in && !top->numbered && heading->line > 0 &&
                 line_ends_sentence(&layout->lines.items[heading->line - 1]);
    return style_equal(heading->style, top->heading.style) && candidate->distinct &&
           (!candidate->run_in || (top->run_in && !top->numbered)) &&
           heading->name != NAME_FRONT_MATTER &&
           (candidate->space_above || leads || heading->name != NAME_NONE) &&
           !rune_is_lower(utf8_first(candidate->text)) && !is_aligned_lower(layout, candidate, top);
}

static int page_of(const Layout *layout, const HeadingCandidate *candidate)
{
    return layout->lines.items[candidate->heading.line].page;
}

static bool labels_abstract(const Layout *layout, const HeadingCandidate *candidate)
{
    return names_abstract_label(layout->arena, candidate->text) == candidate->text.len;
}

/* The line by which enough running text has gone by for the front matter to be over. */
static size_t opening_end(const Layout *layout)
{
    size_t index = 0;
    for (size_t prose = 0; index < layout->lines.count && prose < MIN_OPENING_LINES; index++) {
        const Line *line = &layout->lines.items[index];
        prose += line_is_prose(line) && style_equal(line->style, layout->body.style);
    }
    return index;
}

/* A structured abstract may run from Background to Conclusions in the top style. The body then
 * starts with the introduction after it. */
static HeadingCandidate *skip_structured_abstract(const Layout *layout,
                                                  const HeadingCandidates *candidates,
                                                  HeadingCandidate *start)
{
    bool concluded = false;
    for (HeadingCandidate *next = start; next <= VEC_LAST(candidates) && !next->numbered &&
                                         page_of(layout, next) <= LAST_ABSTRACT_PAGE + 1;
         next++) {
        if (next->heading.name != NAME_BODY)
            continue;
        Role role = role_from_title(layout->arena, next->heading.title);
        if (concluded && (role == ROLE_INTRODUCTION || role == ROLE_RELATED))
            return next;
        concluded |= role == ROLE_CONCLUSION;
    }
    return start;
}

/* Authors' names may share the top style, so the body starts at a number, at a usual name, or at
 * a heading that running text surrounds. NULL if it never does. */
static HeadingCandidate *find_body_start(const Layout *layout, const HeadingCandidates *candidates,
                                         const HeadingCandidate *top)
{
    size_t opening = top->numbered ? SIZE_MAX : opening_end(layout);
    HeadingCandidate *unnamed = NULL;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        bool styled = is_in_top_style(layout, candidate, top);
        if (page_of(layout, candidate) <= LAST_ABSTRACT_PAGE &&
            labels_abstract(layout, candidate)) {
            unnamed = NULL;
        } else if (candidate->numbered || (styled && candidate->heading.name == NAME_BODY)) {
            bool introduces =
                role_from_title(layout->arena, candidate->heading.title) == ROLE_INTRODUCTION;
            return unnamed && !introduces ? unnamed
                                          : skip_structured_abstract(layout, candidates, candidate);
        } else if (!unnamed && styled && candidate->prose_below &&
                   candidate->heading.line >= opening) {
            unnamed = candidate;
        }
    }
    return unnamed;
}

/* Among numbered headings, an unnumbered one in their style is more likely a label in a float. */
static void accept_top_level(const Layout *layout, HeadingCandidates *candidates,
                             const HeadingCandidate *top)
{
    const HeadingCandidate *last_in_body = NULL;
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->numbered && candidate->heading.number.kind == top->heading.number.kind &&
            top->numbered)
            last_in_body = candidate;
    for (HeadingCandidate *candidate = find_body_start(layout, candidates, top);
         candidate && candidate <= VEC_LAST(candidates); candidate++) {
        if (candidate->numbered)
            continue;
        bool styled = is_in_top_style(layout, candidate, top);
        bool named = candidate->heading.name != NAME_NONE;
        bool among_numbered = last_in_body && candidate < last_in_body;
        if ((styled && (named || !among_numbered)) || (is_named_part(candidate) && !among_numbered))
            candidate->heading.depth = 1;
    }
}

/* Besides the lettered ones: what calls itself an appendix, and numbers that start again. */
static void mark_appendices(HeadingCandidates *candidates)
{
    const Numbering *last = NULL;
    bool restarted = false;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        Heading *heading = &candidate->heading;
        if (heading->depth == 1 && candidate->numbered) {
            restarted |= last && numbering_skipped(last, &heading->number) < 0;
            last = &heading->number;
        }
        if (heading->number.appendix || (restarted && candidate->numbered))
            heading->role = ROLE_APPENDIX;
    }
}

static void claim(Layout *layout, const HeadingCandidate *candidate)
{
    Heading heading = candidate->heading;
    if (heading.title.len == 0 || (!candidate->numbered && !heading.number.punctuated)) {
        heading.number = (Numbering){0};
        heading.title = candidate->text;
    }
    VEC_PUSH(layout->arena, &layout->headings, heading);
    for (size_t i = heading.line; i < candidate->end; i++) {
        if (candidate->run_in && i + 1 == candidate->end)
            layout->lines.items[i].taken = candidate->run_in;
        else
            layout->lines.items[i].role = LINE_HEADING;
    }
}

void headings_find(Layout *layout)
{
    HeadingCandidates candidates = candidates_collect(layout);
    const HeadingCandidate *top = chains_accept_body(layout, &candidates)
                                      ? first_numbered(&candidates)
                                      : classes_find_top(layout, &candidates);
    chains_accept_letters(layout, &candidates);
    if (top)
        accept_top_level(layout, &candidates, top);
    if (!top || !top->numbered || !has_subsections(&candidates))
        classes_accept_subsections(layout, &candidates);
    bookmarks_accept(layout, &candidates);
    mark_appendices(&candidates);

    VEC_EACH (const HeadingCandidate, candidate, &candidates)
        if (candidate->heading.depth > 0)
            claim(layout, candidate);
}
