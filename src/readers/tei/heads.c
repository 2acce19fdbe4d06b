/* The heads are parted from their numbers, and the numbers show the paper's scheme: Arabic, Roman
 * or none. Under that scheme each head gets a depth, by its number or else by its name, or is found
 * to be no heading. */
#include "readers/tei/heads.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "doc/label.h"
#include "readers/tei/floats.h"
#include "text/chain.h"

enum {
    MAX_TITLE_BYTES = 200,
    MAX_MISPLACED_TITLE_BYTES = 40,
    MAX_UNNUMBERED_WORDS = 24,
    MIN_PROSE_BYTES = 80,
    CHAIN_GAIN = 5, /* for each head in a chain, less one for each number skipped */
    CHAIN_MAX_PENALTY = 3,
    CHAIN_MAX_SKIP = 12,
    MIN_RESTARTED_CHAIN = 3, /* a supplement numbers its sections anew; so may a short list */
};

/* GROBID runs a statement's head into its text, so only the start is looked at. */
static const char BACK_NAME[] =
    "(?i)^(?:acknow|funding|(?:data|code)\\b.{0,20} availab|availability|competing|conflicts? of"
    "|declaration|disclosure|(?:credit )?author\\S* (?:contrib|info)|supplementa|supporting info"
    "|additional info|appendi|broader impact|impact statement|publisher|abbreviations|orcid)";

static const char NO_HEADING[] =
    "(?i)^(?:[^\\p{L}\\d(\"“'‘]|(?:S\\d+ )(?:table|fig)"
    "|(?:theorem|lemma|corollary|proposition|definition|assumption|hypothesis|remark|claim) "
    "[A-Z]?[\\d.]*(?: \\(|[.:]|$|(?<=[\\d.]) )|proof(?: sketch)?[.:]?$)";

/* Heads */

/* Where the first child starts in a head that holds two, as in "5 Experiments 5.1 Data". */
static size_t find_fused_child(Arena *arena, const Head *head)
{
    if (head->number.kind == NUMBERING_NONE || head->title.len > 2 * (size_t)MAX_TITLE_BYTES)
        return 0;
    for (Match match = {0};
         regex_next(arena, " (?:(\\S+)\\.1\\.?|(A)\\.|\\([ai]\\)) \\p{Lu}", head->title, &match);) {
        if (match.groups[1].len ? str_equal(match.groups[1], head->number.printed)
                                : !match.groups[2].len || head->number.kind == NUMBERING_ROMAN)
            return match.start;
    }
    return 0;
}

static void add_heads(HeadList *outline, TeiDiv div)
{
    Arena *arena = outline->arena;
    Buf printed = buf_new(arena);
    buf_add(&printed, div.n);
    buf_add_part(&printed, S(" "), div.head.text);
    Head head = {.div = div, .printed = buf_str(&printed), .index = outline->heads.count};
    head.number = numbering_split(head.printed, &head.title);
    size_t cut = find_fused_child(arena, &head);
    if (!cut) {
        VEC_PUSH(arena, &outline->heads, head);
        return;
    }
    div.n = div.default_name = (Str){0};
    div.head = (Block){.text = str_skip(head.title, cut + 1), .page = div.head.page};
    head.title = str_slice(head.title, 0, cut);
    head.printed.len -= div.head.text.len + 1;
    head.div.head.spans = (Spans){0};
    head.div.blocks = (Blocks){0};
    VEC_PUSH(arena, &outline->heads, head);
    add_heads(outline, div);
}

static bool is_capitals(Str text)
{
    for (size_t offset = 0; offset < text.len;)
        if (rune_is_lower(utf8_next(text, &offset)))
            return false;
    return true;
}

static bool has_main_name(const HeadList *outline, const Head *head)
{
    return heading_names(outline->arena, head->title) == NAME_BODY ||
           role_from_title(outline->arena, head->title) == ROLE_CONCLUSION;
}

static bool is_no_heading(const HeadList *outline, const Head *head)
{
    return !head->printed.len || head->title.len > MAX_TITLE_BYTES ||
           regex_test(outline->arena, NO_HEADING, head->printed) ||
           heading_is_references(outline->arena, head->printed) ||
           label_at_start(outline->arena, head->printed).text.len;
}

/* With no number to vouch for it, a title must read as one: not as a sentence or a formula. */
static bool reads_as_title(Arena *arena, Str title)
{
    size_t words = 1;
    for (size_t i = 0; i < title.len; i++)
        words += title.ptr[i] == ' ';
    return words <= MAX_UNNUMBERED_WORDS && regex_test(arena, "\\p{L}{3}|\\p{Lo}", title) &&
           !regex_test(arena, "^\\p{Ll}+\\b|[.,:;]$|=|\\p{Ll}{2}\\. \\p{Lu}", title);
}

/* The words of a figure that GROBID took for a head are followed by more such words, or by the
 * rest of the sentence that the figure interrupted. */
static bool opens_prose(const Head *head)
{
    VEC_EACH (const Block, block, &head->div.blocks)
        if (block->text.len >= MIN_PROSE_BYTES)
            return !rune_is_lower(utf8_first(head->div.blocks.items[0].text));
    return false;
}

/* Chains */

static bool may_be_chained(const HeadList *outline, const Head *head)
{
    return head->number.kind == NUMBERING_ARABIC && !head->number.bracketed &&
           (head->title.len || head->number.depth > 1) && !is_no_heading(outline, head);
}

static int chain_gain(const void *context, const ChainLink *previous, const ChainLink *next)
{
    (void)context;
    const Head *head = next->item;
    int skipped = numbering_skipped(&previous->number, &next->number);
    if (skipped < 0 || skipped > CHAIN_MAX_SKIP)
        return previous->length ? CHAIN_NO_STEP : 0;
    return CHAIN_GAIN - MIN(skipped, CHAIN_MAX_PENALTY) - !head->title.len;
}

/* Marks the best rising sequence of Arabic numbers from `start` on, if it is long enough. Returns
 * the index after its last head, or 0. */
static size_t mark_chain(HeadList *outline, size_t start, size_t min_length, Group group)
{
    ChainLinks links = {0};
    VEC_EACH (Head, head, &outline->heads)
        if (head->index >= start && may_be_chained(outline, head))
            VEC_PUSH(outline->arena, &links, (ChainLink){head, head->number});
    const ChainLink *best = chain_find(&links, chain_gain, NULL);
    if (!best || best->length < min_length)
        return 0;
    for (const ChainLink *link = best; link; link = link->previous) {
        Head *head = link->item;
        head->in_chain = true;
        head->group = group;
        map_add(outline->arena, &outline->chained, head->number.printed);
        outline->highest = MAX(outline->highest, head->number.parts[0]);
    }
    return ((const Head *)best->item)->index + 1;
}

static void find_scheme(HeadList *outline)
{
    size_t romans = 0, arabics = 0, main_names = 0;
    VEC_EACH (const Head, head, &outline->heads) {
        romans += head->number.kind == NUMBERING_ROMAN && head->number.printed.len > 1;
        arabics += may_be_chained(outline, head);
        outline->is_nested |= head->div.nesting > 0 && head->printed.len;
        if (head->number.kind == NUMBERING_NONE && has_main_name(outline, head)) {
            main_names++;
            outline->has_capitals |= is_capitals(head->title);
            outline->is_imrad |= regex_test(outline->arena, "(?i)method|result", head->title);
        }
    }
    size_t end = 0;
    if (romans > arabics / 2)
        outline->scheme = SCHEME_ROMAN;
    else if (arabics >= main_names)
        end = mark_chain(outline, 0, 1, GROUP_MAIN);
    if (end) {
        outline->scheme = SCHEME_ARABIC;
        mark_chain(outline, end, MIN_RESTARTED_CHAIN, GROUP_SUPPLEMENT);
    }
    VEC_EACH (const Head, head, &outline->heads) {
        bool is_roman = outline->scheme == SCHEME_ROMAN;
        bool is_main = is_roman ? head->number.kind == NUMBERING_ROMAN
                                : head->in_chain && head->group == GROUP_MAIN;
        if (is_main && head->div.part == TEI_BODY)
            outline->chain_end = head->index + 1;
        outline->has_subsections |= is_roman ? head->number.kind == NUMBERING_LETTER
                                             : head->in_chain && head->number.depth > 1;
    }
}

/* Depths */

static void place(Head *head, Group group, int depth, Numbering rank)
{
    head->group = group;
    head->depth = depth;
    head->rank = rank;
}

static void place_under(Head *head, const Head *parent, int levels)
{
    place(head, parent->group, parent->depth + levels, parent->rank);
}

/* "A Proofs" has a number where appendices may stand; "A study of…" has none. */
static bool is_appendix(const HeadList *outline, const Head *head)
{
    Numbering number = numbering_as_letter(head->number);
    bool is_late =
        head->div.part == TEI_ANNEX || (outline->chain_end && head->index >= outline->chain_end);
    if (number.appendix)
        return true;
    if (!is_late || number.kind != NUMBERING_LETTER || number.bracketed)
        return false;
    if (outline->scheme == SCHEME_ROMAN && number.punctuated && number.depth == 1)
        return false;
    return number.depth > 1 || (head->title.len && !rune_is_lower(utf8_first(head->title)));
}

/* IV, then A, then 1); or 2, then (a), then (i). */
static int levels_below(const HeadList *outline, const Head *head, const Head *previous)
{
    NumberingKind kind = head->number.kind;
    if (kind == NUMBERING_SMALL_LETTER || kind == NUMBERING_SMALL_ROMAN)
        return kind == NUMBERING_SMALL_LETTER ? 1 : 2;
    if (outline->scheme == SCHEME_ROMAN && kind == NUMBERING_ARABIC)
        return head->number.bracketed && previous->depth > 1 ? 2 : 0;
    return outline->scheme != SCHEME_NONE && kind == NUMBERING_LETTER && head->number.punctuated;
}

/* A real section that GROBID wrote out of order has a usual name, or a number that the chain lacks
 * and a short title. */
static bool is_misplaced(const HeadList *outline, const Head *head)
{
    if (outline->scheme != SCHEME_ARABIC || !may_be_chained(outline, head))
        return false;
    bool fills_gap = head->number.parts[0] <= outline->highest + 1 &&
                     !map_find(&outline->chained, head->number.printed);
    return has_main_name(outline, head) ||
           (fills_gap && head->div.n.len && head->title.len <= MAX_MISPLACED_TITLE_BYTES &&
            reads_as_title(outline->arena, head->title));
}

/* Returns whether the number gave the head a place of its own, which later heads may go under. */
static bool place_by_number(const HeadList *outline, Head *head, const Head *parent)
{
    const Numbering *number = &head->number;
    if (head->in_chain || is_misplaced(outline, head))
        place(head, head->group, number->depth, *number);
    else if (outline->scheme == SCHEME_ROMAN && number->kind == NUMBERING_ROMAN &&
             !number->appendix && head->title.len)
        place(head, parent->group, number->depth, parent->rank);
    else if (is_appendix(outline, head))
        place(head, GROUP_APPENDIX, number->depth, numbering_as_letter(*number));
    else if (number->kind == NUMBERING_SUPPLEMENT && head->title.len)
        place(head, GROUP_SUPPLEMENT, number->depth, *number);
    return head->depth > 0;
}

/* In a paper without numbers, the usual names or the capitals show the top level. */
static bool is_subsection(const HeadList *outline, const Head *head, const Head *parent)
{
    if (outline->has_capitals)
        return !is_capitals(head->title);
    return outline->is_imrad && has_main_name(outline, parent);
}

/* Among numbered appendices, heads with no number are the labels of examples and figures. */
static bool may_be_unnumbered_heading(const HeadList *outline, const Head *head, const Head *parent)
{
    if (parent->group >= GROUP_APPENDIX && parent->number.depth)
        return false;
    return reads_as_title(outline->arena, head->title) &&
           (has_main_name(outline, head) || opens_prose(head));
}

static void place_by_name(const HeadList *outline, Head *head, const Head *parent)
{
    bool is_main = has_main_name(outline, head);
    bool is_late = head->index >= outline->chain_end;
    if (head->div.part == TEI_STATEMENT ||
        (is_late && regex_test(outline->arena, BACK_NAME, head->title))) {
        bool is_annex = str_starts_nocase(head->title, S("appendi"));
        place(head, is_annex ? GROUP_APPENDIX : GROUP_BACK, 1, (Numbering){0});
        return;
    }
    if (!may_be_unnumbered_heading(outline, head, parent))
        return;
    bool is_top = outline->scheme == SCHEME_NONE ? is_main || !is_subsection(outline, head, parent)
                                                 : is_late || (is_main && !parent->depth);
    if (head->div.part == TEI_ANNEX && !is_main)
        place(head, GROUP_APPENDIX, 1, (Numbering){0});
    else if (is_top)
        place(head, GROUP_MAIN, 1, parent->rank);
    else if (!outline->has_subsections)
        place_under(head, parent, 1);
}

static void forget_number(Head *head)
{
    head->number = (Numbering){0};
    head->title = head->printed;
}

static void place_head(const HeadList *outline, Head *head, const Head *parent,
                       const Head *previous)
{
    if (outline->is_nested && head->printed.len) {
        if (!head->div.n.len && !head->in_chain)
            forget_number(head);
        place(head, GROUP_MAIN, head->div.nesting + 1, (Numbering){0});
        return;
    }
    if (is_no_heading(outline, head) || place_by_number(outline, head, parent))
        return;
    int levels = levels_below(outline, head, previous);
    if (levels && head->title.len) {
        place_under(head, parent, MIN(levels, MAX(1, previous->depth - parent->depth + 1)));
        if (head->number.kind == previous->number.kind)
            head->depth = previous->depth;
    } else if (!head->div.n.len) {
        forget_number(head);
        place_by_name(outline, head, parent);
    }
}

/* Whether heads that follow may go under this one. */
static bool is_parent(const Head *head, const Head *parent)
{
    if (head->group == GROUP_BACK)
        return false;
    return head->depth == 1 || numbering_compare(&head->rank, &parent->rank) != 0;
}

static void place_heads(HeadList *outline)
{
    const Head start = {0};
    const Head *parent = &start, *previous = &start;
    VEC_EACH (Head, head, &outline->heads) {
        place_head(outline, head, parent, previous);
        if (!head->depth)
            continue;
        previous = head;
        if (is_parent(head, parent))
            parent = head;
    }
}

HeadList tei_judge_heads(Arena *arena, const TeiDivs *divs)
{
    HeadList outline = {.arena = arena};
    VEC_EACH (const TeiDiv, div, divs)
        add_heads(&outline, *div);
    find_scheme(&outline);
    place_heads(&outline);
    return outline;
}
