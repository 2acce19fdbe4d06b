/* A file's format comes from its bytes, then its declared type, then its extension, and last from
 * what it looks like. */
#include "readers/format.h"

#include "base/regex.h"

/* Within each kind of evidence, the first that fits wins. */
static const Format *const FORMATS[] = {
    &FORMAT_PDF,  &FORMAT_TEI,        &FORMAT_JATS, &FORMAT_FEED,     &FORMAT_HTML, &FORMAT_VIDEO,
    &FORMAT_CARD, &FORMAT_MANUSCRIPT, &FORMAT_JSON, &FORMAT_MARKDOWN, &FORMAT_TEXT,
};

static bool matches(Arena *arena, const char *pattern, Str label)
{
    return pattern && regex_test(arena, pattern, label);
}

const Format *format_guess(const Evidence *file)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (matches(file->arena, FORMATS[i]->types, file->type))
            return FORMATS[i];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (matches(file->arena, FORMATS[i]->extensions, file->extension))
            return FORMATS[i];
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->is_likely && FORMATS[i]->is_likely(file))
            return FORMATS[i];
    return &FORMAT_TEXT;
}

const Format *format_find(const Evidence *file, Error *err)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->is_proven && FORMATS[i]->is_proven(file))
            return FORMATS[i];
    if (file->binary)
        error_set(err, ERROR_BAD_INPUT,
                  "This is %s, which lectern cannot read. It reads PDF, TEI, JATS, HTML, DOCX, "
                  "ODT, EPUB, RTF, LaTeX, Markdown, plain text, JSON and feeds: convert or unpack "
                  "the file to one of those.",
                  file->binary);
    else if (file->start.len == 0)
        error_set(err, ERROR_BAD_INPUT, "The file is empty.");
    else
        return format_guess(file);
    return NULL;
}

bool format_fits(const Format *format, const Evidence *file)
{
    return (format->is_proven && format->is_proven(file)) ||
           (format->is_likely && format->is_likely(file));
}

bool format_is_collected(Arena *arena, Str name)
{
    size_t dot = str_find_last(name, '.');
    Str extension = dot == STR_NOT_FOUND ? S("") : str_lower(arena, str_skip(name, dot + 1));
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (matches(arena, FORMATS[i]->collected, extension))
            return true;
    return false;
}
