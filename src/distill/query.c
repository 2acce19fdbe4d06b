/* A question has words that name its subject and words that only frame it: in "Which optimizer do
 * the authors use?" the subject is "optimizer". With no subject, it is about the whole document. */
#include "distill/query.h"

#include "base/regex.h"
#include "base/utf8.h"

#define FRAME_WEIGHT 0.3

/* Marks that stand between spaces, in any quotes, and are more than a sentence's punctuation. */
#define SIGN \
    "(?<!\\S)[\"'`]?(?![-.,;!?()\"'`]+(?!\\S))([!#-&(-/:-@\\[-_{-~]{2,4}?)[\"'`]?[?,.]?(?!\\S)"

#define NO_TERM_ID SIZE_MAX

enum {
    FIRST_HIRAGANA = 0x3041,
    LAST_HIRAGANA = 0x309F,
};

/* Words for the document, its writers, and the act of asking. */
static const char FRAME_WORDS[] =
    "paper article document study page text video talk post work author researcher "
    "use describe discuss explain mention say tell give show find please kind type exactly "
    "specific particular look consider explore come get long big";

/* Words that ask for the gist when nothing more is named. */
static const char GIST_WORDS[] =
    "summary summarize summarise overview gist tldr tl dr abstract main key central point idea "
    "topic subject takeaway contribution finding purpose goal aim brief briefly short message";

/* Chinese particles and question words, which the pairs of a question are full of. */
static const char PARTICLES[] = "的了是吗嗎呢么麼什哪谁誰怎多少何";

/* Whether a pair of characters has a particle. Japanese writes its own in hiragana. */
static bool has_particle(Str word)
{
    for (size_t at = 0; at < word.len;) {
        size_t start = at;
        Rune rune = utf8_next(word, &at);
        if ((rune >= FIRST_HIRAGANA && rune <= LAST_HIRAGANA) ||
            str_contains(str_from(PARTICLES), str_slice(word, start, at)))
            return true;
    }
    return false;
}

static void add_terms(Arena *arena, Query *query, bool with_stop_words)
{
    Map frame = terms_stem_set(query->vocabulary, str_from(FRAME_WORDS));
    Map seen = {0};
    TermScanner scanner = terms_scan(query->vocabulary, query->text);
    for (Term term; query->terms.count < QUERY_MOST_TERMS && terms_next(&scanner, &term);)
        if ((with_stop_words || !term.is_stop) && map_add(arena, &seen, term.stem))
            VEC_PUSH(arena, &query->terms,
                     (QueryTerm){term, map_find(&frame, term.stem) || has_particle(term.word)
                                           ? FRAME_WEIGHT
                                           : 1});
}

static void add_signs(Arena *arena, Query *query)
{
    Map seen = {0};
    for (Match found = {0};
         query->terms.count < QUERY_MOST_TERMS && regex_next(arena, SIGN, query->text, &found);) {
        Str sign = found.groups[1];
        size_t start = (size_t)(sign.ptr - query->text.ptr);
        if (!map_add(arena, &seen, sign))
            continue;
        query->has_signs = true;
        VEC_PUSH(arena, &query->terms,
                 (QueryTerm){{sign, sign, NO_TERM_ID, start, start + sign.len}, 1, true});
    }
}

static bool names_no_subject(const Query *query)
{
    Map gist = terms_stem_set(query->vocabulary, str_from(GIST_WORDS));
    VEC_EACH (const QueryTerm, asked, &query->terms)
        if (asked->weight > FRAME_WEIGHT && !map_find(&gist, asked->term.stem))
            return false;
    return true;
}

static bool has_any(Str text, const char *const *cues, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_contains_nocase(text, str_from(cues[i])))
            return true;
    return false;
}

/* "main" or "text" alone is a word to look up, not a question. */
static bool asks_for_gist(Str text)
{
    static const char *const CUES[] = {"what",  "summar", "overview", "gist",
                                       "tldr",  "tl;dr",  "about",    "this",
                                       "main ", "key ",   "takeaway", "abstract"};
    return has_any(text, CUES, COUNT_OF(CUES));
}

static bool asks_for_number(Str text)
{
    static const char *const CUES[] = {"how many", "how much",  "how large", "how big",
                                       "how long", "how often", "size",      "number of",
                                       "percent",  "what year"};
    return has_any(text, CUES, COUNT_OF(CUES));
}

static bool is_question(Str text)
{
    static const char *const OPENERS[] = {"what", "which", "who", "when", "where",
                                          "why",  "how",   "do",  "does", "did",
                                          "is",   "are",   "was", "were", "can"};
    Str rest = str_trim(text);
    return str_last(rest) == '?' ||
           str_lookup(str_cut(&rest, ' '), OPENERS, COUNT_OF(OPENERS)) >= 0;
}

static Strs quoted_phrases(Arena *arena, Str text)
{
    Strs phrases = {0};
    Map seen = {0};
    for (Str rest = text; rest.len && phrases.count < QUERY_MOST_TERMS;) {
        (void)str_cut(&rest, '"');
        bool is_closed = str_contains(rest, S("\""));
        Str phrase = str_trim(str_cut(&rest, '"'));
        if (is_closed && phrase.len && map_add(arena, &seen, phrase))
            VEC_PUSH(arena, &phrases, phrase);
    }
    return phrases;
}

Query query_parse(Arena *arena, Str text)
{
    Query query = {.text = text, .vocabulary = vocabulary_new(arena)};
    add_terms(arena, &query, false);
    add_signs(arena, &query);
    query.phrases = quoted_phrases(arena, text);
    query.is_general = !query.phrases.count && asks_for_gist(text) && names_no_subject(&query);
    query.is_question = is_question(text);
    query.wants_number = asks_for_number(text);
    if (query.is_question) {
        query.wants_results =
            regex_test(arena, "(?i)how much|better|improv|perform|result|accura|best|score", text);
        query.wants_data =
            regex_test(arena, "(?i)data|corp(?:us|ora)|language|domain|annotat|source", text);
        query.wants_rivals =
            regex_test(arena, "(?i)baseline|compar|previous|state.of|other|existing", text);
    }
    if (query.terms.count == 0)
        add_terms(arena, &query, true);
    return query;
}
