/* What the files of web/ share. */
#ifndef LECTERN_WEB_PAGES_H
#define LECTERN_WEB_PAGES_H

#include "tools/toolbox.h"
#include "web/room.h"

enum {
    STATUS_OK = 200,
    STATUS_SEE_OTHER = 303,
};

typedef struct Additions Additions;

struct Room {
    Toolbox *toolbox;
    Gate *drawing;
    Additions *additions;
};

/* Answers a route. `parts` are the groups of its pattern. */
typedef bool Route(const Visit *visit, const Str *parts, WebReply *reply, Error *err);

Route library_page;                                        /* library.c */
Route document_page;                                       /* document.c */
Route graph_page;                                          /* graph.c */
Route page_image, figure_image;                            /* images.c */
Route own_asset, site_icon, katex_asset;                   /* assets.c */
Route add_sources, addition_progress;                      /* additions.c */
Route label_selection, remove_selection, export_selection; /* selection.c */

Additions *additions_new(Arena *arena);
void additions_cancel(Additions *additions);

/* template.c: fills in templates/NAME.html from `values`, whose reference it takes, and puts it in
 * the frame that all pages have. */
bool page_render(const Visit *visit, const char *name, json_t *values, WebReply *reply);

/* room.c */
int64_t visit_number(const Visit *visit,
                     const char *name); /* 0 unless it is one, and not negative */
bool visit_is_handle(const Visit *visit, Str digits);
bool visit_store(const Visit *visit, Store **store, Error *err);

/* Opens the outline of a stored document by its handle's digits. Nothing is fetched. */
bool visit_open(const Visit *visit, Str digits, Reading *reading, Error *err);

/* cards.c: these return new references to what templates show of a thing. */
json_t *card_of_work(Arena *arena, const Work *work);
json_t *card_of_holding(Arena *arena, Store *store, const Holding *holding);
json_t *cards_of_labels(Arena *arena, const Strs *labels, Str chosen);

#endif
