/* Finds the section tree: numbered chains first, then unnumbered headings at the top level, then,
 * if numbers give no subsections, those that style gives, and last what the printed contents and
 * the bookmarks add. */
#include "layout/steps.h"

#include "base/utf8.h"
#include "doc/headings.h"
#include "layout/headings/candidates.h"

enum {
    LAST_ABSTRACT_PAGE = 3,
    MIN_OPENING_LINES = 3, /* of running text, which the byline comes before */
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
    bool stands_out =
        candidate->distinct || (candidate->isolated && candidate->alignment == top->alignment &&
                                (!top->numbered || top->alignment == ALIGNED_CENTRE));
    return style_equal(heading->style, top->heading.style) && stands_out &&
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
        prose += line_is_prose(line) && rune_is_lower(utf8_first(line->text));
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
    const HeadingCandidate *last_named = NULL;
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->heading.name == NAME_BODY && is_in_top_style(layout, candidate, top))
            last_named = candidate;
    for (HeadingCandidate *candidate = find_body_start(layout, candidates, top);
         candidate && candidate <= VEC_LAST(candidates); candidate++) {
        if (candidate->numbered)
            continue;
        bool styled = is_in_top_style(layout, candidate, top);
        bool named = candidate->heading.name != NAME_NONE;
        bool among_numbered = last_in_body && candidate < last_in_body;
        bool is_subsection =
            candidate->heading.name == NAME_BACK_MATTER && last_named && candidate < last_named &&
            candidate->heading.style.size <= top->heading.style.size &&
            role_from_title(layout->arena, candidate->heading.title) != ROLE_ACKNOWLEDGEMENTS;
        if ((styled && (named || !among_numbered)) ||
            (is_named_part(candidate) && !among_numbered && !is_subsection))
            candidate->heading.depth = 1;
    }
}

/* Authors put only some of their headings in capitals. One with a usual name is at the top, if no
 * other there has its role. */
static void accept_miscapitalised(const Layout *layout, HeadingCandidates *candidates,
                                  const HeadingCandidate *top)
{
    bool has_role[ROLE_COUNT] = {0};
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->heading.depth == 1)
            has_role[role_from_title(layout->arena, candidate->heading.title)] = true;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        Heading *heading = &candidate->heading;
        if (heading->depth || heading->name != NAME_BODY || candidate->run_in ||
            !candidate->prose_below || heading->style.font != top->heading.style.font ||
            !style_same_size(heading->style, top->heading.style) ||
            heading->style.capitals == top->heading.style.capitals)
            continue;
        Role role = role_from_title(layout->arena, heading->title);
        bool is_main = role == ROLE_METHODS || role == ROLE_RESULTS || role == ROLE_DISCUSSION ||
                       role == ROLE_INTRODUCTION;
        heading->depth = is_main && !has_role[role];
    }
}

/* Statements on funding, data and the like are often run into their text, after the last section.
 */
static void accept_statements(HeadingCandidates *candidates)
{
    HeadingCandidate *last = NULL;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        if (candidate->heading.name == NAME_REFERENCES && candidate->heading.depth)
            break;
        if (candidate->heading.depth && candidate->heading.name != NAME_BACK_MATTER)
            last = candidate;
    }
    for (HeadingCandidate *next = last;
         next && ++next <= VEC_LAST(candidates) && next->heading.name != NAME_REFERENCES;)
        if (next->heading.name == NAME_BACK_MATTER && next->run_in && !next->heading.depth)
            next->heading.depth = 1;
}

/* The contents give the depth of what has no number, and the number of what is set without it. */
static void accept_listed(HeadingCandidates *candidates)
{
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        const ContentsEntry *entry = candidate->listed;
        if (!entry || candidate->numbered || candidate->heading.name == NAME_FRONT_MATTER)
            continue;
        candidate->numbered = entry->number.depth > 1 || entry->number.kind == NUMBERING_ARABIC ||
                              (entry->number.depth && entry->depth == 1 &&
                               candidate->heading.number.depth && entry->number.parts[0] > 1);
        candidate->heading.depth = candidate->numbered ? entry->number.depth : entry->depth;
        if (candidate->numbered)
            candidate->heading.number = entry->number;
    }
}

/* A book's parts hold its chapters, as far as the matter at its back. */
static void accept_parts(HeadingCandidates *candidates)
{
    size_t parts = 0;
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        parts += candidate->is_part;
    bool is_in_part = false;
    VEC_EACH (HeadingCandidate, candidate, candidates) {
        Heading *heading = &candidate->heading;
        if (parts > 1 && candidate->is_part) {
            candidate->numbered = is_in_part = true;
            heading->depth = 1;
        } else if (heading->depth == 1 &&
                   (heading->role == ROLE_APPENDIX ||
                    (heading->name != NAME_BODY && heading->name != NAME_NONE))) {
            is_in_part = false;
        } else if (heading->depth) {
            heading->depth += is_in_part;
        }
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

static void accept_by_style(const Layout *layout, HeadingCandidates *candidates,
                            const HeadingCandidate *top)
{
    if (top)
        accept_top_level(layout, candidates, top);
    if (top && !top->numbered)
        accept_miscapitalised(layout, candidates, top);
    if (!top || !top->numbered || !has_subsections(candidates))
        classes_accept_subsections(layout, candidates);
    accept_statements(candidates);
}

void headings_find(Layout *layout)
{
    HeadingCandidates candidates = candidates_collect(layout);
    contents_vouch(layout, &candidates);
    const HeadingCandidate *top =
        chains_accept_body(layout, &candidates) ? first_numbered(&candidates) : NULL;
    chains_accept_letters(layout, &candidates);
    if (layout->genre == GENRE_PAPER)
        accept_by_style(layout, &candidates, top ? top : classes_find_top(layout, &candidates));
    accept_listed(&candidates);
    bookmarks_accept(layout, &candidates);
    mark_appendices(&candidates);
    accept_parts(&candidates);

    VEC_EACH (const HeadingCandidate, candidate, &candidates)
        if (candidate->heading.depth > 0)
            claim(layout, candidate);
}
