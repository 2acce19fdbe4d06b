/* Cutting a document into passages, and ranking them. */
#include "support.h"

#include "base/utf8.h"
#include "distill/rank.h"

static Document *page_of(Arena *arena, const char *const *paragraphs, size_t count)
{
    Document *doc = doc_new(arena, KIND_PAGE);
    for (size_t i = 0; i < count; i++)
        doc_add_block(arena, doc, (Block){.text = str_from(paragraphs[i])});
    return doc;
}

static Ranking rank(Arena *arena, const Document *doc, const char *text)
{
    Query query = query_parse(arena, str_from(text));
    Passages passages = passages_of(arena, doc, NULL);
    return rank_passages(arena, &query, doc, &passages);
}

static void passages_hold_all_of_a_block_once(void **state)
{
    static const char *const PIECES[] = {"语", "x", ",", " ", "word ", "Stop. Then", "\n", "\t"};
    static const BlockType TYPES[] = {BLOCK_PARAGRAPH, BLOCK_CODE, BLOCK_TABLE};
    Arena *arena = *state;
    uint64_t seed = 2;
    for (size_t round = 0; round < 120; round++) {
        Buf text = buf_new(arena);
        for (size_t i = support_random(&seed, 3000); i > 0; i--)
            buf_add(&text, str_from(PIECES[support_random(&seed, 1 + round % COUNT_OF(PIECES))]));
        Document *doc = doc_new(arena, KIND_PAGE);
        doc_add_block(arena, doc, (Block){TYPES[round % COUNT_OF(TYPES)], buf_str(&text)});
        Passages passages = passages_of(arena, doc, NULL);
        size_t end = 0;
        VEC_EACH (const Passage, passage, &passages) {
            assert_true(passage->start >= end && utf8_is_valid(passage_text(passage)));
            assert_in_range(passage_text(passage).len, 1, PASSAGE_MOST_BYTES);
            assert_str(str_trim(str_slice(buf_str(&text), end, passage->start)), "");
            end = passage->end;
        }
        assert_str(str_trim(str_skip(buf_str(&text), end)), "");
    }
}

static void coverage_is_absolute_and_favours_rare_terms(void **state)
{
    static const char *const TEXTS[] = {"Apples are red.", "Apples keep.", "Quinces are hard.",
                                        "Apples and quinces.", "Nothing else."};
    Document *doc = page_of(*state, TEXTS, COUNT_OF(TEXTS));
    Ranking both = rank(*state, doc, "apple quince");
    assert_int_equal(both.order[0], 3);
    assert_true(both.of[3].coverage > 0.99 && both.of[4].coverage == 0);
    assert_true(both.of[2].coverage > both.of[1].coverage);

    Ranking other = rank(*state, doc, "apple laptop battery");
    assert_false(other.is_answered);
    assert_str(str_join(*state, &other.missing, S(" ")), "laptop battery");
}

static void a_chinese_question_is_judged_by_its_words(void **state)
{
    static const char *const TEXTS[] = {"果园在山上。", "苹果产量为三吨。", "今年多雨。"};
    Document *doc = page_of(*state, TEXTS, COUNT_OF(TEXTS));
    Ranking ranking = rank(*state, doc, "苹果的产量是多少？");
    assert_true(ranking.is_answered && ranking.order[0] == 1 && ranking.missing.count == 0);
    assert_false(rank(*state, doc, "电池的寿命是多少？").is_answered);
}

static void a_long_query_may_be_answered_in_pieces(void **state)
{
    static const char *const TEXTS[] = {"Apples.", "Pears.", "Plums.", "Figs.", "Dates.", "Limes."};
    Document *doc = page_of(*state, TEXTS, COUNT_OF(TEXTS));
    assert_true(rank(*state, doc, "apples pears plums figs dates limes").is_answered);
}

static void a_quoted_phrase_comes_first(void **state)
{
    static const char *const TEXTS[] = {"Rate, rate, learning.", "We set the learning rate low."};
    Document *doc = page_of(*state, TEXTS, COUNT_OF(TEXTS));
    assert_int_equal(rank(*state, doc, "rate learning").order[0], 0);
    assert_int_equal(rank(*state, doc, "\"learning rate\"").order[0], 1);
}

static void only_a_paper_prefers_its_own_work(void **state)
{
    Arena *arena = *state;
    Document *doc = doc_new(arena, KIND_PAGE);
    doc_add_section(arena, doc, (Section){.title = S("Others"), .depth = 1, .role = ROLE_RELATED});
    doc_add_block(arena, doc, (Block){.text = S("Ladders help.")});
    doc_add_section(arena, doc, (Section){.title = S("Ours"), .depth = 1, .role = ROLE_METHODS});
    doc_add_block(arena, doc, (Block){.text = S("Long ladders help.")});
    assert_int_equal(rank(arena, doc, "ladders").order[0], 0);
    doc->kind = KIND_PAPER;
    assert_int_equal(rank(arena, doc, "ladders").order[0], 1);
}

static void a_general_query_names_no_subject(void **state)
{
    assert_true(query_parse(*state, S("What is this paper about?")).is_general);
    assert_true(query_parse(*state, S("summarize the main findings")).is_general);
    assert_false(query_parse(*state, S("What is the main dataset?")).is_general);
    assert_false(query_parse(*state, S("main")).is_general);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(passages_hold_all_of_a_block_once),
        TEST(coverage_is_absolute_and_favours_rare_terms),
        TEST(a_chinese_question_is_judged_by_its_words),
        TEST(a_long_query_may_be_answered_in_pieces),
        TEST(a_quoted_phrase_comes_first),
        TEST(only_a_paper_prefers_its_own_work),
        TEST(a_general_query_names_no_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
