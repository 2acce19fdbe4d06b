/* CSL's item is the common form of an entry: every other reader here makes one. */
#include "readers/library/items.h"

#include "base/buf.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "html/blocks/blocks.h"
#include "refs/identifier.h"
#include "text/url.h"
#include "text/url_secrets.h"

enum {
    LAST_YEAR = 9999,
    DATE_PARTS = 3,
};

static const struct {
    const char *name;
    WorkType type;
} TYPES[] = {
    {"article-journal", WORK_ARTICLE},
    {"article-magazine", WORK_ARTICLE},
    {"article-newspaper", WORK_ARTICLE},
    {"paper-conference", WORK_CONFERENCE_PAPER},
    {"chapter", WORK_CHAPTER},
    {"entry-encyclopedia", WORK_CHAPTER},
    {"book", WORK_BOOK},
    {"thesis", WORK_DOCTORAL_THESIS},
    {"report", WORK_REPORT},
    {"article", WORK_PREPRINT},
    {"dataset", WORK_DATASET},
    {"software", WORK_SOFTWARE},
    {"webpage", WORK_WEB_PAGE},
    {"post-weblog", WORK_WEB_PAGE},
    {"motion_picture", WORK_VIDEO},
};

/* An array or object that opens with the members of a CSL item, and of no other JSON. */
static const char CSL_START[] = "(?s)^(?:\\[|\\{\\s*\"items\"\\s*:\\s*\\[)?\\s*\\{(?=.*?"
                                "\"type\"\\s*:\\s*\"(?:article|paper-conference|"
                                "chapter|book|thesis|report|webpage|post-weblog|dataset|software|"
                                "manuscript|document|speech|patent|"
                                "entry|motion_picture)[a-z-]*\")(?=.*?\"(?:date-parts|family|"
                                "container-title|citation-key)\"\\s*:)";

ExportedForm items_form_of(const Evidence *file)
{
    Arena *arena = file->arena;
    if (regex_test(arena, "^bib(?:tex|latex)?$", file->extension))
        return EXPORTED_BIBTEX;
    if (str_equal(file->extension, S("ris")))
        return EXPORTED_RIS;
    if (!regex_test(arena, "^(?:txt|json|csl|)$", file->extension))
        return EXPORTED_NOTHING;
    if (evidence_matches(file, "^(?:\\s*+%.*)*+\\s*+@\\w+\\s*[{(]"))
        return EXPORTED_BIBTEX;
    if (evidence_matches(file, "^(?:.*\\n){0,6}TY  - \\w+"))
        return EXPORTED_RIS;
    return evidence_matches(file, CSL_START) ? EXPORTED_CSL : EXPORTED_NOTHING;
}

/* A member may be a number, or a list of which the first counts. CSL's few tags are markup. */
static Str text_at(Arena *arena, const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    value = json_is_array(value) ? json_array_get(value, 0) : value;
    Str text = json_is_integer(value) ? json_print(arena, value) : json_str(value);
    if (str_contains(text, S("<"))) {
        text = regex_replace(arena, "</?(?:i|b|sc|em|span)(?: [^<>]*)?>", text, S(""));
        text = regex_replace(arena, "<sup>", text, S("^{"));
        text = regex_replace(arena, "<sub>", text, S("_{"));
        text = regex_replace(arena, "</su[bp]>", text, S("}"));
    }
    return utf8_collapse_spaces(arena, text);
}

static Authors names_at(Arena *arena, const json_t *csl, const char *list)
{
    Authors authors = {0};
    const json_t *names = json_object_get(csl, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *name = json_array_get(names, i);
        Buf family = buf_new(arena);
        const char *const parts[] = {"dropping-particle", "non-dropping-particle", "family",
                                     "literal"};
        for (size_t k = 0; k < COUNT_OF(parts); k++)
            buf_add_part(&family, S(" "), text_at(arena, name, parts[k]));
        if (family.len)
            VEC_PUSH(arena, &authors,
                     (Author){text_at(arena, name, "given"), buf_str(&family),
                              .suffix = text_at(arena, name, "suffix")});
    }
    return authors;
}

void item_add_name(json_t *csl, const char *list, Author name)
{
    if (!name.family.len)
        return;
    json_t *object = json_object();
    json_set_if_known(object, name.given.len ? "family" : "literal", name.family);
    json_set_if_known(object, "given", name.given);
    json_set_if_known(object, "suffix", name.suffix);
    if (!json_object_get(csl, list))
        json_object_set_new(csl, list, json_array());
    json_array_append_new(json_object_get(csl, list), object);
}

void item_set_date(Arena *arena, json_t *csl, const char *name, Str date)
{
    Match match;
    if (!regex_find(arena, "(?<!\\d)([0-9]{4})(?:[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?)?(?!\\d)",
                    date, &match))
        return;
    json_t *parts = json_array();
    int64_t part = 0;
    for (size_t i = 1; i <= DATE_PARTS && str_to_int(match.groups[i], &part) && part; i++)
        json_array_append_new(parts, json_integer(part));
    json_object_set_new(csl, name, json_pack("{s[o]}", "date-parts", parts));
}

static void read_date(Arena *arena, const json_t *issued, Card *card)
{
    json_t *tidy = json_own(arena, json_object());
    item_set_date(arena, tidy, "issued", json_str(issued));
    item_set_date(arena, tidy, "issued", text_at(arena, issued, "literal"));
    item_set_date(arena, tidy, "issued", text_at(arena, issued, "raw"));
    if (!json_object_get(issued, "date-parts"))
        issued = json_object_get(tidy, "issued");
    const json_t *parts = json_array_get(json_object_get(issued, "date-parts"), 0);
    Buf date = buf_new(arena);
    for (size_t i = 0; i < MIN(json_array_size(parts), (size_t)DATE_PARTS); i++) {
        int64_t part = json_integer_value(json_array_get(parts, i));
        (void)str_to_int(json_str(json_array_get(parts, i)), &part);
        if (part < 1 || part > LAST_YEAR)
            break;
        card->work.year = i ? card->work.year : (int)part;
        buf_format(&date, i ? "-%02d" : "%d", (int)part);
    }
    card->date = str_contains(buf_str(&date), S("-")) ? buf_str(&date) : S("");
}

static WorkType read_type(Arena *arena, const json_t *csl)
{
    Str name = json_member_str(csl, "type");
    if (str_equal(name, S("thesis")) &&
        regex_test(arena, "(?i)master|m\\.?sc", text_at(arena, csl, "genre")))
        return WORK_MASTERS_THESIS;
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (str_equal(name, str_from(TYPES[i].name)))
            return TYPES[i].type;
    return WORK_UNKNOWN;
}

/* Managers keep what has no field of its own in the note, a line each. */
static void read_identifiers(Arena *arena, const json_t *csl, Work *work)
{
    Str note = json_member_str(csl, "note");
    Match match;
    work->doi = doi_find(arena, text_at(arena, csl, "DOI"));
    if (!work->doi.len && regex_find(arena, "(?im)^DOI:.*", note, &match))
        work->doi = doi_find(arena, match.groups[0]);
    if (!work->doi.len && str_contains(work->url, S("doi.org/")))
        work->doi = doi_find(arena, url_decode(arena, work->url));
    work->pmid = text_at(arena, csl, "PMID");
    if (!work->pmid.len && regex_find(arena, "(?m)^PMID: *([0-9]+)", note, &match))
        work->pmid = match.groups[1];

    const Str places[] = {text_at(arena, csl, "number"), work->url, work->doi, work->venue, note};
    ArxivId arxiv = {0};
    for (size_t i = 0; !work->arxiv.len && i < COUNT_OF(places); i++)
        if (str_contains_nocase(places[i], S("arxiv")) &&
            (arxiv_parse(arena, places[i], &arxiv) || arxiv_find(arena, places[i], &arxiv)))
            work->arxiv = arxiv.id;

    work->key = text_at(arena, csl, "citation-key");
    if (!work->key.len && regex_find(arena, "(?im)^Citation Key: *(\\S+)", note, &match))
        work->key = utf8_collapse_spaces(arena, match.groups[1]);
}

Item item_from_csl(Arena *arena, const json_t *csl)
{
    Item item = {.card.abstract = text_at(arena, csl, "abstract")};
    Work *work = &item.card.work;
    *work = (Work){text_at(arena, csl, "title"),
                   names_at(arena, csl, "author"),
                   .venue = text_at(arena, csl, "container-title"),
                   .volume = text_at(arena, csl, "volume"),
                   .issue = text_at(arena, csl, "issue"),
                   .page_range = text_at(arena, csl, "page"),
                   .publisher = text_at(arena, csl, "publisher"),
                   .url = url_mask(arena, text_at(arena, csl, "URL")),
                   .type = read_type(arena, csl),
                   .editors = names_at(arena, csl, "editor"),
                   .isbn = text_at(arena, csl, "ISBN"),
                   .imported = json_print(arena, csl)};
    read_date(arena, json_object_get(csl, "issued"), &item.card);
    read_identifiers(arena, csl, work);
    item_add_labels(arena, &item, text_at(arena, csl, "keyword"));
    item.card.keywords = item.labels;
    return item;
}

void item_add_labels(Arena *arena, Item *item, Str list)
{
    char separator = str_contains(list, S(";")) ? ';' : ',';
    while (list.len) {
        Str label = str_trim(str_cut(&list, separator));
        if (label.len && label.len <= LIMIT_LABEL_BYTES)
            VEC_PUSH(arena, &item->labels, label);
    }
}

void item_add_note(Arena *arena, Item *item, Str note)
{
    Document *page = doc_new(arena, KIND_PAGE);
    Error ignored;
    if (regex_test(arena, "</(?:p|div|h\\d)>", note) &&
        blocks_add_fragment(arena, page, note, S(""), &ignored)) {
        Buf text = buf_new(arena);
        VEC_EACH (const Section, section, &page->sections)
            VEC_EACH (const Block, block, &section->blocks)
                buf_add_part(&text, S(" "), block->text);
        note = buf_str(&text);
    }
    note = utf8_collapse_spaces(arena, note);
    if (note.len)
        VEC_PUSH(arena, &item->notes, (Annotation){.comment = note});
}

/* Zotero's ids are addresses. Any other is what people cite the item by. */
static Item read_item(Arena *arena, const json_t *csl)
{
    if (!json_is_object(csl))
        return (Item){.problem = S("It is not a JSON object.")};
    Item item = item_from_csl(arena, csl);
    item.id = text_at(arena, csl, "id");
    if (!item.card.work.key.len && !regex_test(arena, "://|^\\d+/|\\s", item.id))
        item.card.work.key = item.id;
    return item;
}

bool csl_items(Arena *arena, Str text, Items *items, Error *err)
{
    json_error_t fault;
    const json_t *all = json_own(arena, json_loadb(text.ptr, text.len, 0, &fault));
    if (!all)
        return FAIL(err, ERROR_BAD_INPUT, "It is not valid JSON at line %d: %s. Export it again.",
                    fault.line, fault.text);
    const json_t *list = json_is_array(all) ? all : json_object_get(all, "items");
    size_t count = list ? json_array_size(list) : 1;
    for (size_t i = 0; i < MIN(count, (size_t)LIMIT_IMPORT_ENTRIES + 1); i++) {
        VEC_PUSH(arena, items, read_item(arena, list ? json_array_get(list, i) : all));
        VEC_LAST(items)->place = str_format(arena, "item %zu", i + 1);
    }
    return true;
}
