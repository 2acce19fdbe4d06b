/* Readers ask what a paper did and found. The parts that speak of other work, or repeat in brief
 * what is said elsewhere, use the question's words just as often but answer it less. */
#include "distill/priors.h"

#define ABSTRACT_PRIOR 0.3

enum {
    FEWEST_PAPER_ROLES = 3, /* an abstract counts as one */
};

static const double ROLE_PRIORS[ROLE_COUNT] = {
    [ROLE_NONE] = 1,         [ROLE_INTRODUCTION] = 0.9, [ROLE_RELATED] = 0.5,
    [ROLE_METHODS] = 1,      [ROLE_RESULTS] = 1,        [ROLE_DISCUSSION] = 0.9,
    [ROLE_LIMITATIONS] = 1,  [ROLE_CONCLUSION] = 0.6,   [ROLE_ACKNOWLEDGEMENTS] = 0.4,
    [ROLE_AVAILABILITY] = 1, [ROLE_APPENDIX] = 0.7,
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

double priors_of_place(const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    if (priors_in_abstract(doc, passage))
        return ABSTRACT_PRIOR;
    return section ? ROLE_PRIORS[section->role] : 1;
}
