/* GROBID links most citations, and those links reveal each entry's printed label. The labels, or
 * the first authors and years, then link the rest: ranges, and citations with no target. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/work.h"
#include "readers/tei/parts.h"

enum {
    MAX_CITATION_BYTES = 200,
    MAX_RANGE = 50, /* "[1-400]" is an interval, not four hundred citations */
};

/* For a majority vote in one pass. */
typedef struct {
    Str label;
    size_t lead;
} Ballot;

typedef struct {
    Arena *arena;
    References *references;
    Map by_label;  /* to an index in `references` */
    Map by_author; /* "smith2019", and "smith2019a", "smith2019b"… in the list's order: likewise */
    Map namesakes; /* "smith2019", to how many entries have that key */
} Linker;

static Str span_text(const Block *block, const Span *span)
{
    return str_slice(block->text, span->start, MIN(span->end, span->start + MAX_CITATION_BYTES));
}

static Str bare(Str citation)
{
    return str_trim_any(citation, "[](){}^,;. ");
}

/* The value of a numeric label; 0 for any other. */
static int label_number(Str label)
{
    enum {
        LARGEST_LABEL = 999
    };
    return tei_read_count(label, LARGEST_LABEL);
}

/* Labels */

static void vote(Ballot *ballot, Str label)
{
    if (!ballot->lead)
        ballot->label = label;
    if (str_equal(ballot->label, label))
        ballot->lead++;
    else
        ballot->lead--;
}

/* Returns how many more of the linked citations are labels than are not. */
static int64_t collect_votes(Arena *arena, const Block *block, Ballot *ballots)
{
    int64_t margin = 0;
    VEC_EACH (const Span, span, &block->spans) {
        int64_t index = 0;
        if (span->type != SPAN_CITATION || !str_to_int(str_skip(span->target, 1), &index))
            continue;
        Str text = bare(span_text(block, span));
        if (label_number(text) || regex_test(arena, "^\\p{L}{1,6} ?\\+? ?\\d\\d[a-z]?$", text)) {
            vote(&ballots[index], text);
            margin++;
        } else if (!regex_test(arena, "^\\d{1,3}\\b", text)) {
            margin--;
        }
    }
    return margin;
}

static void number_entries(Arena *arena, Reference *entries, size_t count, int first)
{
    for (size_t i = 0; i < count; i++)
        if (!entries[i].label.len)
            entries[i].label = str_format(arena, "%zu", (size_t)first + i);
}

/* Entries that nobody cites are numbered where the numbers around them leave just enough room. */
static void fill_label_gaps(Arena *arena, References *references)
{
    size_t start = 0;
    int previous = 0;
    for (size_t i = 0; i < references->count; i++) {
        int number = label_number(references->items[i].label);
        if (!number)
            continue;
        if (number - previous - 1 == (int)(i - start))
            number_entries(arena, references->items + start, i - start, previous + 1);
        start = i + 1;
        previous = number;
    }
    if (previous && (size_t)previous == start)
        number_entries(arena, references->items + start, references->count - start, previous + 1);
}

static void learn_labels(Arena *arena, Document *doc)
{
    Ballot *ballots = NEW_ARRAY(arena, Ballot, doc->references.count);
    int64_t margin = 0;
    VEC_EACH (const Section, section, &doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            margin += collect_votes(arena, block, ballots);
    if (margin <= 0)
        return;
    for (size_t i = 0; i < doc->references.count; i++)
        if (!doc->references.items[i].label.len && ballots[i].lead)
            doc->references.items[i].label = ballots[i].label;
    fill_label_gaps(arena, &doc->references);
}

/* Links */

static Str author_key(Arena *arena, Str family, int year)
{
    size_t space = str_find_last(family, ' ');
    Str name = utf8_squash(arena, space == STR_NOT_FOUND ? family : str_skip(family, space));
    return str_format(arena, "%.*s%d", STR_ARG(name), year);
}

static void index_reference(Linker *linker, size_t index)
{
    Arena *arena = linker->arena;
    const Reference *reference = &linker->references->items[index];
    if (reference->label.len && !map_find(&linker->by_label, reference->label))
        *map_slot(arena, &linker->by_label, reference->label) = index;
    if (!work_creators(&reference->work)->count)
        return;
    Str key =
        author_key(arena, work_creators(&reference->work)->items[0].family, reference->work.year);
    size_t earlier = (*map_slot(arena, &linker->namesakes, key))++;
    *map_slot(arena, &linker->by_author, key) = index;
    if (earlier <= 'z' - 'a') {
        Str lettered = str_format(arena, "%.*s%c", STR_ARG(key), (int)('a' + earlier));
        *map_slot(arena, &linker->by_author, lettered) = index;
    }
}

/* Adds `span` for the entry at `index`, if there is one and the span does not cite it already. */
static void link_entry(Linker *linker, Block *block, Span span, const size_t *index)
{
    if (!index || str_equal(span.target, linker->references->items[*index].id))
        return;
    span.target = linker->references->items[*index].id;
    block_add_span(linker->arena, block, span);
}

static void link_range(Linker *linker, Block *block, Span span, int first, int last)
{
    for (int number = first; number <= last && last - first < MAX_RANGE; number++) {
        Str label = str_format(linker->arena, "%d", number);
        link_entry(linker, block, span, map_find(&linker->by_label, label));
    }
}

/* "[3-5, 9]", or a piece of it. A zero or a minus sign shows an interval, such as "[0, 1]". */
static bool link_numbers(Linker *linker, Block *block, Span span)
{
    Arena *arena = linker->arena;
    Str text = bare(span_text(block, &span));
    if (!regex_test(arena, "^[1-9]\\d{0,2}(?: ?[-–,;] ?[1-9]\\d{0,2})*+$", text))
        return false;
    for (Match match = {0}; regex_next(arena, "(\\d+)(?: ?[-–] ?(\\d+))?", text, &match);) {
        int first = label_number(match.groups[1]);
        link_range(linker, block, span, first, MAX(first, label_number(match.groups[2])));
    }
    return true;
}

/* A year's letter tells namesakes apart; with no letter there must be no namesake. */
static void link_author_years(Linker *linker, Block *block, Span span)
{
    static const char AUTHOR_YEAR[] =
        "(?<!and |& |[\\p{L}-])(\\p{Lu}[\\p{L}'’-]++)(?: et al\\.?| (?:and|&) [^\\d,;()]{2,30}?)?"
        ",? ?[(\\[]?((?:19|20)\\d\\d)([a-z]?)\\b";
    Arena *arena = linker->arena;
    Str text = span_text(block, &span);
    for (Match match = {0}; regex_next(arena, AUTHOR_YEAR, text, &match);) {
        Str key = author_key(arena, match.groups[1], tei_read_count(match.groups[2], INT16_MAX));
        Str letter = match.groups[3];
        const size_t *namesakes = map_find(&linker->namesakes, key);
        if (!namesakes || (*namesakes > 1) != (letter.len > 0))
            continue;
        key = str_format(arena, "%.*s%.*s", STR_ARG(key), STR_ARG(letter));
        link_entry(linker, block, span, map_find(&linker->by_author, key));
    }
}

/* "[3]-[5]" cites what lies between. */
static void link_between(Linker *linker, Block *block, const Span *before, const Span *after)
{
    Str between = str_trim(str_slice(block->text, before->end, after->start));
    int first = label_number(bare(span_text(block, before)));
    int last = label_number(bare(span_text(block, after)));
    if (first && (str_equal(between, S("-")) || str_equal(between, S("–"))))
        link_range(linker, block, (Span){SPAN_CITATION, before->start, after->end, {0}}, first + 1,
                   last - 1);
}

static void link_block(Linker *linker, Block *block)
{
    Spans spans = block->spans;
    block->spans = (Spans){0};
    const Span *before = NULL;
    bool in_interval = false;
    VEC_EACH (const Span, span, &spans) {
        if (span->type != SPAN_CITATION || span->target.len)
            block_add_span(linker->arena, block, *span);
        if (span->type != SPAN_CITATION || (before && before->start == span->start))
            continue;
        Str text = span_text(block, span);
        in_interval = in_interval && before->end + 1 >= span->start;
        if (before && before->end < span->start)
            link_between(linker, block, before, span);
        before = span;
        if (in_interval || (span->target.len && label_number(bare(text))))
            continue;
        if (link_numbers(linker, block, *span) || span->target.len)
            continue;
        in_interval = str_first(text) == '[' && str_last(text) == ',' &&
                      !rune_is_letter(utf8_first(bare(text)));
        link_entry(linker, block, *span, map_find(&linker->by_label, bare(text)));
        link_author_years(linker, block, *span);
    }
}

void tei_link_citations(Arena *arena, Document *doc)
{
    learn_labels(arena, doc);
    Linker linker = {.arena = arena, .references = &doc->references};
    for (size_t i = 0; i < doc->references.count; i++)
        index_reference(&linker, i);
    VEC_EACH (Section, section, &doc->sections)
        VEC_EACH (Block, block, &section->blocks)
            link_block(&linker, block);
}
