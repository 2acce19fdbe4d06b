/* Both ends of the bridge to pandoc: a manuscript as it is prepared, and the HTML that comes back.
 */
#include "base/utf8.h"
#include "check.h"
#include "fuzz.h"
#include "readers/page/page.h"
#include "readers/pandoc/parts.h"

void fuzz_one(Arena *arena, Str input)
{
    static bool (*const STEPS[])(Conversion *, Error *) = {prepare_docx, prepare_odt, prepare_epub,
                                                           prepare_rtf, prepare_latex};
    Error err;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        Conversion conversion = {arena, input};
        if (!STEPS[i](&conversion, &err))
            check_error(&err);
        REQUIRE(check_is_clean(conversion.title));
    }
    Str html = fuzz_exact(arena, utf8_sanitize(arena, input));
    const Document *doc = page_read_converted(arena, html, S(""), input.len % 2, &err);
    if (doc)
        check_document(arena, doc);
    else
        check_error(&err);
}
