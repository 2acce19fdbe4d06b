/* Russia's GOST 7 and China's GB/T 7714 part an entry's fields with signs of their own, so they
 * need no guessing:
 *
 *     Authors. Title // Journal. 2015. Т. 12, № 3. С. 45–67.      Authors. Title. М.: Press, 2008.
 *     Authors. Title[J]. Journal, 2015, 12(3): 45-67.             Authors. Title[M]. City: Press,
 * 2008. */
#include "refs/parse/steps.h"

#include "base/regex.h"
#include "refs/names/names.h"

enum {
    LONGEST_STANDARD_ENTRY = 1000
};

#define YEAR "(?:1[5-9]|20)\\d\\d"
#define RUSSIAN_NAME "\\p{Lu}[\\pL-]+,? \\p{Lu}\\.(?: ?-?\\p{Lu}\\.)?"
#define RUSSIAN_NAMES "(?:" RUSSIAN_NAME "(?:, | ))*"
#define RUSSIAN_IMPRINT "(?:М|Л|СПб)\\. ?: .+|\\p{Cyrillic}[\\pL -]+ ?: .+, " YEAR ".*"

/* The authors, the title, and the rest. */
static const char RUSSIAN[] = "^(" RUSSIAN_NAMES ")(?:и др\\. )?(.+?)(?: / [^/]*?)?"
                              "(?:\\.? ?// ?(.+)|\\.(?: [–—-])? (" RUSSIAN_IMPRINT "))$";
static const char CHINESE[] =
    "^(.+?)[.．] ?([^.．].*?) ?[\\[［]([JMCDR])(?:/OL)?[\\]］](?:[.．]|//)? ?(.*)$";

static Str group_of(Arena *arena, const char *pattern, Str text)
{
    Match match;
    return regex_find(arena, pattern, text, &match) ? match.groups[1] : S("");
}

static void read_details(Arena *arena, Str rest, bool is_book, Work *work)
{
    int64_t year = 0;
    work->year = str_to_int(group_of(arena, "(?<![\\d–-])(" YEAR ")(?![\\d–-])", rest), &year)
                     ? (int)year
                     : 0;
    work->page_range =
        group_of(arena, "(?:\\b[СCP]\\.|[\\d)）][:：]) ?(\\d+(?: ?[–—-] ?\\d+)?)", rest);
    if (is_book) {
        work->publisher = group_of(arena, "(?:^[^,，]*?[:：] ?)?([^,，:：]+)[,，] ?" YEAR, rest);
        return;
    }
    work->venue = group_of(
        arena, "^(.+?)(?:[.,，]| [–—])+ ?(?:[–—] )?(?:" YEAR "|\\p{Lu}\\pL*\\.? ?: )", rest);
    work->volume = group_of(arena, "(?:\\b(?:[ТT]|Том|Vol)\\.? ?|" YEAR "[,，] ?)(\\d+)", rest);
    work->issue = group_of(arena, "(?:№ ?|\\b(?:Вып|No)\\. ?|\\d[(（])(\\d+)", rest);
}

static bool read_russian(Arena *arena, Str raw, Work *work)
{
    Match match;
    if (!regex_test(arena, "\\p{Cyrillic}{3}", raw) || !regex_find(arena, RUSSIAN, raw, &match))
        return false;
    work->authors = names_split_list(arena, str_trim_any(match.groups[1], ", "));
    work->title = match.groups[2];
    read_details(arena, match.groups[match.groups[3].len ? 3 : 4], !match.groups[3].len, work);
    return true;
}

static bool read_chinese(Arena *arena, Str raw, Work *work)
{
    Match match;
    if (!regex_test(arena, "[\\[［][JMCDR][/\\]］]", raw) ||
        !regex_find(arena, CHINESE, raw, &match))
        return false;
    Str names = regex_replace(arena, "[,，] ?(?:等|et al)$", match.groups[1], S(""));
    char kind = str_first(match.groups[3]);
    work->authors = names_split_list(arena, regex_replace(arena, "[，、]", names, S(", ")));
    work->title = match.groups[2];
    work->type = kind == 'J'   ? WORK_ARTICLE
                 : kind == 'M' ? WORK_BOOK
                 : kind == 'C' ? WORK_CONFERENCE_PAPER
                 : kind == 'D' ? WORK_DOCTORAL_THESIS
                               : WORK_REPORT;
    read_details(arena, match.groups[4], kind != 'J' && kind != 'C', work);
    return true;
}

bool parse_by_standard(Arena *arena, Str raw, Work *work)
{
    return raw.len <= LONGEST_STANDARD_ENTRY &&
           (read_russian(arena, raw, work) || read_chinese(arena, raw, work));
}
