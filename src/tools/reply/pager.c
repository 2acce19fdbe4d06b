/* An item is written, measured, and taken back if it was too much. To split one, a binary search
 * finds the longest start that fits, and the cut moves back to the nearest good boundary. */
#include "tools/reply/pager.h"

#include "base/utf8.h"
#include "doc/table.h"
#include "text/sentences.h"
#include "text/tokens.h"

enum {
    /* A block is split only when leaving it whole would waste more than this part of the room. */
    WASTE_DIVISOR = 6,
    /* A sentence or row is split only when it is long, and would waste more than this part. */
    SLACK_DIVISOR = 6,
    ORDINARY_SENTENCE_BYTES = 350,
    /* A table's head is repeated if it takes at most this part of the room, with the rule under it.
     */
    HEAD_DIVISOR = 3,
    RULE_COST = 4, /* for each column */
    /* What tells whether a stop ends a sentence. */
    LOOKAHEAD_BYTES = 32,
    /* No text has more bytes than this to a token or a character, which bounds the search. */
    MOST_BYTES_PER_UNIT = 32,
    /* How much text is measured to say how much is left; the rest is taken to be like it. */
    SAMPLE_BYTES = 64 * 1024,
};

typedef struct {
    Buf *out;
    BodyState state;
    Budget *budget;
    size_t room; /* what the budget had at the start */
} Pager;

size_t budget_cost(const Budget *budget, Str text)
{
    return budget->unit == UNIT_TOKENS ? tokens_estimate(text) : utf8_length(text);
}

void budget_spend(Budget *budget, Str text)
{
    size_t cost = budget_cost(budget, text);
    budget->left -= MIN(cost, budget->left);
}

static FlowItem item_slice(Arena *arena, const FlowItem *item, size_t start, size_t end)
{
    FlowItem part = *item;
    size_t length = body_shown_text(item).len;
    if (start > 0 || end < length)
        part.block = block_slice(arena, &item->block, start, MIN(end, length));
    /* A label is written once: a formula's after its text, any other before it. */
    if (item->block.type == BLOCK_FORMULA ? end < length : start > 0)
        part.block.label = S("");

    if (start > 0 && (part.block.type == BLOCK_LIST_ITEM || part.block.type == BLOCK_FOOTNOTE))
        part.block.type = BLOCK_PARAGRAPH;
    return part;
}

static bool fits(const Pager *pager, const FlowItem *item)
{
    if (body_shown_text(item).len / MOST_BYTES_PER_UNIT > pager->budget->left)
        return false;
    size_t mark = pager->out->len;
    BodyState state = pager->state;
    body_write_item(pager->out, &state, item);
    size_t cost = budget_cost(pager->budget, str_skip(buf_str(pager->out), mark));
    buf_truncate(pager->out, mark);
    return cost <= pager->budget->left;
}

static void write_item(Pager *pager, const FlowItem *item)
{
    size_t mark = pager->out->len;
    body_write_item(pager->out, &pager->state, item);
    budget_spend(pager->budget, str_skip(buf_str(pager->out), mark));
}

static size_t last_sentence_end(Str text, size_t limit)
{
    size_t last = 0;
    for (size_t end = 0; end < limit;) {
        end = sentence_end(text, end);
        last = end <= limit ? end : last;
    }
    return last;
}

/* The offset after the last of these bytes within `limit`, or 0. */
static size_t after_last(Str text, size_t limit, const char *bytes)
{
    while (limit > 0 && !ascii_is_any(text.ptr[limit - 1], bytes))
        limit--;
    return limit;
}

static size_t last_paragraph_end(Str text, size_t limit)
{
    while (limit > 0 && !str_ends(str_slice(text, 0, limit), S("\n\n")))
        limit--;
    return limit;
}

/* The best place to cut at or before `limit`, giving up no more than `slack` bytes for a good one:
 * the end of a paragraph if that is near, else of a sentence, a line or a word. */
static size_t boundary(Str text, size_t limit, size_t slack, bool by_lines)
{
    if (limit >= text.len)
        return text.len;
    size_t paragraph = last_paragraph_end(text, limit);
    if (paragraph > 0 && limit - paragraph <= MIN(slack / 2, limit / WASTE_DIVISOR))
        return paragraph;
    size_t sentence =
        by_lines ? 0 : last_sentence_end(str_slice(text, 0, limit + LOOKAHEAD_BYTES), limit);
    size_t line = after_last(text, limit, "\n");
    size_t good = sentence > 0 && limit - sentence <= slack ? sentence : line;
    if (limit - good <= slack)
        return good;
    size_t word = after_last(text, limit, " \t\n");
    bool has_no_words = rune_is_cjk(utf8_last(str_slice(text, 0, limit)));
    return word && !has_no_words ? word : limit;
}

/* The longest whole-character start of `text` for which `test` holds. */
static size_t longest_start(Str text, size_t most, bool (*test)(const void *, size_t),
                            const void *context)
{
    size_t low = 0;
    for (size_t high = MIN(text.len, most); low < high;) {
        size_t middle = low + (high - low + 1) / 2;
        if (test(context, utf8_prefix(text, middle).len))
            low = middle;
        else
            high = middle - 1;
    }
    return utf8_prefix(text, low).len;
}

typedef struct {
    const Pager *pager;
    const FlowItem *item;
} ItemTrial;

static bool item_start_fits(const void *context, size_t length)
{
    const ItemTrial *trial = context;
    FlowItem start = item_slice(trial->pager->out->arena, trial->item, 0, length);
    return fits(trial->pager, &start);
}

/* Where to cut an item that does not fit. Unless `must` is set, no word is split, and 0 is returned
 * if that cannot be helped; text without spaces, as in Chinese, is split anywhere. */
static size_t find_cut(const Pager *pager, const FlowItem *item, bool must)
{
    Str text = body_shown_text(item);
    size_t limit = longest_start(text, (pager->budget->left + 1) * MOST_BYTES_PER_UNIT,
                                 item_start_fits, &(ItemTrial){pager, item});
    BlockType type = item->block.type;
    size_t slack = limit * (pager->room / SLACK_DIVISOR) / (pager->budget->left + 1);
    slack = MAX(slack, (size_t)ORDINARY_SENTENCE_BYTES);
    size_t cut = boundary(text, limit, must && limit ? MIN(slack, limit - 1) : slack,
                          type == BLOCK_TABLE || type == BLOCK_CODE || type == BLOCK_FORMULA);
    size_t whole = type == BLOCK_FORMULA ? 0 : block_before_formula(&item->block, cut);
    cut = whole || !must ? whole : cut;
    Rune before = utf8_last(str_slice(text, 0, cut));
    if (!must)
        return before < 0x80 && !rune_is_space(before) ? 0 : cut;
    if (cut == 0)
        (void)utf8_next(text, &cut);
    return cut;
}

/* Writes the start of the item at `position`, which is too large, and returns whether it wrote any.
 */
static bool write_start(Pager *pager, const FlowItem *item, bool must, Position *position)
{
    size_t cut = body_shown_text(item).len ? find_cut(pager, item, must) : 0;
    if (cut == 0 && !must)
        return false;
    size_t kept = str_trim_end(str_slice(item->block.text, 0, cut), " \n").len;
    bool is_all = cut >= body_shown_text(item).len;
    FlowItem start = is_all ? *item : item_slice(pager->out->arena, item, 0, kept);
    write_item(pager, &start);
    *position = is_all ? (Position){position->item + 1, 0}
                       : (Position){position->item, position->offset + cut};
    return true;
}

/* The rest of a table needs its head again, or its first row would pass for one. */
static bool has_room_for_head(const Budget *budget, const Block *block)
{
    if (!block->whole)
        return false;
    size_t length = table_head_end(block->whole);
    return length / MOST_BYTES_PER_UNIT <= budget->left &&
           budget_cost(budget, str_slice(block->whole->text, 0, length)) +
                   table_width(block->whole) * RULE_COST <=
               budget->left / HEAD_DIVISOR;
}

bool pager_write(Buf *out, const Flow *flow, BodyStyle style, Position *position, Budget *budget)
{
    Pager pager = {out, {.style = style}, budget, budget->left};
    size_t tolerated_waste = budget->left / WASTE_DIVISOR;
    /* The end of the last block: headings after it are taken back if no text follows them. */
    struct {
        bool exists;
        size_t length;
        Position position;
    } settled = {0};

    while (position->item < flow->count) {
        FlowItem item =
            item_slice(out->arena, &flow->items[position->item], position->offset, SIZE_MAX);
        item.repeats_head |= style == STYLE_MARKDOWN && has_room_for_head(budget, &item.block);
        if (!fits(&pager, &item)) {
            bool worth_splitting = !item.heading_depth && budget->left > tolerated_waste;
            if ((worth_splitting || !settled.exists) &&
                write_start(&pager, &item, !settled.exists, position))
                break;
            buf_truncate(out, settled.length);
            *position = settled.position;
            break;
        }
        write_item(&pager, &item);
        *position = (Position){position->item + 1, 0};
        if (!item.heading_depth || (!settled.exists && budget->left <= tolerated_waste)) {
            settled.exists = true;
            settled.length = out->len;
            settled.position = *position;
        }
    }
    return position->item == flow->count;
}

size_t pager_write_whole_items(Buf *out, const Flow *flow, BodyStyle style, Budget *budget)
{
    Pager pager = {out, {.style = style}, budget, budget->left};
    size_t kept = 0;
    size_t kept_length = out->len;
    for (size_t i = 0; i < flow->count && fits(&pager, &flow->items[i]); i++) {
        write_item(&pager, &flow->items[i]);
        if (!flow->items[i].heading_depth) {
            kept = i + 1;
            kept_length = out->len;
        }
    }
    buf_truncate(out, kept_length);
    return kept;
}

size_t pager_tokens_left(const Flow *flow, Position position)
{
    size_t bytes = 0;
    size_t sampled_bytes = 0;
    size_t sampled_tokens = 0;
    for (size_t i = position.item; i < flow->count; i++) {
        Str text =
            str_skip(body_shown_text(&flow->items[i]), i == position.item ? position.offset : 0);
        Str sample = utf8_prefix(text, SAMPLE_BYTES - sampled_bytes);
        bytes += text.len;
        sampled_bytes += sample.len;
        sampled_tokens += tokens_estimate(sample);
    }
    return sampled_bytes ? sampled_tokens * bytes / sampled_bytes : 0;
}

typedef struct {
    Str text;
    const Budget *budget;
} TextTrial;

static bool text_start_fits(const void *context, size_t length)
{
    const TextTrial *trial = context;
    return budget_cost(trial->budget, str_slice(trial->text, 0, length)) <= trial->budget->left;
}

size_t pager_fit_text(Str text, const Budget *budget)
{
    size_t limit = longest_start(text, budget->left * MOST_BYTES_PER_UNIT, text_start_fits,
                                 &(TextTrial){text, budget});
    return boundary(text, limit, limit / 2, false);
}
