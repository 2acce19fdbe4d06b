/* A highlight is only boxes on a page, a line each. The words in them are joined as prose is. */
#include "readers/pdf/notes.h"

#include "base/codec.h"
#include "base/map.h"
#include "base/utf8.h"

enum {
    MOST_NOTES = 20000,
    MOST_MARKED_BYTES = 10000,
};

static Map hyphenated_words(Arena *arena, const Pdf *pdf)
{
    Map words = {0};
    VEC_EACH (const PdfPage, page, &pdf->pages)
        VEC_EACH (const PdfLine, line, &page->lines)
            for (size_t i = 0; i < line->word_count; i++)
                if (str_contains(line->words[i].text, S("-")))
                    (void)map_add(arena, &words, str_trim_any(line->words[i].text, "().,;:"));
    return words;
}

/* A hyphen at the end of a line stays if the document has the word so elsewhere. */
static void add_line(Buf *text, Str line, const Map *hyphenated)
{
    Str before = buf_str(text), rest = line;
    if (str_last(before) != '-' || !rune_is_lower(utf8_first(line))) {
        buf_add_part(text, S(" "), line);
        return;
    }
    Str head = str_skip(before, str_find_last(before, ' ') + 1), tail = str_cut(&rest, ' ');
    Str whole = str_format(text->arena, "%.*s%.*s", STR_ARG(head), STR_ARG(tail));
    if (!map_find(hyphenated, str_trim_any(whole, "().,;:")))
        buf_truncate(text, text->len - 1);
    buf_add(text, line);
}

static Annotation read_note(Arena *arena, const Pdf *pdf, const PdfMarkup *markup,
                            const Map *hyphenated)
{
    Buf text = buf_new(arena);
    for (size_t i = 0; i < markup->covered.count && text.len < MOST_MARKED_BYTES; i++) {
        Buf line = buf_new(arena);
        pdf_add_words_in(&line, &pdf->pages.items[markup->page - 1], markup->covered.items[i],
                         MOST_MARKED_BYTES);
        add_line(&text, buf_str(&line), hyphenated);
    }
    /* Some programs copy the marked words into the comment. */
    Str comment = markup->comment;
    if (text.len && str_equal(utf8_squash(arena, comment), utf8_squash(arena, buf_str(&text))))
        comment = S("");
    if (markup->strikes && text.len)
        comment = str_trim(str_format(arena, "(struck out) %.*s", STR_ARG(comment)));
    return (Annotation){markup->page, buf_str(&text), comment};
}

Annotations pdf_read_notes(Arena *arena, const Pdf *pdf)
{
    Annotations notes = {0};
    Map hyphenated = pdf->markups.count ? hyphenated_words(arena, pdf) : (Map){0};
    for (size_t i = 0; i < MIN(pdf->markups.count, (size_t)MOST_NOTES); i++) {
        const PdfMarkup *markup = &pdf->markups.items[i];
        if ((size_t)markup->page > pdf->pages.count)
            break;
        Annotation note = read_note(arena, pdf, markup, &hyphenated);
        if (note.text.len || note.comment.len)
            VEC_PUSH(arena, &notes, note);
    }
    return notes;
}

Str pdf_print_digest(Arena *arena, const Pdf *pdf)
{
    Arena *scratch = arena_new();
    Buf print = buf_new(scratch);
    VEC_EACH (const PdfPage, page, &pdf->pages) {
        buf_format(&print, "\f%zu ", page->images.count);
        VEC_EACH (const PdfLine, line, &page->lines)
            for (size_t i = 0; i < line->word_count; i++)
                buf_add(&print, line->words[i].text);
    }
    Str digest = codec_sha256(arena, buf_str(&print));
    arena_free(scratch);
    return digest;
}
