/* A fresh copy that still has most of the stored one's words is that page, whatever else it has.
 * Otherwise it is judged by how it opens, by a field for a password, and by its size. A stored copy
 * that is itself a notice is never worth keeping. */
#include "ingest/source/stand_in.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/terms.h"

enum {
    NOTICE_MOST_TOKENS = 600,
    NEAR_EMPTY_TOKENS = 50,
    NEAR_EMPTY_SHRINKAGE = 4, /* the stored copy has this many times as much */
    OPENING_BYTES = 300,
};

typedef struct {
    const char *description;
    const char *title;   /* a pattern for the title, or one of its parts between "|" or "-" */
    const char *opening; /* a pattern for the first words of the text */
} Notice;

#define STATUS_CODE \
    "[45]\\d\\d(?: error| not found| forbidden| bad \\w+| unauthorized| service.*| internal.*)?"
#define TITLE_PART(words) "(?i)(?:^|[|:·–—-] )(?:" words ")(?:$|[.!,]| ?[|:·–—-] )"

static const Notice NOTICES[] = {
    {"a sign-in page",
     TITLE_PART(
         "(?:please |user |member )?(?:sign|log)[ -]?[io]n(?: (?:to|with|or) .*| required| page)?"
         "|single sign-on|authentication required|session (?:has )?expired|anmeld(?:en|ung)"
         "|connexion|se connecter|iniciar "
         "sesi[oó]n|accedi|inloggen|вход|войти|登录|ログイン|로그인"),
     "(?i)(?:please|must|need to|have to) (?:be )?(?:sign|log)(?:g?ed)?[ -]?in"
     "|(?:sign[ -]?in|log[ -]?in|subscribe|register) (?:now )?(?:to "
     "(?:continue|read|view|access|see|your)|with)"
     "|session has (?:expired|timed out)|(?:subscribers|members) only"},
    {"an error page",
     TITLE_PART("(?:error |http )?" STATUS_CODE "|(?:an |server |internal server |database )?error"
                "|(?:page |file |article )?not found|access denied|forbidden|unauthori[sz]ed|oops"
                "|(?:under |down for |scheduled )?maintenance|(?:service |temporarily )+unavailable"
                "|fehler|erreur|errore|ошибка|错误|エラー"),
     "(?i)^\\W*(?:errors?|" STATUS_CODE
     ")(?:$|\\s*[^\\w\\s,])|(?:page|file|article|resource|url) (?:was |is )?not found"
     "|(?:can ?not|can.t|could not|couldn.t) (?:be )?f(?:ou|i)nd|something went wrong"
     "|an? (?:\\w+ )?error (?:has )?occurred|(?:temporarily|currently|service) unavailable"
     "|no longer (?:available|exists)|(?:down for|under(?:going)?|scheduled) maintenance"
     "|try again later|too many requests|rate limit exceeded|access (?:is )?denied"
     "|(?:do not|don.t) have (?:permission|access)|domain (?:is for sale|has expired)"
     "|account has been suspended"},
};

static size_t count_tokens(const Document *doc)
{
    size_t tokens = 0;
    VEC_EACH (const Section, section, &doc->sections)
        tokens += section->tokens;
    return tokens;
}

static Str text_of(Arena *arena, const Document *doc)
{
    Buf text = buf_new(arena);
    buf_add(&text, doc->abstract);
    VEC_EACH (const Section, section, &doc->sections) {
        buf_add_part(&text, S(" "), section->title);
        VEC_EACH (const Block, block, &section->blocks)
            buf_add_part(&text, S(" "), block->text);
    }
    return buf_str(&text);
}

static bool asks_for_password(Arena *arena, const Document *doc, Str bytes)
{
    return doc->kind == KIND_PAGE &&
           regex_test(arena, "(?i)<input\\s[^>]{0,500}\\btype\\s*=\\s*[\"']?password", bytes);
}

static const Notice *find_notice(Arena *arena, const Document *doc, Str text)
{
    Str opening =
        count_tokens(doc) <= NOTICE_MOST_TOKENS ? utf8_prefix(text, OPENING_BYTES) : S("");
    for (size_t i = 0; i < COUNT_OF(NOTICES); i++)
        if (regex_test(arena, NOTICES[i].title, doc->work.title) ||
            regex_test(arena, NOTICES[i].opening, opening))
            return &NOTICES[i];
    return NULL;
}

static bool has_most_words_of(Arena *arena, Str text, Str other)
{
    Vocabulary *vocabulary = vocabulary_new(arena);
    Map stems = terms_stem_set(vocabulary, text);
    size_t all = 0, found = 0;
    TermScanner scanner = terms_scan(vocabulary, other);
    for (Term term; terms_next(&scanner, &term);) {
        all += !term.is_stop;
        found += !term.is_stop && map_find(&stems, term.stem);
    }
    return 2 * found >= all;
}

bool stand_in_is_possible(Arena *arena, const Document *fresh, Str fresh_bytes)
{
    return fresh->kind != KIND_PAPER && fresh->kind != KIND_PDF && fresh->kind != KIND_VIDEO &&
           (count_tokens(fresh) <= NOTICE_MOST_TOKENS ||
            asks_for_password(arena, fresh, fresh_bytes));
}

const char *stand_in_describe(Arena *arena, const Document *fresh, Str fresh_bytes,
                              const Document *stored)
{
    Str text = text_of(arena, fresh), stored_text = text_of(arena, stored);
    size_t tokens = count_tokens(fresh), stored_tokens = count_tokens(stored);
    bool stored_is_notice =
        stored_tokens <= NOTICE_MOST_TOKENS && find_notice(arena, stored, stored_text);
    if (stored_is_notice || has_most_words_of(arena, text, stored_text))
        return NULL;
    const Notice *notice = find_notice(arena, fresh, text);
    if (notice)
        return notice->description;
    bool is_short = tokens <= NOTICE_MOST_TOKENS;
    bool has_same_title = str_equal(fresh->work.title, stored->work.title);
    if (asks_for_password(arena, fresh, fresh_bytes) && (is_short || !has_same_title))
        return NOTICES[0].description;
    bool has_shrunk = tokens * NEAR_EMPTY_SHRINKAGE <= stored_tokens;
    bool is_emptied_data = fresh->kind == KIND_JSON && stored->kind == KIND_JSON;
    return tokens <= NEAR_EMPTY_TOKENS && has_shrunk && !is_emptied_data ? "a nearly empty page"
                                                                         : NULL;
}
