/* RSS 2.0, RSS 1.0 and Atom as a document: the feed's own description, then a section an item, with
 * its date, authors, links and content.
 *
 * A feed and its items have the same parts, in every dialect: a title, a few facts, links, and
 * content. Tables say which elements hold them, so one function writes them all. */
#include "base/map.h"
#include "base/utf8.h"
#include "doc/compose.h"
#include "html/blocks/blocks.h"
#include "html/dom/prepare.h"
#include "html/dom/tags.h"
#include "readers/feed/parts.h"
#include "readers/format.h"

enum {
    MOST_NAMES = 4,
    MADE_TITLE_BYTES = 80,
    LONGEST_BASE_BYTES = 2048,
    MOST_ITEMS = 100000,
};

/* A fact comes from all the elements that have the first of its names that occurs. */
typedef struct {
    const char *label;
    const char *names[MOST_NAMES];
} Fact;

static const Fact FACTS[] = {
    {"Published", {"published", "pubDate", "dc:date", "issued"}},
    {"Updated", {"updated", "lastBuildDate", "modified"}},
    {"By", {"dc:creator", "author", "itunes:author", "managingEditor"}},
    {"Categories", {"category", "dc:subject"}},
    {"Duration", {"itunes:duration"}},
    {"Journal", {"arxiv:journal_ref", "prism:publicationName"}},
    {"DOI", {"arxiv:doi", "prism:doi"}},
    {"Comment", {"arxiv:comment"}},
    {"Total results", {"opensearch:totalResults"}},
};

/* Elements that hold a URL. An Atom link is of the kind that its `rel` says. */
static const struct {
    const char *label, *name, *rel;
} LINKS[] = {
    {"Link", "link", "alternate"},      {"Related", "link", "related"},
    {"Enclosure", "link", "enclosure"}, {"Enclosure", "enclosure"},
    {"Enclosure", "media:content"},     {"Content", "content"},
    {"Comments", "comments"},           {"Next page", "link", "next"},
};

/* Of two that are equally full, the earlier wins. */
static const char *const CONTENTS[] = {
    "content:encoded", "content",        "description",    "summary",           "subtitle",
    "tagline",         "dc:description", "itunes:summary", "media:description",
};

typedef struct {
    Arena *arena;
    Document *doc;
    Str url;
    size_t items;
    size_t elements; /* of the HTML in them, and paragraphs of their plain text */
    size_t link_bytes;
} Reader;

/* The URL that links inside `node` are relative to, by xml:base. */
static Str base_of(const Reader *reader, const xmlNode *node)
{
    if (!node)
        return reader->url;
    Str outer = base_of(reader, node->parent);
    Str own = xml_attribute(node, "base");
    bool is_usable = own.len > 0 && own.len <= LONGEST_BASE_BYTES;
    Str base = is_usable ? links_join(reader->arena, outer, own) : S("");
    return base.len ? base : outer;
}

static Str fact_value(Arena *arena, const xmlNode *node)
{
    const xmlNode *name = feed_child(node, "name");
    Str value = name ? feed_line(arena, name) : xml_words(arena, node);
    if (value.len == 0)
        value = xml_attribute(node, "label");
    return value.len ? value : xml_attribute(node, "term");
}

static Str fact_values(Arena *arena, const xmlNode *owner, const Fact *fact)
{
    Buf values = buf_new(arena);
    for (size_t i = 0; i < MOST_NAMES && fact->names[i] && values.len == 0; i++)
        FEED_EACH (node, owner, fact->names[i])
            buf_add_part(&values, S(", "), fact_value(arena, node));
    return buf_str(&values);
}

static void add_block(const Reader *reader, Composer *composer, BlockType type)
{
    Block block = compose_finish(composer, type);
    if (block.text.len)
        doc_add_block(reader->arena, reader->doc, block);
}

/* One line, without a fact that only repeats the one before it, as "Updated" often does. */
static void add_facts(const Reader *reader, const xmlNode *owner)
{
    Buf line = buf_new(reader->arena);
    Str previous = {0};
    for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
        Str values = fact_values(reader->arena, owner, &FACTS[i]);
        if (values.len && !str_equal(values, previous))
            buf_format(&line, "%s%s: %s", line.len ? " · " : "", FACTS[i].label, values.ptr);
        previous = values;
    }
    Composer composer = compose_new(reader->arena);
    compose_text(&composer, buf_str(&line));
    add_block(reader, &composer, BLOCK_PARAGRAPH);
}

/* As written. RSS has a link in the element's text, and Atom in an attribute. */
static Str link_target(Arena *arena, const xmlNode *node)
{
    static const char *const ATTRIBUTES[] = {"href", "url", "src"};
    for (size_t i = 0; i < COUNT_OF(ATTRIBUTES); i++)
        if (xml_attribute(node, ATTRIBUTES[i]).len)
            return str_trim(xml_attribute(node, ATTRIBUTES[i]));
    return feed_is(node, "content") ? S("") : xml_text(arena, node);
}

static bool has_rel(const xmlNode *link, const char *rel)
{
    Str own = xml_attribute(link, "rel");
    return !rel || str_equal_nocase(own.len ? own : S("alternate"), str_from(rel));
}

/* An item with no link may have an identifier that is one. */
static const xmlNode *main_link(Arena *arena, const xmlNode *owner)
{
    FEED_EACH (link, owner, "link")
        if (has_rel(link, "alternate") && link_target(arena, link).len)
            return link;
    const xmlNode *guid = feed_child(owner, "guid");
    bool is_link = str_starts_nocase(xml_text(arena, guid), S("http")) &&
                   !xml_has(guid, "isPermaLink", "false");
    return is_link ? guid : NULL;
}

static Str link_url(Reader *reader, const xmlNode *link)
{
    Str target = link ? link_target(reader->arena, link) : S("");
    if (!target.len || reader->link_bytes > LINKS_MAX_BYTES)
        return S("");
    Str base = base_of(reader, link);
    reader->link_bytes += base.len + target.len;
    return links_join(reader->arena, base, target);
}

/* The page that a feed or an item stands for, as a base for links; empty if there is none. */
static Str page_url(Reader *reader, const xmlNode *owner)
{
    Str url = link_url(reader, main_link(reader->arena, owner));
    return url.len <= LONGEST_BASE_BYTES ? url : S("");
}

/* A target that cannot be made an absolute URL is still shown, as text. */
static void add_link(Reader *reader, const char *label, const xmlNode *link, Map *seen)
{
    Arena *arena = reader->arena;
    Str url = link_url(reader, link);
    Str shown = url.len ? url : link_target(arena, link);
    if (shown.len == 0 || !map_add(arena, seen, shown))
        return;
    Composer composer = compose_new(arena);
    Str type = xml_attribute(link, "type");
    compose_text(&composer, str_from(label));
    if (type.len && !str_equal(type, S("text/html")))
        compose_text(&composer, str_format(arena, " (%.*s)", STR_ARG(type)));
    compose_text(&composer, S(": "));
    if (url.len)
        compose_open(&composer, SPAN_LINK, url);
    compose_text(&composer, shown);
    add_block(reader, &composer, BLOCK_PARAGRAPH);
}

static void add_links(Reader *reader, const xmlNode *owner)
{
    Map seen = {0};
    const xmlNode *first = main_link(reader->arena, owner);
    if (first)
        add_link(reader, "Link", first, &seen);
    for (size_t i = 0; i < COUNT_OF(LINKS); i++)
        FEED_EACH (link, owner, LINKS[i].name)
            if (has_rel(link, LINKS[i].rel))
                add_link(reader, LINKS[i].label, link, &seen);
}

typedef struct {
    const xmlNode *node;
    FeedText text;
} Content;

static Content fullest_content(Arena *arena, const xmlNode *owner)
{
    Content best = {0};
    size_t best_size = 0;
    for (size_t i = 0; i < COUNT_OF(CONTENTS); i++) {
        const xmlNode *node = feed_child(owner, CONTENTS[i]);
        if (!node)
            node = feed_child(feed_child(owner, "media:group"), CONTENTS[i]);
        FeedText text = feed_text(arena, node);
        size_t size = feed_text_size(text);
        if (size > best_size) {
            best = (Content){node, text};
            best_size = size;
        }
    }
    return best;
}

/* In plain text, a blank line ends a paragraph. */
static void add_plain_text(const Reader *reader, Str text)
{
    Composer composer = compose_new(reader->arena);
    while (text.len) {
        Str line = str_trim(str_cut(&text, '\n'));
        compose_text(&composer, line);
        compose_space(&composer);
        if (line.len == 0 || text.len == 0)
            add_block(reader, &composer, BLOCK_PARAGRAPH);
    }
}

/* Without xml:base, relative links in content were written for the item's own page. */
static void add_content(Reader *reader, const xmlNode *owner, Content content)
{
    if (!content.text.is_html) {
        add_plain_text(reader, content.text.source);
        return;
    }
    Str base = base_of(reader, content.node);
    Str page = page_url(reader, owner);
    if (page.len && str_equal(base, reader->url))
        base = page;
    Error err;
    if (blocks_add_fragment(reader->arena, reader->doc, content.text.source, base, &err))
        return;
    doc_warn(reader->arena, reader->doc, "An item's HTML is kept as text. %s", err.message);
    add_plain_text(reader, content.text.source);
}

static void add_parts(Reader *reader, const xmlNode *owner, Content content)
{
    add_facts(reader, owner);
    add_links(reader, owner);
    add_content(reader, owner, content);
}

/* An item without a title, such as a short post, is called by its first words. */
static Str made_title(Arena *arena, Content content, size_t number)
{
    Str words = feed_line(arena, content.node);
    if (words.len <= MADE_TITLE_BYTES)
        return words.len ? words : str_format(arena, "Item %zu", number);
    words = utf8_prefix(words, MADE_TITLE_BYTES);
    return str_format(arena, "%.*s…", STR_ARG(str_slice(words, 0, str_find_last(words, ' '))));
}

static Str title_of(Arena *arena, const xmlNode *owner)
{
    Str title = feed_line(arena, feed_child(owner, "title"));
    return title.len ? title : feed_line(arena, feed_child(owner, "dc:title"));
}

static bool check_elements(size_t count, Error *err)
{
    if (count <= HTML_MAX_ELEMENTS)
        return true;
    return FAIL(err, ERROR_LIMIT,
                "The feed has more than the limit of %d elements. Try a shorter feed.",
                HTML_MAX_ELEMENTS);
}

/* A line of plain text may be a paragraph, and so counts as an element. */
static bool admit(Reader *reader, Content content, Error *err)
{
    Str source = content.text.source;
    if (content.text.is_html)
        reader->elements += tags_count(source);
    else
        for (; source.len; reader->elements++)
            str_cut(&source, '\n');
    return check_elements(reader->elements, err);
}

static size_t link_bytes_in(const Section *section)
{
    size_t bytes = 0;
    VEC_EACH (const Block, block, &section->blocks) {
        bytes += block->url.len;
        VEC_EACH (const Span, span, &block->spans)
            bytes += span->target.len;
    }
    return bytes;
}

static bool add_items(Reader *reader, const xmlNode *parent, Error *err)
{
    Arena *arena = reader->arena;
    for (const xmlNode *item = parent->children; item; item = item->next) {
        if (!xml_is(item, "item") && !xml_is(item, "entry"))
            continue;
        if (++reader->items > MOST_ITEMS)
            return FAIL(err, ERROR_LIMIT,
                        "The feed has more than the limit of %d items. Try a shorter feed.",
                        MOST_ITEMS);
        Content content = fullest_content(arena, item);
        if (!admit(reader, content, err))
            return false;
        Str title = title_of(arena, item);
        if (title.len == 0)
            title = made_title(arena, content, reader->items);
        doc_add_section(arena, reader->doc, (Section){.title = title, .depth = 1});
        add_parts(reader, item, content);
        reader->link_bytes += link_bytes_in(VEC_LAST(&reader->doc->sections));
        if (!links_check(reader->link_bytes, err))
            return false;
    }
    return true;
}

/* Links are made absolute against `url`, which may be empty. */
static Document *read_feed(Arena *arena, Str utf8, Str url, Error *err)
{
    if (!check_elements(tags_count(utf8), err))
        return NULL;
    Strs warnings = {0};
    const xmlNode *root = xml_recover(arena, utf8, &warnings, err);
    if (!root)
        return NULL;
    const xmlNode *channel = xml_is(root, "feed") ? root : xml_child(root, "channel");
    if (!channel) {
        error_set(err, ERROR_BAD_INPUT,
                  "This XML is not an RSS or Atom feed: it has no <channel> or <feed>. Check the "
                  "address.");
        return NULL;
    }
    Reader reader = {arena, doc_new(arena, KIND_FEED), url};
    reader.doc->warnings = warnings;
    if (url.len == 0)
        reader.url = page_url(&reader, channel);
    reader.doc->work.title = title_of(arena, channel);
    Content description = fullest_content(arena, channel);
    if (!admit(&reader, description, err))
        return NULL;
    add_parts(&reader, channel, description);

    /* RSS 1.0 has its items beside the channel. */
    if (!add_items(&reader, channel, err) || (root != channel && !add_items(&reader, root, err)) ||
        !links_check(reader.link_bytes, err) || !blocks_check(reader.doc, err))
        return NULL;
    if (reader.items == 0)
        doc_warn(arena, reader.doc, "The feed has no items.");
    return reader.doc;
}

static bool is_feed(const Evidence *file)
{
    return evidence_matches(file, XML_PROLOG "<(?:rss[\\s>]|(?:\\w+:)?feed\\s[^>]*(?i:atom)|"
                                             "feed>.*<entry|rdf:RDF\\s[^>]*purl\\.org/rss/)");
}

static Document *read_file(const Evidence *file, Error *err)
{
    return read_feed(file->arena, file->decoded.text, file->url, err);
}

const Format FORMAT_FEED = {
    .name = "feed",
    .read = read_file,
    .is_proven = is_feed,
    .collected = "^(?:rss|atom)$",
};
