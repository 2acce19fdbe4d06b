/* A column's terms are its stems in order, which phrases match, and then those that have no place
 * of their own, such as whole identifiers. An acronym is expanded here and not in the query, so it
 * means in each document what that document says it does. */
#include "search/entries.h"

#include "base/map.h"
#include "base/utf8.h"
#include "distill/passages.h"
#include "doc/marks.h"
#include "doc/names.h"
#include "text/acronyms.h"

enum {
    NAME_MOST_BYTES = 400, /* of a title, path or section name, which every passage repeats */
    MOST_ACRONYMS = 200,
};

/* An acronym with the terms of its forms. */
typedef struct {
    Acronym acronym;
    Str singular, plural, spelled_out;
} Alias;

typedef struct {
    Arena *arena;
    const Document *doc;
    Vocabulary *vocabulary;
    VEC(Alias) aliases;
    Buf in_order, extra; /* reused for each text */
} Indexer;

static void add_term(Buf *terms, Str term)
{
    buf_add(terms, term);
    buf_add_char(terms, ' ');
}

Str entries_phrase(Arena *arena, Vocabulary *vocabulary, Str text)
{
    Buf phrase = buf_new(arena);
    buf_add_char(&phrase, ' ');
    TermScanner scanner = terms_scan(vocabulary, text);
    for (Term term; terms_next(&scanner, &term);)
        if (!term.is_compound)
            add_term(&phrase, term.stem);
    return buf_str(&phrase);
}

/* One character is looked up as the start of a pair, which the last of a run never is. */
static Str last_of_cjk_run(Str text, const Term *term)
{
    size_t start = term->stem.len;
    if (ascii_is_alnum(str_last(term->stem)) || !rune_is_cjk(utf8_previous(term->stem, &start)))
        return (Str){0};
    bool ends_run = start > 0 && !rune_is_cjk(utf8_first(str_skip(text, term->end)));
    return ends_run ? str_skip(term->stem, start) : (Str){0};
}

static Str terms_of(Indexer *indexer, Str text)
{
    buf_truncate(&indexer->in_order, 0);
    buf_truncate(&indexer->extra, 0);
    buf_add_char(&indexer->in_order, ' ');
    TermScanner scanner = terms_scan(indexer->vocabulary, text);
    for (Term term; terms_next(&scanner, &term);) {
        add_term(term.is_compound ? &indexer->extra : &indexer->in_order, term.stem);
        Str last = last_of_cjk_run(text, &term);
        if (last.len)
            add_term(&indexer->extra, last);
    }
    buf_add(&indexer->in_order, buf_str(&indexer->extra));
    return str_copy(indexer->arena, buf_str(&indexer->in_order));
}

/* The first definition of each acronym counts. */
static void learn_aliases(Indexer *indexer, const Passages *passages)
{
    Arena *arena = indexer->arena;
    Acronyms acronyms = {0};
    acronyms_find(arena, indexer->doc->work.title, &acronyms);
    VEC_EACH (const Passage, passage, passages)
        if (passage->block->type != BLOCK_CODE && passage->block->type != BLOCK_FORMULA)
            acronyms_find(arena, passage_text(passage), &acronyms);
    Map known = {0};
    VEC_EACH (const Acronym, acronym, &acronyms) {
        if (known.count == MOST_ACRONYMS || !map_add(arena, &known, acronym->short_form))
            continue;
        Alias alias = {*acronym, terms_of(indexer, acronym->short_form)};
        alias.plural = terms_of(indexer, str_format(arena, "%.*ss", STR_ARG(acronym->short_form)));
        alias.spelled_out = entries_phrase(arena, indexer->vocabulary, acronym->long_form);
        VEC_PUSH(arena, &indexer->aliases, alias);
    }
}

/* A passage that has one form of an acronym is also found by the others. */
static void add_aliases(const Indexer *indexer, IndexEntry *entry)
{
    Buf lines = buf_new(indexer->arena);
    Buf terms = buf_new(indexer->arena);
    VEC_EACH (const Alias, alias, &indexer->aliases) {
        const Acronym *acronym = &alias->acronym;
        if (!str_contains(entry->text_terms, alias->spelled_out) &&
            !acronym_is_used(entry->passage.text, acronym->short_form))
            continue;
        buf_format(&lines, "%.*s\t%.*s\n", STR_ARG(acronym->short_form),
                   STR_ARG(acronym->long_form));
        const Str forms[] = {alias->singular, alias->plural, alias->spelled_out};
        for (size_t i = 0; i < COUNT_OF(forms); i++)
            if (!str_contains(entry->text_terms, forms[i]))
                buf_add(&terms, forms[i]);
    }
    entry->passage.acronyms = buf_str(&lines);
    entry->acronym_terms = buf_str(&terms);
}

/* For each section, the headings down to it. Too long a path gives way to the heading alone. */
static const Str *section_paths(Arena *arena, const Document *doc)
{
    const size_t *parents = doc_section_parents(arena, doc);
    Str *paths = NEW_ARRAY(arena, Str, doc->sections.count);
    for (size_t i = 0; i < doc->sections.count; i++) {
        const Section *section = &doc->sections.items[i];
        Str heading = section_is_untitled(section) ? S("") : section_heading(arena, section);
        Buf path = buf_new(arena);
        if (parents[i] != NO_PARENT && paths[parents[i]].len + heading.len < NAME_MOST_BYTES)
            buf_add(&path, paths[parents[i]]);
        buf_add_part(&path, S(" > "), utf8_prefix(heading, NAME_MOST_BYTES));
        paths[i] = buf_str(&path);
    }
    return paths;
}

/* Without headings, a page is the only part that can be named. */
static Str page_name(Arena *arena, int page)
{
    return page ? str_format(arena, "Page %d", page) : S("");
}

static Str marked_text(Arena *arena, const Passage *passage)
{
    const Block *block = passage->block;
    if (block->type == BLOCK_FORMULA && block->language.len)
        return str_format(arena, "$$%.*s$$", STR_ARG(passage_text(passage)));
    Block part = block_slice(arena, block, passage->start, passage->end);
    return block_marked_text(arena, &part);
}

IndexEntries entries_of(Arena *arena, const Document *doc)
{
    Indexer indexer = {arena, doc, vocabulary_new(arena), {0}, buf_new(arena), buf_new(arena)};
    Passages passages = passages_of(arena, doc, NULL);
    learn_aliases(&indexer, &passages);
    const Str *names = doc_section_names(arena, doc);
    const Str *paths = section_paths(arena, doc);
    bool has_headings = doc_has_headings(doc);
    Str title_terms = terms_of(&indexer, utf8_prefix(doc->work.title, NAME_MOST_BYTES));

    IndexEntries entries = {0};
    VEC_EACH (const Passage, passage, &passages) {
        StoredPassage stored = {.section = doc_abstract_name(doc),
                                .path = doc_abstract_name(doc),
                                .page = passage->section == PASSAGE_IN_ABSTRACT
                                            ? doc->abstract_page
                                            : passage_page(passage),
                                .time = passage->block->time,
                                .text = marked_text(arena, passage)};
        const Section *section = passage_section(doc, passage);
        if (section) {
            stored.section = has_headings ? utf8_prefix(names[passage->section], NAME_MOST_BYTES)
                                          : page_name(arena, stored.page);
            stored.path = paths[passage->section];
            stored.role = section->role;
        }
        IndexEntry entry = {stored, title_terms, terms_of(&indexer, stored.path)};
        entry.text_terms = terms_of(&indexer, stored.text);
        add_aliases(&indexer, &entry);
        VEC_PUSH(arena, &entries, entry);
    }
    return entries;
}
