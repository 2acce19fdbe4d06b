/* The one model between readers and writers.
 *
 * A document is a list of sections in reading order, each with its depth, so a section and its
 * descendants are one unbroken run of that list. A section holds blocks, and a block is plain text
 * with spans over it. All text is valid UTF-8 without control characters (see utf8_sanitize). An
 * empty string, or a page or year of 0, means "unknown". Everything lives in one arena. */
#ifndef LECTERN_DOC_DOCUMENT_H
#define LECTERN_DOC_DOCUMENT_H

#include "base/box.h"
#include "base/error.h"
#include "base/str.h"

typedef enum {
    KIND_PAPER,
    KIND_PDF, /* a PDF that is no paper, or whose structure was not found */
    KIND_PAGE,
    KIND_VIDEO,
    KIND_MARKDOWN,
    KIND_TEXT,
    KIND_JSON,
    KIND_FEED,
    KIND_COUNT,
} DocumentKind;

/* What parsed a PDF. */
typedef enum {
    ENGINE_AUTO, /* in a request, the best at hand; in a document, that it is no PDF */
    ENGINE_GROBID,
    ENGINE_LAYOUT,
    ENGINE_FLAT,
    ENGINE_COUNT,
} Engine;

typedef enum {
    ROLE_NONE,
    ROLE_INTRODUCTION,
    ROLE_RELATED,
    ROLE_METHODS,
    ROLE_RESULTS,
    ROLE_DISCUSSION,
    ROLE_LIMITATIONS,
    ROLE_CONCLUSION,
    ROLE_ACKNOWLEDGEMENTS,
    ROLE_AVAILABILITY,
    ROLE_APPENDIX,
    /* No section has these three; see doc/roles.h. */
    ROLE_FUNDING,
    ROLE_CONFLICTS,
    ROLE_ETHICS,
    ROLE_COUNT,
} Role;

typedef enum {
    BLOCK_PARAGRAPH,
    BLOCK_LIST_ITEM,
    BLOCK_QUOTE,
    BLOCK_CODE,
    BLOCK_FORMULA,
    BLOCK_TABLE,
    BLOCK_FIGURE,
    BLOCK_FOOTNOTE,
    BLOCK_IMAGE,
    BLOCK_TYPE_COUNT,
} BlockType;

typedef enum {
    SPAN_CITATION, /* target: the id of a Reference; "[3-5]" has three, which may overlap */
    SPAN_FOOTNOTE, /* target: the label of the footnote that this mark calls */
    SPAN_LINK,     /* target: an absolute URL */
    SPAN_EMPHASIS,
    SPAN_STRONG,
    SPAN_CODE,
    SPAN_MATH,   /* LaTeX, without delimiters */
    SPAN_STRUCK, /* struck through, so not what the author means to say */
    SPAN_UNDERLINE,
    SPAN_UNSURE, /* characters or a formula that may not be what the page shows */
    SPAN_TYPE_COUNT,
} SpanType;

/* The names of these values in JSON, in arguments and in the store. ROLE_NONE has NULL. */
extern const char *const KIND_NAMES[KIND_COUNT];
extern const char *const ENGINE_NAMES[ENGINE_COUNT];
extern const char *const ROLE_NAMES[ROLE_COUNT];
extern const char *const BLOCK_TYPE_NAMES[BLOCK_TYPE_COUNT];
extern const char *const SPAN_TYPE_NAMES[SPAN_TYPE_COUNT];

typedef struct {
    SpanType type;
    size_t start, end; /* byte offsets in the block's text */
    Str target;
} Span;

typedef VEC(Span) Spans;

/* A cell that covers more than one place of its table's grid. Rows and columns count from 0. */
typedef struct {
    uint32_t row, column;
    uint32_t rows, columns;
} CellSpan;

/* What a table has beyond its words. doc/table.h builds it, and reads the cells. */
typedef struct {
    size_t header_rows;
    size_t notes;        /* how many of the text's last lines are notes, and no rows */
    VEC(CellSpan) spans; /* in reading order */
} TableShape;

/* `text` holds all of a block's words, with no markup. Super- and subscripts are written as in
 * 10^3 and h_{t-1}, since "103" would be another number. Newlines occur only in code, formulas,
 * tables, figures, the paragraphs of flat pages, and where a web page breaks a line.
 *
 * A table or figure starts with its caption, as printed ("Table 2: Results."), on one line. Any
 * further lines are its content: for a table a line a row, with a tab between cells, and then a
 * line a note; for a figure the words printed inside it. */
typedef struct Block {
    BlockType type;
    Str text;
    Spans spans;        /* ordered by start */
    Str label;          /* "Table 2", "Theorem 5.4"; a formula's "(3)", a footnote's "1" or a list
                           item's "2.", which are not in `text`; empty for a bullet */
    size_t caption_len; /* tables and figures: the bytes of `text` that are the caption */
    int depth;          /* list items: 0 for the outermost list; others: the lists they lie in */
    int page;           /* where it starts, from 1 */
    int last_page;      /* where it ends, if that is a later page; else 0 */
    size_t page_turn;   /* with `last_page`: the offset at which the text leaves `page` */
    Box box;            /* its place on `page`, when known; a float's includes its caption */
    Str language;       /* of code, such as "python"; "latex" for a formula that is LaTeX */
    Str url;            /* an image's, whose `text` is its alternative text */
    int time;           /* in a video: the second at which it starts */
    TableShape shape;
    bool is_unsure; /* a formula or table that may not be what the page shows */
    bool continues; /* it belongs to the theorem, proof or algorithm of the block before */
    const struct Block *whole; /* of a slice of a table: the table, whose head it may need */
    size_t offset;             /* with `whole`: where in its text the slice starts */
} Block;

typedef VEC(Block) Blocks;

/* Text before the first heading is a top-level section with no number and no title. */
typedef struct {
    Str number; /* "3.1", "A", "IV": as printed, without a trailing dot */
    Str title;  /* without the number */
    int depth;  /* 1 at the top; at most one more than the section before */
    Role role;
    int page;
    size_t tokens; /* an estimate for its own heading and blocks, made when it is ingested */
    Blocks blocks; /* its own, which come before its subsections */
    int time;      /* in a video: the second at which it starts */
    Str anchors;   /* the #fragments that lead into it, with a space between them */
    Str source;    /* Markdown and plain text: its own part of the file, heading included. The
                      sections' sources, one after another, are the whole file. */
} Section;

typedef VEC(Section) Sections;

/* An organisation, or a name that cannot be split, has only `family`. */
typedef struct {
    Str given;
    Str family;
    Strs affiliations;
    Str email;
    Str orcid;
    Str suffix; /* "Jr.", "III" */
} Author;

typedef VEC(Author) Authors;

typedef enum {
    WORK_UNKNOWN,
    WORK_ARTICLE,
    WORK_CONFERENCE_PAPER,
    WORK_CHAPTER,
    WORK_BOOK,
    WORK_DOCTORAL_THESIS,
    WORK_MASTERS_THESIS,
    WORK_REPORT,
    WORK_PREPRINT,
    WORK_DATASET,
    WORK_SOFTWARE,
    WORK_WEB_PAGE,
    WORK_VIDEO,
    WORK_TYPE_COUNT,
} WorkType;

/* WORK_UNKNOWN has NULL. */
extern const char *const WORK_TYPE_NAMES[WORK_TYPE_COUNT];

/* What identifies a published work: the document itself, or an entry of its bibliography. */
typedef struct {
    Str title;
    Authors authors;
    int year;
    Str venue; /* the journal, proceedings or book that it appeared in */
    Str volume;
    Str issue;
    Str page_range;
    Str publisher;
    Str doi;   /* bare and in lower case: 10.1000/abc */
    Str arxiv; /* bare and without a version: 1706.03762 */
    Str pmid;
    Str url;
    WorkType type; /* only where the source says so */
    Authors editors;
    Str isbn;
    Str key; /* its citation key, where that is not the one that its fields would give */
    bool is_retracted;
    Str imported; /* the user's own entry for it, in BibTeX or as a CSL item, which exports
                     unchanged */
} Work;

typedef struct {
    Str id;    /* "b0", "b1", …: unique in the document */
    Str label; /* as printed, without brackets: "4", "Knu84"; empty in author-year styles */
    Str raw;   /* the entry as printed, without its label; empty if only the fields are known */
    Work work;
    int page;
} Reference;

typedef VEC(Reference) References;

typedef struct {
    Str url;  /* absolute */
    Str text; /* what is shown for it: a link's words, or an image's alternative text */
    int page;
} Hyperlink;

typedef VEC(Hyperlink) Hyperlinks;

/* Text that is in the file, but that nobody who looks at the page can see. */
typedef struct {
    int page;
    Str text;
} HiddenText;

typedef VEC(HiddenText) HiddenTexts;

/* A reader's highlight or comment, which is no part of what the author wrote. */
typedef struct {
    int page;
    Str text; /* the words that it marks */
    Str comment;
} Annotation;

typedef VEC(Annotation) Annotations;

typedef struct {
    DocumentKind kind;
    Engine engine;
    Str engine_version; /* GROBID's */
    Work work;          /* `work.url` is where the document was read from */
    int arxiv_version;
    int revised_year; /* of that version, which may be long after `work.year` */
    Str abstract;     /* its paragraphs are separated by a blank line */
    int abstract_page;
    Strs keywords;
    int pages;
    Strs warnings; /* whole sentences, about what the reader should not take on trust */
    Sections sections;
    References references;
    Str date; /* of publication, as much as is known of 2024-01-31; a page's site is `work.venue` */
    Str language;       /* of a video's captions, as in "en" or "en, automatic" */
    Hyperlinks links;   /* in no block: a PDF's annotations, or those around a page's content */
    Hyperlinks images;  /* a page's candidate images, best first */
    Strs page_labels;   /* the number printed on each page; none if they all count from 1 */
    VEC(int) ocr_pages; /* those whose words come from OCR, in order */
    HiddenTexts hidden_text;
    Annotations annotations;
} Document;

Document *doc_new(Arena *arena, DocumentKind kind);

/* Appends a section, which holds until the next is added. Its depth is lowered if it would skip a
 * level. */
Section *doc_add_section(Arena *arena, Document *doc, Section section);

/* Appends a block to the last section, starting the untitled one if there is none yet. */
void doc_add_block(Arena *arena, Document *doc, Block block);

/* Adds a warning, unless the document has it already. */
void doc_warn(Arena *arena, Document *doc, const char *format, ...) PRINTF_LIKE(3);

/* The index just past the last descendant of the section at `index`. */
size_t doc_subtree_end(const Document *doc, size_t index);

/* Whether it keeps its source, to be given back as it is. */
bool doc_is_verbatim(const Document *doc);

/* Whether it is only what a catalogue says of a paper, whose full text was not found. */
bool doc_is_record(const Document *doc);

bool doc_has_headings(const Document *doc);
bool section_is_untitled(const Section *section);

/* Adds a span in its place in the order. */
void block_add_span(Arena *arena, Block *block, Span span);

/* Whether it is a table or a figure. */
bool block_takes_caption(const Block *block);

/* The two parts of a table's or figure's text. */
Str block_caption(const Block *block);
Str block_content(const Block *block);

/* The page that holds the byte at `offset`. */
int block_page_at(const Block *block, size_t offset);

/* Whether it is printed apart from the running text, as floats, footnotes and listings are. */
bool block_is_aside(const Block *block);

/* Whether a reader finds the way by it: a table, figure or theorem with a label, or printed code.
 */
bool block_is_landmark(const Block *block);

/* `offset`; or, if that is inside an inline formula, the offset at which the formula starts. */
size_t block_before_formula(const Block *block, size_t offset);

/* The part of a block from `start` to `end`, with its spans, caption and pages cut to match. */
Block block_slice(Arena *arena, const Block *block, size_t start, size_t end);

/* For going through a long block part by part, without reading all of its spans for each part. It
 * starts as zeros, and begins again at another block or an earlier part. */
typedef struct {
    const Block *block;
    size_t start, spans_read;
    Spans near;
} SpanWindow;

/* The block with only the spans that reach into a part, and any read for a longer part before. It
 * is good until the window moves again. */
Block block_in_window(Arena *arena, SpanWindow *window, const Block *block, size_t start,
                      size_t end);

#endif
