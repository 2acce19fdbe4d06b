/* The service's fields replace the entry's, and its key stays. */
#include "tools/correct.h"

bool correct_entry(Arena *arena, Inquiry *inquiry, Entry *entry, Error *err)
{
    if (entry->kind != KIND_PAPER && !entry->work.doi.len && !entry->work.arxiv.len)
        return FAIL(err, ERROR_NOT_FOUND,
                    "This is no paper, and has no DOI or arXiv id to look up.");
    Record record;
    if (!online_correct(inquiry, &entry->work, entry->raw, &record, err))
        return false;
    entry_set_work(arena, entry, &record.work);
    return true;
}
