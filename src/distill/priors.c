/* Readers ask what a paper did and found. Priors add to the evidence that ranking sums. The parts
 * that speak of other work, or repeat in brief what is said elsewhere, use the question's words
 * just as often but answer it less. */
#include "distill/priors.h"

#include "base/regex.h"

#define ABSTRACT_PRIOR (-4.0)
#define LATENESS_PRIOR (-0.5) /* at the very end; less on the way there */
#define OWN_WORK_PRIOR 0.5
#define TABLE_PRIOR 0.5
#define NAMES_PRIOR 1.0 /* data sets, tools and rival methods are what is most often asked for */
#define FITTING_SECTION_PRIOR 1.0
#define FITTING_WORDS_PRIOR 0.7

enum {
    FEWEST_PAPER_ROLES = 3, /* where there is no abstract */
    MANY_NAMES = 4,
};

static const double ROLE_PRIORS[ROLE_COUNT] = {
    [ROLE_INTRODUCTION] = -0.5,
    [ROLE_RELATED] = -2.5,
    [ROLE_METHODS] = 0.25,
    [ROLE_ACKNOWLEDGEMENTS] = -1,
};

static bool is_abstract(const Section *section)
{
    return str_equal_nocase(section->title, S("Abstract"));
}

bool priors_apply(const Document *doc)
{
    bool has_role[ROLE_COUNT] = {0};
    bool has_abstract = false;
    VEC_EACH (const Section, section, &doc->sections) {
        has_role[section->role] = true;
        has_abstract |= is_abstract(section);
    }
    size_t roles = 0;
    for (size_t role = ROLE_NONE + 1; role < ROLE_APPENDIX; role++)
        roles += has_role[role];
    return doc->kind == KIND_PAPER || (has_abstract && roles > 0) ||
           (roles >= FEWEST_PAPER_ROLES && has_role[ROLE_METHODS] && has_role[ROLE_RESULTS]);
}

bool priors_in_abstract(const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    return section ? is_abstract(section) : passage->section == PASSAGE_IN_ABSTRACT;
}

double priors_of_place(const Document *doc, const Passages *passages, size_t index)
{
    const Passage *passage = &passages->items[index];
    const Section *section = passage_section(doc, passage);
    if (priors_in_abstract(doc, passage))
        return ABSTRACT_PRIOR;
    return (section ? ROLE_PRIORS[section->role] : 0) +
           LATENESS_PRIOR * (double)index / (double)passages->count;
}

double priors_of_wording(const TermMatches *matches)
{
    return OWN_WORK_PRIOR * matches->tells_own_work + TABLE_PRIOR * matches->cites_table +
           NAMES_PRIOR * (double)MIN(matches->names, (size_t)MANY_NAMES) / MANY_NAMES;
}

double priors_of_question(Arena *arena, const Query *query, const Document *doc,
                          const Passage *passage, const TermMatches *matches)
{
    const Section *section = passage_section(doc, passage);
    if (!section)
        return 0;
    int sections = 0, words = 0;
    if (query->wants_results) {
        sections += section->role == ROLE_RESULTS;
        words += matches->cites_table;
    }
    if (query->wants_data) {
        sections +=
            regex_test(arena, "(?i)data|corp(?:us|ora)|participants|materials", section->title);
        words += regex_test(arena, "(?i)data ?set|corp(?:us|ora)|cohort", passage_text(passage));
    }
    if (query->wants_rivals) {
        sections += regex_test(arena, "(?i)baseline|compar|experiment|evaluat|set(?:up|ting)",
                               section->title);
        words += matches->names >= MANY_NAMES;
    }
    return FITTING_SECTION_PRIOR * sections + FITTING_WORDS_PRIOR * words;
}
