#include "support.h"

#include "base/utf8.h"
#include "doc/compose.h"

static Str covered(const Block *block, size_t span)
{
    return str_slice(block->text, block->spans.items[span].start, block->spans.items[span].end);
}

static void spans_hold_no_outer_space(void **state)
{
    Composer composer = compose_new(*state);
    compose_text(&composer, S("  See\n"));
    size_t link = compose_open(&composer, SPAN_LINK, S("https://example.org"));
    compose_close(&composer, compose_open(&composer, SPAN_STRONG, S("")));
    compose_text(&composer, S(" this\t one "));
    compose_close(&composer, link);
    Block block = compose_finish(&composer, BLOCK_PARAGRAPH);
    assert_str(block.text, "See this one");
    assert_int_equal(block.spans.count, 1);
    assert_str(covered(&block, 0), "this one");
}

static void scripts_have_braces_only_when_long(void **state)
{
    static const char *const SCRIPTS[] = {"3", " t-1 ", "", "β"};
    Composer composer = compose_new(*state);
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        compose_text(&composer, S(" x"));
        OpenScript script = compose_open_script(&composer, i % 2 ? '_' : '^');
        size_t span = compose_open(&composer, SPAN_EMPHASIS, S(""));
        compose_text(&composer, str_from(SCRIPTS[i]));
        compose_close(&composer, span);
        compose_close_script(&composer, script);
    }
    Block block = compose_finish(&composer, BLOCK_PARAGRAPH);
    assert_str(block.text, "x^3 x_{t-1} x x_β");
    assert_int_equal(block.spans.count, 3);
    assert_str(covered(&block, 0), "3");
    assert_str(covered(&block, 1), "t-1");
}

static void cells_keep_their_columns(void **state)
{
    Composer composer = compose_new(*state);
    compose_text(&composer, S("Table 1"));
    compose_end_caption(&composer);
    compose_row(&composer, false);
    compose_cell(&composer, 1, 3);
    compose_row(&composer, false);
    compose_cell(&composer, 1, 1);
    compose_cell(&composer, 1, 2);
    compose_text(&composer, S(" a "));
    compose_line(&composer);
    compose_text(&composer, S("b\tc"));
    Block block = compose_finish(&composer, BLOCK_TABLE);
    assert_str(block_caption(&block), "Table 1");
    assert_str(block_content(&block), "\ta b c\t");
}

static void compose_randomly(Composer *composer, uint64_t *seed, int depth)
{
    static const char *const TEXTS[] = {"", " ", "a", " é ", "two words", "\x1b\xff"};
    for (size_t steps = depth ? support_random(seed, 5) : 0; steps > 0; steps--) {
        size_t choice = support_random(seed, 8);
        if (choice == 0) {
            size_t span = compose_open(composer, SPAN_CODE, S(""));
            compose_randomly(composer, seed, depth - 1);
            compose_close(composer, span);
        } else if (choice == 1) {
            OpenScript script = compose_open_script(composer, '^');
            compose_randomly(composer, seed, depth - 1);
            compose_close_script(composer, script);
        } else if (choice == 2) {
            compose_row(composer, false);
        } else if (choice == 3) {
            size_t rows = support_random(seed, 4);
            compose_cell(composer, rows, support_random(seed, 3));
        } else {
            compose_text(composer, str_from(TEXTS[support_random(seed, COUNT_OF(TEXTS))]));
        }
    }
}

static void any_calls_give_a_sound_block(void **state)
{
    uint64_t seed = 1;
    Composer composer = compose_new(*state);
    for (int round = 0; round < 20000; round++) {
        compose_randomly(&composer, &seed, 4);
        Block block = compose_finish(&composer, BLOCK_TABLE);
        assert_true(utf8_is_valid(block.text));
        for (size_t i = 0; i < block.spans.count; i++) {
            assert_in_range(block.spans.items[i].end, 1, block.text.len);
            assert_true(utf8_is_valid(covered(&block, i)));
            assert_int_equal(str_trim(covered(&block, i)).len, covered(&block, i).len);
        }
    }
}

static void a_window_hides_no_span_of_its_part(void **state)
{
    uint64_t seed = 2;
    Composer composer = compose_new(*state);
    size_t seen = 0;
    for (int round = 0; round < 2000; round++) {
        compose_randomly(&composer, &seed, 4);
        Block block = compose_finish(&composer, BLOCK_PARAGRAPH);
        SpanWindow window = {0};
        for (int part = 0; part < 8; part++) {
            size_t start = support_random(&seed, block.text.len + 1);
            size_t end = start + support_random(&seed, block.text.len - start + 1);
            Block view = block_in_window(*state, &window, &block, start, end);
            Spans got = block_slice(*state, &view, start, end).spans;
            Spans wanted = block_slice(*state, &block, start, end).spans;
            assert_int_equal(got.count, wanted.count);
            for (size_t i = 0; i < got.count; i++) {
                assert_int_equal(got.items[i].start, wanted.items[i].start);
                assert_int_equal(got.items[i].end, wanted.items[i].end);
            }
            seen += got.count;
        }
    }
    assert_true(seen > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(spans_hold_no_outer_space),          TEST(scripts_have_braces_only_when_long),
        TEST(cells_keep_their_columns),           TEST(any_calls_give_a_sound_block),
        TEST(a_window_hides_no_span_of_its_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
