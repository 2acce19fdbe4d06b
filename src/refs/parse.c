/* Finds an entry's identifiers, its year and its first author. */
#include "refs/parse.h"

#include "base/regex.h"
#include "refs/identifier.h"

Work reference_parse(Arena *arena, Str raw)
{
    Work work = {.doi = doi_find(arena, raw)};
    ArxivId arxiv;
    if (arxiv_find(arena, raw, &arxiv))
        work.arxiv = arxiv.id;
    Match match;
    int64_t year = 0;
    if (regex_find(arena, "\\b((?:19|20)\\d\\d)[a-z]?\\b", raw, &match) &&
        str_to_int(match.groups[1], &year))
        work.year = (int)year;
    if (regex_find(arena, "(\\p{Lu}[\\p{L}'’-]+)(?:,|\\.| and | et al| \\p{Lu}{1,3}\\b)", raw, &match))
        VEC_PUSH(arena, &work.authors, (Author){.family = match.groups[1]});
    return work;
}
