/* A name is put to a series of tests, strictest first. The first test that any section passes
 * decides: one section is the answer, and several are an ambiguity. */
#include "doc/select.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"
#include "doc/label.h"
#include "doc/labelled.h"
#include "doc/names.h"
#include "doc/roles.h"

/* "5.3, 5.4". Between other names a comma may be part of a heading. */
#define LIST_OF_NUMBERS "^(?:(?:[A-Z]\\.?)?\\d[\\d.]*+(?:, (?=.)|(?<=\\.\\d),(?=.)|$)){2,}$"

enum {
    /* Room for the names in an error, beside its other words. */
    CHOICES_BYTES = ERROR_MESSAGE_SIZE - 600,
    ECHO_BYTES = 200,
};

typedef VEC(size_t) Indexes;

typedef struct {
    Arena *arena;
    const Document *doc;
    const Str *names;
    const size_t *parents;
    Selection *selection;
} Finder;

typedef struct {
    Str text;
    Str folded;
    Str number; /* the text without "Section" or a trailing dot */
} Wanted;

typedef bool Test(const Finder *finder, size_t index, const Wanted *wanted);

static Wanted wanted_from(Arena *arena, Str text)
{
    text = str_trim(text);
    Str number =
        regex_replace(arena, "(?i)^(?:section|sec\\.?|chapter|appendix|§)\\s*", text, S(""));
    return (Wanted){text, utf8_fold(arena, text), str_trim_end(number, ".:")};
}

static bool has_name(const Finder *finder, size_t index, const Wanted *wanted)
{
    return str_equal(finder->names[index], wanted->text);
}

/* Under Roman numerals, section B of III is printed "B" but called "III.B" or "III-B". */
static bool has_number(const Finder *finder, size_t index, const Wanted *wanted)
{
    const Section *sections = finder->doc->sections.items;
    Str own = sections[index].number;
    str_take_prefix(&own, S("Appendix "));
    if (own.len == 0)
        return false;
    size_t parent = finder->parents[index];
    Str rest = wanted->number;
    bool under_parent = parent != NO_PARENT && sections[parent].number.len &&
                        str_take_prefix(&rest, sections[parent].number) &&
                        ascii_is_any(str_first(rest), ".-") &&
                        str_equal_nocase(str_skip(rest, 1), own);
    return under_parent || str_equal_nocase(wanted->number, own);
}

static bool compare_heading(const Finder *finder, size_t index, const Wanted *wanted,
                            bool (*compare)(Str, Str))
{
    Arena *arena = finder->arena;
    const Section *section = &finder->doc->sections.items[index];
    bool has_words = regex_test(arena, "\\pL", wanted->folded);
    return has_words &&
           (compare(utf8_fold(arena, section->title), wanted->folded) ||
            compare(utf8_fold(arena, finder->names[index]), wanted->folded) ||
            compare(utf8_fold(arena, section_heading(arena, section)), wanted->folded));
}

static bool has_heading(const Finder *finder, size_t index, const Wanted *wanted)
{
    return compare_heading(finder, index, wanted, str_equal);
}

static bool has_prefix(const Finder *finder, size_t index, const Wanted *wanted)
{
    return compare_heading(finder, index, wanted, str_starts);
}

static bool is_called(const Finder *finder, size_t index, const Wanted *wanted)
{
    return has_number(finder, index, wanted) || has_prefix(finder, index, wanted);
}

/* The last step of the path names the section, and the steps before it name ancestors in order. */
static bool follows_path(const Finder *finder, size_t index, const Wanted *wanted, Test *fits)
{
    Str path = wanted->text;
    size_t cut = str_find_last(path, '>');
    if (cut == STR_NOT_FOUND)
        return false;
    for (size_t at = index; at != NO_PARENT; at = finder->parents[at]) {
        Wanted step =
            wanted_from(finder->arena, cut == STR_NOT_FOUND ? path : str_skip(path, cut + 1));
        if (fits(finder, at, &step)) {
            if (cut == STR_NOT_FOUND)
                return true;
            path = str_slice(path, 0, cut);
            cut = str_find_last(path, '>');
        } else if (at == index) {
            return false;
        }
    }
    return false;
}

static bool is_titled(const Finder *finder, size_t index, const Wanted *wanted)
{
    return has_number(finder, index, wanted) ||
           str_equal(finder->doc->sections.items[index].title, wanted->text);
}

/* "paths > /users > get" means that, though "/users" is also the start of "/users/{id}". */
static bool has_exact_path(const Finder *finder, size_t index, const Wanted *wanted)
{
    return follows_path(finder, index, wanted, is_titled);
}

static bool has_path(const Finder *finder, size_t index, const Wanted *wanted)
{
    return follows_path(finder, index, wanted, is_called);
}

static Indexes sections_that_pass(const Finder *finder, Test *test, const Wanted *wanted)
{
    Indexes found = {0};
    for (size_t i = 0; i < finder->doc->sections.count; i++)
        if (test(finder, i, wanted))
            VEC_PUSH(finder->arena, &found, i);
    return found;
}

/* Adds the outermost sections that have a role, and any paragraphs outside them that have it. */
static bool add_role(const Finder *finder, Role role)
{
    const Document *doc = finder->doc;
    size_t before = finder->selection->parts.count;
    for (size_t i = 0; role != ROLE_NONE && i < doc->sections.count;) {
        const Section *section = &doc->sections.items[i];
        if (roles_of_section(finder->arena, section) & roles_only(role)) {
            VEC_PUSH(finder->arena, &finder->selection->parts, (Part){PART_SECTION, i});
            i = doc_subtree_end(doc, i);
            continue;
        }
        for (size_t b = 0; roles_is_statement(role) && b < section->blocks.count; b++)
            if (roles_of_block(finder->arena, section, &section->blocks.items[b]) &
                roles_only(role))
                VEC_PUSH(finder->arena, &finder->selection->parts, (Part){PART_BLOCK, i, b});
        i++;
    }
    return finder->selection->parts.count > before;
}

static void add_part(const Finder *finder, Part part)
{
    VEC_PUSH(finder->arena, &finder->selection->parts, part);
}

static bool add_sections(const Finder *finder, const Indexes *found)
{
    VEC_EACH (const size_t, index, found)
        add_part(finder, (Part){PART_SECTION, *index});
    return found->count > 0;
}

static bool add_abstract_or_references(const Finder *finder, const Wanted *wanted)
{
    const Document *doc = finder->doc;
    bool abstract = doc->abstract.len && str_equal_nocase(wanted->folded, doc_abstract_name(doc));
    bool references = doc->references.count && (str_equal(wanted->folded, S("references")) ||
                                                str_equal(wanted->folded, S("bibliography")));
    if (abstract || references)
        add_part(finder, (Part){.type = abstract ? PART_ABSTRACT : PART_REFERENCES});
    return abstract || references;
}

static const char *list_choices(Arena *arena, const Strs *choices)
{
    Buf list = buf_new(arena);
    for (size_t i = 0; i < choices->count; i++) {
        if (list.len + choices->items[i].len > CHOICES_BYTES) {
            buf_format(&list, "\n… and %zu more; mode \"outline\" lists them.", choices->count - i);
            break;
        }
        buf_format(&list, "\n- %.*s", STR_ARG(choices->items[i]));
    }
    return buf_str(&list).ptr;
}

static Str echo(const Wanted *wanted)
{
    return utf8_prefix(wanted->text, ECHO_BYTES);
}

static bool fail_as_ambiguous(const Finder *finder, const Wanted *wanted, const Indexes *found,
                              Error *err)
{
    Strs choices = {0};
    finder->selection->is_ambiguous = true;
    VEC_EACH (const size_t, index, found)
        VEC_PUSH(finder->arena, &choices, finder->names[*index]);
    return FAIL(err, ERROR_NOT_FOUND, "\"%.*s\" is ambiguous. Choose one of these sections:%s",
                STR_ARG(echo(wanted)), list_choices(finder->arena, &choices));
}

/* The names of the sections, to the greatest depth that an error has room for. */
static Strs all_choices(const Finder *finder)
{
    const Document *doc = finder->doc;
    Strs best = {0};
    for (int depth = 1; best.count < doc->sections.count; depth++) {
        Strs names = {0};
        size_t bytes = 0;
        for (size_t i = 0; i < doc->sections.count; i++) {
            if (doc->sections.items[i].depth > depth)
                continue;
            VEC_PUSH(finder->arena, &names, finder->names[i]);
            bytes += finder->names[i].len + S("\n- ").len;
        }
        if (depth > 1 && bytes > CHOICES_BYTES)
            break;
        best = names;
    }
    return best;
}

static bool fail_as_unknown(const Finder *finder, const Wanted *wanted, Error *err)
{
    const Document *doc = finder->doc;
    if (doc_is_record(doc))
        return FAIL(err, ERROR_NOT_FOUND,
                    "There is no section \"%.*s\": only this paper's details%s are stored, not its "
                    "full text.",
                    STR_ARG(echo(wanted)), doc->abstract.len ? " and abstract" : "");
    if (doc->pages && !doc_has_headings(doc) && doc->abstract.len == 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "There is no section \"%.*s\": this document has no sections. Read it by "
                    "pages, from 1 to %d.",
                    STR_ARG(echo(wanted)), doc->pages);
    Strs choices = {0};
    if (doc->abstract.len)
        VEC_PUSH(finder->arena, &choices, doc_abstract_name(doc));
    Strs names = all_choices(finder);
    VEC_EACH (const Str, name, &names)
        VEC_PUSH(finder->arena, &choices, *name);
    if (doc->references.count)
        VEC_PUSH(finder->arena, &choices, S(NAME_OF_REFERENCES));
    return FAIL(
        err, ERROR_NOT_FOUND,
        "There is no section \"%.*s\". Use query to look for the subject, or one of these:%s",
        STR_ARG(echo(wanted)), list_choices(finder->arena, &choices));
}

/* For a name that no heading has in full. */
static bool select_loosely(const Finder *finder, const Wanted *wanted, Error *err)
{
    Arena *arena = finder->arena;
    Match page;
    if (regex_find(arena, "(?i)^(?:pages?|pp?\\.)\\s*([0-9].*)", wanted->text, &page))
        return pages_parse(arena, page.groups[1], finder->doc->pages, &finder->selection->pages,
                           err);

    Strs labels = {0};
    if (label_is_named_in(arena, wanted->text) &&
        labelled_select(arena, finder->doc, wanted->text, finder->selection, &labels))
        return true;
    Indexes by_prefix = sections_that_pass(finder, has_prefix, wanted);
    if (by_prefix.count == 1)
        return add_sections(finder, &by_prefix);
    if (add_role(finder, roles_named(arena, wanted->text)))
        return true;

    if (by_prefix.count)
        return fail_as_ambiguous(finder, wanted, &by_prefix, err);
    if (labels.count)
        return FAIL(err, ERROR_NOT_FOUND, "There is no \"%.*s\". There are:%s",
                    STR_ARG(echo(wanted)), list_choices(arena, &labels));
    return fail_as_unknown(finder, wanted, err);
}

/* A line of the index as it may be pasted: with its bullet, its escapes, and its size. */
static Wanted without_index_dressing(const Finder *finder, Str text)
{
    Arena *arena = finder->arena;
    Str sizeless = regex_replace(arena, " \\((?:[^()]*, )?[\\d,]+ tokens?\\)\\s*$", text, S(""));
    Str bare = regex_replace(arena, "^\\s*- ", sizeless, S(""));
    const Str forms[] = {text, sizeless, bare,
                         regex_replace(arena, "\\\\(?=[[:punct:]<>`])", sizeless, S("")),
                         regex_replace(arena, "\\\\(?=[[:punct:]<>`])", bare, S(""))};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Wanted wanted = wanted_from(arena, forms[i]);
        if (sections_that_pass(finder, has_name, &wanted).count)
            return wanted;
    }
    return wanted_from(arena, bare);
}

static bool select_one(const Finder *finder, const Wanted *wanted, Error *err)
{
    static Test *const EXACT_TESTS[] = {has_name, has_number, has_heading, has_exact_path,
                                        has_path};
    bool has_other_part = add_abstract_or_references(finder, wanted);
    for (size_t i = 0; i < COUNT_OF(EXACT_TESTS); i++) {
        Indexes found = sections_that_pass(finder, EXACT_TESTS[i], wanted);
        if (found.count == 1)
            return add_sections(finder, &found);
        if (found.count > 1)
            return has_other_part || fail_as_ambiguous(finder, wanted, &found, err);
    }
    return has_other_part || select_loosely(finder, wanted, err);
}

bool doc_select(Arena *arena, const Document *doc, Str wanted, Selection *selection, Error *err)
{
    Finder finder = {arena, doc, doc_section_names(arena, doc), doc_section_parents(arena, doc),
                     selection};
    if (regex_test(arena, LIST_OF_NUMBERS, wanted))
        wanted = regex_replace(arena, ",", wanted, S(";"));
    /* A heading may itself hold a semicolon. */
    Wanted whole = without_index_dressing(&finder, wanted);
    if (!str_contains(wanted, S(";")) || sections_that_pass(&finder, has_name, &whole).count ||
        sections_that_pass(&finder, has_heading, &whole).count)
        return select_one(&finder, &whole, err);

    Error miss = {0};
    while (wanted.len) {
        Wanted one = without_index_dressing(&finder, str_cut(&wanted, ';'));
        if (!one.text.len || select_one(&finder, &one, &miss))
            continue;
        if (miss.kind != ERROR_NOT_FOUND || selection->is_ambiguous)
            return FAIL(err, miss.kind, "%s", miss.message);
        VEC_PUSH(arena, &selection->missing, echo(&one));
    }
    if (!selection_is_whole(selection))
        return true;
    return selection->missing.count == 1 ? FAIL(err, miss.kind, "%s", miss.message)
                                         : fail_as_unknown(&finder, &whole, err);
}

bool doc_select_role(Arena *arena, const Document *doc, Role role, Selection *selection)
{
    return add_role(&(Finder){arena, doc, .selection = selection}, role);
}

static bool has_anchor(const Finder *finder, size_t index, const Wanted *wanted)
{
    for (Str anchors = finder->doc->sections.items[index].anchors; anchors.len;)
        if (str_equal(str_cut(&anchors, ' '), wanted->text))
            return true;
    return false;
}

/* Generators make an anchor of a heading by dropping or replacing all but its letters and digits.
 */
static bool has_slug(const Finder *finder, size_t index, const Wanted *wanted)
{
    Arena *arena = finder->arena;
    const Section *section = &finder->doc->sections.items[index];
    Str slug = utf8_squash(arena, wanted->text);
    return slug.len && (str_equal(slug, utf8_squash(arena, section->title)) ||
                        str_equal(slug, utf8_squash(arena, section_heading(arena, section))));
}

bool doc_select_fragment(Arena *arena, const Document *doc, Str fragment, Selection *selection)
{
    Error ignored;
    if (doc->pages && str_take_prefix(&fragment, S("page=")))
        return pages_parse(arena, str_cut(&fragment, '&'), doc->pages, &selection->pages, &ignored);
    Finder finder = {arena, doc, .selection = selection};
    Wanted wanted = wanted_from(arena, fragment);
    Indexes found = sections_that_pass(&finder, has_anchor, &wanted);
    if (found.count == 0)
        found = sections_that_pass(&finder, has_slug, &wanted);
    if (found.count && !section_is_untitled(&doc->sections.items[found.items[0]]))
        add_part(&finder, (Part){PART_SECTION, found.items[0]});
    return found.count || str_equal(wanted.folded, S("top")) ||
           str_equal(utf8_squash(arena, fragment), utf8_squash(arena, doc->work.title));
}

bool doc_select_needs_blocks(Arena *arena, Str wanted)
{
    for (Str rest = wanted; rest.len;)
        if (roles_is_statement(roles_named(arena, str_trim(str_cut(&rest, ';')))))
            return true;
    return label_is_named_in(arena, wanted);
}

bool doc_select_needs_references(Str wanted)
{
    return str_contains_nocase(wanted, S("references")) ||
           str_contains_nocase(wanted, S("bibliography"));
}

bool selection_is_whole(const Selection *selection)
{
    return selection->parts.count == 0 && selection->pages.count == 0;
}

bool selection_is_floats_and_pages(const Selection *selection)
{
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type != PART_BLOCK)
            return false;
    return selection->pages.count > 0;
}
