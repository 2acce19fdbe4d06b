/* Finds the section tree: numbered chains first, then unnumbered headings at the top level, then,
 * if numbers give no subsections, those that style gives, and last what bookmarks add. */
#include "layout/steps.h"

#include "base/utf8.h"
#include "layout/candidates.h"

static const Candidate *first_numbered(const Candidates *candidates)
{
    VEC_EACH (const Candidate, candidate, candidates)
        if (candidate->numbered)
            return candidate;
    return NULL;
}

static bool has_subsections(const Candidates *candidates)
{
    VEC_EACH (const Candidate, candidate, candidates)
        if (candidate->heading.depth > 1)
            return true;
    return false;
}

/* Some names are top-level headings in whatever style they stand alone. */
static bool is_named_part(const Candidate *candidate)
{
    Name name = candidate->heading.name;
    return !candidate->run_in && candidate->space_above &&
           (name == NAME_REFERENCES || name == NAME_BACK_MATTER || name == NAME_APPENDIX);
}

static bool is_in_top_style(const Candidate *candidate, const Candidate *top)
{
    return style_equal(candidate->heading.style, top->heading.style) && candidate->distinct &&
           !candidate->run_in && candidate->heading.name != NAME_FRONT_MATTER &&
           (candidate->space_above || candidate->heading.name != NAME_NONE) &&
           !rune_is_lower(utf8_first(candidate->text));
}

/* Authors' names may share the top style, so the body starts at a number or a usual name. Among
 * numbered headings, an unnumbered one in their style is more likely a label in a float. */
static void accept_top_level(Candidates *candidates, const Candidate *top)
{
    const Candidate *last_in_body = NULL;
    VEC_EACH (const Candidate, candidate, candidates)
        if (candidate->numbered && candidate->heading.number.kind == top->heading.number.kind)
            last_in_body = candidate;
    bool started = false;
    VEC_EACH (Candidate, candidate, candidates) {
        bool styled = is_in_top_style(candidate, top);
        bool named = candidate->heading.name != NAME_NONE;
        bool among_numbered = last_in_body && candidate < last_in_body;
        started |= candidate->numbered || (styled && candidate->heading.name == NAME_BODY);
        if (!started || candidate->numbered)
            continue;
        if ((styled && (named || !among_numbered)) || (is_named_part(candidate) && !among_numbered))
            candidate->heading.depth = 1;
    }
}

static void claim(Layout *layout, const Candidate *candidate)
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
    Candidates candidates = candidates_collect(layout);
    const Candidate *top = chains_accept_body(layout, &candidates) ? first_numbered(&candidates)
                                                                   : classes_find_top(&candidates);
    chains_accept_letters(layout, &candidates);
    if (top)
        accept_top_level(&candidates, top);
    if (!top || !top->numbered || !has_subsections(&candidates))
        classes_accept_subsections(layout, &candidates);
    bookmarks_accept(layout, &candidates);

    VEC_EACH (const Candidate, candidate, &candidates)
        if (candidate->heading.depth > 0)
            claim(layout, candidate);
}
