/* Measures the running text, against which all else is judged. Its style is the commonest among
 * long lines before the bibliography, which in a short paper may outnumber them. */
#include "layout/steps.h"

#include "layout/measures.h"

enum {
    MAX_STYLES = 64,
    MIN_SAMPLE_LINES = 40,
};

static const float DEFAULT_SIZE = 10.0F;

/* In ems. */
static const float DEFAULT_LEADING = 1.2F;
static const float WIDEST_LEADING = 3;
static const float SHORT_BY = 3;
static const float INDENT = 0.6F;

typedef VEC(float) Measures;

static size_t sample_end(const Layout *layout)
{
    for (size_t i = MIN_SAMPLE_LINES; i < layout->lines.count; i++)
        if (names_is_references(layout->arena, layout->lines.items[i].text))
            return i;
    return layout->lines.count;
}

static Style commonest_style(const Line *lines, size_t count)
{
    Style styles[MAX_STYLES] = {{.size = DEFAULT_SIZE}};
    size_t letters[MAX_STYLES] = {0};
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t slot = 0;
        while (slot < MAX_STYLES && letters[slot] && !style_equal(styles[slot], lines[i].style))
            slot++;
        if (slot == MAX_STYLES || !line_is_prose(&lines[i]))
            continue;
        if (!letters[slot])
            styles[slot] = lines[i].style;
        letters[slot] += lines[i].letters;
        if (letters[slot] > letters[best])
            best = slot;
    }
    return styles[best];
}

static float median(Measures *measures, float otherwise)
{
    if (measures->count == 0)
        return otherwise;
    measures_sort(measures->items, measures->count);
    return measures->items[measures->count / 2];
}

/* Looks at the lines that follow one which ends a paragraph. */
static bool indents_paragraphs(const Layout *layout, size_t count)
{
    const Typography *body = &layout->body;
    size_t openings = 0, indented = 0;
    for (size_t i = 1; i < count; i++) {
        const Line *line = &layout->lines.items[i], *last = line - 1;
        if (!line_is_prose(line) || !style_equal(line->style, body->style) ||
            !style_equal(last->style, body->style) || !line_is_under(line, last) ||
            !line_ends_sentence(last) ||
            last->box.right > line->box.right - SHORT_BY * body->style.size)
            continue;
        openings++;
        indented += line->box.left > last->box.left + INDENT * body->style.size;
    }
    return 3 * indented > 2 * openings;
}

void typography_measure(Layout *layout)
{
    const Line *lines = layout->lines.items;
    size_t count = sample_end(layout);
    Style style = commonest_style(lines, count);
    Measures leadings = {0}, widths = {0};
    for (size_t i = 1; i < count; i++) {
        if (!line_is_prose(&lines[i]) || !style_equal(lines[i].style, style))
            continue;
        VEC_PUSH(layout->arena, &widths, box_width(lines[i].box));
        float step = lines[i].baseline - lines[i - 1].baseline;
        if (step > style.size / 2 && step < WIDEST_LEADING * style.size)
            VEC_PUSH(layout->arena, &leadings, step);
    }
    layout->body = (Typography){.style = style,
                                .leading = median(&leadings, DEFAULT_LEADING * style.size),
                                .column_width = median(&widths, 0)};
    layout->body.indents = indents_paragraphs(layout, count);
}
