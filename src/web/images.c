/* Pictures of pages and figures. The worker draws them, as many at once as there are processors. */
#include "web/document.h"

#include "base/clock.h"
#include "ingest/jobs/ocr_job.h"
#include "pdf/picture.h"
#include "readers/pdf/locate.h"

enum {
    DRAWING_MS = 20 * SECOND_MS,
    KEPT_SECS = 60 * 60,
    USUAL_WIDTH = 1200,
    MOST_WIDTH = 2400,
};

static int number_in(Str digits)
{
    int64_t number = 0;
    (void)str_to_int(digits, &number);
    return (int)number;
}

static bool load_pdf(const Visit *visit, const Reading *reading, Str *bytes, Error *err)
{
    return ingest_original(visit->arena, visit->room->toolbox->library, reading, bytes, err) &&
           (pdf_has_header(*bytes) || FAIL(err, ERROR_NOT_FOUND, "This document is no PDF."));
}

static Turn drawing_turn(const Visit *visit)
{
    return (Turn){visit->room->drawing, visit->room->toolbox->library->cpu_count, .weight = 1};
}

const Pdf *images_read_pages(const Visit *visit, const Reading *reading, int first, int last,
                             Error *err)
{
    ParseRequest request = {visit->room->toolbox->library, &reading->file, .engine = ENGINE_LAYOUT};
    Str note;
    Pdf *pdf =
        load_pdf(visit, reading, &request.bytes, err)
            ? pdf_extract_pages(visit->arena, request.bytes, (size_t)first, (size_t)last, NULL, err)
            : NULL;
    return pdf && (!reading->doc->ocr_pages.count ||
                   ocr_job_read(visit->arena, &request, pdf, &note, err))
               ? pdf
               : NULL;
}

bool page_image(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    Reading reading;
    int number = number_in(parts[2]), width = (int)MIN(visit_number(visit, "width"), MOST_WIDTH);
    if (!visit_open(visit, parts[1], &reading, err))
        return false;
    if (number < 1 || number > reading.doc->pages)
        return FAIL(err, ERROR_NOT_FOUND, "The document has no such page.");
    Turn turn = drawing_turn(visit);
    Str bytes;
    PageImage image;
    bool is_drawn =
        gate_enter(&turn, NULL, err) && load_pdf(visit, &reading, &bytes, err) &&
        picture_draw_page(visit->arena, bytes,
                          (PictureRequest){number, .deadline = clock_steady_ms() + DRAWING_MS},
                          width ? width : USUAL_WIDTH, &image, err);
    gate_leave(&turn);
    if (is_drawn)
        *reply = (WebReply){STATUS_OK, "image/png", image.png, .kept_secs = KEPT_SECS,
                            .page_size =
                                str_format(visit->arena, "%.1f %.1f", (double)box_width(image.box),
                                           (double)box_height(image.box))};
    return is_drawn;
}

/* A figure's box has its caption, which the page sets as text. */
static Box without_caption(Arena *arena, const Pdf *pdf, const Block *figure)
{
    PageBoxes lines = pdf_locate(arena, pdf,
                                 &(Printed){.text = block_caption(figure),
                                            .first_page = figure->page,
                                            .last_page = figure->page});
    Box caption = {0}, box = figure->box;
    VEC_EACH (const PageBox, line, &lines)
        if (box_holds_centre(box, line->box))
            caption = box_union(caption, line->box);
    float above = caption.top - box.top, below = box.bottom - caption.bottom,
          line = lines.count ? box_height(lines.items[0].box) : 0;
    if (!box_is_empty(caption) && below < line && above > line)
        box.bottom = caption.top - 1;
    else if (!box_is_empty(caption) && above < line && below > line)
        box.top = caption.bottom + 1;
    return box;
}

static bool draw_figure(const Visit *visit, const Reading *reading, const Block *figure, Str *png,
                        Error *err)
{
    Reading loaded = *reading;
    const Pdf *pdf = load_pdf(visit, reading, &loaded.bytes, err)
                         ? images_read_pages(visit, &loaded, figure->page, figure->page, err)
                         : NULL;
    return pdf &&
           picture_draw(visit->arena, loaded.bytes,
                        (PictureRequest){figure->page, without_caption(visit->arena, pdf, figure),
                                         clock_steady_ms() + DRAWING_MS},
                        NULL, png, err);
}

bool figure_image(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    Reading reading;
    size_t section = (size_t)number_in(parts[2]), index = (size_t)number_in(parts[3]);
    if (!visit_open(visit, parts[1], &reading, err))
        return false;
    const Sections *sections = &reading.doc->sections;
    if (section < sections->count &&
        !reading_load_selection(visit->arena, &reading,
                                &(Selection){.parts = {&(Part){PART_SECTION, section}, 1}}, err))
        return false;
    const Block *figure = section < sections->count && index < sections->items[section].blocks.count
                              ? &sections->items[section].blocks.items[index]
                              : NULL;
    if (!figure || figure->type != BLOCK_FIGURE || !figure->page)
        return FAIL(err, ERROR_NOT_FOUND, "The document has no such figure.");
    *reply = (WebReply){STATUS_OK, "image/png", .kept_secs = KEPT_SECS};
    Turn turn = drawing_turn(visit);
    bool is_drawn =
        gate_enter(&turn, NULL, err) && draw_figure(visit, &reading, figure, &reply->body, err);
    gate_leave(&turn);
    return is_drawn;
}
