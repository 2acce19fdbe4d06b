/* Between the headings, each run of lines is one block. Prose is unwrapped, with an item for each
 * bullet; anything else, such as code, a table or a log, keeps its lines. */
#include "readers/text/text.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/compose.h"
#include "readers/format.h"
#include "readers/manuscript.h"
#include "readers/overflow.h"
#include "readers/text/headings.h"

#define WEB_ADDRESS "https?://(?:[^\\s<>\"()\\[\\]]|\\([^\\s<>\"()]*+\\))+(?<![.,;:!?'])"

enum {
    LEAST_PROSE_PERCENT = 85,
    LONGEST_ITEM_NUMBER = 3,
};

static const Prices PRICES = {
    .anywhere = {['/'] = 100},
    .as_marker = {['-'] = 1200, ['*'] = 1200, ['+'] = 1200, ['.'] = 1200, [')'] = 1200},
    .paragraph = 1200,
};

static bool is_prose(Str paragraph)
{
    size_t wordy = 0;
    size_t all = 0;
    size_t lines = 0;
    for (Str rest = paragraph; rest.len; lines++) {
        Str line = str_trim(str_cut(&rest, '\n'));
        bool has_space = str_contains(line, S(" ")) || str_contains(line, S("\u00A0"));
        if (str_contains(line, S("    ")) || str_contains(line, S("\t")) ||
            !(rest.len == 0 || has_space || !ascii_is_alnum(str_first(line))) ||
            ascii_is_any(str_last(line), "{}"))
            return false;
        for (size_t i = 0; i < line.len; i++)
            wordy += ascii_is_alpha(line.ptr[i]) || ascii_is_any(line.ptr[i], " .,-") ||
                     (unsigned char)line.ptr[i] > INT8_MAX;
        all += line.len;
    }
    return lines == 1 || 100 * wordy >= LEAST_PROSE_PERCENT * all;
}

/* Takes "-" or "2." from the start of a line. A bullet's label is empty. */
static bool take_marker(Str *line, Str *label)
{
    size_t digits = 0;
    while (digits < line->len && ascii_is_digit(line->ptr[digits]))
        digits++;
    Str after = str_skip(*line, digits);
    if (digits > LONGEST_ITEM_NUMBER || after.len < 3 || after.ptr[1] != ' ' ||
        !ascii_is_any(after.ptr[0], digits ? ".)" : "-*+"))
        return false;
    *label = str_slice(*line, 0, digits ? digits + 1 : 0);
    *line = str_skip(after, 2);
    return true;
}

static void add_block(Manuscript *manuscript, Block block)
{
    Arena *arena = manuscript->arena;
    if (str_contains(block.text, S("://")))
        for (Match match = {0}; regex_next(arena, WEB_ADDRESS, block.text, &match);)
            VEC_PUSH(arena, &block.spans,
                     (Span){SPAN_LINK, match.start, match.end, match.groups[0]});
    manuscript_add_block(manuscript, block);
}

static void add_prose(Manuscript *manuscript, Str paragraph)
{
    Composer composer = compose_new(manuscript->arena);
    Block block = {.type = BLOCK_PARAGRAPH};
    for (bool may_start_item = true; paragraph.len;) {
        Str line = str_trim(str_cut(&paragraph, '\n'));
        Str label;
        if (may_start_item && take_marker(&line, &label)) {
            block.text = compose_finish(&composer, block.type).text;
            add_block(manuscript, block);
            block = (Block){.type = BLOCK_LIST_ITEM, .label = label};
        }
        compose_space(&composer);
        compose_text(&composer, line);
        may_start_item = block.type == BLOCK_LIST_ITEM || str_last(line) == ':';
    }
    block.text = compose_finish(&composer, block.type).text;
    add_block(manuscript, block);
}

static void add_body(Manuscript *manuscript, Str rest)
{
    while (rest.len) {
        Str paragraph = plain_text_next_paragraph(&rest);
        if (is_prose(paragraph))
            add_prose(manuscript, paragraph);
        else
            add_block(manuscript, (Block){BLOCK_CODE, paragraph});
    }
}

Document *plain_text_read(Arena *arena, Str text)
{
    Manuscript manuscript = {arena, text};
    text = overflow_trim(text, &PRICES);
    TextHeadings headings = plain_text_headings(arena, text);
    size_t done = 0;
    VEC_EACH (const TextHeading, heading, &headings) {
        size_t offset = (size_t)(heading->lines.ptr - text.ptr);
        add_body(&manuscript, str_slice(text, done, offset));
        manuscript_add_heading(&manuscript, offset, heading->level,
                               utf8_collapse_spaces(arena, heading->words));
        done = offset + heading->lines.len;
    }
    add_body(&manuscript, str_skip(text, done));

    Document *doc = doc_new(arena, KIND_TEXT);
    overflow_add(&manuscript, doc, text.len);
    manuscript_finish(&manuscript, doc);
    return doc;
}

static Document *read_file(const Evidence *file, Error *err)
{
    (void)err;
    return plain_text_read(file->arena, file->decoded.text);
}

const Format FORMAT_TEXT = {
    .name = "text",
    .read = read_file,
    .types = "^text/(?:csv|css|x-.*)$|(?:script|xml|yaml|toml)$",
    .extensions = "^(?:log|[ct]sv|xml|svg|bib|ya?ml|toml|ini|cfg|conf|sql|css|[ch](?:pp)?|"
                  "cc|cs|go|java|[jt]sx?|jl|php|p[ly]|r[bs]?|sh|vue)$",
    .collected = "^txt$",
};
