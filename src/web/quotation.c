/* A quotation is sought in the text as mode verify seeks it. The words that are found are then
 * marked there, and sought again on the printed pages. */
#include "web/document.h"

#include "base/utf8.h"
#include "distill/formulas.h"
#include "distill/scroll.h"
#include "readers/pdf/locate.h"
#include "writers/html/html.h"

enum {
    CONTEXT_BYTES = 200,
    MOST_PAGES = 6,
    MOST_DIFFERENCES = 8,
};

/* The marks are all that the marked text has more. */
static size_t unmarked_offset(const Segment *segment, size_t offset)
{
    size_t plain = 0;
    for (size_t i = 0; i < MIN(offset, segment->block.text.len) && plain < segment->unmarked.len;
         i++)
        plain += segment->block.text.ptr[i] == segment->unmarked.ptr[plain] ||
                 segment->block.text.ptr[i] == ' ';
    return plain;
}

static Str plain(Arena *arena, Str marked)
{
    return formulas_make_plain(arena, marked).text;
}

static Printed printed_of(Arena *arena, const Scroll *scroll, Occurrence place)
{
    const Segment *first = scroll_segment_at(scroll, place.start),
                  *last = scroll_segment_at(scroll, place.end - 1);
    Str text = buf_str(&scroll->text);
    Str before = plain(
        arena, str_slice(text, (first - (first > scroll->segments.items))->start, place.start));
    Str after = plain(arena, str_slice(text, place.end,
                                       last < VEC_LAST(&scroll->segments)
                                           ? last[1].start + last[1].block.text.len
                                           : text.len));
    int first_page = MAX(block_page_at(&first->block, place.start - first->start), 1);
    int last_page = MAX(MAX(last->block.page, last->block.last_page) + 1, first_page);
    return (Printed){
        str_skip(before,
                 utf8_prefix(before, before.len - MIN(before.len, (size_t)CONTEXT_BYTES)).len),
        plain(arena, str_slice(text, place.start, place.end)), utf8_prefix(after, CONTEXT_BYTES),
        first_page, MIN(last_page, first_page + MOST_PAGES)};
}

/* A page that cannot be read costs only its boxes. */
static void add_boxes(const DocumentPage *page, const Printed *printed, json_t *verdict)
{
    Arena *arena = page->visit->arena;
    Error ignored;
    const Pdf *pdf = images_read_pages(page->visit, &page->reading, printed->first_page,
                                       printed->last_page, &ignored);
    PageBoxes boxes = pdf ? pdf_locate(arena, pdf, printed) : (PageBoxes){0};
    Buf list = buf_new(arena);
    VEC_EACH (const PageBox, found, &boxes)
        buf_add_part(&list, S(","),
                     str_format(arena, "%d %.1f %.1f %.1f %.1f", found->page,
                                (double)found->box.left, (double)found->box.top,
                                (double)found->box.right, (double)found->box.bottom));
    json_set_if_known(page->values, "boxes", buf_str(&list));
    json_object_set_new(verdict, "is_unplaced", json_boolean(!boxes.count));
    json_set_if_known(verdict, "pages",
                      pages_name(arena, &page->reading.doc->page_labels,
                                 boxes.count ? boxes.items[0].page : printed->first_page,
                                 boxes.count ? VEC_LAST(&boxes)->page : 0));
}

static void mark(DocumentPage *page, const Scroll *scroll, Occurrence place, json_t *verdict)
{
    Arena *arena = page->visit->arena;
    const Segment *last = scroll_segment_at(scroll, place.end - 1);
    for (const Segment *segment = scroll_segment_at(scroll, place.start); segment <= last;
         segment++)
        VEC_PUSH(arena, &page->marks,
                 str_slice(segment->unmarked,
                           unmarked_offset(segment, place.start - MIN(place.start, segment->start)),
                           unmarked_offset(segment, place.end - segment->start)));
    if (page->is_pdf) {
        Printed printed = printed_of(arena, scroll, place);
        add_boxes(page, &printed, verdict);
    }
}

static json_t *cards_of_differences(Arena *arena, const Verification *result)
{
    json_t *cards = json_array();
    for (size_t i = 0; i < MIN(result->differences.count, (size_t)MOST_DIFFERENCES); i++)
        json_array_append_new(
            cards,
            json_pack("{so so}", "quoted", json_from_str(result->differences.items[i].quoted),
                      "actual_html",
                      json_from_str(html_of_marked(arena, result->differences.items[i].actual))));
    return cards;
}

bool quotation_add(DocumentPage *page, Error *err)
{
    static const char *const VERDICTS[] = {
        [FOUND_ABSENT] = "absent", [FOUND_NEAR] = "near", [FOUND_EXACT] = "exact"};
    Arena *arena = page->visit->arena;
    Str words = visit_field(page->visit, "quote"), last_words = visit_field(page->visit, "to");
    if (!words.len)
        return true;
    if (!reading_load_all(arena, &page->reading, err))
        return false;
    Scroll scroll = scroll_of(arena, page->reading.doc, &(Selection){0});
    Verification result = {FOUND_ABSENT};
    Occurrence place = {0};
    if (!last_words.len && !verify_quotation(arena, buf_str(&scroll.text), words, &result, err))
        return false;
    if (last_words.len && scroll_find_between(arena, &scroll, words, last_words,
                                              (int)visit_number(page->visit, "p"), &place))
        result.found = FOUND_EXACT;
    else if (result.found != FOUND_ABSENT)
        place = result.occurrences.items[0];

    json_t *verdict = json_pack(
        "{ss sb so so sI}", "name", VERDICTS[result.found], VERDICTS[result.found], true, "words",
        json_from_str(last_words.len
                          ? str_format(arena, "%.*s … %.*s", STR_ARG(words), STR_ARG(last_words))
                          : words),
        "differences", cards_of_differences(arena, &result), "places",
        (json_int_t)(result.occurrences.count > 1 ? result.occurrences.count : 0));
    json_object_set_new(page->values, "verdict", verdict);
    if (result.found != FOUND_ABSENT)
        mark(page, &scroll, place, verdict);
    return true;
}
