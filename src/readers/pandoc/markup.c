/* The formats that are text with markup. */
#include "base/buf.h"
#include "base/regex.h"
#include "readers/pandoc/parts.h"

#define BIBLIOGRAPHY_COMMAND                                                                  \
    "\\\\(?:(begin)\\s*\\{thebibliography\\}\\s*\\{[^{}]*\\}|(end)\\s*\\{thebibliography\\}|" \
    "bibitem\\s*(?:\\[(?:[^][{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*\\])?[\\s%]*\\{([^{}]*)\\})"

/* A Unicode character is followed by a stand-in for old programs. Where that is a bare "?" or "-",
 * pandoc drops the next letter too, and reads 10–16 as 10–6. */
bool prepare_rtf(Conversion *conversion, Error *err)
{
    (void)err;
    conversion->input =
        regex_replace(conversion->arena, "\\\\u-?\\d+\\K[-?]", conversion->input, S("\\'3f"));
    return true;
}

/* pandoc passes over a thebibliography environment, so that is rewritten as a list under a heading,
 * with an anchor for each key. */
bool prepare_latex(Conversion *conversion, Error *err)
{
    (void)err;
    Arena *arena = conversion->arena;
    Str source = conversion->input;
    Buf out = buf_new(arena);
    size_t copied = 0;
    for (Match found = {0}; regex_next(arena, BIBLIOGRAPHY_COMMAND, source, &found);
         copied = found.end) {
        buf_add(&out, str_slice(source, copied, found.start));
        if (found.groups[1].len)
            buf_add(&out, S("\\section*{References}\\begin{enumerate}"));
        else if (found.groups[2].len)
            buf_add(&out, S("\\end{enumerate}"));
        else
            buf_format(&out, "\\item \\hypertarget{%.*s}{}", STR_ARG(found.groups[3]));
    }
    buf_add(&out, str_skip(source, copied));
    conversion->input = buf_str(&out);
    if (!copied && regex_test(arena, "(?m)^[^%\\n]*\\\\(?:bibliography|addbibresource)\\{", source))
        VEC_PUSH(arena, &conversion->warnings,
                 S("Its bibliography is in another file, which is not read, so citations show "
                   "their keys."));
    return true;
}
