/* Furniture that no name gives away, but its repetition or its place does: the button on every
 * card or post, and the list of other threads under a thread. */
#include "html/content/survey.h"

#include "base/map.h"

#include <inttypes.h>

enum {
    MAX_BUTTON_TEXT = 30,
    MIN_BUTTONS = 4, /* with the same words */
    MIN_INDEX_TITLES = 3,
    MIN_INDEX_TITLE = 25,    /* a shorter link is a name or a button */
    INDEX_LINK_PERCENT = 55, /* the rest is dates and counts of replies */
    THREAD_PERCENT = 85,     /* of the text outside links, which comes before an index */
};

/* The words of a short link, button or label that has a line to itself. Words with a number are a
 * date, a count or a price, and so no button's. */
static Str button_words(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    bool is_clicked =
        node->tag == GUMBO_TAG_A || node->tag == GUMBO_TAG_BUTTON || node->tag == GUMBO_TAG_LABEL;
    if (!is_clicked || !measure->text || measure->text > MAX_BUTTON_TEXT || measure->is_whole ||
        node->parent->tag == GUMBO_TAG_TD || dom_heading_level(node->parent) ||
        survey_of(page, node->parent)->line > measure->text)
        return S("");
    Str words = dom_text(page->arena, node);
    for (size_t i = 0; i < words.len; i++)
        if (ascii_is_digit(words.ptr[i]))
            return S("");
    return words;
}

/* "View details" leads somewhere else each time, whereas an author's name leads to one place. */
static void drop_buttons(const Survey *page, DomNode *root)
{
    Arena *arena = page->arena;
    Map counts = {0};
    Map targets = {0};
    SURVEY_EACH (node, root) {
        Str words = button_words(page, node);
        Str target = dom_attribute(node, S("href"));
        if (words.len &&
            (node->tag != GUMBO_TAG_A ||
             map_add(arena, &targets,
                     str_format(arena, "%.*s %" PRIx64, STR_ARG(words), str_hash(target)))))
            ++*map_slot(arena, &counts, words);
    }
    SURVEY_EACH (node, root) {
        const size_t *count = map_find(&counts, button_words(page, node));
        node->dropped |= count && *count >= MIN_BUTTONS;
    }
}

static bool is_thread_index(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    if (!dom_is_block(node) || measure->line || measure->has_quote ||
        measure->links < MIN_INDEX_TITLES * MIN_INDEX_TITLE ||
        !survey_reaches(measure->links, measure->text, INDEX_LINK_PERCENT))
        return false;
    size_t titles = 0;
    for (const DomNode *link = node; link < node->end && titles < MIN_INDEX_TITLES; link++)
        titles += link->tag == GUMBO_TAG_A && survey_of(page, link)->text >= MIN_INDEX_TITLE &&
                  survey_stays_on_site(page, link);
    return titles == MIN_INDEX_TITLES;
}

/* A post may list threads too, so only what comes after nearly all the talk is dropped. */
static void drop_thread_indexes(const Survey *page, DomNode *root)
{
    const Measure *all = survey_of(page, root);
    uint64_t passed = 0;
    for (DomNode *node = root + 1; node < root->end;) {
        const Measure *measure = survey_of(page, node);
        bool is_whole =
            dom_is_text(node) || node->tag == GUMBO_TAG_A || survey_has(page, node, HINT_POST);
        if (is_whole)
            passed += measure->text - measure->links;
        else if (survey_reaches(passed, all->text - all->links, THREAD_PERCENT))
            node->dropped |= is_thread_index(page, node);
        node = is_whole ? node->end : survey_next(node);
    }
}

void furniture_drop(Survey *page, DomNode *root)
{
    if (page->kind != PAGE_SECTIONS && page->kind != PAGE_SHOP && page->kind != PAGE_THREAD)
        return;
    if (page->kind == PAGE_THREAD)
        drop_thread_indexes(page, root);

    drop_buttons(page, root);
    survey_measure(page);
}
