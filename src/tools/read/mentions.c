/* doc/label.h finds the first number of a mention; the list or range that follows is read here. */
#include "tools/read/mentions.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/label.h"
#include "doc/names.h"
#include "text/numbering.h"
#include "text/sentences.h"
#include "tools/reply/read_on.h"
#include "writers/inline.h"

/* Any panels, as in "2b", "2A-C" or "2 (left)"; what joins two numbers; and the second of them. */
#define NEXT_NUMBER                                                                    \
    "^(?:[a-zA-Z]\\b(?:(?:[,–-] ?| and )[a-zA-Z]\\b){0,8}| ?\\([^()]{1,16}\\)){0,2}" \
    "(?:( ?[–—-] ?| to | through )|(, ?)|,? (?:and|or|&) )"                        \
    "((?:[A-Z][.-]?)?\\d{1,3}(?:\\.\\d{1,2})?+(?![\\d%]|[a-z]{2})|[IVXL]{1,7}\\b)"

enum {
    GROUP_RANGE = 1,
    GROUP_COMMA,
    GROUP_NUMBER,

    LIST_WINDOW = 96, /* the bytes after a number in which the next is sought */
    MAX_SENTENCE_BYTES = 700,
    MAX_SECTION_BYTES = 120,
};

/* "S12" is number 12 of the series "S". */
typedef struct {
    Str series;
    int64_t value;
} Ordinal;

static Ordinal ordinal_of(Str number)
{
    Ordinal ordinal = {str_trim_end(number, "0123456789")};
    if (str_to_int(str_skip(number, ordinal.series.len), &ordinal.value))
        return ordinal;
    return (Ordinal){S("Roman"), numbering_split(number, NULL).parts[0]};
}

/* The end of a range may leave out the series, as in "S1-3". */
static bool is_in_range(Str wanted, Str first, Str last)
{
    Ordinal own = ordinal_of(wanted), from = ordinal_of(first), to = ordinal_of(last);
    return str_equal(own.series, from.series) &&
           (!to.series.len || str_equal(to.series, from.series)) && own.value >= from.value &&
           own.value <= to.value;
}

static Str number_of(Str label)
{
    return str_skip(label, str_find_last(label, ' ') + 1);
}

static Str word_of(Str label)
{
    return str_slice(label, 0, label.len - number_of(label).len);
}

/* Only a plural opens a list with commas: "In Table 1, 3 methods fail" has none. */
static bool list_holds(Arena *arena, Str text, const Label *found, Str wanted)
{
    Str previous = number_of(found->text);
    Str word = str_trim_end(str_slice(text, 0, found->end - previous.len), ". ");
    bool is_plural = ascii_lower(str_last(word)) == 's';
    Str rest = str_skip(text, found->end);
    Match match;
    while (regex_find(arena, NEXT_NUMBER, utf8_prefix(rest, LIST_WINDOW), &match) &&
           (is_plural || !match.groups[GROUP_COMMA].len)) {
        Str number = match.groups[GROUP_NUMBER];
        if (match.groups[GROUP_RANGE].len ? is_in_range(wanted, previous, number)
                                          : str_equal(number, wanted))
            return true;
        previous = number;
        rest = str_skip(rest, match.end);
    }
    return false;
}

bool mentions_label(Arena *arena, Str text, Str label)
{
    for (Label found = {0}; label_next(arena, text, &found);)
        if (str_equal(found.text, label) || (str_equal(word_of(found.text), word_of(label)) &&
                                             list_holds(arena, text, &found, number_of(label))))
            return true;
    return false;
}

static Str mention_line(Arena *arena, const Document *doc, const Block *block, size_t start,
                        size_t end, Str section)
{
    Str sentence = str_trim_end(str_slice(block->text, start, end), " \n");
    Str shown = utf8_prefix(sentence, MAX_SENTENCE_BYTES);
    Buf line = buf_new(arena);
    buf_add(&line, S("- "));
    inline_write(&line, block, start, start + shown.len, PLACE_LINE_START);
    buf_add(&line, shown.len < sentence.len ? S("… (") : S(" ("));
    inline_write_text(&line, utf8_prefix(section, MAX_SECTION_BYTES), PLACE_MID_LINE);
    if (block->page)
        inline_write_text(
            &line,
            str_format(arena, ", %s",
                       pages_name(arena, &doc->page_labels, block_page_at(block, start), 0).ptr),
            PLACE_MID_LINE);
    buf_add_char(&line, ')');
    return utf8_collapse_spaces(arena, buf_str(&line));
}

/* Of other floats only the captions are sentences. */
static Str prose_of(const Block *block, Str label)
{
    if (block_takes_caption(block))
        return str_equal(block->label, label) ? S("") : block_caption(block);
    return block->type == BLOCK_CODE || block->type == BLOCK_FORMULA ? S("") : block->text;
}

static void search_block(Arena *arena, const Document *doc, const Block *block, Str section,
                         Str label, Strs *lines)
{
    Str text = prose_of(block, label);
    if (!mentions_label(arena, text, label))
        return;
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        end = sentence_end(text, start);
        if (mentions_label(arena, str_slice(text, start, end), label))
            VEC_PUSH(arena, lines, mention_line(arena, doc, block, start, end, section));
    }
}

static Strs find_mentions(Arena *arena, const Document *doc, const Str *names, Str label)
{
    Strs lines = {0};
    search_block(arena, doc, &(Block){.text = doc->abstract, .page = doc->abstract_page},
                 doc_abstract_name(doc), label, &lines);
    for (size_t i = 0; i < doc->sections.count; i++)
        VEC_EACH (const Block, block, &doc->sections.items[i].blocks)
            search_block(arena, doc, block, names[i], label, &lines);
    return lines;
}

static Str more_line(const Answer *answer, size_t count)
{
    return str_format(answer->arena, "\n[%zu more did not fit; %s.]", count,
                      read_on_raise_budget(answer->call->toolbox));
}

/* False when the budget has run out. */
static bool add_list(Answer *answer, Str label, const Strs *lines)
{
    Arena *arena = answer->arena;
    Buf list = buf_new(arena);
    buf_add(&list, S("Sentences that mention "));
    inline_write_text(&list, label, PLACE_MID_LINE);
    buf_add_char(&list, ':');
    Budget room = answer->budget;
    budget_spend(&room,
                 str_format(arena, "\n\n%s%s", list.ptr, more_line(answer, lines->count).ptr));
    if (room.left == 0)
        return false;
    size_t shown = 0;
    for (; shown < lines->count; shown++) {
        Str line = str_format(arena, "\n%.*s", STR_ARG(lines->items[shown]));
        if (budget_cost(&room, line) > room.left)
            break;
        budget_spend(&room, line);
        buf_add(&list, line);
    }
    if (shown < lines->count)
        buf_add(&list, more_line(answer, lines->count - shown));
    answer_add(answer, buf_str(&list));
    return true;
}

void mentions_add(Answer *answer)
{
    Arena *arena = answer->arena;
    const Document *doc = answer->reading->doc;
    const Str *names = NULL;
    Map labels = {0};
    VEC_EACH (const Part, part, &answer->selection.parts) {
        if (part->type != PART_BLOCK)
            continue;
        const Block *block = &doc->sections.items[part->section].blocks.items[part->block];
        Str label = block->label;
        if (!block_takes_caption(block) || !label.len || !map_add(arena, &labels, label))
            continue;
        names = names ? names : doc_section_names(arena, doc);
        Strs lines = find_mentions(arena, doc, names, label);
        if (lines.count && !add_list(answer, label, &lines))
            return;
    }
}
