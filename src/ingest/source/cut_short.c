/* Each kind of file has its way to end: a PDF with %%EOF, a page with the end tag of its body, and
 * text with a line break or a finished sentence, outside any fenced code. */
#include "ingest/source/cut_short.h"

#include "base/regex.h"
#include "readers/format.h"

enum {
    PDF_TAIL_BYTES = 1024
};

static bool leaves_code_open(Arena *arena, Str text)
{
    bool is_open = false;
    for (Match fence = {0}; regex_next(arena, "(?m)^ {0,3}```", text, &fence);)
        is_open = !is_open;
    return is_open;
}

bool cut_short_shows(Arena *arena, Str bytes, Str content_type)
{
    Evidence file = evidence_gather(arena, bytes, content_type, S(""));
    Str text = file.decoded.text;
    if (evidence_is_pdf(&file))
        return !str_contains(str_skip(bytes, bytes.len - MIN(bytes.len, (size_t)PDF_TAIL_BYTES)),
                             S("%%EOF"));
    if (format_fits(&FORMAT_HTML, &file) || str_contains(file.type, S("html")))
        return !str_contains_nocase(text, S("</body")) && !str_contains_nocase(text, S("</html"));
    return !regex_test(arena, "[\\n.!?。)\\]}>\"”]\\z", text) || leaves_code_open(arena, text);
}
