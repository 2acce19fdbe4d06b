/* Two versions' differences, in groups as mode diff gives them. */
#include "web/document.h"

#include "distill/diff/diff.h"
#include "store/graph/versions.h"
#include "writers/html/html.h"

static json_t *card_of_revision(Arena *arena, const Revision *revision)
{
    json_t *pieces = json_array();
    VEC_EACH (const DiffPiece, piece, &revision->pieces)
        json_array_append_new(pieces,
                              json_pack("{so so}", "before_html",
                                        json_from_str(html_of_marked(arena, piece->before)),
                                        piece->is_changed ? "after_html" : "same_html",
                                        json_from_str(html_of_marked(arena, piece->after))));
    bool is_gone = revision->kind == DIFF_REMOVED || revision->kind == DIFF_SECTION_REMOVED;
    return json_pack("{so si so}", "place", json_from_str(revision->place), "page",
                     is_gone ? 0 : revision->page, "pieces", pieces);
}

bool changes_add(DocumentPage *page, Str digits, Error *err)
{
    Arena *arena = page->visit->arena;
    Reading older;
    if (!visit_open(page->visit, digits, &older, err) || !reading_load_all(arena, &older, err) ||
        !reading_load_all(arena, &page->reading, err))
        return false;
    Revisions revisions = diff_documents(arena, older.doc, page->reading.doc);
    json_t *groups = json_array(), *cards = NULL;
    VEC_EACH (const Revision, revision, &revisions) {
        if (!cards || revision[-1].kind != revision->kind) {
            cards = json_array();
            json_array_append_new(groups, json_pack("{so so}", "name",
                                                    json_from_str(diff_group_name(revision->kind)),
                                                    "revisions", cards));
        }
        json_array_append_new(cards, card_of_revision(arena, revision));
    }
    Holding holding = reading_as_holding(&older);
    json_object_set_new(page->values, "changes",
                        json_pack("{so so so}", "older",
                                  json_from_str(versions_label(arena, &holding)), "older_id",
                                  json_from_str(digits), "groups", groups));
    return true;
}
