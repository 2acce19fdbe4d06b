/* Modes quotes and facts: a list of whole sentences, each above a line that says how sure the
 * choice is and where the sentence stands. One that does not fit is left out, never cut. */
#include "tools/read/answer.h"

#include "base/utf8.h"
#include "distill/quotes.h"
#include "doc/marks.h"
#include "doc/names.h"
#include "tools/arguments.h"
#include "tools/read/locator.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"
#include "writers/inline.h"

/* Under this, the best sentence has less than half of the query. */
#define WEAK_CONFIDENCE 0.5

static Locator locate(Arena *arena, const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    if (!section)
        return (Locator){doc_abstract_name(doc), doc->abstract_page, .time = -1};
    return (Locator){section_is_untitled(section) ? S("") : section_heading(arena, section),
                     passage_page(passage), block_page_at(passage->block, passage->end - 1),
                     passage->block->time};
}

static Str format_quote(const Answer *answer, const Quote *quote)
{
    Arena *arena = answer->arena;
    Str text = echo_passage(arena, &quote->passage);
    Locator locator = locate(arena, answer->reading->doc, &quote->passage);
    Block sentence =
        block_slice(arena, quote->passage.block, quote->passage.start, quote->passage.end);
    locator.words = block_marked_text(arena, &sentence);
    Str place = locator_format(answer, locator);
    return str_format(arena, "- “%.*s”\n  confidence %.2f · %.*s", STR_ARG(text), quote->confidence,
                      STR_ARG(place));
}

static void add_caveat(Answer *answer, const Quotes *quotes)
{
    Buf line = buf_new(answer->arena);
    if (quotes->best.count == 0)
        buf_format(&line, "Nothing relevant: no %s here bears on the query.",
                   answer->mode == MODE_FACTS ? "fact" : "sentence");
    else if (quotes->best.items[0].confidence < WEAK_CONFIDENCE)
        buf_add(&line, S("These match the query only weakly, and may not answer it."));
    else
        return;
    buf_add(&line, echo_missing_words(answer->arena, &quotes->missing));
    if (quotes->best.count == 0)
        buf_format(&line, " %s also looks in tables and code.",
                   answer_spell(answer, "mode", S("markdown")));
    answer_add(answer, buf_str(&line));
}

static Str left_out_line(const Answer *answer, size_t count)
{
    return str_format(answer->arena, "[%zu more did not fit; %s.]", count,
                      read_on_raise_budget(answer->call->toolbox));
}

static void add_quotes(Answer *answer, const Quotes *quotes)
{
    budget_spend(&answer->budget, left_out_line(answer, quotes->best.count));
    budget_spend(&answer->budget, S("\n\n"));
    size_t left_out = 0;
    VEC_EACH (const Quote, quote, &quotes->best) {
        Str item = format_quote(answer, quote);
        if (budget_cost(&answer->budget, item) < answer->budget.left)
            answer_add(answer, item);
        else
            left_out++;
    }
    if (left_out)
        answer_add(answer, left_out_line(answer, left_out));
}

bool mode_quotes(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    if (!reading_load_selection(arena, answer->reading, &answer->selection, err))
        return false;
    QuoteRequest request = {utf8_collapse_spaces(arena, answer->query), answer->mode == MODE_FACTS,
                            (size_t)argument_int(answer->call->arguments, "max_items")};
    Quotes quotes = quotes_choose(arena, answer->reading->doc, &answer->selection, &request);
    if (request.query.len)
        add_caveat(answer, &quotes);
    else if (quotes.best.count == 0)
        answer_add(answer, request.only_facts ? S("No sentence here is a claim that stands alone.")
                                              : S("There are no sentences to quote here."));
    add_quotes(answer, &quotes);
    return true;
}
