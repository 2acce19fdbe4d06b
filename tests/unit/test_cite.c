/* Linking citations. A case gives a bibliography and a text, and expects each linked stretch of the
 * text with the index of its entry. */
#include "support.h"

#include "base/buf.h"
#include "refs/cite/cite.h"
#include "refs/parse/parse.h"

enum {
    NUMBERED_ENTRIES = 12
};

static const char *const NAMED[] = {
    "Smith, A. (2019). Snails. Garden Letters, 1, 1-9.",
    "Smith, A., & Jones, B. (2019). Slugs. Garden Letters, 2, 1-9.",
    "Smith, A., Lee, C., & Jones, B. (2019a). Walls. Garden Letters, 3, 1-9.",
    "Smith, A., Lee, C., & Jones, B. (2019b). Bricks. Garden Letters, 4, 1-9.",
    "Smith, A., & Jones, B. (2020). Mortar. Garden Letters, 5, 1-9.",
    "van der Müller, D. (2001). Rain. Garden Letters, 6, 1-9.",
    "World Snail Council (WSC). (2015). Shells. Garden Press.",
    "Eva Lopez-Ruiz and Bo Jones. 2018. Moss. In Proceedings of Gardens, pages 1-9.",
    "Jones, B. (in press). Ferns. Garden Letters.",
    "March, F. (2017). Ivy. Garden Letters, 7, 1-9.",
};

typedef struct {
    const char *text, *links;
} Case;

static void add_entry(Arena *arena, Document *doc, Str label, Str raw)
{
    VEC_PUSH(arena, &doc->references,
             (Reference){.id = str_format(arena, "%zu", doc->references.count + 1),
                         .label = label,
                         .raw = raw,
                         .work = reference_parse(arena, raw)});
}

/* A paper with numbered entries, whose first paragraph shows its style. */
static Document *numbered(Arena *arena, const char *opening)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    for (int i = 1; i <= NUMBERED_ENTRIES; i++)
        add_entry(arena, doc, str_format(arena, "%d", i), S("A. Example. Snails. 2020."));
    doc_add_block(arena, doc, (Block){.text = str_from(opening)});
    return doc;
}

static Document *named(Arena *arena)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        add_entry(arena, doc, S(""), str_from(NAMED[i]));
    return doc;
}

static Str link_block(Arena *arena, Document *doc, Block added)
{
    doc_add_block(arena, doc, added);
    cite_link_all(arena, doc);
    const Block *block = VEC_LAST(&VEC_LAST(&doc->sections)->blocks);
    Buf links = buf_new(arena);
    VEC_EACH (const Span, span, &block->spans)
        if (span->type == SPAN_CITATION)
            buf_add_part(&links, S(" | "),
                         str_format(arena, "%.*s>%.*s",
                                    STR_ARG(str_slice(block->text, span->start, span->end)),
                                    STR_ARG(span->target)));
    return buf_str(&links);
}

static void check_cases(Arena *arena, const char *opening, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Document *doc = opening ? numbered(arena, opening) : named(arena);
        assert_str(link_block(arena, doc, (Block){.text = str_from(cases[i].text)}),
                   cases[i].links);
    }
}

static void links_brackets(void **state)
{
    static const Case CASES[] = {
        {"as in [3].", "[3]>3"},
        {"walls [1, 3–5]", "1>1 | 3–5>3 | 3–5>4 | 3–5>5"},
        {"[3, p. 7] and [4, Theorem 2; 6]", "3>3 | 4>4 | 6>6"},
        {"walls [3]–[5]", "[3]>3 | [3]–[5]>4 | [5]>5"},
        {"walls [see, e.g., 2 and 9]", "2>2 | 9>9"},
        {"a wide range [2] of pool size [3, 4]", "[2]>2 | 3>3 | 4>4"},
        {"in [0, 1], x ∈ [1, 2], a[3], [2, 2], [1.5], [1,000], the range [1, 5]", ""},
        {"[13], [5-3], [3-99], [], [3", ""},
        {"by (3) and walls^4", ""},
    };
    check_cases(*state, "Snails [1-8].", CASES, COUNT_OF(CASES));
}

static void links_raised_numbers(void **state)
{
    static const Case CASES[] = {
        {"walls^3 and bricks.^{10}", "3>3 | 10>10"},
        {"walls^{3-4,8}", "3-4>3 | 3-4>4 | 8>8"},
        {"at 5 cm (ref. 7), in 2019^2", "7>7 | 2>2"},
        {"5 cm^2, x^2, 10^3, ^{12}C, s^{-1}, R^2", ""},
    };
    check_cases(*state, "Snails^{1-8}.", CASES, COUNT_OF(CASES));
}

static void links_parentheses(void **state)
{
    static const Case CASES[] = {
        {"on walls (3) and bricks (4, 6)", "(3)>3 | 4>4 | 6>6"},
        {"Example et al. (5) saw", "(5)>5"},
        {"by Eq. (3), f(2) and two aims: (1) walls, (2) bricks (12 mm)", ""},
    };
    check_cases(*state, "Snails (1-8).", CASES, COUNT_OF(CASES));
}

static void links_names(void **state)
{
    static const Case CASES[] = {
        {"Following Smith (2019), we", "Smith (2019)>1"},
        {"Smith's (2019) walls", "Smith's (2019)>1"},
        {"(Smith & Jones 2019, 2020)", "Smith & Jones 2019>2 | 2020>5"},
        {"(see Smith et al., 2019b,a)", "Smith et al., 2019b>4 | a>3"},
        {"[Smith et al. 2019a; Smith 2019]", "Smith et al. 2019a>3 | Smith 2019>1"},
        {"Smith, Lee, and Jones (2019b)", "Smith, Lee, and Jones (2019b)>4"},
        {"(SMITH; JONES, 2020, p. 4)", "SMITH; JONES, 2020>5"},
        {"Smith y Jones (2020)", "Smith y Jones (2020)>5"},
        {"by van der Muller (2001: 7)", "van der Muller (2001>6"},
        {"(WSC, 2015; World Snail Council 2015)", "WSC, 2015>7 | World Snail Council 2015>7"},
        {"(Lopez-Ruiz and Jones, 2018; Jones, in press)",
         "Lopez-Ruiz and Jones, 2018>8 | Jones, in press>9"},
        {"In March 2017 we met Smith (1999) and Brown (2019) [3]", ""},
    };
    check_cases(*state, NULL, CASES, COUNT_OF(CASES));
}

static void links_keys(void **state)
{
    Document *doc = doc_new(*state, KIND_PAPER);
    add_entry(*state, doc, S("Exa84"), S("A. Example. Snails. 1984."));
    add_entry(*state, doc, S("SEL^+19"), S("B. Sample and others. Slugs. 2019."));
    assert_str(
        link_block(*state, doc, (Block){.text = S("[Exa84], [SEL+19, Exa84, p. 2], [Nob00]")}),
        "[Exa84]>1 | SEL+19>2 | Exa84>1");
}

static void adds_only_what_is_missing(void **state)
{
    Block block = {.text = S("walls^{2-3}, bricks^4 and moss^5")};
    block_add_span(*state, &block, (Span){SPAN_CITATION, 7, 10, S("2")});
    block_add_span(*state, &block, (Span){SPAN_CITATION, 19, 21, S("9")});
    block_add_span(*state, &block, (Span){SPAN_FOOTNOTE, 30, 32, S("5")});
    assert_str(link_block(*state, numbered(*state, "Snails^{1-8}."), block),
               "2-3>2 | 2-3>3 | ^4>9");
}

static void keeps_spans_ordered_and_inside_any_text(void **state)
{
    static const char *const PIECES[] = {"[",     "]",       "(",    ")", "^", "{",   "}",
                                         "3",     "12",      "-",    "–", ",", ";",   " ",
                                         "Smith", " et al.", "2019", "a", "é", "see "};
    static const char *const OPENINGS[] = {"Snails [1-8].", "Snails^{1-8}.", "Snails (1-8).", NULL};
    uint64_t seed = 1;
    for (size_t round = 0; round < 200; round++) {
        const char *opening = OPENINGS[round % COUNT_OF(OPENINGS)];
        Document *doc = opening ? numbered(*state, opening) : named(*state);
        Buf text = buf_new(*state);
        for (int i = 0; i < 2000; i++)
            buf_add(&text, str_from(PIECES[support_random(&seed, COUNT_OF(PIECES))]));
        link_block(*state, doc, (Block){.text = buf_str(&text)});
        size_t start = 0;
        VEC_EACH (const Span, span, &VEC_LAST(&VEC_LAST(&doc->sections)->blocks)->spans) {
            assert_true(start <= span->start && span->start < span->end && span->end <= text.len);
            start = span->start;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(links_brackets),
        TEST(links_raised_numbers),
        TEST(links_parentheses),
        TEST(links_names),
        TEST(links_keys),
        TEST(adds_only_what_is_missing),
        TEST(keeps_spans_ordered_and_inside_any_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
