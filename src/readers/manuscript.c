/* A heading's depth is the number of open headings of a higher level, and its number is believed
 * only if it carries on from those before, so "3 Ways to Fail" and "2.0.1" stay titles. */
#include "readers/manuscript.h"

#include "base/map.h"
#include "base/utf8.h"
#include "text/numbering.h"

enum {
    MOST_SKIPPED_NUMBERS = 1,
};

void manuscript_add_heading(Manuscript *manuscript, size_t offset, int level, Str text)
{
    if (text.len)
        VEC_PUSH(manuscript->arena, &manuscript->headlines,
                 (Headline){offset, level, text, manuscript->blocks.count});
}

void manuscript_add_block(Manuscript *manuscript, Block block)
{
    if (block.text.len || block.url.len)
        VEC_PUSH(manuscript->arena, &manuscript->blocks, block);
}

static bool is_number_believed(const Numbering *number, const Numbering *previous)
{
    if (number->appendix)
        return true;
    if (number->kind == NUMBERING_NONE || number->bracketed)
        return false;
    if (number->kind != NUMBERING_ARABIC && !number->punctuated && number->depth == 1)
        return false;
    if (number->depth == 1 && previous->punctuated && !number->punctuated)
        return false;
    int skipped = numbering_skipped(previous, number);
    return (skipped >= 0 && skipped <= MOST_SKIPPED_NUMBERS) ||
           (number->kind == NUMBERING_ARABIC && number->punctuated) ||
           (number->depth == 1 && number->parts[0] == 1);
}

static Section split_heading(Str heading, Numbering *previous)
{
    Str title;
    Numbering number = numbering_split(heading, &title);
    if (title.len == 0 || !is_number_believed(&number, previous))
        return (Section){.title = heading};
    /* Whether a dot closes the top-level numbers is a habit of the whole document. */
    bool punctuated = number.depth == 1 ? number.punctuated : previous->punctuated;
    *previous = number;
    previous->punctuated = punctuated;
    return (Section){number.printed, title, .role = number.appendix ? ROLE_APPENDIX : ROLE_NONE};
}

/* The fragment that GitHub and most site generators give a heading; repeats get "-1", "-2". */
static Str make_anchor(Arena *arena, Map *taken, Str heading)
{
    Buf slug = buf_new(arena);
    for (size_t at = 0; at < heading.len;) {
        Rune rune = utf8_next(heading, &at);
        if (rune_is_alnum(rune) || rune == '-' || rune == '_' || rune == ' ')
            utf8_add(&slug, rune == ' ' ? '-' : rune);
    }
    Str anchor = str_lower(arena, buf_str(&slug));
    size_t repeats = (*map_slot(arena, taken, anchor))++;
    return repeats ? str_format(arena, "%.*s-%zu", STR_ARG(anchor), repeats) : anchor;
}

static bool starts_with_title(const Manuscript *manuscript, const Document *doc)
{
    const Headline *first = manuscript->headlines.items;
    if (manuscript->headlines.count == 0 || first->level != 1)
        return false;
    for (size_t i = 1; i < manuscript->headlines.count; i++)
        if (first[i].level == 1)
            return false;
    if (doc->work.title.len)
        return str_equal_nocase(doc->work.title, first->text);
    Numbering number = numbering_split(first->text, NULL);
    return number.kind != NUMBERING_ARABIC || number.parts[0] != 1;
}

/* Gives a section all that lies between two headings. */
static void fill(const Manuscript *manuscript, Section *section, Headline from, size_t next)
{
    Headline to = next < manuscript->headlines.count
                      ? manuscript->headlines.items[next]
                      : (Headline){manuscript->source.len, .first_block = manuscript->blocks.count};
    section->source = str_slice(manuscript->source, from.offset, to.offset);
    size_t count = to.first_block - from.first_block;
    if (count)
        section->blocks = (Blocks){manuscript->blocks.items + from.first_block, count, count};
}

void manuscript_finish(const Manuscript *manuscript, Document *doc)
{
    Arena *arena = manuscript->arena;
    size_t first = starts_with_title(manuscript, doc) ? 1 : 0;
    if (first)
        doc->work.title = manuscript->headlines.items[0].text;
    Section opening = {.depth = 1};
    fill(manuscript, &opening, (Headline){0}, first);
    bool has_opening = str_trim(opening.source).len || manuscript->headlines.count == 0;
    if (has_opening)
        doc_add_section(arena, doc, opening);

    VEC(int) open_levels = {0};
    Numbering previous = {0};
    Map anchors = {0};
    for (size_t i = first; i < manuscript->headlines.count; i++) {
        Headline headline = manuscript->headlines.items[i];
        while (open_levels.count && *VEC_LAST(&open_levels) >= headline.level)
            open_levels.count--;
        VEC_PUSH(arena, &open_levels, headline.level);
        Section section = split_heading(headline.text, &previous);
        section.depth = (int)open_levels.count;
        section.anchors = make_anchor(arena, &anchors, headline.text);
        if (i == 0 && !has_opening)
            headline.offset = 0;
        fill(manuscript, &section, headline, i + 1);
        doc_add_section(arena, doc, section);
    }
}
