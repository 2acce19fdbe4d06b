/* The steps, all in html/: parse, read the metadata, find the content, and turn
 * it into blocks. A page whose content comes to nothing is tried whole, and then by its
 * description, each with a warning. Papers have readers of their own, in readers/page/parts.h. */
#include "readers/page/page.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "html/blocks/blocks.h"
#include "html/challenge.h"
#include "html/content/content.h"
#include "html/images.h"
#include "html/metadata.h"
#include "readers/format.h"
#include "readers/page/parts.h"
#include "refs/names/names.h"

enum {
    OPENING_BYTES = 1000 /* enough to tell a notice from content */
};

#define ADVICE "Save it from a browser and read the file, or try another address for it."

static void add_authors(Arena *arena, Work *work, Str byline)
{
    bool is_list = str_contains(byline, S(",")) || str_contains(byline, S(" and "));
    Authors authors = is_list ? names_split_list(arena, byline) : (Authors){0};
    if (authors.count == 0)
        VEC_PUSH(arena, &authors, names_split_one(arena, byline));
    /* A lone word after a full name is a degree or an employer. */
    VEC_EACH (const Author, author, &authors)
        if (author->given.len || !authors.items[0].given.len)
            VEC_PUSH(arena, &work->authors, *author);
}

static Document *describe(Arena *arena, const Metadata *metadata)
{
    Document *doc = doc_new(arena, KIND_PAGE);
    doc->work = (Work){.title = metadata->title, .year = metadata->year, .venue = metadata->site};
    doc->date = metadata->date;
    VEC_EACH (const Str, byline, &metadata->authors)
        if (!str_equal_nocase(*byline, metadata->site))
            add_authors(arena, &doc->work, *byline);
    return doc;
}

static bool has_content(Arena *arena, const Document *doc)
{
    Buf text = buf_new(arena);
    VEC_EACH (const Section, section, &doc->sections) {
        if (text.len >= OPENING_BYTES)
            break;
        buf_add_part(&text, S(" "), section->title);
        VEC_EACH (const Block, block, &section->blocks)
            if (block->type != BLOCK_IMAGE && text.len < OPENING_BYTES)
                buf_add_part(&text, S(" "), utf8_prefix(block->text, OPENING_BYTES));
    }
    return text.len && !challenge_is_script_notice(arena, buf_str(&text));
}

static bool runs_scripts(const DomNode *html)
{
    return dom_find(html, GUMBO_TAG_SCRIPT) || dom_find(html, GUMBO_TAG_NOSCRIPT);
}

static bool add_whole_page(Arena *arena, Document *doc, DomNode *html, const BlockOptions *options)
{
    DOM_EACH (DomNode, node, html)
        node->dropped = node->tag == GUMBO_TAG_NOSCRIPT;
    doc->sections = (Sections){0};
    blocks_add(arena, doc, &(DomNodes){&html, 1}, options);
    if (!has_content(arena, doc))
        return false;
    doc_warn(arena, doc, "No main content was found, so this is all the text of the page.%s",
             runs_scripts(html) ? " It may need JavaScript to show more." : "");
    return true;
}

static bool add_description(Arena *arena, Document *doc, const DomNode *html, Str description,
                            Error *err)
{
    const char *cause = runs_scripts(html) ? "is empty without JavaScript" : "has no text";
    if (!description.len)
        return FAIL(err, ERROR_BAD_INPUT, "The page %s. " ADVICE, cause);
    doc->sections = (Sections){0};
    doc_add_block(arena, doc, (Block){BLOCK_PARAGRAPH, description});
    doc_warn(arena, doc, "The page %s; this is only its description of itself. " ADVICE, cause);
    return true;
}

Document *page_read(Arena *arena, Str utf8, Str url, Error *err)
{
    DomNode *html = dom_parse(arena, utf8, err);
    if (!html)
        return NULL;
    if (challenge_is_bot_check(arena, html)) {
        error_set(err, ERROR_BAD_INPUT,
                  "The site sent a bot challenge in place of the page. " ADVICE);
        return NULL;
    }
    Metadata metadata = metadata_read(arena, html);
    Document *doc = describe(arena, &metadata);
    LinkBase base = links_base(arena, html, url.len ? url : links_saved_from(arena, utf8));
    base.is_saved = !url.len;
    BlockOptions options = {&base, .makes_sections = true};
    if (!page_read_latexml(&base, html, doc) && !page_read_journal(&base, html, doc)) {
        DomNodes content = content_find(arena, html);
        blocks_add(arena, doc, &content, &options);
    }
    if (!doc->abstract.len && !has_content(arena, doc) &&
        !add_whole_page(arena, doc, html, &options) &&
        !add_description(arena, doc, html, metadata.description, err))
        return NULL;
    if (doc->kind == KIND_PAGE)
        doc->images = images_candidates(&base, html, doc);
    doc->links = links_outside(&base, html, doc);
    return links_check(base.bytes, err) && blocks_check(doc, err) ? doc : NULL;
}

#define HTML_PROLOG "(?is)^(?:[\\s\\x{FEFF}\\x{FFFD}]|<\\?.*?\\?>|<!--.*?-->)*+"

static bool is_html(const Evidence *file)
{
    return evidence_matches(file, HTML_PROLOG "<(?:!doctype\\s+html|html|head|body)[\\s>]");
}

/* A README often opens with HTML for its logo, and goes on in Markdown. */
static bool looks_like_html(const Evidence *file)
{
    return evidence_matches(file,
                            HTML_PROLOG "<(?:title|meta|link|script|style|main|article|section|"
                                        "header|nav|div|h[1-6]|p|table|[uod]l|pre|blockquote|"
                                        "center|font|form|span|img|br|[abi])[\\s/>]") &&
           !evidence_matches(file, "\\n\\n(?:#{1,6} \\S|```)");
}

static Document *read_file(const Evidence *file, Error *err)
{
    return page_read(file->arena, file->decoded.text, file->url, err);
}

const Format FORMAT_HTML = {
    .name = "HTML",
    .read = read_file,
    .is_proven = is_html,
    .types = "^(?:text/html|application/xhtml\\+xml)$",
    .extensions = "^[sx]?html?$",
    .is_likely = looks_like_html,
    .collected = "^[sx]?html?$",
};
