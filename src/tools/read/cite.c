/* Mode cite: the document's BibTeX entry, and where its fields come from. */
#include "tools/read/answer.h"

#include "base/regex.h"
#include "doc/work.h"
#include "tools/arguments.h"
#include "tools/correct.h"
#include "tools/reply/read_on.h"
#include "writers/bibliography/bibliography.h"
#include "writers/bibliography/bibtex.h"
#include "writers/inline.h"

enum {
    FEWEST_AUTHORS = 1
};

static Str correct(const Answer *answer, Entry *entry)
{
    const ToolCall *call = answer->call;
    Inquiry *inquiry = online_begin(answer->arena, call->toolbox->library, call->task,
                                    call->deadline, argument_bool(call->arguments, "force"));
    Error failure;
    if (correct_entry(answer->arena, inquiry, entry, &failure))
        return entry->work.is_retracted
                   ? S("**" RETRACTION_WARNING
                       "** Its fields are those of the record at Crossref or arXiv.")
                   : S("Checked against the record at Crossref or arXiv.");
    Buf note = buf_new(answer->arena);
    buf_add(&note, S("Not corrected: "));
    inline_write_text(&note, str_from(failure.message), PLACE_MID_LINE);
    return buf_str(&note);
}

static Str fenced(Arena *arena, const Entry *entry)
{
    Entry alone = *entry;
    Str text = bibliography_write(arena, &(Entries){&alone, 1}, EXPORT_BIBTEX);
    /* An imported entry may have these, which are long or private, and which no style prints. */
    text = regex_replace(
        arena, "(?m)^  (?:abstract|file|annot\\w+|comment|review) = (\\{(?:[^{}]++|(?1))*+\\}),\n",
        text, S(""));
    return str_format(arena, "```bibtex\n%.*s\n```",
                      STR_ARG(regex_replace(arena, "```", text, S("`{}``"))));
}

/* Half an entry is of no use, so one that is over budget ends its authors with "others". */
static bool add_entry(Answer *answer, Entry *entry, Error *err)
{
    Arena *arena = answer->arena;
    size_t all = entry->work.authors.count;
    Str text = fenced(arena, entry);
    while (budget_cost(&answer->budget, text) > answer->budget.left) {
        if (entry->work.authors.count <= FEWEST_AUTHORS)
            return FAIL(err, ERROR_USAGE,
                        "This entry does not fit the budget. Give a larger one, as in %s.",
                        answer_spell(answer, "max_tokens", S("6000")));
        entry->work.authors.count /= 2;
        entry->has_more_authors = true;
        entry->work.imported = S("");
        text = str_format(arena, "%s\n\nTo list all %zu authors, %s.", fenced(arena, entry).ptr,
                          all, read_on_raise_budget(answer->call->toolbox));
    }
    answer_add(answer, text);
    return true;
}

bool mode_cite(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    const Reading *reading = answer->reading;
    Entry entry = entry_from_document(arena, reading->doc, reading_date(arena, reading));
    Str origin = {0};
    if (argument_bool(answer->call->arguments, "online"))
        origin = correct(answer, &entry);
    else if (entry.work.imported.len)
        origin = S("This is the user's own entry.");
    else if (reading->doc->kind == KIND_PAPER)
        origin = str_format(arena, "Not checked; %s checks it against Crossref or arXiv.",
                            read_on_online(answer->call->toolbox));
    answer_add(answer, origin);
    return add_entry(answer, &entry, err);
}
