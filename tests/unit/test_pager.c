#include "support.h"

#include "base/regex.h"
#include "text/tokens.h"
#include "tools/read/cursor.h"

enum {
    ROUNDS = 150
};

typedef struct {
    Arena *arena;
    uint64_t seed;
    size_t words;
} Maker;

/* Every word is different, so a lost or repeated one shows. */
static Str random_text(Maker *maker, size_t most_words, const char *const gaps[static 4])
{
    Buf text = buf_new(maker->arena);
    for (size_t left = 1 + support_random(&maker->seed, most_words); left > 0; left--) {
        size_t gap = support_random(&maker->seed, 12);
        buf_format(&text, "Wé%zux%s", maker->words++, left > 1 ? gaps[MIN(gap, 3)] : "");
    }
    return buf_str(&text);
}

static FlowItem random_item(Maker *maker)
{
    static const char *const PROSE[] = {". ", ", ", " ", " "};
    static const char *const ROWS[] = {"\n", "\n", " ", "\t"};
    if (support_random(&maker->seed, 4) == 0)
        return (FlowItem){.heading_depth = 1, .block.text = random_text(maker, 6, PROSE)};
    Block block = {.type = (BlockType)support_random(&maker->seed, BLOCK_FOOTNOTE + 1),
                   .page = 1 + (int)maker->words / 200};
    bool has_lines = block.type == BLOCK_TABLE || block.type == BLOCK_CODE;
    block.text =
        random_text(maker, support_random(&maker->seed, 5) ? 30 : 400, has_lines ? ROWS : PROSE);
    return (FlowItem){.block = block};
}

/* Only the head of a table may come again, before the first new word. */
static void expect_next_words(Arena *arena, Str reply, size_t *next)
{
    size_t first = *next;
    size_t rule = str_find(reply, S("\n|---|"));
    for (Match word = {0}; regex_next(arena, "Wé(\\d+)x", reply, &word);) {
        int64_t number = 0;
        assert_true(str_to_int(word.groups[1], &number));
        bool is_head =
            *next == first && rule != STR_NOT_FOUND && word.start < rule && (size_t)number < first;
        if (!is_head)
            assert_int_equal(number, (*next)++);
    }
}

static void paging_gives_every_word_once_within_any_budget(void **state)
{
    for (uint64_t round = 0; round < ROUNDS; round++) {
        Maker maker = {*state, round, 0};
        Flow flow = {0};
        for (size_t left = 1 + support_random(&maker.seed, 20); left > 0; left--) {
            FlowItem item = random_item(&maker);
            VEC_PUSH(*state, &flow, item);
        }
        size_t next = 0;
        Position position = {0};
        for (bool done = false; !done;) {
            size_t room = 100 + support_random(&maker.seed, 600);
            Buf reply = buf_new(*state);
            done = pager_write(&reply, &flow, round % 2 ? STYLE_TEXT : STYLE_MARKDOWN, &position,
                               &(Budget){UNIT_TOKENS, room});
            assert_in_range(tokens_estimate(buf_str(&reply)), 1, room + room / 20);
            expect_next_words(*state, buf_str(&reply), &next);
        }
        assert_int_equal(next, maker.words);
    }
}

static void a_reply_ends_with_a_sentence_and_not_with_a_heading(void **state)
{
    Flow flow = {0};
    VEC_PUSH(*state, &flow, (FlowItem){.block.text = S("One two three. Four five six seven.")});
    VEC_PUSH(*state, &flow, (FlowItem){.heading_depth = 1, .block.text = S("Next")});
    VEC_PUSH(*state, &flow, (FlowItem){.block.text = S("Unbreakable")});
    Position position = {0};
    Buf first = buf_new(*state);
    assert_false(pager_write(&first, &flow, STYLE_TEXT, &position, &(Budget){UNIT_CHARACTERS, 25}));
    assert_str(buf_str(&first), "One two three.");
    Buf second = buf_new(*state);
    assert_false(
        pager_write(&second, &flow, STYLE_TEXT, &position, &(Budget){UNIT_CHARACTERS, 30}));
    assert_str(buf_str(&second), "Four five six seven.");
    assert_int_equal(position.item, 1);
}

static void text_without_spaces_still_fills_its_budget(void **state)
{
    (void)state;
    Str text = S("Note 书架上的书很多而读者只想找到其中的一本");
    assert_str(str_slice(text, 0, pager_fit_text(text, &(Budget){UNIT_CHARACTERS, 12})),
               "Note 书架上的书很多");
}

static void a_cursor_reads_back_as_it_was_made(void **state)
{
    Cursor made = {S("0123abcd"), ENGINE_FLAT, 2, .position = {12, 340}};
    VEC_PUSH(*state, &made.selection.parts, (Part){PART_BLOCK, 7, 3});
    VEC_PUSH(*state, &made.selection.pages, (PageRange){3, 5});
    Cursor read;
    Error err;
    assert_true(cursor_parse(*state, cursor_format(*state, &made), &read, &err));
    assert_int_equal(read.route, ENGINE_FLAT);
    assert_int_equal(read.mode, 2);
    assert_int_equal(read.selection.parts.items[0].block, 3);
    assert_int_equal(read.selection.pages.items[0].last, 5);
    assert_int_equal(read.position.offset, 340);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(paging_gives_every_word_once_within_any_budget),
        TEST(a_reply_ends_with_a_sentence_and_not_with_a_heading),
        TEST(text_without_spaces_still_fills_its_budget),
        TEST(a_cursor_reads_back_as_it_was_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
