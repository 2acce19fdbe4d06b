/* A cursor is a fingerprint and then fields of a letter and a number or two, as in
 * 1a2b3c4d-m6s7p3_2i12_340, and last any caption language, as in -de, or a diff's other version, as
 * in .5e6f7a8b9c. It is kept short, since a model has to copy it. */
#include "tools/read/cursor.h"

#include "base/regex.h"

static const char PART_LETTERS[] = {
    [PART_SECTION] = 's',
    [PART_BLOCK] = 'b',
    [PART_ABSTRACT] = 'a',
    [PART_REFERENCES] = 'r',
};

static void add_field(Buf *text, char letter, size_t first, size_t second)
{
    buf_format(text, "%c%zu", letter, first);
    if (second)
        buf_format(text, "_%zu", second);
}

Str cursor_format(Arena *arena, const Cursor *cursor)
{
    Buf text = buf_new(arena);
    buf_format(&text, "%.*s-", STR_ARG(cursor->fingerprint));
    add_field(&text, 'm', (size_t)cursor->mode * ENGINE_COUNT + cursor->route, 0);
    VEC_EACH (const Part, part, &cursor->selection.parts)
        add_field(&text, PART_LETTERS[part->type], part->section, part->block);
    VEC_EACH (const PageRange, range, &cursor->selection.pages)
        add_field(&text, 'p', (size_t)range->first, (size_t)(range->last - range->first));
    if (cursor->online_page)
        add_field(&text, 'o', cursor->online_page, 0);
    if (cursor->first_citer)
        add_field(&text, 'c', (size_t)cursor->first_citer, 0);
    add_field(&text, 'i', cursor->position.item, cursor->position.offset);
    buf_add_part(&text, S("-"), cursor->lang);
    buf_add_part(&text, S("."), cursor->against);
    return buf_str(&text);
}

static void read_field(Arena *arena, char letter, int first, int second, Cursor *cursor)
{
    if (letter == 'm') {
        cursor->mode = first / ENGINE_COUNT;
        cursor->route = (Engine)(first % ENGINE_COUNT);
    } else if (letter == 'p') {
        VEC_PUSH(arena, &cursor->selection.pages, (PageRange){first, first + second});
    } else if (letter == 'o') {
        cursor->online_page = (size_t)first;
    } else if (letter == 'c') {
        cursor->first_citer = first;
    } else if (letter == 'i') {
        cursor->position = (Position){(size_t)first, (size_t)second};
    }
    for (size_t type = 0; type < COUNT_OF(PART_LETTERS); type++)
        if (letter == PART_LETTERS[type])
            VEC_PUSH(arena, &cursor->selection.parts,
                     (Part){(PartType)type, (size_t)first, (size_t)second});
}

bool cursor_reject(Error *err)
{
    return FAIL(err, ERROR_USAGE,
                "The cursor is not valid. Copy it exactly from the end of the last reply, or read "
                "again without it.");
}

bool cursor_parse(Arena *arena, Str text, Cursor *cursor, Error *err)
{
    Match whole;
    if (!regex_find(arena,
                    "^([0-9a-f]{8})-(m[0-9]{1,3}(?:[sbarpoc][0-9]{1,9}(?:_[0-9]{1,9})?)*+"
                    "i[0-9]{1,9}(?:_[0-9]{1,9})?)(?:-([a-z0-9,-]+))?(?:\\.([0-9a-f]{10,64}))?$",
                    str_trim_any(text, " \t\r\n\"'`"), &whole))
        return cursor_reject(err);
    *cursor = (Cursor){
        .fingerprint = whole.groups[1], .lang = whole.groups[3], .against = whole.groups[4]};
    for (Match field = {0};
         regex_next(arena, "([a-z])([0-9]+)_?([0-9]*)", whole.groups[2], &field);) {
        int64_t first = 0;
        int64_t second = 0;
        (void)str_to_int(field.groups[2], &first);
        (void)str_to_int(field.groups[3], &second);
        read_field(arena, str_first(field.groups[1]), (int)first, (int)second, cursor);
    }
    return true;
}
