/* A link is only a box and a place to go, and the place is often a line or two off. So an internal
 * link counts as a citation only if it lands on an entry and the words under it bear that entry's
 * number or year. */
#include "readers/pdf/links.h"

#include "base/utf8.h"
#include "layout/placed.h"
#include "refs/identifier.h"

#include <math.h>

enum {
    MAX_LINKS_A_PAGE = 600,
    MAX_ENTRIES_A_PAGE = 300,
    MAX_SPANS_A_BLOCK = 1000,
    YEAR_DIGITS = 4,
    NAME_REACH_BYTES = 40,
};

/* In ems: where a link may land, above the baseline of an entry and beside its left edge. */
static const float MIN_RISE = 0.2F;
static const float MAX_RISE = 3.5F;
static const float MAX_ASIDE = 8.0F;

static const float MIN_OVERLAP_POINTS = 1.5F;

typedef struct {
    Box box;
    size_t entry;
} Anchor;

typedef VEC(Anchor) Anchors;

static size_t link_count(const PdfPage *page)
{
    return MIN(page->links.count, (size_t)MAX_LINKS_A_PAGE);
}

static bool covers(Box link, Box text)
{
    return box_overlap_x(link, text) > MIN_OVERLAP_POINTS &&
           box_overlap_y(link, text) > MIN(box_height(link), box_height(text)) / 2;
}

static bool links_inward(const PdfPage *page, Box word)
{
    for (size_t i = 0; i < link_count(page); i++)
        if (page->links.items[i].url.len == 0 && covers(page->links.items[i].box, word))
            return true;
    return false;
}

Str pdf_links_trim_entry(const Layout *layout, const PrintedReference *entry)
{
    Str text = entry->text;
    for (size_t i = entry->lines.count; i-- > 0;) {
        const Line *line = entry->lines.items[i];
        const PdfPage *page = &layout->pdf->pages.items[line->page - 1];
        for (size_t w = line->words.count; w-- > 0;) {
            const PdfWord *word = line->words.items[w].printed;
            bool is_number = str_trim_any(word->text, "0123456789,").len == 0;
            if (!is_number || !str_ends(text, word->text) || text.len == word->text.len ||
                !(str_equal(word->text, S(",")) || links_inward(page, word->box)))
                return text;
            text = str_trim(str_slice(text, 0, text.len - word->text.len));
        }
    }
    return text;
}

/* A link spells a DOI better than the page does, where it may be broken or lack an underscore. */
static void take_url(Arena *arena, Str url, Work *work)
{
    ArxivId arxiv;
    if (arxiv_parse(arena, url, &arxiv)) {
        work->arxiv = work->arxiv.len > 0 ? work->arxiv : arxiv.id;
        return;
    }
    Str doi = str_contains(url, S("doi.org/")) ? doi_find(arena, url) : S("");
    if (doi.len > 0 && !str_contains(doi, S("%"))) {
        if (work->doi.len == 0 || str_starts(doi, work->doi))
            work->doi = doi;
    } else if (work->url.len > 0 && str_starts(url, work->url)) {
        work->url = url;
    }
}

void pdf_links_complete_work(const Layout *layout, const PrintedReference *entry, Work *work)
{
    for (size_t i = 0; i < entry->lines.count; i++) {
        const Line *line = entry->lines.items[i];
        const PdfPage *page = &layout->pdf->pages.items[line->page - 1];
        for (size_t k = 0; k < link_count(page); k++)
            if (page->links.items[k].url.len > 0 && covers(page->links.items[k].box, line->box))
                take_url(layout->arena, page->links.items[k].url, work);
    }
}

/* The index of the entry just under a target, or SIZE_MAX. `first` is the first on its page. */
static size_t entry_at(const Layout *layout, size_t first, PdfTarget target)
{
    size_t best = SIZE_MAX;
    float least = MAX_RISE;
    for (size_t i = first; i < MIN(layout->entries.count, first + MAX_ENTRIES_A_PAGE); i++) {
        const Line *line = layout->entries.items[i].lines.items[0];
        float em = MAX(line->style.size, 1), rise = (line->baseline - target.y) / em;
        if (line->page != target.page)
            break;
        if (rise > MIN_RISE && rise < least && fabsf(line->box.left - target.x) < MAX_ASIDE * em) {
            best = i;
            least = rise;
        }
    }
    return best;
}

/* For each page, its links that land on entries. */
static const Anchors *find_anchors(const Layout *layout)
{
    size_t pages = layout->pdf->pages.count;
    size_t *firsts = NEW_ARRAY(layout->arena, size_t, pages + 1); /* 1 + an index, by page */
    for (size_t i = layout->entries.count; i-- > 0;)
        firsts[layout->entries.items[i].lines.items[0]->page] = i + 1;
    Anchors *anchors = NEW_ARRAY(layout->arena, Anchors, pages + 1);
    for (size_t number = 1; number <= pages; number++) {
        const PdfPage *page = &layout->pdf->pages.items[number - 1];
        for (size_t i = 0; i < link_count(page); i++) {
            PdfTarget target = page->links.items[i].target;
            if (target.page < 1 || (size_t)target.page > pages || firsts[target.page] == 0)
                continue;
            size_t entry = entry_at(layout, firsts[target.page] - 1, target);
            if (entry != SIZE_MAX)
                VEC_PUSH(layout->arena, &anchors[number],
                         (Anchor){page->links.items[i].box, entry});
        }
    }
    return anchors;
}

/* The run of digits in `word`, with a year's letter, that is the entry's number or year. */
static Str find_token(Str word, const Reference *reference)
{
    for (size_t start = 0, end = 0; start < word.len; start = ++end) {
        while (end < word.len && ascii_is_alnum(word.ptr[end]))
            end++;
        Str token = str_slice(word, start, end);
        bool is_year = token.len >= YEAR_DIGITS && ascii_is_digit(str_first(token));
        if (reference->label.len > 0 ? str_equal(token, reference->label)
                                     : is_year && str_contains(reference->raw, token))
            return token;
    }
    return S("");
}

/* Whether the entry's first author is named shortly before `offset`. */
static bool names_first_author(Arena *arena, const Block *block, size_t offset, const Work *work)
{
    Str before = str_slice(block->text, offset - MIN(offset, (size_t)NAME_REACH_BYTES), offset);
    return work->authors.count > 0 &&
           str_contains(utf8_squash(arena, before),
                        utf8_squash(arena, work->authors.items[0].family));
}

static void cite(Arena *arena, Block *block, Span span, const Reference *reference)
{
    if (block->spans.count > MAX_SPANS_A_BLOCK)
        return;
    VEC_EACH (Span, old, &block->spans) {
        if (old->type == SPAN_CITATION && old->start < span.end && span.start < old->end) {
            if (reference->label.len == 0 && !str_equal(old->target, span.target) &&
                names_first_author(arena, block, span.start, &reference->work))
                old->target = span.target;
            return;
        }
    }
    block_add_span(arena, block, span);
}

static void cite_under(Arena *arena, Block *block, const Origin *origin, Box link,
                       const Reference *reference)
{
    VEC_EACH (const Word, word, &origin->line->words) {
        if (word->start < origin->line_offset || !covers(link, word->printed->box))
            continue;
        size_t offset = placed_offset(origin, word);
        Str text = str_slice(block->text, offset, offset + word->printed->text.len);
        Str token = str_equal(text, word->printed->text) ? find_token(text, reference) : S("");
        if (token.len > 0) {
            size_t start = (size_t)(token.ptr - block->text.ptr);
            cite(arena, block, (Span){SPAN_CITATION, start, start + token.len, reference->id},
                 reference);
        }
    }
}

static void cite_in_passage(Arena *arena, const PlacedBlock *placed, const Anchors *anchors,
                            const References *references, Block *block)
{
    VEC_EACH (const Origin, origin, &placed->origins)
        VEC_EACH (const Anchor, anchor, &anchors[origin->line->page])
            if (covers(anchor->box, origin->line->box))
                cite_under(arena, block, origin, anchor->box, &references->items[anchor->entry]);
}

void pdf_links_cite(const Layout *layout, Document *doc)
{
    const Anchors *anchors = find_anchors(layout);
    const PlacedBlock *placed = layout->blocks.items;
    VEC_EACH (Section, section, &doc->sections)
        VEC_EACH (Block, block, &section->blocks)
            cite_in_passage(layout->arena, placed++, anchors, &doc->references, block);
}
