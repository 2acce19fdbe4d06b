/* The wording of entries: joining their rows, and telling them from other text. */
#include "layout/bibliography/bibliography.h"

#include "base/regex.h"
#include "layout/maths/inline.h"
#include "layout/prose/hyphens.h"
#include "text/particles.h"

static const char AUTHOR[] =
    "^(?:" NAME_SURNAME "(?: " NAME_SURNAME
    "){0,2}(?:, ?\\p{Lu}(?:\\p{Lu}{0,2}\\b|\\p{Ll}+(?:[,.;]| \\p{Lu}| and| \\())"
    "| \\p{Lu}{1,3}[,.; ])|(?:\\p{Lu}\\.[ -]?){1,3} ?" NAME_SURNAME "|" NAME_SURNAME
    "(?: \\p{Lu}\\.?)* " NAME_SURNAME "(?:, | and |\\. )|" NAME_REPEAT_DASH "|[,.] )";

static const char DATED[] =
    "(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])|https?:|www\\.|\\bn\\. ?d\\.|\\bs\\. ?[df]\\."
    "|(?i:in press|forthcoming|to appear|submitted|unpublished|in prep|preprint|arxiv|\\bdoi\\b"
    "|(?:private|personal) comm|no prelo|en prensa|sous presse|im druck|\\bibid)";

static const char BIBLIOGRAPHIC[] =
    "\\b\\p{Lu}\\.(?:,| ?\\p{Lu}| \\(| &| and)|\\p{Ll} \\p{Lu}{1,3}[,.] |[0-9] ?[-–] "
    "?[0-9]+(?:[.,]| \\(|$)"
    "|\\bet al\\b|\\bpp?\\. ?[0-9]|\\b(?:In:? \\p{Lu}|Proc|Journal|Press\\b|arXiv|doi|DOI)|https?:";

static const char NOTICE[] =
    "(?i)^(?:(?:manuscript )?(?:received|accepted|submitted|revised|recebido|recibido|aceito)\\b"
    "|publisher['’]?s note|copyright\\b|©|open access\\b|(?:how to )?cite this|citation:|disclaimer"
    "|this (?:article|work|is an)\\b|springer nature remains|submit your|(?:associate )?editor\\b"
    "|acknowledge?ments?\\b|conflicts? of interest|department of [^.]*,|e-?mail\\b)";

/* TeX draws an underscore as a rule, which leaves a gap in the DOI of a book's chapter. */
static void restore_underscore(Arena *arena, Buf *text)
{
    static const char BOOK_DOI[] = "10\\.1007/[0-9-]{12,16}[0-9Xx] (?=[0-9]{1,3}(?:[.,]|$))";
    Match match;
    if (regex_find(arena, BOOK_DOI, buf_str(text), &match))
        text->ptr[match.end - 1] = '_';
}

Str draft_text(const Layout *layout, const Draft *draft)
{
    Buf text = buf_new(layout->arena);
    VEC_EACH (const ListRow, row, &draft->rows) {
        for (const Line *line = row->first; line <= row->last; line++) {
            Line plain = *line;
            inline_make_plain(layout, &plain);
            hyphens_prepare_join(layout, &text, line_rest(&plain));
            buf_add(&text, line_rest(&plain));
        }
    }
    restore_underscore(layout->arena, &text);
    return buf_str(&text);
}

bool entry_is_dated(Arena *arena, Str text)
{
    return regex_test(arena, DATED, text);
}

bool entry_opens_with_author(Arena *arena, Str text)
{
    return regex_test(arena, AUTHOR, text);
}

bool entry_is_bibliographic(Arena *arena, Str text)
{
    return regex_test(arena, BIBLIOGRAPHIC, text);
}

bool entry_is_notice(Arena *arena, Str text)
{
    return regex_test(arena, NOTICE, text);
}
