/* A service's type is believed over the one that the words of the venue suggest. */
#include "tools/correct.h"

static const struct {
    Str name;
    EntryType type;
} CROSSREF_TYPES[] = {
    {STR_INIT("journal-article"), ENTRY_ARTICLE},
    {STR_INIT("proceedings-article"), ENTRY_CONFERENCE_PAPER},
    {STR_INIT("book-chapter"), ENTRY_CHAPTER},
    {STR_INIT("book"), ENTRY_BOOK},
    {STR_INIT("monograph"), ENTRY_BOOK},
    {STR_INIT("edited-book"), ENTRY_BOOK},
    {STR_INIT("dissertation"), ENTRY_DOCTORAL_THESIS},
    {STR_INIT("report"), ENTRY_REPORT},
};

bool correct_entry(Arena *arena, Inquiry *inquiry, Entry *entry, Error *err)
{
    if (entry->kind != KIND_PAPER && !entry->work.doi.len && !entry->work.arxiv.len)
        return FAIL(err, ERROR_NOT_FOUND,
                    "This is no paper, and has no DOI or arXiv id to look up.");
    Record record;
    if (!online_correct(inquiry, &entry->work, entry->raw, &record, err))
        return false;
    entry_set_work(arena, entry, &record.work);
    for (size_t i = 0; i < COUNT_OF(CROSSREF_TYPES); i++)
        if (str_equal(record.type, CROSSREF_TYPES[i].name))
            entry->known_type = CROSSREF_TYPES[i].type;
    return true;
}
