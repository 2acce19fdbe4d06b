/* What the fields of BibTeX and BibLaTeX mean, and how each program lists an entry's files:
 *
 *     JabRef     Description:papers/a.pdf:PDF;:C\:\\papers\\b.pdf:PDF
 *     Zotero     Full Text PDF:files/12/a.pdf:application/pdf
 *     Mendeley   :C$\backslash$:/Users/ada/a{\_}b.pdf:pdf    :home/ada/M{\"{u}}ller.pdf:pdf
 *     others     /home/ada/a.pdf;C:\papers\b.pdf */
#include "readers/library/bibtex.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "refs/names/names.h"
#include "text/latex/prose.h"

static const struct {
    const char *names, *type;
} TYPES[] = {
    {" article periodical ", "article-journal"},
    {" inproceedings conference ", "paper-conference"},
    {" incollection inbook inreference bookinbook ", "chapter"},
    {" book mvbook collection proceedings booklet manual reference ", "book"},
    {" phdthesis mastersthesis thesis ", "thesis"},
    {" techreport report ", "report"},
    {" dataset ", "dataset"},
    {" software ", "software"},
    {" online electronic www ", "webpage"},
};

/* The first of the fields that the entry has counts. */
static const struct {
    const char *name, *fields;
    bool is_verbatim;
} FIELDS[] = {
    {"title", "title"},       {"container-title", "journal journaltitle booktitle"},
    {"volume", "volume"},     {"issue", "number issue"},
    {"page", "pages"},        {"publisher", "publisher school institution organization"},
    {"abstract", "abstract"}, {"ISBN", "isbn"},
    {"PMID", "pmid"},         {"genre", "type"},
    {"note", "note"},         {"keyword", "keywords keyword"},
    {"DOI", "doi", true},     {"URL", "url", true},
};

static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                     "jul", "aug", "sep", "oct", "nov", "dec"};

static Str tex_of(Arena *arena, const json_t *fields, const char *names)
{
    for (Str rest = str_from(names); rest.len;) {
        Str tex = json_member_str(fields, str_c(arena, str_cut(&rest, ' ')));
        if (tex.len)
            return tex;
    }
    return S("");
}

static Str prose_of(Arena *arena, const json_t *fields, const char *names)
{
    return latex_to_prose(arena, tex_of(arena, fields, names));
}

/* Programs escape even what is read verbatim. */
static Str unescaped(Arena *arena, Str tex)
{
    return regex_replace(arena, "\\\\url|\\\\(?=[_%&#~])|[{}]", tex, S(""));
}

/* Takes what precedes the next `separator` outside braces. */
static Str cut_outside_braces(Str *rest, Str separator)
{
    int depth = 0;
    for (size_t i = 0; i < rest->len; i++) {
        depth += (rest->ptr[i] == '{') - (rest->ptr[i] == '}');
        if (depth == 0 && str_starts_nocase(str_skip(*rest, i), separator)) {
            Str part = str_slice(*rest, 0, i);
            *rest = str_skip(*rest, i + separator.len);
            return str_trim(part);
        }
    }
    Str part = str_trim(*rest);
    *rest = S("");
    return part;
}

/* "Given von Family", "von Family, Given", "von Family, Jr, Given", or BibLaTeX's "family=…". */
static Author read_name(Arena *arena, Str tex)
{
    Strs parts = {0};
    json_t *named = json_own(arena, json_object());
    for (Str rest = tex; rest.len;) {
        Str part = latex_to_prose(arena, cut_outside_braces(&rest, S(",")));
        VEC_PUSH(arena, &parts, part);
        Str name = str_trim(str_cut(&part, '='));
        json_set_if_known(named, str_c(arena, name), str_trim(part));
    }
    if (json_object_get(named, "family"))
        return (Author){
            json_member_str(named, "given"),
            str_trim(str_format(arena, "%.*s %.*s", STR_ARG(json_member_str(named, "prefix")),
                                STR_ARG(json_member_str(named, "family"))))};
    if (parts.count > 1)
        return (Author){*VEC_LAST(&parts), parts.items[0],
                        .suffix = parts.count > 2 ? parts.items[1] : S("")};
    Str rest = tex;
    (void)cut_outside_braces(&rest, S(" "));
    Str name = parts.count ? parts.items[0] : S("");
    return rest.len ? names_split_one(arena, name) : (Author){.family = name};
}

static void add_names(Arena *arena, json_t *csl, const json_t *fields, const char *list)
{
    for (Str rest = utf8_collapse_spaces(arena, json_member_str(fields, list)); rest.len;) {
        Str name = cut_outside_braces(&rest, S(" and "));
        if (!str_equal(name, S("others")))
            item_add_name(csl, list, read_name(arena, name));
    }
}

static void set_date(Arena *arena, json_t *csl, const json_t *fields)
{
    Str date = prose_of(arena, fields, "date year"), month = prose_of(arena, fields, "month");
    int64_t number = 1 + str_lookup(str_slice(month, 0, S("jan").len), MONTHS, COUNT_OF(MONTHS));
    (void)str_to_int(month, &number);
    if (date.len == S("2024").len && number >= 1 && number <= (int64_t)COUNT_OF(MONTHS))
        date = str_format(arena, "%.*s-%d", STR_ARG(date), (int)number);
    item_set_date(arena, csl, "issued", date);
}

static json_t *as_csl(Arena *arena, Str type, const json_t *fields)
{
    json_t *csl = json_own(arena, json_object());
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (str_contains(str_from(TYPES[i].names), str_format(arena, " %.*s ", STR_ARG(type))))
            json_set_if_known(csl, "type", str_from(TYPES[i].type));
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        Str tex = tex_of(arena, fields, FIELDS[i].fields);
        json_set_if_known(csl, FIELDS[i].name,
                          (FIELDS[i].is_verbatim ? unescaped : latex_to_prose)(arena, tex));
    }
    if (str_equal(type, S("mastersthesis")) ||
        str_equal(json_member_str(csl, "genre"), S("mathesis")))
        json_set_if_known(csl, "genre", S("Master's thesis"));
    if (json_object_get(fields, "subtitle"))
        json_set_if_known(csl, "title",
                          str_format(arena, "%.*s: %.*s", STR_ARG(json_member_str(csl, "title")),
                                     STR_ARG(prose_of(arena, fields, "subtitle"))));
    Str archive = tex_of(arena, fields, "archiveprefix eprinttype");
    Str eprint = unescaped(arena, tex_of(arena, fields, "eprint arxivid"));
    if (eprint.len && (!archive.len || str_contains_nocase(archive, S("arxiv"))))
        json_set_if_known(csl, "number", str_format(arena, "arXiv:%.*s", STR_ARG(eprint)));
    add_names(arena, csl, fields, "author");
    add_names(arena, csl, fields, "editor");
    set_date(arena, csl, fields);
    return csl;
}

static void add_files(Arena *arena, Item *item, Str field)
{
    field =
        regex_replace(arena, "\\$\\\\backslash\\$", utf8_collapse_spaces(arena, field), S("\\"));
    for (Match part = {0}; regex_next(arena, "(?:\\\\.|[^;\\\\])++", field, &part);) {
        Match described;
        Str path = str_trim(part.groups[0]);
        if (regex_find(arena, "(?i)^(?:\\\\.|[^:\\\\])*+:(.+\\.pdf):", path, &described))
            path = described.groups[1];
        Str plain = regex_replace(arena, "\\\\(?=[:;])|\\\\(?=\\\\)", path, S(""));
        VEC_PUSH(arena, &item->files, plain);
        Str spelled = latex_to_prose(arena, plain);
        if (!str_equal(spelled, plain))
            VEC_PUSH(arena, &item->files, spelled);
    }
}

Item bibtex_item(Arena *arena, const BibtexHead *head, const json_t *fields)
{
    Item item = item_from_csl(arena, as_csl(arena, head->type, fields));
    static const char *const GROUPS[] = {"groups", "mendeley-groups", "mendeley-tags"};
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++)
        item_add_labels(arena, &item, prose_of(arena, fields, GROUPS[i]));
    item_add_note(arena, &item, prose_of(arena, fields, "annote annotation comment review"));
    add_files(arena, &item, tex_of(arena, fields, "file pdf local-url"));
    return item;
}
