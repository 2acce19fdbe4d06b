/* The body with a query: the passages that bear on it most, as many as fit.
 *
 * The best passage is always taken, cut smaller if it must be. The others are taken in order of
 * their score for their length, each at its estimated cost; then the whole is written and measured,
 * and it is topped up, or the last ones taken are given up. */
#include "tools/read/answer.h"

#include "base/map.h"
#include "distill/excerpt.h"
#include "distill/rank.h"
#include "tools/reply/echo.h"

#include <stdlib.h>

/* Shares of the best score. A passage below the first would only fill the budget; one below the
 * second is a long shot, worth its place only for a question, in a reply still short. */
#define LEAST_SHARE 0.001
#define LONG_SHOT_SHARE 0.05

/* When the text lacks this much of the query, the reply says so first, and is kept short. */
#define DOUBTFUL_SHARE 0.5

enum {
    OVERHEAD_BYTES = 100,        /* what a passage takes besides its text */
    SHORTEST_WORTHY_BYTES = 150, /* a scrap gains nothing by being shorter still */
    SHORT_REPLY_TOKENS = 1000,
    SMALLEST_PIECE_BYTES = 40,
    MOST_MISFITS = 50, /* after so many passages that did not fit, the budget counts as spent */

    HINT_SHARE_DIVISOR = 8,
};

typedef struct {
    size_t index;
    double worth;
    bool is_long_shot;
} PassageCandidate;

typedef VEC(PassageCandidate) PassageCandidates;

static int worthiest_first(const void *left, const void *right)
{
    const PassageCandidate *a = left;
    const PassageCandidate *b = right;
    if (a->worth != b->worth)
        return a->worth > b->worth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* The best comes first, and no text comes twice. */
static PassageCandidates find_candidates(Arena *arena, const Passages *passages,
                                         const Ranking *ranking, bool with_long_shots)
{
    PassageCandidates candidates = {0};
    double best = ranking->of[ranking->order[0]].score;
    Map seen = {0};
    for (size_t i = 0; i < passages->count; i++) {
        size_t index = ranking->order[i];
        double share = ranking->of[index].score / best;
        if (share < (with_long_shots ? LEAST_SHARE : LONG_SHOT_SHARE))
            break;
        Str text = passage_text(&passages->items[index]);
        size_t length = MAX(text.len, (size_t)SHORTEST_WORTHY_BYTES) + OVERHEAD_BYTES;
        if (map_add(arena, &seen, text))
            VEC_PUSH(arena, &candidates,
                     (PassageCandidate){index, share / (double)length, share < LONG_SHOT_SHARE});
    }
    if (candidates.count > 1)
        qsort(candidates.items + 1, candidates.count - 1, sizeof(PassageCandidate),
              worthiest_first);
    return candidates;
}

static size_t count_likely(const PassageCandidates *candidates)
{
    size_t count = 0;
    VEC_EACH (const PassageCandidate, candidate, candidates)
        count += !candidate->is_long_shot;
    return count;
}

/* Plain text has no markup to escape, so it is given as it is. */
static Str write_flow(const Answer *answer, const FlowItem *items, size_t count)
{
    Buf out = buf_new(answer->arena);
    BodyState state = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_plain = answer->reading->doc->kind == KIND_TEXT && !items[i].heading_depth;
        state.style = is_plain ? STYLE_TEXT : answer_style(answer);
        body_write_item(&out, &state, &items[i]);
    }
    return buf_str(&out);
}

static Str write_excerpt(const Answer *answer, const Excerpt *excerpt)
{
    Flow flow = excerpt_flow(excerpt);
    return write_flow(answer, flow.items, flow.count);
}

/* What a passage adds: itself, a gap mark, and a heading if it is the first of its section. */
static size_t added_cost(const Answer *answer, const Excerpt *excerpt, const Passage *passage,
                         bool with_heading)
{
    FlowItem items[] = {
        {.heading_depth = 1, .block.text = excerpt_section_name(excerpt, passage)},
        excerpt_item(excerpt, passage),
        {.block.text = S(FLOW_GAP)},
    };
    size_t first = with_heading ? 0 : 1;
    return budget_cost(&answer->budget, write_flow(answer, items + first, COUNT_OF(items) - first));
}

/* Adds candidates to `chosen` while they seem to fit beside the `spent` part of the budget. */
static void choose(const Answer *answer, Excerpt *excerpt, const PassageCandidates *candidates,
                   size_t spent, PassageCandidates *chosen)
{
    const Passage *passages = excerpt->passages->items;
    size_t sections = excerpt->doc->sections.count;
    bool *is_open = NEW_ARRAY(answer->arena, bool, sections + 1);
    VEC_EACH (const PassageCandidate, earlier, chosen)
        is_open[MIN(passages[earlier->index].section, sections)] = true;
    for (size_t i = 0, misfits = 0; i < candidates->count && misfits < MOST_MISFITS; i++) {
        PassageCandidate next = candidates->items[i];
        if (excerpt->chosen[next.index] || (next.is_long_shot && spent > SHORT_REPLY_TOKENS))
            continue;
        bool *has_heading = &is_open[MIN(passages[next.index].section, sections)];
        size_t cost = added_cost(answer, excerpt, &passages[next.index], !*has_heading);
        if (spent + cost > answer->budget.left && chosen->count > 0) {
            misfits++;
            continue;
        }
        spent += cost;
        *has_heading = true;
        excerpt->chosen[next.index] = true;
        VEC_PUSH(answer->arena, chosen, next);
    }
}

/* Gives up the last ones chosen until the text fits, or only the best is left. */
static Str write_to_fit(const Answer *answer, Excerpt *excerpt, PassageCandidates *chosen)
{
    for (;;) {
        Str text = write_excerpt(answer, excerpt);
        size_t cost = budget_cost(&answer->budget, text);
        if (cost <= answer->budget.left || chosen->count == 1)
            return text;
        while (cost > answer->budget.left && chosen->count > 1) {
            size_t index = chosen->items[--chosen->count].index;
            size_t saved =
                budget_cost(&answer->budget, passage_text(&excerpt->passages->items[index]));
            cost -= MIN(saved, cost);
            excerpt->chosen[index] = false;
        }
    }
}

/* Replaces the passage at `index`, which does not fit, by its pieces, and returns the best one. */
static size_t break_up(Arena *arena, const Query *query, const Document *doc, Passages *passages,
                       size_t index)
{
    Passages pieces = passage_halves(arena, &passages->items[index]);
    Passages all = {0};
    for (size_t i = 0; i < passages->count; i++)
        for (size_t j = 0; j < (i == index ? pieces.count : 1); j++)
            VEC_PUSH(arena, &all, i == index ? pieces.items[j] : passages->items[i]);
    *passages = all;
    return index + rank_passages(arena, query, doc, &pieces).order[0];
}

/* For a budget too small for the best passage: the best part of it that fits. */
static Str write_best_part(const Answer *answer, const Query *query, Passages passages, size_t best)
{
    const Document *doc = answer->reading->doc;
    Excerpt excerpt = excerpt_new(answer->arena, doc, &passages);
    excerpt.keeps_formulas = false;
    for (;;) {
        best = break_up(answer->arena, query, doc, &passages, best);
        excerpt.chosen = NEW_ARRAY(answer->arena, bool, passages.count);
        excerpt.chosen[best] = true;
        Str text = write_excerpt(answer, &excerpt);
        if (budget_cost(&answer->budget, text) <= answer->budget.left)
            return text;
        if (passage_text(&passages.items[best]).len <= SMALLEST_PIECE_BYTES)
            return passage_text(&passages.items[best]);
    }
}

/* The argument that reads around the best passage, or failing that the advice to drop the query. */
static Str how_to_read_on(const Answer *answer, const Excerpt *excerpt, const Passage *best)
{
    Arena *arena = answer->arena;
    Str name = excerpt_section_name(excerpt, best);
    if (name.len && budget_cost(&answer->budget, name) <= answer->budget.left / HINT_SHARE_DIVISOR)
        return str_format(arena, "Read on with %s and no query.",
                          answer_spell(answer, "section", name));
    if (passage_page(best))
        return str_format(
            arena, "Read on with %s and no query.",
            answer_spell(answer, "pages", str_format(arena, "%d", passage_page(best))));
    return S("Omit the query to read it all.");
}

static bool is_doubtful(const Ranking *ranking)
{
    return ranking->missing_share > DOUBTFUL_SHARE;
}

static void add_doubt(Answer *answer, const Ranking *ranking)
{
    answer_add(answer, str_format(answer->arena, "[Perhaps not answered here.%.*s]",
                                  STR_ARG(echo_missing_words(answer->arena, &ranking->missing))));
    answer->budget.left = MIN(answer->budget.left, (size_t)SHORT_REPLY_TOKENS);
}

static Str closing_line(const Answer *answer, const Ranking *ranking, Str advice, bool has_more)
{
    Str missing =
        is_doubtful(ranking) ? S("") : echo_missing_words(answer->arena, &ranking->missing);
    return str_format(answer->arena, "[Best passages only%s.%.*s %.*s]",
                      has_more ? "; more match than fit" : "", STR_ARG(missing), STR_ARG(advice));
}

static void add_passages(Answer *answer, const Query *query, const Passages *passages,
                         const Ranking *ranking)
{
    Excerpt excerpt = excerpt_new(answer->arena, answer->reading->doc, passages);
    size_t best = ranking->order[0];
    if (is_doubtful(ranking))
        add_doubt(answer, ranking);
    Str advice = how_to_read_on(answer, &excerpt, &passages->items[best]);
    budget_spend(&answer->budget, S("\n\n\n\n"));
    budget_spend(&answer->budget, closing_line(answer, ranking, advice, true));

    PassageCandidates candidates =
        find_candidates(answer->arena, passages, ranking, query->is_question);
    PassageCandidates chosen = {0};
    choose(answer, &excerpt, &candidates, 0, &chosen);
    size_t measured = budget_cost(&answer->budget, write_excerpt(answer, &excerpt));
    choose(answer, &excerpt, &candidates, measured, &chosen);
    Str text = write_to_fit(answer, &excerpt, &chosen);
    bool fits = budget_cost(&answer->budget, text) <= answer->budget.left;
    answer_add(answer, fits ? text : write_best_part(answer, query, *passages, best));
    answer_add(answer, closing_line(answer, ranking, advice,
                                    !fits || count_likely(&chosen) < count_likely(&candidates)));
}

/* What else to try than other words. */
static Str other_way(const Answer *answer)
{
    if (!selection_is_whole(&answer->selection))
        return S("the whole document");
    if (!doc_has_headings(answer->reading->doc))
        return S("no query");
    return str_format(answer->arena, "%s to see what it covers",
                      answer_spell(answer, "mode", S("outline")));
}

static void add_nothing_relevant(Answer *answer, const Ranking *ranking)
{
    bool is_whole = selection_is_whole(&answer->selection);
    answer_add(answer,
               str_format(answer->arena,
                          "Nothing relevant to the query in this %s.%s Try other words, or %s.",
                          is_whole ? "document" : "part of the document",
                          echo_missing_words(answer->arena, &ranking->missing).ptr,
                          other_way(answer).ptr));
}

bool mode_passages(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Reading *reading = answer->reading;
    if (!reading_load_selection(arena, reading, &answer->selection, err) ||
        !reading_load_references(arena, reading, err))
        return false;
    Query query = query_parse(arena, answer->query);
    Passages passages = passages_of(arena, reading->doc, &answer->selection);
    Ranking ranking = rank_passages(arena, &query, reading->doc, &passages);
    if (ranking.is_answered)
        add_passages(answer, &query, &passages, &ranking);
    else
        add_nothing_relevant(answer, &ranking);
    return true;
}
