/* cmark-gfm takes quadratic time on deep lists, and pads short table rows without bound, so the
 * lines are looked over before it sees them. */
#include "readers/markdown/tree.h"

#include "base/limits.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>

enum {
    MOST_PADDED_CELLS = 100000,
    MOST_COLUMNS = 1000,
    NODES_PER_LEVEL = 2, /* a list and its item */
};

/* cmark-gfm keeps its extensions, and their special characters during a parse, in globals. */
static pthread_mutex_t cmark_lock = PTHREAD_MUTEX_INITIALIZER;

/* How many quotes and list items a line opens, at most. */
static size_t count_markers(Str line)
{
    size_t markers = 0;
    for (size_t i = 0; i + 1 < line.len; i++) {
        char c = line.ptr[i];
        if (c == '>' || (ascii_is_any(c, "-*+.)") && ascii_is_space(line.ptr[i + 1])))
            markers++;
        else if (!ascii_is_space(c) && !ascii_is_digit(c))
            break;
    }
    return markers;
}

static bool opens_too_much(Str text)
{
    while (text.len)
        if (count_markers(str_cut(&text, '\n')) > LIMIT_NESTING)
            return true;
    return false;
}

static bool tables_are_bounded(Str text)
{
    size_t columns = 0;
    size_t padded = 0;
    while (text.len) {
        Str line = str_trim(str_cut(&text, '\n'));
        size_t cells = 1;
        for (size_t i = 1; i + 1 < line.len; i++)
            cells += line.ptr[i] == '|';
        if (line.len == 0)
            columns = 0;
        else if (str_trim_any(line, "|-:> \t").len == 0)
            columns = MAX(columns, cells);
        padded += columns > cells ? columns - cells : 0;
        if (padded > MOST_PADDED_CELLS || columns > MOST_COLUMNS)
            return false;
    }
    return true;
}

static cmark_node *parse(Str text)
{
    static const char *const EXTENSIONS[] = {"strikethrough", "autolink", "tasklist", "table"};
    size_t count = COUNT_OF(EXTENSIONS) - (tables_are_bounded(text) ? 0 : 1);
    pthread_mutex_lock(&cmark_lock);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    for (size_t i = 0; i < count; i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(EXTENSIONS[i]));
    cmark_parser_feed(parser, text.ptr, text.len);
    cmark_node *root = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    pthread_mutex_unlock(&cmark_lock);
    return root;
}

static bool is_deeper_than(cmark_node *node, int levels)
{
    for (cmark_node *child = cmark_node_first_child(node); child; child = cmark_node_next(child))
        if (levels == 0 || is_deeper_than(child, levels - 1))
            return true;
    return false;
}

static void free_tree(void *root)
{
    cmark_node_free(root);
}

cmark_node *markdown_tree(Arena *arena, Str text, Error *err)
{
    if (!opens_too_much(text)) {
        cmark_node *root = parse(text);
        arena_defer(arena, free_tree, root);
        if (!is_deeper_than(root, NODES_PER_LEVEL * (LIMIT_NESTING + 2)))
            return root;
    }
    error_set(err, ERROR_LIMIT,
              "This Markdown is nested deeper than the limit of %d levels. Save it as a .log file "
              "to read it as plain text.",
              LIMIT_NESTING);
    return NULL;
}
