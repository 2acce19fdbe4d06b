/* Only the first lines of a paragraph can be a heading. An underlined one is certain. Numbered ones
 * are candidates, and those count that form the longest legal chain: 1, 1.1, 2, Appendix A. */
#include "readers/text/headings.h"

#include "base/map.h"
#include "base/utf8.h"
#include "text/chain.h"
#include "text/numbering.h"

#define RULE_MARKS "=-~^*#+"

enum {
    LONGEST_HEADING = 120,
    LONGEST_RUN_ON_HEADING = 50, /* with text right below it, a longer line may just be wrapped */
    SHORTEST_RULE = 3,
    MOST_SKIPPED = 1,
};

typedef struct {
    TextHeading heading;
    char rule;         /* what it is underlined with, if anything */
    bool is_overlined; /* which makes another style of the same rule */
    Numbering number;
    bool has_body; /* text comes before the next numbered or underlined line */
    bool in_chain;
} NumberedLine;

typedef VEC(NumberedLine) NumberedLines;

static size_t indent_of(Str line)
{
    size_t indent = 0;
    while (indent < line.len && (line.ptr[indent] == ' ' || line.ptr[indent] == '\t'))
        indent++;
    return indent;
}

Str plain_text_next_paragraph(Str *rest)
{
    Str paragraph = {0};
    while (rest->len) {
        Str line = str_cut(rest, '\n');
        if (indent_of(line) < line.len) {
            paragraph.ptr = paragraph.ptr ? paragraph.ptr : line.ptr;
            paragraph.len = (size_t)(line.ptr + line.len - paragraph.ptr);
        } else if (paragraph.len) {
            break;
        }
    }
    return paragraph;
}

static char rule_mark(Str line)
{
    line = str_trim(line);
    const char mark[] = {str_first(line), '\0'};
    bool is_rule = line.len >= SHORTEST_RULE && ascii_is_any(mark[0], RULE_MARKS) &&
                   str_trim_end(line, mark).len == 0;
    return (char)(is_rule ? mark[0] : '\0');
}

static Str through(Str paragraph, Str line)
{
    return (Str){paragraph.ptr, (size_t)(line.ptr + line.len - paragraph.ptr)};
}

/* Leaders and wide gaps belong to tables, running heads and tables of contents. */
static bool may_be_title(Str words)
{
    return words.len && words.len <= LONGEST_HEADING && !str_contains(words, S("    ")) &&
           !str_contains(words, S("....")) && !str_contains(words, S(". . .")) &&
           !ascii_is_any(str_last(words), ",;{");
}

static bool find_underlined(Str paragraph, NumberedLine *found)
{
    Str rest = paragraph;
    Str line = str_cut(&rest, '\n');
    bool is_overlined = rule_mark(line) != '\0';
    Str words = str_trim(is_overlined ? str_cut(&rest, '\n') : line);
    Str rule = str_cut(&rest, '\n');
    if (!rule_mark(rule) || rule_mark(words) || !may_be_title(words) ||
        str_trim(rule).len * 3 < utf8_length(words))
        return false;
    *found = (NumberedLine){{through(paragraph, rule), words}, rule_mark(rule), is_overlined};
    return true;
}

/* The items of a list are sentences, or follow one another with no gap. */
static bool find_numbered(Str paragraph, NumberedLine *found)
{
    Str rest = paragraph;
    Str line = str_cut(&rest, '\n');
    Str title;
    Numbering number = numbering_split(str_trim(line), &title);
    bool is_plain = number.kind == NUMBERING_ARABIC || number.appendix || number.depth > 1 ||
                    (number.kind == NUMBERING_ROMAN && number.punctuated);
    if (!is_plain || number.bracketed || !may_be_title(title) ||
        ascii_is_any(str_last(title), ".:"))
        return false;
    Str next = str_cut(&rest, '\n');
    bool is_wrapped = next.len && rest.len == 0 && line.len > LONGEST_RUN_ON_HEADING &&
                      indent_of(next) > indent_of(line) && may_be_title(str_trim(next)) &&
                      str_last(next) != '.';
    if (next.len && !is_wrapped) {
        Numbering below = numbering_split(str_trim(next), NULL);
        if (line.len > LONGEST_RUN_ON_HEADING || below.kind == NUMBERING_ARABIC ||
            rune_is_lower(utf8_first(str_trim(next))))
            return false;
    }
    Str lines = is_wrapped ? paragraph : line;
    *found = (NumberedLine){{lines, str_trim(lines)}, .number = number};
    found->has_body = lines.len < paragraph.len;
    return true;
}

/* As "Abstract" stands in an RFC: alone at the margin, above indented text. */
static bool find_outdented(Str paragraph, Str next, NumberedLine *found)
{
    if (!ascii_is_upper(str_first(paragraph)) || paragraph.len > LONGEST_RUN_ON_HEADING ||
        str_contains(paragraph, S("\n")) || !may_be_title(paragraph) ||
        ascii_is_any(str_last(paragraph), ".:") || indent_of(next) == 0)
        return false;
    *found = (NumberedLine){{paragraph, paragraph}};
    return true;
}

static NumberedLines find_candidates(Arena *arena, Str text)
{
    NumberedLines candidates = {0};
    for (Str paragraph = plain_text_next_paragraph(&text), next; paragraph.len; paragraph = next) {
        next = plain_text_next_paragraph(&text);
        NumberedLine found;
        if (find_underlined(paragraph, &found) || find_numbered(paragraph, &found) ||
            find_outdented(paragraph, next, &found))
            VEC_PUSH(arena, &candidates, found);
        else if (candidates.count)
            VEC_LAST(&candidates)->has_body = true;
    }
    return candidates;
}

/* A heading has text or subsections under it; a line of a table of contents has neither. */
static bool heads_something(const NumberedLines *all, size_t index)
{
    const NumberedLine *candidate = &all->items[index];
    return candidate->has_body ||
           (index + 1 < all->count && numbering_contains(&candidate->number, &candidate[1].number));
}

static size_t find_margin(const NumberedLines *all)
{
    size_t margin = SIZE_MAX;
    VEC_EACH (const NumberedLine, candidate, all)
        if (candidate->number.depth == 1)
            margin = MIN(margin, indent_of(candidate->heading.lines));
    return margin;
}

/* Every heading counts the same. An appendix may follow any of them. */
static int count_step(const void *context, const ChainLink *previous, const ChainLink *next)
{
    (void)context;
    if (!previous->length)
        return next->number.parts[0] <= 1 ? 1 : CHAIN_NO_STEP;
    int skipped = numbering_skipped(&previous->number, &next->number);
    return next->number.appendix || (skipped >= 0 && skipped <= MOST_SKIPPED) ? 1 : CHAIN_NO_STEP;
}

/* Says whether there is a chain; one heading alone makes none. */
static bool mark_chain(Arena *arena, NumberedLines *all)
{
    ChainLinks links = {0};
    size_t margin = find_margin(all);
    for (size_t i = 0; i < all->count; i++) {
        NumberedLine *line = &all->items[i];
        bool is_indented = line->number.depth == 1 && indent_of(line->heading.lines) > margin;
        if (line->number.depth && heads_something(all, i) && !is_indented)
            VEC_PUSH(arena, &links, (ChainLink){line, line->number});
    }
    const ChainLink *last = chain_find(&links, count_step, NULL);
    if (!last || last->length < 2)
        return false;
    for (const ChainLink *link = last; link; link = link->previous)
        ((NumberedLine *)link->item)->in_chain = true;
    return true;
}

/* Styles of rule rank in the order in which they first appear. */
static int rule_level(Arena *arena, Map *styles, const NumberedLine *candidate)
{
    const char style[] = {candidate->rule, candidate->is_overlined ? '2' : '1'};
    size_t *level = map_slot(arena, styles, str_copy(arena, (Str){style, sizeof(style)}));
    if (!*level)
        *level = styles->count;
    return (int)*level;
}

TextHeadings plain_text_headings(Arena *arena, Str text)
{
    NumberedLines candidates = find_candidates(arena, text);
    bool has_chain = mark_chain(arena, &candidates);
    TextHeadings headings = {0};
    Map styles = {0};
    int ruled_level = 0;
    VEC_EACH (const NumberedLine, candidate, &candidates) {
        TextHeading heading = candidate->heading;
        if (candidate->rule)
            heading.level = ruled_level = rule_level(arena, &styles, candidate);
        else if (candidate->in_chain || (has_chain && candidate->number.depth == 0))
            heading.level = ruled_level + MAX(candidate->number.depth, 1);
        if (heading.level)
            VEC_PUSH(arena, &headings, heading);
    }
    return headings;
}
