/* Each style searches the whole document. The one that reaches most entries is the document's, and
 * only its findings become spans. */
#include "refs/cite/cite.h"

#include "base/regex.h"
#include "refs/cite/styles.h"

enum {
    MIN_PERCENT_BY_PLACE = 25, /* for numbers to cite entries that have none */
    SURE_SHARE = 2,            /* a style that reaches one entry in this many needs no rival */
};

/* Notation that has other uses counts for less, and must reach a larger share of the entries. */
static const struct {
    void (*find)(CiteSearch *search);
    size_t weight;
    size_t min_percent;
} STYLES[] = {
    {cite_find_bracketed, 4, 0},
    {cite_find_names, 4, 0},
    {cite_find_raised, 2, 15},
    {cite_find_parenthesised, 1, 25},
};

typedef VEC(Block *) BlockList;

typedef struct {
    Mentions *mentions; /* for each block */
    size_t reached;     /* different entries */
} Findings;

/* Names before the first heading, whose raised numbers are those of affiliations. */
static bool is_byline(Arena *arena, const Section *section, const Block *block)
{
    return section_is_untitled(section) && block->page == 1 &&
           !regex_test(arena, " \\p{Ll}{4}", block->text);
}

static BlockList citing_blocks(Arena *arena, Document *doc)
{
    BlockList blocks = {0};
    VEC_EACH (Section, section, &doc->sections)
        VEC_EACH (Block, block, &section->blocks)
            if (block->type != BLOCK_CODE && block->type != BLOCK_FORMULA &&
                !is_byline(arena, section, block))
                VEC_PUSH(arena, &blocks, block);
    return blocks;
}

static Findings search_all(CiteSearch search, void (*find)(CiteSearch *), const BlockList *blocks)
{
    Findings findings = {.mentions = NEW_ARRAY(search.arena, Mentions, blocks->count)};
    bool *reached = NEW_ARRAY(search.arena, bool, search.labels->references->count);
    for (size_t i = 0; i < blocks->count; i++) {
        search.text = blocks->items[i]->text;
        search.page = blocks->items[i]->page;
        search.found = (Mentions){0};
        find(&search);
        findings.mentions[i] = search.found;
        VEC_EACH (const Mention, mention, &search.found) {
            findings.reached += !reached[mention->reference];
            reached[mention->reference] = true;
        }
    }
    return findings;
}

static Findings search_in_best_style(Arena *arena, const References *references,
                                     const BlockList *blocks)
{
    LabelIndex labels = cite_index_labels(arena, references);
    NameIndex names = {0};
    CiteSearch search = {.arena = arena, .labels = &labels, .names = &names};
    Findings best = {0};
    size_t best_score = 0;
    for (size_t i = 0; i < COUNT_OF(STYLES) && best.reached * SURE_SHARE <= references->count;
         i++) {
        size_t min_percent = STYLES[i].min_percent;
        if (STYLES[i].find == cite_find_names)
            names = cite_index_names(arena, references);
        else if (labels.by_place)
            min_percent = MIN_PERCENT_BY_PLACE;
        Findings findings = search_all(search, STYLES[i].find, blocks);
        size_t score = findings.reached * STYLES[i].weight;
        if (score > best_score && 100 * findings.reached >= min_percent * references->count) {
            best = findings;
            best_score = score;
        }
    }
    return best;
}

typedef enum {
    BYTE_FREE,
    BYTE_CITED,
    BYTE_BARRED,
} ByteUse;

static unsigned char *map_uses(Arena *arena, const Block *block)
{
    unsigned char *uses = NEW_ARRAY(arena, unsigned char, block->text.len);
    size_t done = 0;
    VEC_EACH (const Span, span, &block->spans) {
        if (span->type == SPAN_LINK || span->type == SPAN_EMPHASIS || span->type == SPAN_STRONG)
            continue;
        for (done = MAX(done, span->start); done < MIN(span->end, block->text.len); done++)
            uses[done] = span->type == SPAN_CITATION ? BYTE_CITED : BYTE_BARRED;
    }
    return uses;
}

/* Spans differ in whether they take in brackets and names, but all hold the last letter or digit.
 */
static size_t anchor_of(Str text, const Mention *mention)
{
    size_t at = mention->end - 1;
    while (at > mention->start && !ascii_is_alnum(text.ptr[at]))
        at--;
    return at;
}

static void add_spans(Arena *arena, const References *references, Block *block,
                      const Mentions *mentions)
{
    const unsigned char *uses = map_uses(arena, block);
    Map cited = {0};
    VEC_EACH (const Span, span, &block->spans)
        if (span->type == SPAN_CITATION)
            map_add(arena, &cited, span->target);
    Spans merged = {0};
    size_t old = 0;
    VEC_EACH (const Mention, mention, mentions) {
        Str id = references->items[mention->reference].id;
        ByteUse use = uses[anchor_of(block->text, mention)];
        if (use == BYTE_BARRED || (use == BYTE_CITED && (!mention->shared || map_find(&cited, id))))
            continue;
        for (; old < block->spans.count && block->spans.items[old].start <= mention->start; old++)
            VEC_PUSH(arena, &merged, block->spans.items[old]);
        VEC_PUSH(arena, &merged, (Span){SPAN_CITATION, mention->start, mention->end, id});
    }
    for (; old < block->spans.count; old++)
        VEC_PUSH(arena, &merged, block->spans.items[old]);
    block->spans = merged;
}

void cite_link_all(Arena *arena, Document *doc)
{
    if (doc->references.count == 0)
        return;
    BlockList blocks = citing_blocks(arena, doc);
    Findings findings = search_in_best_style(arena, &doc->references, &blocks);
    for (size_t i = 0; findings.mentions && i < blocks.count; i++)
        if (findings.mentions[i].count > 0)
            add_spans(arena, &doc->references, blocks.items[i], &findings.mentions[i]);
}
