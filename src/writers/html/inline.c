/* Spans may overlap and elements may not. So each kind of span is a layer, in a fixed order from
 * the outside in, and where one changes, those inside it are closed and opened again. An element
 * that shows its text otherwise than it is written has that text in data-text, for copying. */
#include "writers/html/html.h"

#include "base/regex.h"
#include "text/latex/plain.h"

/* 10^3, h_{t-1} and CO_2, but not snake_case. */
#define SCRIPT \
    "(?|([_^])\\{([^{}]{1,60})\\}|(\\^)([^\\s^{}])|(?<=[\\pL\\d)])(_)([\\pL\\d])(?![\\p{Ll}_]))"

typedef enum {
    LAYER_MARK,
    LAYER_LINK,
    LAYER_STRONG,
    LAYER_EMPHASIS,
    LAYER_UNDERLINE,
    LAYER_STRUCK,
    LAYER_UNSURE,
    LAYER_CODE,
    LAYER_MATH,
    LAYER_COUNT,
} Layer;

static const Layer LAYER_OF[SPAN_TYPE_COUNT] = {
    [SPAN_CITATION] = LAYER_LINK,       [SPAN_FOOTNOTE] = LAYER_LINK,
    [SPAN_LINK] = LAYER_LINK,           [SPAN_EMPHASIS] = LAYER_EMPHASIS,
    [SPAN_STRONG] = LAYER_STRONG,       [SPAN_CODE] = LAYER_CODE,
    [SPAN_MATH] = LAYER_MATH,           [SPAN_STRUCK] = LAYER_STRUCK,
    [SPAN_UNDERLINE] = LAYER_UNDERLINE, [SPAN_UNSURE] = LAYER_UNSURE,
};

static const struct {
    const char *opening, *closing;
} TAGS[LAYER_COUNT] = {
    [LAYER_MARK] = {"<mark>", "</mark>"},
    [LAYER_LINK] = {NULL, "</a>"},
    [LAYER_STRONG] = {"<strong>", "</strong>"},
    [LAYER_EMPHASIS] = {"<em>", "</em>"},
    [LAYER_UNDERLINE] = {"<u>", "</u>"},
    [LAYER_STRUCK] = {"<s>", "</s>"},
    [LAYER_UNSURE] = {"<span class=\"unsure\" title=\"This may not be what the page shows\">",
                      "</span>"},
    [LAYER_CODE] = {"<code>", "</code>"},
    [LAYER_MATH] = {"<span class=\"math\">", "</span>"},
};

enum {
    MOST_CITED_AT_ONCE = 100
};

void html_escape(Buf *out, Str text)
{
    size_t copied = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c != '&' && c != '<' && c != '>' && c != '"')
            continue;
        buf_add(out, str_slice(text, copied, i));
        buf_format(out, "&#%d;", c);
        copied = i + 1;
    }
    buf_add(out, str_skip(text, copied));
}

Str html_safe_url(Str url)
{
    return str_starts_nocase(url, S("https://")) || str_starts_nocase(url, S("http://")) ? url
                                                                                         : S("");
}

static void write_scripts(Buf *out, Str text)
{
    size_t copied = 0;
    for (Match script = {0}; regex_next(out->arena, SCRIPT, text, &script); copied = script.end) {
        const char *tag = str_first(script.groups[1]) == '^' ? "sup" : "sub";
        html_escape(out, str_slice(text, copied, script.start));
        buf_format(out, "<%s data-text=\"", tag);
        html_escape(out, script.groups[0]);
        buf_add(out, S("\">"));
        html_escape(out, script.groups[2]);
        buf_format(out, "</%s>", tag);
    }
    html_escape(out, str_skip(text, copied));
}

/* "[3-5]" is one link for three entries. */
static void open_link(Buf *out, const Block *block, const Span *span)
{
    if (span->type == SPAN_LINK) {
        buf_add(out, S("<a rel=\"noreferrer\" href=\""));
        html_escape(out, html_safe_url(span->target));
    } else if (span->type == SPAN_FOOTNOTE) {
        buf_add(out, S("<a class=\"note-mark\" href=\"#note-"));
        html_escape(out, span->target);
    } else {
        buf_add(out, S("<a class=\"citation\" href=\"#entry-"));
        html_escape(out, span->target);
        buf_add(out, S("\" data-entries=\""));
        for (const Span *next = span; next <= VEC_LAST(&block->spans) && next->start < span->end &&
                                      next - span < MOST_CITED_AT_ONCE;
             next++)
            if (next->type == SPAN_CITATION) {
                html_escape(out, next->target);
                buf_add_char(out, ' ');
            }
    }
    buf_add(out, S("\">"));
}

static void change_layers(Buf *out, const Block *block, const Span **open,
                          const Span *const *wanted)
{
    size_t same = 0;
    while (same < LAYER_COUNT && open[same] == wanted[same])
        same++;
    for (size_t layer = LAYER_COUNT; layer-- > same;)
        if (open[layer])
            buf_add(out, str_from(TAGS[layer].closing));
    for (size_t layer = same; layer < LAYER_COUNT; layer++) {
        open[layer] = wanted[layer];
        if (open[layer] && layer == LAYER_LINK)
            open_link(out, block, open[layer]);
        else if (open[layer])
            buf_add(out, str_from(TAGS[layer].opening));
    }
}

/* An empty span if the block has no part in any mark. */
static Span mark_in(const HtmlWriter *writer, const Block *block)
{
    uintptr_t text = (uintptr_t)block->text.ptr;
    VEC_EACH (const Str, mark, &writer->marks) {
        uintptr_t start = (uintptr_t)mark->ptr;
        if (start >= text && start < text + block->text.len)
            return (Span){.start = start - text, .end = start - text + mark->len};
    }
    return (Span){0};
}

static size_t first_span_from(const Spans *spans, size_t offset)
{
    size_t low = 0;
    for (size_t high = spans->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (spans->items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void write_run(HtmlWriter *writer, Str text, const Span *const *open)
{
    bool has_scripts = writer->doc->kind == KIND_PAPER || writer->doc->kind == KIND_PDF;
    if (open[LAYER_MATH] && str_first(text) == '$')
        html_escape(&writer->out, str_trim_any(text, "$"));
    else if (has_scripts && !open[LAYER_MATH] && !open[LAYER_CODE])
        write_scripts(&writer->out, text);
    else
        html_escape(&writer->out, text);
}

void html_write_inline(HtmlWriter *writer, const Block *block, size_t start, size_t end)
{
    const Spans *spans = &block->spans;
    const Span *open[LAYER_COUNT] = {0}, *wanted[LAYER_COUNT] = {0}, mark = mark_in(writer, block);
    for (size_t at = start, next = first_span_from(spans, start); at < end;) {
        for (size_t layer = 0; layer < LAYER_COUNT; layer++)
            wanted[layer] = wanted[layer] && wanted[layer]->end > at ? wanted[layer] : NULL;
        for (; next < spans->count && spans->items[next].start <= at; next++)
            if (spans->items[next].end > at && !wanted[LAYER_OF[spans->items[next].type]])
                wanted[LAYER_OF[spans->items[next].type]] = &spans->items[next];
        wanted[LAYER_MARK] = mark.start <= at && at < mark.end ? &mark : NULL;

        size_t stop = MIN(next < spans->count ? spans->items[next].start : end,
                          mark.start > at ? mark.start : end);
        for (size_t layer = 0; layer < LAYER_COUNT; layer++)
            stop = wanted[layer] ? MIN(stop, wanted[layer]->end) : stop;
        stop = MIN(wanted[LAYER_MATH] ? wanted[LAYER_MATH]->end : stop,
                   end); /* a formula is never cut */
        change_layers(&writer->out, block, open, wanted);
        write_run(writer, str_slice(block->text, at, stop), open);
        at = stop;
    }
    change_layers(&writer->out, block, open, (const Span *[LAYER_COUNT]){0});
}

void html_write_marked(HtmlWriter *writer, Str text)
{
    Arena *arena = writer->out.arena;
    Block block = {.text = text};
    for (MarkedFormula formula = {0}; latex_next_formula(arena, text, &formula);)
        VEC_PUSH(arena, &block.spans, (Span){SPAN_MATH, formula.start, formula.end});
    html_write_inline(writer, &block, 0, text.len);
}

Str html_of_marked(Arena *arena, Str text)
{
    HtmlWriter writer = {buf_new(arena), &(Document){.kind = KIND_PAPER}};
    html_write_marked(&writer, text);
    return buf_str(&writer.out);
}
