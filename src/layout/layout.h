/* The layout engine: from positioned words to a paper's title, headings and blocks.
 *
 * A Layout is the desk that all steps share. It holds the lines of the whole document in reading
 * order. Every line starts as LINE_TEXT; a step that understands some lines claims them by setting
 * their role, and adds what it made of them as a Heading or a PlacedBlock. What nobody claims
 * becomes paragraphs, so no text is lost. layout.c lists the steps. */
#ifndef LECTERN_LAYOUT_LAYOUT_H
#define LECTERN_LAYOUT_LAYOUT_H

#include "base/map.h"
#include "doc/document.h"
#include "layout/headings/names.h"
#include "layout/lines/line.h"
#include "text/numbering.h"

/* What is looked for, beyond paragraphs, tables and formulas. */
typedef enum {
    GENRE_PAPER,  /* or a thesis or a scholarly book: front matter, headings and bibliographies */
    GENRE_MANUAL, /* or a report: its bookmarks, or else headings that numbers or its contents prove
                   */
    GENRE_SHEETS, /* slides and forms: only bookmarks */
} Genre;

/* How the running text is set. */
typedef struct {
    Style style;
    float leading;      /* from one baseline to the next */
    float column_width; /* of a full line */
    bool indents;       /* the first lines of paragraphs are set in */
} Typography;

typedef struct {
    size_t line; /* index in Layout.lines of its first line */
    int page;
    Numbering number;
    Str title; /* without the number */
    SectionName name;
    Style style;
    int depth; /* 1 at the top */
    Role role; /* what its place shows; most roles are told later, from the title */
} Heading;

typedef VEC(Heading) Headings;

/* A line of a printed table of contents. */
typedef struct {
    Numbering number;
    Str title;
    int folio; /* the number that it gives for the page; 0 if that is in Roman numerals */
    int depth;
} ContentsEntry;

/* Says that a block's text, from `offset` on, is that of `line`, from `line_offset` on. */
typedef struct {
    size_t offset;
    const Line *line;
    size_t line_offset;
} Origin;

/* A block, and where its text is printed. See layout/placed.h. */
typedef struct {
    Block block;
    size_t line; /* its place in the order: the index in Layout.lines of its first line, unless it
                    was moved */
    VEC(Origin) origins; /* one for each of its lines */
} PlacedBlock;

typedef VEC(PlacedBlock) PlacedBlocks;

/* An entry of the bibliography. */
typedef struct {
    Str label;  /* "4" or "Knu84", if it has one */
    int number; /* the label's value, or 0 */
    Str text;   /* without the label */
    VEC(const Line *) lines;
} PrintedReference;

typedef VEC(PrintedReference) PrintedReferences;

typedef struct {
    Arena *arena;
    const Pdf *pdf;
    Genre genre;
    const struct MathHabits *habits;
    Lines lines;      /* once they are in reading order, they never move */
    Lines furniture;  /* running heads, page numbers and stamps, taken out of `lines` */
    Strs page_labels; /* as in a Document */
    Typography body;
    Map spellings; /* see layout/prose/hyphens.h */
    Str title;
    Authors authors;
    Strs keywords;
    Str abstract;
    int abstract_page;
    bool abstract_is_labelled;
    VEC(ContentsEntry) contents;
    Headings headings;         /* in reading order */
    PrintedReferences entries; /* of all its bibliographies, in reading order */
    PlacedBlocks blocks;       /* in reading order, once all steps have run */
} Layout;

/* Whether the PDF is small enough to analyse. If not, `err` says so. */
bool layout_can_analyse(const Pdf *pdf, Error *err);

/* Runs all steps. It cannot fail, but may find nothing. */
Layout *layout_analyse(Arena *arena, const Pdf *pdf, Genre genre);

/* The page that has the title, or else the first. */
int layout_title_page(const Layout *layout);

#endif
