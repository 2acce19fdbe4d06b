/* Mode outline, which is also what a paper gives first: who wrote it, its abstract, and its
 * sections with their sizes. Over budget it folds the deepest levels, then trims the abstract, and
 * then gives a cursor, which goes on with the outermost level. */
#include "tools/read/answer.h"

#include "doc/names.h"
#include "tools/read/landmarks.h"
#include "writers/inline.h"
#include "writers/outline.h"

enum {
    SHORTEST_USEFUL_ABSTRACT = 60, /* bytes */
};

static Str lines_to_depth(Arena *arena, const Outline *outline, int depth)
{
    Buf list = buf_new(arena);
    VEC_EACH (const OutlineLine, line, outline)
        if (line->depth <= depth)
            buf_add_part(&list, S("\n"), line->text);
    return buf_str(&list);
}

static int deepest_level(const Outline *outline)
{
    int deepest = 1;
    VEC_EACH (const OutlineLine, line, outline)
        deepest = MAX(deepest, line->depth);
    return deepest;
}

/* A number that this very document has, to show how sections are asked for. */
static Str example_name(const Answer *answer)
{
    VEC_EACH (const Section, section, &answer->reading->doc->sections)
        if (ascii_is_digit(str_first(section->number)))
            return section->number;
    return S("");
}

static Str list_heading(const Answer *answer)
{
    const Document *doc = answer->reading->doc;
    if (doc->pages && !doc_has_headings(doc))
        return str_format(answer->arena,
                          "## Sections (no headings were found: read with %s, or a query)",
                          answer_spell(answer, "pages", S("1")));
    Str number = example_name(answer);
    if (number.len)
        return str_format(answer->arena, "## Sections (read one with %s or its name)",
                          answer_spell(answer, "section", number));
    return str_format(answer->arena, "## Sections (read one with %s)",
                      answer_spell(answer, "section", S("NAME")));
}

static Str folded_hint(const Answer *answer)
{
    return str_format(answer->arena, "\n[Subsections are folded; %s with a section shows its own.]",
                      answer_spell(answer, "mode", S("outline")));
}

static Str index_to_depth(const Answer *answer, const Outline *outline, int depth)
{
    if (outline->count == 0)
        return S("There are no sections here.");
    return str_format(answer->arena, "%s\n%s%s", list_heading(answer).ptr,
                      lines_to_depth(answer->arena, outline, depth).ptr,
                      depth < deepest_level(outline) ? folded_hint(answer).ptr : "");
}

static Str abstract_paragraph(const Answer *answer, size_t length)
{
    Str abstract = answer->reading->doc->abstract;
    Buf paragraph = buf_new(answer->arena);
    if (length == 0)
        return S("");
    Str name = doc_abstract_name(answer->reading->doc);
    buf_format(&paragraph, "**%.*s.** ", STR_ARG(name));
    inline_write_text(&paragraph, str_trim(str_slice(abstract, 0, length)), PLACE_MID_LINE);
    if (length < abstract.len)
        buf_format(&paragraph, " … [all of it: %s]", answer_spell(answer, "section", name));
    return buf_str(&paragraph);
}

static bool fits(const Answer *answer, Str abstract, Str index)
{
    Str both = str_format(answer->arena, "\n\n%.*s\n\n%.*s", STR_ARG(abstract), STR_ARG(index));
    return budget_cost(&answer->budget, both) <= answer->budget.left;
}

/* As much of the abstract as fits beside the index. */
static Str trimmed_abstract(const Answer *answer, Str index)
{
    Budget room = answer->budget;
    budget_spend(&room, str_format(answer->arena, "\n\n%s\n\n%s", abstract_paragraph(answer, 1).ptr,
                                   index.ptr));
    size_t length = pager_fit_text(answer->reading->doc->abstract, &room);
    return abstract_paragraph(answer, length < SHORTEST_USEFUL_ABSTRACT ? 0 : length);
}

static Str more_line(const Answer *answer, size_t line)
{
    return str_format(answer->arena, "\n\n[More sections follow. %s]",
                      answer_continuation(answer, (Position){line, 0}).ptr);
}

static void add_outermost_lines(Answer *answer, const Outline *outline)
{
    answer_add(answer, list_heading(answer));
    Str hint = deepest_level(outline) > 1 ? folded_hint(answer) : S("");
    budget_spend(&answer->budget, hint);
    budget_spend(&answer->budget, more_line(answer, outline->count));
    size_t next = answer->position.item;
    for (; next < outline->count; next++) {
        if (outline->items[next].depth > 1)
            continue;
        Str line = str_format(answer->arena, "\n%s", outline->items[next].text.ptr);
        if (next > answer->position.item &&
            budget_cost(&answer->budget, line) > answer->budget.left)
            break;
        budget_spend(&answer->budget, line);
        buf_add(&answer->out, line);
    }
    buf_add(&answer->out, hint);
    if (next < outline->count)
        buf_add(&answer->out, more_line(answer, next));
}

/* Says whether all of the index has fitted. */
static bool add_abstract_and_index(Answer *answer, const Outline *outline)
{
    bool with_abstract = selection_is_whole(&answer->selection);
    Str abstract =
        abstract_paragraph(answer, with_abstract ? answer->reading->doc->abstract.len : 0);
    int depth = deepest_level(outline);
    Str index = index_to_depth(answer, outline, depth);
    while (depth > 1 && !fits(answer, abstract, index))
        index = index_to_depth(answer, outline, --depth);

    if (!fits(answer, S(""), index)) {
        add_outermost_lines(answer, outline);
        return false;
    }
    answer_add(answer, fits(answer, abstract, index) ? abstract : trimmed_abstract(answer, index));
    answer_add(answer, index);
    return depth == deepest_level(outline);
}

bool mode_outline(Answer *answer, Error *err)
{
    const Document *doc = answer->reading->doc;
    if (!reading_load_references(answer->arena, answer->reading, err))
        return false;
    Outline outline = outline_lines(answer->arena, doc, &answer->selection);
    if (answer->continues) {
        if (answer->position.item >= outline.count)
            return cursor_reject(err);
        add_outermost_lines(answer, &outline);
        return true;
    }
    answer_add_byline(answer);
    bool is_complete = add_abstract_and_index(answer, &outline);
    return !is_complete || !selection_is_whole(&answer->selection) ||
           landmarks_add_list(answer, err);
}
