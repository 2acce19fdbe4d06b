/* Blocks are cut into sentences, and each is kept unless its shape or its words show that it is a
 * fragment or a part of the apparatus around the text. */
#include "distill/statements.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "text/sentences.h"

#define CAPTION_LABEL \
    "^(?:\\pL+\\.? ){1,3}?[A-Z]?\\.?[0-9IVX]+(?:[.-][0-9]+)*[a-z]?\\s*[:.|–—-]?\\s+"

/* The marks of a bibliography's entry, wherever it stands. */
#define BIBLIOGRAPHY_LINE                                                                      \
    "^(?:\\[\\d+\\] )?\\p{Lu}[\\pL'-]+,? (?:\\p{Lu}\\.[ -]?){1,3}(?:,|&|and |\\(\\d{4})|"      \
    "^In:? (?:Proc|Advances in)|^(?:Proceedings|Retrieved|Archived|Accessed) |arXiv preprint|" \
    "\\b(?:ISBN|ISSN|doi:)|\\b\\d+ ?\\(\\d+\\) ?[:,] ?\\d+[–-]+\\d+"

#define BOILERPLATE                                                                              \
    "(?i)©|\\b(?:all rights reserved|copyright (?:\\(c\\)|\\d{4})|creative commons|"            \
    "(?:we|site|website) uses? cookies|privacy policy|terms of (?:use|service)|click here|"      \
    "our newsletter|subscribe (?:to (?:our|my|the channel)|now)|corresponding author|"           \
    "correspondence (?:to|should)|equal contribution|contributed equally|e-?mail:|"              \
    "permission to make digital|(?:competing|conflicts? of) interests?|last (?:updated|edited|"  \
    "modified) on|affiliate links?)|^(?:keywords|tags:|index terms|posted (?:by|on)|written by|" \
    "photo(?:graph)?(?: by|:)|(?:received|accepted|published|updated):? (?:on )?(?:\\w+ )?\\d)|" \
    "^(?-i:By \\p{Lu}\\p{Ll}+ \\p{Lu})"

#define MARKUP "<[/a-z][^<>]*+>[^<]*+<[/a-z]"

enum {
    FEWEST_WORDS = 4,
    LONGEST_SENTENCE = 1200, /* bytes */
    LONGEST_SPOKEN_SENTENCE = 500,
    SHORTEST_RUN = 160,
    LONGEST_RUN = 320,
    PUNCTUATED_SHARE_DIVISOR = 5, /* punctuated text has this share in closed sentences */
};

/* Speakers tend to start a new thought with these. */
static const char *const TURNS[] = {" so ", " now ", " but ", " okay ", " and then ", " and "};

static bool is_bibliography(Arena *arena, const Document *doc, const Passage *passage)
{
    const Section *section = passage_section(doc, passage);
    return passage->section == PASSAGE_IN_REFERENCES ||
           (section && (heading_is_references(arena, section->title) ||
                        regex_test(arena, "(?i)^(?:further reading|citations)$", section->title)));
}

/* The part of a block that is prose, as offsets. */
static Passage prose_of(Arena *arena, Passage passage)
{
    const Block *block = passage.block;
    bool is_prose =
        block->type != BLOCK_CODE && block->type != BLOCK_FORMULA && block->type != BLOCK_IMAGE;
    passage.start = 0;
    passage.end = is_prose ? block->text.len : 0;
    if (block_takes_caption(block))
        passage.end = block->caption_len;
    Match label;
    if (regex_find(arena, CAPTION_LABEL, utf8_prefix(passage_text(&passage), SHORTEST_RUN),
                   &label) &&
        (block_takes_caption(block) ||
         regex_test(arena, "^(?:Fig|Tab)(?i:ure|le|\\.) \\S+[:.] ", label.groups[0])))
        passage.start = label.end;
    return passage;
}

static void push_trimmed(Arena *arena, Passages *list, Passage passage)
{
    Str text = str_trim(passage_text(&passage));
    if (text.len == 0)
        return;
    passage.start = (size_t)(text.ptr - passage.block->text.ptr);
    passage.end = passage.start + text.len;
    VEC_PUSH(arena, list, passage);
}

/* Adds the sentences of a block that `chosen` touches. */
static void add_sentences(Arena *arena, Passages *sentences, Passage chosen)
{
    Passage sentence = prose_of(arena, chosen);
    Str text = str_slice(chosen.block->text, 0, sentence.end);
    for (; sentence.start < MIN(text.len, chosen.end); sentence.start = sentence.end) {
        sentence.end = sentence_end(text, sentence.start);
        if (sentence.end > chosen.start)
            push_trimmed(arena, sentences, sentence);
    }
}

Passages statements_all_sentences(Arena *arena, const Document *doc, const Selection *selection)
{
    Passages passages = passages_of(arena, doc, selection);
    Passages sentences = {0};
    for (size_t i = 0; i < passages.count;) {
        Passage chosen = passages.items[i];
        for (; i < passages.count && passages.items[i].block == chosen.block; i++)
            chosen.end = passages.items[i].end;
        bool is_description = doc->kind == KIND_VIDEO && chosen.section == PASSAGE_IN_ABSTRACT &&
                              selection->parts.count == 0;
        if (!is_description && !is_bibliography(arena, doc, &chosen))
            add_sentences(arena, &sentences, chosen);
    }
    return sentences;
}

static bool is_punctuated(const Passages *sentences)
{
    size_t all = 0;
    size_t closed = 0;
    VEC_EACH (const Passage, sentence, sentences) {
        Str text = passage_text(sentence);
        all += text.len;
        closed += text.len <= LONGEST_SENTENCE && sentence_is_closed(text) ? text.len : 0;
    }
    return closed * PUNCTUATED_SHARE_DIVISOR >= all;
}

static size_t run_length(Str text)
{
    if (text.len <= LONGEST_RUN)
        return text.len;
    Str longest = utf8_prefix(text, MIN((size_t)LONGEST_RUN, text.len - SHORTEST_RUN / 2));
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        size_t turn = str_find(str_skip(longest, SHORTEST_RUN), str_from(TURNS[i]));
        if (turn != STR_NOT_FOUND)
            return SHORTEST_RUN + turn;
    }
    size_t space = str_find_last(longest, ' ');
    return space != STR_NOT_FOUND && space >= SHORTEST_RUN ? space : longest.len;
}

static void add_runs(Arena *arena, Passages *statements, Passage whole)
{
    for (Passage run = whole; run.start < whole.end; run.start = run.end) {
        run.end = run.start + run_length(str_slice(whole.block->text, run.start, whole.end));
        push_trimmed(arena, statements, run);
    }
}

/* A formula or a page may cut a sentence in two. List items often do without the stop. */
static bool is_whole(Arena *arena, const Passage *sentence)
{
    Str text = passage_text(sentence);
    bool is_item = sentence->block->type == BLOCK_LIST_ITEM && str_last(text) != ':';
    return text.len <= LONGEST_SENTENCE && (is_item || sentence_is_closed(text)) &&
           !(sentence->start == 0 && regex_test(arena, "^(?:\\p{Ll}+[ ,]|[,.;)])", text));
}

/* Enough words, and more letters than signs. Two CJK characters make a word. */
static bool is_wordy(Str text)
{
    size_t half_words = 0;
    size_t letters = 0;
    size_t others = 0;
    bool in_word = false;
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        bool is_letter = rune_is_letter(rune) || (rune >= 0x80 && rune_is_mark(rune));
        if (rune >= 0x80 && rune_is_cjk(rune))
            half_words++;
        else if (is_letter && !in_word)
            half_words += 2;
        in_word = is_letter || (in_word && !rune_is_space(rune));
        letters += is_letter;
        others += !is_letter && rune != ' ' && !rune_is_digit(rune);
    }
    return half_words >= 2 * FEWEST_WORDS && letters > others;
}

static bool is_quotable(Arena *arena, Str text)
{
    return is_wordy(text) && !regex_test(arena, BIBLIOGRAPHY_LINE, text) &&
           !regex_test(arena, BOILERPLATE, text) && !regex_test(arena, MARKUP, text);
}

/* What the author has struck out is no claim of theirs. */
static bool is_mostly_struck(Arena *arena, SpanWindow *window, const Passage *passage)
{
    Block view = block_in_window(arena, window, passage->block, passage->start, passage->end);
    size_t struck = 0;
    VEC_EACH (const Span, span, &view.spans)
        if (span->type == SPAN_STRUCK && span->start < passage->end && span->end > passage->start)
            struck += MIN(span->end, passage->end) - MAX(span->start, passage->start);
    return 2 * struck > passage->end - passage->start;
}

Passages statements_of(Arena *arena, const Document *doc, const Selection *selection)
{
    Passages sentences = statements_all_sentences(arena, doc, selection);
    bool has_stops = is_punctuated(&sentences);
    Passages units = {0};
    VEC_EACH (const Passage, sentence, &sentences) {
        size_t length = sentence->end - sentence->start;
        if (!has_stops || (doc->kind == KIND_VIDEO && length > LONGEST_SPOKEN_SENTENCE))
            add_runs(arena, &units, *sentence);
        else if (doc->kind == KIND_VIDEO || is_whole(arena, sentence))
            VEC_PUSH(arena, &units, *sentence);
    }
    Passages statements = {0};
    SpanWindow window = {0};
    VEC_EACH (const Passage, unit, &units)
        if (is_quotable(arena, passage_text(unit)) && !is_mostly_struck(arena, &window, unit))
            VEC_PUSH(arena, &statements, *unit);
    return statements;
}
