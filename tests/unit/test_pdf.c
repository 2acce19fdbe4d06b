/* The worker's output as the parent sees it: whole, damaged, or cut off by a crash. */
#include "base/file.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "pdf/decode.h"
#include "support.h"

#include <math.h>
#include <signal.h>

static const Pdf *extract_example(Arena *arena, const Task *task, Error *err)
{
    Str bytes;
    assert_true(file_read(arena, S(SOURCE_DIR "/examples/paper.pdf"), MIB, &bytes, err));
    return pdf_extract(arena, bytes, task, err);
}

static void reads_words_fonts_rules_and_bookmarks(void **state)
{
    Error err;
    const Pdf *pdf = extract_example(*state, NULL, &err);
    assert_non_null(pdf);
    assert_false(pdf->repaired);
    const PdfPage *page = pdf->pages.items;
    const PdfLine *title = page->lines.items;
    assert_str(pdf_line_text(*state, title), "Finding a Book on a Shelf: An Example Paper");
    assert_true(pdf->fonts.items[title->words->font].bold);
    assert_in_range(lrintf(title->words->size), 17, 18);
    assert_true(page->rules.count > 0);
    assert_true(page->links.count > 0 && page->links.items->target.page > 0);
    assert_str(pdf->bookmarks.items->title, "1 Introduction");
    assert_true(pdf->bookmarks.items->target.y > title->box.bottom);
}

static void stops_when_cancelled(void **state)
{
    Error err;
    Task task = {0};
    task_cancel(&task);
    assert_null(extract_example(*state, &task, &err));
    assert_int_equal(err.kind, ERROR_CANCELLED);
}

static void refuses_what_is_no_pdf(void **state)
{
    Error err;
    assert_null(pdf_extract(*state, S("<html>"), NULL, &err));
    assert_contains(str_from(err.message), "not a PDF");
    assert_null(pdf_extract(*state, S("%PDF-1.4\nnothing"), NULL, &err));
    assert_contains(str_from(err.message), "damaged");
}

static void put_record(Buf *out, WireType type, Buf *body)
{
    WireHeader header = {type, (uint32_t)body->len};
    WIRE_PUT(out, header);
    buf_add(out, buf_str(body));
    buf_truncate(body, 0);
}

/* One page with one word, whose numbers and text are all wrong. */
static Buf careless_stream(Arena *arena)
{
    Buf out = buf_new(arena);
    Buf body = buf_new(arena);
    const uint32_t document[] = {1, 0, 0, 0};
    WIRE_PUT(&body, document);
    put_record(&out, WIRE_DOCUMENT, &body);

    const WirePage page = {NAN, -1};
    const uint32_t one_font_and_line[] = {1, WIRE_BOLD, 0, 0, 1, PDF_RIGHTWARD, 1};
    const WireWord word = {{9, NAN, 3, INFINITY}, NAN, -2};
    const uint32_t nothing_else[7] = {0};
    WIRE_PUT(&body, page);
    WIRE_PUT(&body, one_font_and_line);
    WIRE_PUT(&body, word);
    wire_put_string(&body, S("a \x1b\xff"));
    WIRE_PUT(&body, nothing_else);
    put_record(&out, WIRE_PAGE, &body);
    wire_put_number(&body, 0);
    put_record(&out, WIRE_END, &body);
    return out;
}

static void assert_sound_word(const Pdf *pdf, const PdfWord *word)
{
    assert_true(word->text.len && utf8_is_valid(word->text) && !str_contains(word->text, S(" ")));
    assert_true(word->font < pdf->fonts.count);
    assert_true(word->size > 0 && isfinite(word->size + word->baseline + box_height(word->box)));
    assert_true(box_width(word->box) >= 0);
}

static void mends_wrong_values_and_waits_for_whole_records(void **state)
{
    Buf stream = careless_stream(*state);
    PdfDecoder decoder = {*state, NEW(*state, Pdf)};
    for (Str input = {stream.ptr, 0}; !decoder.finished; input.len++)
        assert_true(pdf_decode(&decoder, &input));
    const PdfWord *word = decoder.pdf->pages.items->lines.items->words;
    assert_str(word->text, "a\uFFFD\uFFFD\uFFFD");
    assert_sound_word(decoder.pdf, word);
}

static void keeps_its_promises_whatever_the_bytes(void **state)
{
    uint64_t seed = 1;
    size_t refused = 0;
    for (int round = 0; round < 5000; round++) {
        Buf stream = careless_stream(*state);
        for (int i = 0; i < 2; i++)
            stream.ptr[support_random(&seed, stream.len)] = (char)support_random(&seed, 256);
        PdfDecoder decoder = {*state, NEW(*state, Pdf)};
        Str input = buf_str(&stream);
        refused += !pdf_decode(&decoder, &input);
        VEC_EACH (const PdfPage, page, &decoder.pdf->pages)
            VEC_EACH (const PdfLine, line, &page->lines)
                assert_sound_word(decoder.pdf, line->words);
    }
    assert_in_range(refused, 1, 4999);
}

int main(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        TEST(reads_words_fonts_rules_and_bookmarks),
        TEST(stops_when_cancelled),
        TEST(refuses_what_is_no_pdf),
        TEST(mends_wrong_values_and_waits_for_whole_records),
        TEST(keeps_its_promises_whatever_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
