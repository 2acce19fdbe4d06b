/* The abstract is the paragraphs after its label, up to the keywords, the first heading or a change
 * of size; of several, in as many languages, the one in the title's. Without a label, it is a run
 * of parts such as "Background:" and "Methods:", or else the first long paragraph before the first
 * heading. Its blocks leave the list. */
#include "layout/steps.h"

#include "base/buf.h"
#include "base/regex.h"
#include "doc/marks.h"
#include "layout/front/keywords.h"
#include "layout/placed.h"

enum {
    LAST_PAGE = 5,
    MAX_PASSAGES = 200,
    MIN_TELLING_BYTES = 4, /* of a title's word */
    MAX_TITLE_BYTES = 400, /* that are looked for in an abstract */
    MAX_ASIDE_BYTES = 300,
    MIN_UNLABELLED_BYTES = 300,
    MAX_BYTES = 3500, /* past this, the body has begun without a heading */
};

static const float SIDEBAR_SIZE = 0.82F; /* times the body's: anything smaller is an aside */
static const float BOLD_SIDEBAR_SIZE = 0.7F;

/* Keywords that are run on at the abstract's end. */
static const char RUN_ON_KEYWORDS[] = "(?<=[.)] )(?:Key ?[Ww]ords|KEY ?WORDS|Index Terms) ?[:.—–]";

/* What publishers and repositories put before a paper. */
static const char NOTICE[] =
    "(?i)creative commons|all rights reserved|terms (?:and conditions )?of use|permission to "
    "(?:make|reproduce)|personal use|accepted (?:for publication|manuscript)|open access archive";

/* The blocks from `first` up to `end`, and the text that they make. */
typedef struct {
    size_t first, end;
    Str text;
} Extent;

static size_t front_matter_end(const Layout *layout)
{
    size_t heading = layout->headings.count > 0 ? layout->headings.items[0].line : SIZE_MAX;
    size_t end = 0;
    while (end < MIN(layout->blocks.count, MAX_PASSAGES) &&
           layout->blocks.items[end].line < heading &&
           layout->blocks.items[end].block.page <= LAST_PAGE)
        end++;
    return end;
}

static bool is_paragraph(const PlacedBlock *placed)
{
    return placed->block.type == BLOCK_PARAGRAPH && placed->origins.count > 0;
}

static Style closing_style(const PlacedBlock *placed)
{
    return VEC_LAST(&placed->origins)->line->style;
}

/* A sidebar may come between a label and the text under it. */
static bool is_beside(const PlacedBlock *label, const PlacedBlock *placed)
{
    return placed->block.page == label->block.page && placed->block.text.len < MAX_ASIDE_BYTES &&
           placed->block.box.right < label->block.box.left;
}

static bool continues_abstract(const Layout *layout, const PlacedBlock *next, size_t bytes)
{
    Str text = next->block.text;
    if (!is_paragraph(next) || names_follows_abstract(layout->arena, text) ||
        names_abstract_label(layout->arena, text) > 0)
        return false;
    if (bytes == 0)
        return true;
    bool after_subheading = !line_is_prose(placed_first_line(next - 1)) &&
                            names_opens_abstract_part(layout->arena, next[-1].block.text);
    bool same_type = style_same_size(closing_style(next), closing_style(next - 1)) &&
                     line_is_prose(placed_first_line(next)) &&
                     closing_style(next).bold == closing_style(next - 1).bold;
    bool new_part = names_opens_abstract_part(layout->arena, text) &&
                    !str_starts_nocase(text, S("introduction")) &&
                    !str_equal_nocase(text, S("significance"));
    return same_type || after_subheading || new_part;
}

/* The abstract that starts at the block `first`, after a label of so many bytes. */
static Extent extend(const Layout *layout, size_t first, size_t limit, size_t label)
{
    const PlacedBlock *blocks = layout->blocks.items;
    Buf text = buf_new(layout->arena);
    buf_add(&text, str_skip(block_marked_text(layout->arena, &blocks[first].block), label));
    size_t end = first + 1;
    while (text.len == 0 && end < limit && is_beside(&blocks[first], &blocks[end]))
        end++;
    if (end > first + 1)
        first = end;
    Extent alone = {first, end, buf_str(&text)};
    for (;
         end < limit && text.len <= MAX_BYTES && continues_abstract(layout, &blocks[end], text.len);
         end++) {
        bool is_part = names_opens_abstract_part(layout->arena, blocks[end].block.text);
        buf_add_part(&text, S("\n\n"), block_marked_text(layout->arena, &blocks[end].block));
        if (is_part || alone.text.len < MIN_UNLABELLED_BYTES)
            alone = (Extent){first, end + 1, buf_str(&text)};
    }
    /* Paragraphs that never end are the body, begun without a heading. */
    if (text.len > MAX_BYTES)
        return alone;
    return (Extent){first, end, buf_str(&text)};
}

static size_t count_title_words(const Layout *layout, Str text)
{
    size_t count = 0;
    for (Str rest = str_slice(layout->title, 0, MAX_TITLE_BYTES); rest.len > 0;) {
        Str word = str_cut(&rest, ' ');
        count += word.len >= MIN_TELLING_BYTES && str_contains_nocase(text, word);
    }
    return count;
}

static Extent find_labelled(const Layout *layout, size_t limit)
{
    Extent best = {0};
    size_t most = 0;
    for (size_t i = 0; i < limit; i++) {
        const PlacedBlock *placed = &layout->blocks.items[i];
        size_t label = names_abstract_label(layout->arena, placed->block.text);
        if (label == 0 || !is_paragraph(placed))
            continue;
        Extent extent = extend(layout, i, limit, label);
        size_t shared = count_title_words(layout, extent.text);
        if (best.text.len == 0 || shared > most) {
            best = extent;
            most = shared;
        }
    }
    return best;
}

/* Lists of authors and affiliations are long too, but most of their words are capitalised. */
static bool reads_as_abstract(const Layout *layout, const PlacedBlock *placed, Str text)
{
    Style style = closing_style(placed);
    if (style.size < (style.bold ? BOLD_SIDEBAR_SIZE : SIDEBAR_SIZE) * layout->body.style.size ||
        regex_test(layout->arena, NOTICE, text))
        return false;
    size_t words = 0, small = 0;
    for (Str rest = text; rest.len > 0; words++)
        small += ascii_is_lower(str_first(str_cut(&rest, ' ')));
    return text.len >= MIN_UNLABELLED_BYTES && 3 * small > 2 * words;
}

static Extent find_unlabelled(const Layout *layout, size_t limit)
{
    for (size_t i = 0; i < limit; i++) {
        const PlacedBlock *placed = &layout->blocks.items[i];
        if (!is_paragraph(placed))
            continue;
        Extent extent = {i, i + 1, block_marked_text(layout->arena, &placed->block)};
        if (names_opens_abstract_part(layout->arena, extent.text))
            extent = extend(layout, i, limit, 0);
        if (reads_as_abstract(layout, placed, extent.text))
            return extent;
    }
    return (Extent){0};
}

void abstract_find(Layout *layout)
{
    size_t limit = front_matter_end(layout);
    Extent extent = find_labelled(layout, limit);
    layout->abstract_is_labelled = extent.text.len > 0;
    if (extent.text.len == 0)
        extent = find_unlabelled(layout, limit);
    if (extent.text.len == 0)
        return;
    Match keywords;
    if (regex_find(layout->arena, RUN_ON_KEYWORDS, extent.text, &keywords) &&
        keywords_take(layout, str_skip(extent.text, keywords.start)))
        extent.text.len = keywords.start;
    layout->abstract_page = layout->blocks.items[extent.first].block.page;
    layout->abstract = str_trim(extent.text);
    placed_remove(&layout->blocks, extent.first, extent.end);
}
