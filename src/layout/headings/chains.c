/* Numbered headings. Each numbered candidate is weighed by how much it looks like a heading, and
 * text/chain.h finds the heaviest sequence whose numbers follow one another, charging for
 * skipped numbers and for siblings in different styles. Lists, tables and footnotes count too, but
 * they weigh less. */
#include "layout/headings/candidates.h"

#include "base/utf8.h"
#include "text/chain.h"

enum {
    MIN_BODY_HEADINGS = 3,
    MAX_SKIPPED = 3,

    WEIGHT_LISTED = 8,
    WEIGHT_PROMINENT = 6,
    WEIGHT_DISTINCT = 4,
    WEIGHT_CENTRED = 3,
    WEIGHT_PLAIN = -3,
    WEIGHT_SPACE = 2,
    WEIGHT_PROSE = 2,
    COST_SMALL = 6,
    COST_LOWER_CASE = 5,
    COST_RUN_IN_AT_TOP = 7,
    COST_SKIP = 5,
    COST_STYLE_CHANGE = 9,
    MIN_MEAN_WEIGHT = 4,
    MIN_RESTART_WEIGHT = 8,
    MIN_APPENDIX_WEIGHT = 8,
    MIN_LETTERED_WEIGHT = 6,
};

static const float SMALL_TYPE = 0.88F;      /* times the body's size */
static const float SMALLEST_SIBLING = 0.7F; /* times the size of the heading before */
static const float MIN_SPAN = 0.25F;        /* of the lines before the bibliography */

static int weigh(const Layout *layout, const HeadingCandidate *candidate)
{
    const Heading *heading = &candidate->heading;
    float body_size = layout->body.style.size;
    int weight = candidate->alignment == ALIGNED_CENTRE ? WEIGHT_CENTRED : WEIGHT_PLAIN;
    if (candidate->distinct)
        weight =
            heading->style.bold || heading->style.capitals || heading->style.size > body_size + 1
                ? WEIGHT_PROMINENT
                : WEIGHT_DISTINCT;
    weight += candidate->space_above ? WEIGHT_SPACE : -WEIGHT_SPACE;
    weight += candidate->listed ? WEIGHT_LISTED : 0;
    weight += candidate->prose_below ? WEIGHT_PROSE : 0;
    weight -= heading->style.size < SMALL_TYPE * body_size ? COST_SMALL : 0;
    weight -= rune_is_lower(utf8_first(heading->title)) ? COST_LOWER_CASE : 0;
    if (candidate->run_in && heading->number.depth == 1 && !heading->number.bracketed)
        weight -= COST_RUN_IN_AT_TOP;
    return weight;
}

static bool could_be_siblings(const Style *a, const Style *b)
{
    return style_same_size(*a, *b) && a->bold == b->bold && (a->bold || a->italic == b->italic);
}

static HeadingCandidate *candidate_of(const ChainLink *link)
{
    return link->item;
}

static int weigh_step(const void *layout, const ChainLink *previous, const ChainLink *next)
{
    int skipped = numbering_skipped(&previous->number, &next->number);
    if (skipped < 0 || skipped > MAX_SKIPPED)
        return CHAIN_NO_STEP;
    const ChainLink *sibling = previous->latest[next->number.depth - 1];
    bool changes_style = sibling && !could_be_siblings(&candidate_of(sibling)->heading.style,
                                                       &candidate_of(next)->heading.style);
    if (sibling && next->number.depth == 1 &&
        candidate_of(next)->heading.style.size <
            SMALLEST_SIBLING * candidate_of(sibling)->heading.style.size)
        return CHAIN_NO_STEP;
    return weigh(layout, candidate_of(next)) - COST_SKIP * skipped -
           (changes_style ? COST_STYLE_CHANGE : 0);
}

/* The last link of the heaviest chain of one kind among some candidates, or NULL. */
static const ChainLink *heaviest_chain(const Layout *layout, HeadingCandidate *candidates,
                                       size_t count, NumberingKind kind)
{
    ChainLinks links = {0};
    for (HeadingCandidate *candidate = candidates; candidate < candidates + count; candidate++) {
        Numbering number = candidate->heading.number;
        if (number.kind != kind)
            number = numbering_as_letter(number);
        if (number.kind == kind && !candidate->numbered && !candidate->is_part)
            VEC_PUSH(layout->arena, &links, (ChainLink){candidate, number});
    }
    return chain_find(&links, weigh_step, layout);
}

static void accept_chain(const ChainLink *last, int parent_depth)
{
    for (const ChainLink *link = last; link; link = link->previous) {
        candidate_of(link)->numbered = true;
        candidate_of(link)->heading.number = link->number;
        candidate_of(link)->heading.depth = parent_depth + link->number.depth;
    }
}

static size_t body_lines(const Layout *layout, const HeadingCandidates *candidates)
{
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        if (candidate->heading.name == NAME_REFERENCES && !candidate->run_in)
            return candidate->heading.line;
    return layout->lines.count;
}

/* A numbered list, even a bold one, keeps to a small part of the paper. */
static bool spans_body(const Layout *layout, const HeadingCandidates *candidates,
                       const ChainLink *last)
{
    if (!last || last->length < MIN_BODY_HEADINGS ||
        last->total < MIN_MEAN_WEIGHT * (int)last->length)
        return false;
    size_t span = candidate_of(last)->heading.line - candidate_of(last->first)->heading.line;
    return (float)span >= MIN_SPAN * (float)body_lines(layout, candidates);
}

static void accept_as_appendix(const ChainLink *last)
{
    accept_chain(last, 0);
    for (const ChainLink *link = last; link; link = link->previous)
        candidate_of(link)->heading.role = ROLE_APPENDIX;
}

/* A supplement may count from 1 again, in the style of the main text; either may be the heavier. */
static void accept_restart(const Layout *layout, HeadingCandidate *first,
                           const HeadingCandidate *end, const ChainLink *like)
{
    const ChainLink *last = heaviest_chain(layout, first, (size_t)(end - first), like->number.kind);
    if (last && last->length >= MIN_BODY_HEADINGS &&
        last->total >= MIN_RESTART_WEIGHT * (int)last->length &&
        style_equal(candidate_of(last->first)->heading.style, candidate_of(like)->heading.style))
        accept_chain(last, 0);
}

/* Arabic numbers with no decimals may only count the subsections of Roman ones. */
static bool is_better(const ChainLink *roman, const ChainLink *arabic)
{
    for (const ChainLink *link = arabic; link; link = link->previous)
        if (link->number.depth > 1)
            return roman->total > arabic->total;
    return roman->total > arabic->total ||
           (candidate_of(roman->first) < candidate_of(arabic->first) &&
            roman->total * (int)arabic->length >= arabic->total * (int)roman->length);
}

bool chains_accept_body(const Layout *layout, HeadingCandidates *candidates)
{
    static const NumberingKind kinds[] = {NUMBERING_ARABIC, NUMBERING_ROMAN};
    if (candidates->count == 0)
        return false;
    const ChainLink *best = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const ChainLink *chain =
            heaviest_chain(layout, candidates->items, candidates->count, kinds[i]);
        if (spans_body(layout, candidates, chain) && (!best || is_better(chain, best)))
            best = chain;
    }
    if (!best)
        return false;
    accept_chain(best, 0);
    accept_restart(layout, candidates->items, candidate_of(best->first), best->first);
    accept_restart(layout, candidate_of(best) + 1, candidates->items + candidates->count,
                   best->first);
    return true;
}

/* The kind of number that may count the subsections of a heading afresh. */
static NumberingKind kind_under(const Numbering *number)
{
    if (number->kind == NUMBERING_ROMAN)
        return NUMBERING_LETTER;
    if (number->kind == NUMBERING_LETTER)
        return NUMBERING_ARABIC;
    return number->kind == NUMBERING_ARABIC ? NUMBERING_SMALL_LETTER : NUMBERING_SMALL_ROMAN;
}

static bool stands_alone(const ChainLink *last)
{
    const HeadingCandidate *first = candidate_of(last->first);
    return first->distinct && (!first->run_in || last->number.kind == NUMBERING_ARABIC);
}

/* Chains the candidates between `parent` and the next numbered heading or the bibliography. */
static void accept_under(const Layout *layout, const HeadingCandidates *candidates,
                         HeadingCandidate *parent)
{
    size_t count = 0;
    while (parent + count < VEC_LAST(candidates) && !parent[count + 1].numbered &&
           parent[count + 1].heading.name != NAME_REFERENCES &&
           !parent[count + 1].heading.number.appendix)
        count++;
    const ChainLink *last =
        heaviest_chain(layout, parent + 1, count, kind_under(&parent->heading.number));
    if (last && stands_alone(last) && last->total >= MIN_LETTERED_WEIGHT)
        accept_chain(last, parent->heading.depth);
}

static void accept_appendices(const Layout *layout, HeadingCandidates *candidates,
                              NumberingKind kind)
{
    size_t first = candidates->count;
    while (first > 0 && !candidates->items[first - 1].numbered)
        first--;
    if (first == 0) /* an unnumbered paper's appendices follow its bibliography */
        while (first < candidates->count &&
               candidates->items[first].heading.name != NAME_REFERENCES)
            first++;
    const ChainLink *last =
        heaviest_chain(layout, candidates->items + first, candidates->count - first, kind);
    if (last && last->total >= MIN_APPENDIX_WEIGHT && !candidate_of(last->first)->run_in)
        accept_as_appendix(last);
}

void chains_accept_letters(const Layout *layout, HeadingCandidates *candidates)
{
    if (candidates->count == 0)
        return;
    bool decimal = false;
    VEC_EACH (const HeadingCandidate, candidate, candidates)
        decimal |= candidate->numbered && candidate->heading.number.depth > 1;
    VEC_EACH (HeadingCandidate, candidate, candidates)
        if (candidate->numbered && !decimal)
            accept_under(layout, candidates, candidate);
    accept_appendices(layout, candidates, NUMBERING_LETTER);
    accept_appendices(layout, candidates, NUMBERING_SUPPLEMENT);
}
