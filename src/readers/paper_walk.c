/* Whatever must not disturb the block in progress is made by a second walker with the same hook. */
#include "readers/paper_walk.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/label.h"
#include "doc/marks.h"
#include "text/numbering.h"
#include "text/url.h"

void paper_add_reference(Arena *arena, Bibliography *bibliography, Reference reference)
{
    reference.id = str_format(arena, "b%zu", bibliography->references.count);
    VEC_PUSH(arena, &bibliography->references, reference);
}

void paper_add_anchor(Arena *arena, Bibliography *bibliography, Str anchor)
{
    if (anchor.len)
        *map_slot(arena, &bibliography->anchors, anchor) = bibliography->references.count - 1;
}

static void fill(Str *field, Str value)
{
    if (!field->len)
        *field = value;
}

void paper_read_lookup(Arena *arena, Str query, Work *work)
{
    Match match = {0};
    while (regex_next(arena, "(?:^|[?&])(title|journal)=([^&]*)", query, &match)) {
        Str value = url_decode(arena, regex_replace(arena, "\\+", match.groups[2], S(" ")));
        fill(str_equal(match.groups[1], S("title")) ? &work->title : &work->venue,
             utf8_collapse_spaces(arena, value));
    }
}

bool paper_cite(Walker *walker, const Bibliography *bibliography, const DomNode *element,
                Str anchors)
{
    Composer *composer = &walker->composer;
    size_t first = composer->spans.count;
    Str label = {0};
    while (anchors.len) {
        const size_t *index = map_find(&bibliography->anchors, str_cut(&anchors, ' '));
        if (index) {
            compose_open(composer, SPAN_CITATION, bibliography->references.items[*index].id);
            label = bibliography->references.items[*index].label;
        }
    }
    size_t end = composer->spans.count;
    if (first == end)
        return false;
    /* An empty citation is left for a style sheet to fill. */
    if (element->end == element + 1 && label.len)
        compose_text(composer, str_format(walker->arena, "[%.*s]", STR_ARG(label)));
    walk_flat(walker, element);
    for (size_t span = first; span < end; span++)
        compose_close(composer, span);
    return true;
}

static Walker second_walker(const Walker *walker)
{
    Arena *arena = walker->arena;
    Walker second = {arena, doc_new(arena, KIND_PAPER), walker->options, compose_new(arena)};
    second.options.makes_sections = false;
    return second;
}

Block paper_line(const Walker *walker, const DomNode *element)
{
    if (!element)
        return (Block){0};
    Walker second = second_walker(walker);
    walk_flat(&second, element);
    return walk_take_block(&second, BLOCK_PARAGRAPH);
}

Document *paper_aside(const Walker *walker, const DomNode *element)
{
    Walker second = second_walker(walker);
    walk_children(&second, element);
    walk_end_block(&second);
    return second.doc;
}

void paper_note_mark(Walker *walker, Str label)
{
    Composer *composer = &walker->composer;
    size_t span = compose_open(composer, SPAN_FOOTNOTE, label);
    OpenScript script = compose_open_script(composer, '^');
    compose_text(composer, label);
    compose_close_script(composer, script);
    compose_close(composer, span);
}

void paper_note(Walker *walker, Str label, const DomNode *content)
{
    Block note = paper_line(walker, content);
    note.type = BLOCK_FOOTNOTE;
    note.label = label;
    if (note.text.len)
        VEC_PUSH(walker->arena, &walker->followers, note);
}

/* Sorts what a frame holds, but for its captions, into tables and the largest pieces without. */
static void sort_content(Arena *arena, const DomNode *frame, const Elements *captions,
                         Elements *tables, Elements *rest)
{
    size_t caption = 0;
    const DomNode *stop = frame; /* the next table or caption */
    for (const DomNode *piece = frame + 1; piece < frame->end;) {
        while (caption < captions->count && captions->items[caption] < piece)
            caption++;
        const DomNode *limit = caption < captions->count ? captions->items[caption] : frame->end;
        stop = MAX(stop, piece);
        while (stop < limit && stop->tag != GUMBO_TAG_TABLE)
            stop++;
        if (!piece->dropped && piece != stop && dom_contains(piece, stop)) {
            piece++;
            continue;
        }
        Elements *kind = piece == stop ? tables : rest;
        if (!piece->dropped && piece != limit)
            VEC_PUSH(arena, kind, piece);
        piece = piece->end;
    }
}

/* Each paragraph or footnote is a note. A label and its paragraph are one. */
static void add_notes(Arena *arena, const DomNode *element, Elements *notes)
{
    bool has_own_words = false;
    DOM_CHILDREN (const DomNode, child, element)
        has_own_words |= dom_is_text(child)
                             ? str_trim(child->text).len > 0
                             : !dom_is_block(child) && !str_equal(child->name, S("fn-group"));
    if (has_own_words) {
        VEC_PUSH(arena, notes, element);
        return;
    }
    DOM_CHILDREN (const DomNode, child, element)
        if (!dom_is_text(child) && !child->dropped)
            add_notes(arena, child, notes);
}

/* Moves what JATS or a publisher's page calls the foot of a table from `rest` to `notes`. */
static void take_notes(Arena *arena, Elements *rest, Elements *notes)
{
    static const char FOOT[] = "(?i)table-?(?:wrap-)?(?:foot|notes?)|tw-foot|table__?foot";
    size_t kept = 0;
    for (size_t i = 0; i < rest->count; i++) {
        const DomNode *piece = rest->items[i];
        if (regex_test(arena, FOOT, piece->name) ||
            regex_test(arena, FOOT, dom_attribute(piece, S("class"))))
            add_notes(arena, piece, notes);
        else
            rest->items[kept++] = piece;
    }
    rest->count = kept;
}

void paper_float(Walker *walker, const DomNode *frame, const Elements *captions)
{
    Elements tables = {0};
    Elements rest = {0};
    sort_content(walker->arena, frame, captions, &tables, &rest);
    walk_end_block(walker);
    walker->flat++;
    for (size_t i = 0; i < captions->count; i++) {
        walk_children(walker, captions->items[i]);
        compose_space(&walker->composer);
    }
    walker->flat--;
    compose_end_caption(&walker->composer);
    Elements notes = {0};
    for (size_t i = 0; i < tables.count; i++)
        walk_rows(walker, tables.items[i], &notes);
    if (tables.count)
        take_notes(walker->arena, &rest, &notes);
    walk_table_notes(walker, &notes);
    Block block = walk_take_block(walker, tables.count ? BLOCK_TABLE : BLOCK_FIGURE);
    Label label = label_at_start(walker->arena, block_caption(&block));
    block.label = label.text;
    if (label.text.len && label.kind != LABEL_CODE)
        block.type = label.kind == LABEL_TABLE ? BLOCK_TABLE : BLOCK_FIGURE;
    walk_add_block(walker, block);
    for (size_t i = 0; i < rest.count; i++)
        walk_node(walker, rest.items[i]);
    walk_end_block(walker);
}

Str paper_abstract(Arena *arena, const Section *sections, size_t count)
{
    Buf text = buf_new(arena);
    for (size_t i = 0; i < count; i++) {
        Str lead = str_trim_end(sections[i].title, ":. ");
        buf_add_part(&text, S("\n\n"), lead);
        VEC_EACH (const Block, block, &sections[i].blocks) {
            if (block->type == BLOCK_IMAGE)
                continue;
            if (text.len)
                buf_add(&text, lead.len ? S(": ") : S("\n\n"));
            buf_add(&text, block_marked_text(arena, block));
            lead = (Str){0};
        }
    }
    return buf_str(&text);
}

void paper_split_number(Section *section)
{
    Str title;
    Numbering number = numbering_split(section->title, &title);
    if (number.appendix)
        section->role = ROLE_APPENDIX;
    if (number.kind != NUMBERING_NONE && title.len) {
        section->number = number.printed;
        section->title = title;
    }
}
