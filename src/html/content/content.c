/* Runs the steps that html/content/survey.h lists. Each is a few linear passes over the tree. */
#include "html/content/content.h"

#include "html/content/survey.h"

/* A survey of what a reader sees; its body is NULL if the page has none. */
static Survey survey_visible(Arena *arena, DomNode *html)
{
    Survey page = {.arena = arena,
                   .html = html,
                   .body = dom_find(html, GUMBO_TAG_BODY),
                   .measures = NEW_ARRAY(arena, Measure, (size_t)(html->end - html))};
    if (page.body) {
        hints_assign(&page);
        unseen_drop(&page);
    }
    return page;
}

DomNodes content_find(Arena *arena, DomNode *html)
{
    DomNodes roots = {0};
    Survey page = survey_visible(arena, html);
    if (!page.body)
        return roots;
    kind_detect(&page);
    boilerplate_drop(&page);
    teasers_mark(&page);
    DomNode *root = container_choose(&page);
    trim_container(&page, root);
    furniture_drop(&page, root);
    phrases_drop(&page, root);

    DomNode *rescued = rescue_from_data(&page, survey_of(&page, root)->text);
    if (rescued)
        root = survey_visible(arena, rescued).body;
    if (root)
        VEC_PUSH(arena, &roots, root);
    return roots;
}
