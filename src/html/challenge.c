/* A challenge has almost no text, and a title, words or elements that the common bot filters use.
 * An article about such filters has the words too, but not the brevity. */
#include "html/challenge.h"

#include "base/regex.h"

enum {
    MAX_CHALLENGE_BYTES = 1500,
    MAX_WORDED_BYTES = 700, /* of a page that is known by its words alone */
    MAX_NOTICE_BYTES = 300,
};

static const char TITLES[] =
    "(?i)^(?:just a moment|one moment, please|attention required|checking your browser"
    "|pardon our interruption|client challenge|making sure you.re not a bot|are you a (?:ro)?bot"
    "|robot or human|robot check|human verification|bot verification|ddos-guard"
    "|vercel security checkpoint|access to this page has been denied)";

static const char WORDS[] =
    "(?i)(?:verify(?:ing)?|confirm|prove|make sure)(?: that)? you(?: are|.re) (?:a )?(?:human|not "
    "a "
    "(?:ro)?bot)|checking (?:your browser before|if the site connection is secure)"
    "|enable javascript and cookies to continue|enable js and disable any ad blocker"
    "|unusual traffic from your|incapsula incident id|^access denied.{0,300}reference #";

static const char *const IDS[] = {
    "challenge-form", "challenge-running", "challenge-error-text", "cf-challenge-running",
    "px-captcha",     "anubis_challenge",  "sec-if-cpt-container"};

static const Str SOURCES[] = {STR_INIT("captcha-delivery.com"), STR_INIT("/_Incapsula_Resource?CW"),
                              STR_INIT("awswaf.com/"), STR_INIT("/orchestrate/chl_page/")};

static const char NOTICES[] =
    "(?i)^\\W*(?:loading|please wait|redirecting)\\W*$"
    "|(?:enable|turn on|activate|requires?|needs?|without) (?:\\w+ )?javascript"
    "|javascript (?:is|must be|needs to be|seems to be) (?:required|disabled|enabled|not|turned)";

static bool has_little_text(const DomNode *html)
{
    size_t bytes = 0;
    DOM_EACH (const DomNode, node, html)
        if (dom_is_text(node) && node->parent->tag != GUMBO_TAG_SCRIPT &&
            node->parent->tag != GUMBO_TAG_STYLE)
            bytes += str_trim(node->text).len;
    return bytes <= MAX_CHALLENGE_BYTES;
}

static bool has_filter_element(const DomNode *html, bool is_blank)
{
    DOM_EACH (const DomNode, node, html) {
        if (str_lookup(dom_attribute(node, S("id")), IDS, COUNT_OF(IDS)) >= 0)
            return true;
        /* Pages that were let through load these scripts too. */
        for (size_t i = 0; is_blank && i < COUNT_OF(SOURCES); i++)
            if (str_contains(dom_attribute(node, S("src")), SOURCES[i]))
                return true;
    }
    return false;
}

bool challenge_is_bot_check(Arena *arena, const DomNode *html)
{
    const DomNode *body = dom_find(html, GUMBO_TAG_BODY);
    if (!body || !has_little_text(html))
        return false;
    const DomNode *title = dom_find(html, GUMBO_TAG_TITLE);
    Str text = dom_text(arena, body);
    return (title && regex_test(arena, TITLES, dom_text(arena, title))) ||
           (text.len <= MAX_WORDED_BYTES && regex_test(arena, WORDS, text)) ||
           has_filter_element(html, text.len <= MAX_NOTICE_BYTES);
}

bool challenge_is_script_notice(Arena *arena, Str text)
{
    return text.len <= MAX_NOTICE_BYTES && regex_test(arena, NOTICES, text);
}
