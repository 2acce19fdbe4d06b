/* Numbers in attributes, read by hand because strtof depends on the locale. */
#include "base/limits.h"
#include "readers/tei/parts.h"

int tei_read_count(Str text, int most)
{
    int64_t value = 0;
    return str_to_int(text, &value) && value > 0 && value <= most ? (int)value : 0;
}

static float cut_length(Str *fields)
{
    enum {
        LARGEST_PAGE = 100000
    };
    Str decimals = str_cut(fields, ',');
    float length = (float)tei_read_count(str_cut(&decimals, '.'), LARGEST_PAGE);
    float unit = 1;
    for (size_t i = 0; i < decimals.len && ascii_is_digit(decimals.ptr[i]); i++) {
        unit /= 10;
        length += unit * (float)(decimals.ptr[i] - '0');
    }
    return length;
}

/* `coords` is "page,x,y,width,height;…", a box a line. It does not say at which word the page
 * turns, so the widths of the lines estimate that. */
void tei_read_coordinates(Block *block, const xmlNode *node)
{
    float first_width = 0, whole_width = 0;
    for (Str boxes = xml_attribute(node, "coords"); boxes.len;) {
        Str fields = str_cut(&boxes, ';');
        int page = tei_read_count(str_cut(&fields, ','), LIMIT_PDF_PAGES);
        Box box = {.left = cut_length(&fields)};
        box.top = cut_length(&fields);
        box.right = box.left + cut_length(&fields);
        box.bottom = box.top + cut_length(&fields);
        whole_width += box_width(box);
        if (!block->page)
            block->page = page;
        if (page > block->page) {
            block->last_page = MAX(block->last_page, page);
        } else if (page && page == block->page) {
            block->box = box_union(block->box, box);
            first_width += box_width(box);
        }
    }
    if (!block->last_page || whole_width <= 0)
        return;
    size_t estimate = (size_t)((float)block->text.len * first_width / whole_width);
    size_t space = str_find_last(str_slice(block->text, 0, estimate + 1), ' ');
    block->page_turn = space == STR_NOT_FOUND ? block->text.len : space + 1;
}
