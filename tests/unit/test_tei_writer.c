/* Random documents come back from TEI as they went in. */
#include "support.h"

#include "base/buf.h"
#include "doc/compose.h"
#include "readers/tei/tei.h"
#include "writers/json.h"
#include "writers/tei/tei.h"

enum {
    DOCUMENTS = 400,
    MOST_PIECES = 8,
    REFERENCES = 3,
};

typedef struct {
    Arena *arena;
    uint64_t seed;
} Dice;

static size_t roll(Dice *dice, size_t bound)
{
    return support_random(&dice->seed, bound);
}

static Str word(Dice *dice)
{
    static const char *const WORDS[] = {"tide", "<p>",    "&amp;", "\"'", "]]>",     "Ærø",
                                        "潮",   "10^{3}", "•",     "[1]", "Table 1", "2.1"};
    return str_from(WORDS[roll(dice, COUNT_OF(WORDS))]);
}

static Str maybe(Dice *dice)
{
    return roll(dice, 2) ? word(dice) : S("");
}

static void add_spans(Dice *dice, Block *block, const size_t *cuts, size_t pieces)
{
    for (size_t left = roll(dice, 12); left > 0; left--) {
        size_t first = roll(dice, pieces), last = first + 1 + roll(dice, pieces - first);
        Span span = {(SpanType)roll(dice, SPAN_TYPE_COUNT), cuts[first], cuts[last]};
        if (span.type == SPAN_CITATION)
            span.target = str_format(dice->arena, "b%zu", roll(dice, REFERENCES));
        else if (span.type == SPAN_LINK)
            span.target = S("https://example.org/?a=1&b=\"2\"");
        else if (span.type == SPAN_FOOTNOTE)
            span.target = word(dice);
        block_add_span(dice->arena, block, span);
    }
}

static Block random_table(Dice *dice)
{
    Composer composer = compose_new(dice->arena);
    compose_text(&composer, maybe(dice));
    compose_end_caption(&composer);
    for (size_t rows = roll(dice, 6); rows > 0; rows--) {
        compose_row(&composer, roll(dice, 2));
        for (size_t cells = roll(dice, 4); cells > 0; cells--) {
            size_t height = roll(dice, 4);
            compose_cell(&composer, height, roll(dice, 3));
            size_t span = compose_open(&composer, SPAN_STRONG, S(""));
            compose_text(&composer, word(dice));
            compose_close(&composer, span);
        }
    }
    for (size_t notes = roll(dice, 3); notes > 0; notes--) {
        compose_note(&composer);
        compose_text(&composer, maybe(dice));
    }
    return compose_finish(&composer, BLOCK_TABLE);
}

static Block random_block(Dice *dice)
{
    Block block = {(BlockType)roll(dice, BLOCK_TYPE_COUNT),
                   .label = maybe(dice),
                   .depth = (int)roll(dice, 3),
                   .page = (int)roll(dice, 4),
                   .language = maybe(dice),
                   .is_unsure = roll(dice, 2),
                   .continues = roll(dice, 2)};
    if (block.type == BLOCK_TABLE)
        return random_table(dice);
    Buf text = buf_new(dice->arena);
    size_t cuts[MOST_PIECES + 1] = {0};
    size_t pieces = 1 + roll(dice, MOST_PIECES);
    for (size_t i = 1; i <= pieces; i++) {
        if (i == 1 || roll(dice, 2))
            buf_add(&text, word(dice));
        else
            buf_add_char(&text, " \t\n"[roll(dice, 3)]);
        cuts[i] = text.len;
    }
    block.text = buf_str(&text);
    size_t line_end = MIN(str_find(block.text, S("\n")), text.len);
    if (block_takes_caption(&block) && roll(dice, 2))
        block.caption_len = line_end;
    if (block.type == BLOCK_IMAGE)
        block.url = S("https://example.org/a.png");
    if (block.page && roll(dice, 2)) {
        block.box = (Box){10.25F, 20.5F, 300.75F, 400};
        block.last_page = block.page + 1;
        block.page_turn = cuts[roll(dice, pieces + 1)];
    }
    add_spans(dice, &block, cuts, pieces);
    return block;
}

static Work random_work(Dice *dice)
{
    Work work = {maybe(dice),
                 .year = (int)roll(dice, 2100),
                 .venue = maybe(dice),
                 .volume = maybe(dice),
                 .issue = maybe(dice),
                 .publisher = maybe(dice),
                 .page_range = roll(dice, 2) ? S("3-14") : maybe(dice)};
    if (roll(dice, 2)) {
        work.doi = S("10.1000/a<b>");
        work.arxiv = S("2401.00001");
        work.pmid = S("123");
    }
    work.url = roll(dice, 2) ? S("https://doi.org/10.1000/other") : S("");
    for (size_t left = roll(dice, 3); left > 0; left--) {
        Author author = {maybe(dice), word(dice), .email = maybe(dice), .orcid = maybe(dice),
                         .suffix = maybe(dice)};
        if (roll(dice, 2))
            VEC_PUSH(dice->arena, &author.affiliations, word(dice));
        Authors *list = roll(dice, 3) ? &work.authors : &work.editors;
        VEC_PUSH(dice->arena, list, author);
    }
    work.type = (WorkType)roll(dice, WORK_TYPE_COUNT);
    work.isbn = maybe(dice);
    work.key = maybe(dice);
    work.is_retracted = roll(dice, 2);
    return work;
}

static Document *random_document(Dice *dice)
{
    Arena *arena = dice->arena;
    Document *doc = doc_new(arena, (DocumentKind)roll(dice, KIND_COUNT));
    doc->engine = (Engine)roll(dice, ENGINE_COUNT);
    doc->work = random_work(dice);
    doc->pages = (int)roll(dice, 5);
    doc->abstract = roll(dice, 2) ? S("Abstract\n\nOne <b>\nline.") : S("");
    VEC_PUSH(arena, &doc->keywords, word(dice));
    VEC_PUSH(arena, &doc->warnings, word(dice));
    VEC_PUSH(arena, &doc->links, (Hyperlink){S("https://example.org/"), maybe(dice), 2});
    VEC_PUSH(arena, &doc->hidden_text, (HiddenText){1, word(dice)});
    VEC_PUSH(arena, &doc->annotations, (Annotation){2, maybe(dice), maybe(dice)});
    for (int page = 1; page <= doc->pages; page++) {
        VEC_PUSH(arena, &doc->page_labels, word(dice));
        if (roll(dice, 2))
            VEC_PUSH(arena, &doc->ocr_pages, page);
    }
    for (size_t i = 0; i < REFERENCES; i++)
        VEC_PUSH(arena, &doc->references,
                 (Reference){str_format(arena, "b%zu", i), maybe(dice), maybe(dice),
                             random_work(dice), (int)roll(dice, 3)});
    for (size_t sections = roll(dice, 7); sections > 0; sections--) {
        doc_add_section(arena, doc,
                        (Section){maybe(dice), maybe(dice), 1 + (int)roll(dice, 4),
                                  (Role)roll(dice, ROLE_COUNT), (int)roll(dice, 3),
                                  .source = doc_is_verbatim(doc) ? S("# a\n\n\tb \n") : S("")});
        for (size_t blocks = roll(dice, 4); blocks > 0; blocks--)
            doc_add_block(arena, doc, random_block(dice));
    }
    return doc;
}

/* A failure shows the texts from a little before their first difference. */
static void assert_same(Str got, Str wanted)
{
    size_t same = 0;
    while (same < MIN(got.len, wanted.len) && got.ptr[same] == wanted.ptr[same])
        same++;
    same -= MIN(same, (size_t)200);
    assert_str(str_skip(got, same), wanted.ptr + same);
}

/* JSON has nearly every field, and writing the TEI again shows the rest. */
static void test_round_trip(void **state)
{
    Dice dice = {*state, 1};
    for (int i = 0; i < DOCUMENTS; i++) {
        const Document *doc = random_document(&dice);
        Str tei = tei_write(dice.arena, doc);
        Error err;
        const Document *back = tei_read(dice.arena, tei, &err);
        assert_non_null(back);
        assert_same(json_write_document(dice.arena, back, NULL),
                    json_write_document(dice.arena, doc, NULL));
        assert_same(tei_write(dice.arena, back), tei);
    }
}

static void test_characters_that_xml_forbids(void **state)
{
    Document *doc = doc_new(*state, KIND_PAPER);
    doc->work.title = S("a\xEF\xBF\xBFz");
    Error err;
    const Document *back = tei_read(*state, tei_write(*state, doc), &err);
    assert_non_null(back);
    assert_str(back->work.title, "a\uFFFDz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_round_trip),
        TEST(test_characters_that_xml_forbids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
