/* Where a heading ends: within its line, if a paragraph runs on from it; else with the last line
 * that it wraps onto. A line such as "Chapter 2" only gives the number of the title under it. */
#include "layout/headings/candidates.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/prose/hyphens.h"

#include <math.h>

enum {
    MIN_LETTERS = 2,
    MAX_LABEL_BYTES = 24,
};

static const float LARGER_THAN_BODY = 0.6F; /* points */
static const float DISPLAY_SIZE = 1.3F;     /* times the body's */
static const float CLOSE_STEP = 1.15F;      /* times the leading */
static const float LONG_LINE =
    0.55F; /* a share of the column, after which a line may be broken by hand */

/* In ems. */
static const float WRAP_LEADING = 1.55F;
static const float DISPLAY_LEADING = 2.4F;
static const float RUN_IN_GAP = 0.7F;
static const float WORD_ROOM = 2;

static const char LABEL[] =
    "^(?:(\\p{Lu}\\p{L}{2,11}) ?)?(\\d{1,2}|\\b[IVX]{1,5}|\\b\\p{L}{3,9}|^[A-H])[.:]?$";
static const char PART[] =
    "(?i)^(?:part|teil|partie|parte|часть) (?:\\d|[ivx]+\\b|one|two|three|four|five)";
static const char *const SPELLED[] = {"one",   "two",   "three", "four", "five",   "six",
                                      "seven", "eight", "nine",  "ten",  "eleven", "twelve"};

static bool is_body_word(const Layout *layout, const Word *word)
{
    const Style *body = &layout->body.style;
    return word->letters > 0 && word->script == SCRIPT_NONE && word->printed->font == body->font &&
           word->printed->color == body->color &&
           fabsf(word->printed->size - body->size) < LARGER_THAN_BODY;
}

/* The number of words that a line opens with before the body's style sets in. */
static size_t lead_length(const Layout *layout, const Line *line)
{
    if (line->style.capitals)
        return line->words.count;
    /* A number such as "A.1." may be in the body's font although its title is not. */
    size_t count = numbering_split(line->words.items[0].printed->text, NULL).depth > 1;
    while (count < line->words.count && !is_body_word(layout, &line->words.items[count]))
        count++;
    return count;
}

/* A lead is a heading only if punctuation or a wide space parts it from the paragraph, or if it
 * names a statement such as Funding. */
static bool lead_is_set_off(const Layout *layout, const Line *line, size_t lead)
{
    if (lead == 0 || lead == line->words.count)
        return false;
    const PdfWord *last = line->words.items[lead - 1].printed;
    const PdfWord *next = line->words.items[lead].printed;
    size_t letters = 0;
    for (size_t i = 0; i < lead; i++)
        letters += line->words.items[i].letters;
    bool dashed = str_ends(last->text, S("—")) || str_starts(next->text, S("—")) ||
                  str_starts(next->text, S(".—"));
    bool is_statement =
        letters >= MIN_LETTERS && rune_is_upper(utf8_first(next->text)) &&
        heading_names(layout->arena, str_slice(line->text, 0, line->words.items[lead - 1].end)) ==
            NAME_BACK_MATTER;
    return letters >= MIN_LETTERS &&
           (is_statement || ascii_is_any(str_last(last->text), ".:?") || dashed ||
            next->box.left - last->box.right > RUN_IN_GAP * next->size);
}

Style extent_lead_style(const Layout *layout, const Line *line)
{
    size_t lead = lead_length(layout, line);
    return lead_is_set_off(layout, line, lead) ? line_style_of(layout->pdf, line, 0, lead)
                                               : line->style;
}

static bool is_display_type(const Layout *layout, Style style)
{
    return style.size > DISPLAY_SIZE * layout->body.style.size;
}

/* The number that a line gives to the title under it, in any language; else empty. */
static Str label_over(const Layout *layout, const Line *line)
{
    const Line *next = line + 1;
    Match match;
    if (line == VEC_LAST(&layout->lines) || line->text.len > MAX_LABEL_BYTES ||
        next->role != LINE_TEXT || next->page != line->page ||
        !candidates_is_distinct(layout, next->style) || numbering_split(next->text, NULL).depth > 1)
        return (Str){0};
    Str title = {0}, bare = candidates_without_prefix(line->text);
    Numbering number = numbering_split(bare, &title);
    bool is_known = number.appendix || bare.len < line->text.len;
    if (is_known && number.depth == 1 && !title.len)
        return next->style.size >= line->style.size || is_display_type(layout, next->style)
                   ? bare
                   : (Str){0};
    if (!(is_known || is_display_type(layout, next->style)) || names_is_caption(line->text) ||
        !regex_find(layout->arena, LABEL, line->text, &match))
        return (Str){0};
    int spelled = str_lookup(str_lower(layout->arena, match.groups[2]), SPELLED, COUNT_OF(SPELLED));
    if (spelled >= 0 && match.groups[1].len)
        return str_format(layout->arena, "%d", spelled + 1);
    bool is_large = is_display_type(layout, line->style) || line->style.capitals;
    return is_large && numbering_split(match.groups[2], NULL).depth ? match.groups[2] : (Str){0};
}

/* A short line is a heading of its own, unless its words are unfinished. */
static bool had_to_wrap(const Layout *layout, const Line *last, const Line *next, bool is_same_font)
{
    if (rune_is_lower(utf8_first(next->text)) &&
        next->box.left < last->box.left + WORD_ROOM * last->style.size + box_width(last->box) / 2)
        return true;
    float room = MIN(box_width(last->column), layout->body.column_width);
    float needed = box_width(last->box) + box_width(next->words.items->printed->box) +
                   WORD_ROOM * last->style.size;
    return needed > room * (is_same_font ? LONG_LINE : 1) ||
           (is_same_font && is_display_type(layout, last->style)) ||
           (str_last(last->text) != ':' && names_is_open_ended(layout->arena, last->text));
}

static bool wraps_onto(const Layout *layout, const HeadingCandidate *candidate, const Line *next)
{
    const Line *last = next - 1;
    Style style = extent_lead_style(layout, next), own = candidate->heading.style;
    bool ends_lead = own.italic && str_ends(last->text, S("—"));
    bool alike = style.font == own.font || (own.bold && style.bold);
    bool sized =
        style_same_size(style, own) || (own.capitals && style.capitals && style.size < own.size);
    bool is_set_alike = alike && sized && candidates_is_distinct(layout, style) &&
                        (style.capitals || !own.capitals);
    float widest = (is_display_type(layout, own) ? DISPLAY_LEADING : WRAP_LEADING) * own.size;
    bool follows_closely = line_is_under(next, last) &&
                           next->baseline - last->baseline <
                               MAX(widest, CLOSE_STEP * layout->body.leading *
                                               MAX(own.size / layout->body.style.size, 1));
    Numbering number = numbering_split(next->text, NULL);
    bool has_own_number = number.punctuated || number.depth > 1;
    return candidate->distinct && next->role == LINE_TEXT && is_set_alike && follows_closely &&
           !ends_lead && !has_own_number && had_to_wrap(layout, last, next, style.font == own.font);
}

/* The dash that parts a lead from its paragraph belongs to neither. */
static size_t skip_dash(const Line *line, size_t offset)
{
    Str rest = str_skip(line->text, offset);
    if (str_take_prefix(&rest, S("—")) || str_take_prefix(&rest, S(".—")))
        return line->text.len - str_trim(rest).len;
    return offset;
}

void extent_gather(const Layout *layout, HeadingCandidate *candidate)
{
    const Line *lines = layout->lines.items;
    Buf text = buf_new(layout->arena);
    candidate->end = candidate->heading.line;
    candidate->is_part = is_display_type(layout, candidate->heading.style) &&
                         regex_test(layout->arena, PART, lines[candidate->end].text);
    Str label = label_over(layout, &lines[candidate->end]);
    if (label.len) {
        buf_add(&text, label);
        candidate->heading.style = lines[++candidate->end].style;
    }
    do {
        const Line *line = &lines[candidate->end++];
        size_t lead = lead_length(layout, line);
        if (lead_is_set_off(layout, line, lead))
            candidate->run_in = skip_dash(line, line->words.items[lead].start);
        Str part = candidate->run_in ? str_slice(line->text, 0, candidate->run_in) : line->text;
        hyphens_prepare_join(layout, &text, part);
        buf_add(&text, part);
    } while (!candidate->run_in && candidate->end < layout->lines.count &&
             wraps_onto(layout, candidate, &lines[candidate->end]));
    Str whole = candidates_without_prefix(buf_str(&text));
    if (candidate->is_part && !label.len)
        (void)str_cut(&whole, ' ');
    if (str_ends(whole, S("—")))
        whole.len -= S("—").len;
    candidate->text = str_trim_end(whole, " .:");
}
