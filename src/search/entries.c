/* A column's terms are its stems in order, which phrases match, and then those that have no place
 * of their own, such as whole identifiers. An acronym is expanded here and not in the query, so it
 * means in each document what that document says it does. */
#include "search/entries.h"

#include "base/map.h"
#include "base/utf8.h"
#include "distill/passages.h"
#include "distill/priors.h"
#include "doc/marks.h"
#include "doc/names.h"
#include "doc/work.h"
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
    Str title_terms;
    SpanWindow window;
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

static Str marked_text(Indexer *indexer, const Passage *passage)
{
    Arena *arena = indexer->arena;
    const Block *block = passage->block;
    if (block->type == BLOCK_FORMULA && block->language.len)
        return str_format(arena, "$$%.*s$$", STR_ARG(passage_text(passage)));
    Block view = block_in_window(arena, &indexer->window, block, passage->start, passage->end);
    Block part = block_slice(arena, &view, passage->start, passage->end);
    return block_marked_text(arena, &part);
}

static Indexer indexer_new(Arena *arena, const Document *doc)
{
    Indexer indexer = {arena, doc, vocabulary_new(arena), {0}, buf_new(arena), buf_new(arena)};
    indexer.title_terms = terms_of(&indexer, utf8_prefix(doc->work.title, NAME_MOST_BYTES));
    return indexer;
}

static IndexEntry make_entry(Indexer *indexer, StoredPassage passage)
{
    IndexEntry entry = {passage, .title_terms = indexer->title_terms};
    entry.path_terms = terms_of(indexer, passage.path);
    entry.text_terms = terms_of(indexer, passage.text);
    add_aliases(indexer, &entry);
    return entry;
}

/* What is known of a document's sections, each by its index. */
typedef struct {
    const Str *names, *paths;
    Roles *roles;
    size_t *blocks_before;
    bool has_headings;
} SectionFacts;

static SectionFacts section_facts(Arena *arena, const Document *doc)
{
    size_t count = doc->sections.count;
    SectionFacts facts = {doc_section_names(arena, doc), section_paths(arena, doc),
                          NEW_ARRAY(arena, Roles, count), NEW_ARRAY(arena, size_t, count + 1),
                          doc_has_headings(doc)};
    for (size_t i = 0; i < count; i++) {
        facts.roles[i] = roles_of_section(arena, &doc->sections.items[i]);
        facts.blocks_before[i + 1] = facts.blocks_before[i] + doc->sections.items[i].blocks.count;
    }
    return facts;
}

/* A label such as "Funding" would be a useless hit, so it finds the passage that it heads. */
static IndexEntry section_entry(Indexer *indexer, const SectionFacts *facts, const Passage *passage,
                                Str label)
{
    Arena *arena = indexer->arena;
    size_t section = passage->section;
    StoredPassage stored = {utf8_prefix(facts->names[section], NAME_MOST_BYTES),
                            facts->paths[section], passage_page(passage), passage->block->time,
                            marked_text(indexer, passage)};
    if (!facts->has_headings)
        stored.section = page_name(arena, stored.page);
    if (label.len)
        stored.path =
            str_format(arena, "%.*s%s%.*s", STR_ARG(stored.path), stored.path.len ? " > " : "",
                       STR_ARG(utf8_prefix(label, NAME_MOST_BYTES)));
    IndexEntry entry = make_entry(indexer, stored);
    if (str_equal(stored.text, passage_text(passage))) {
        entry.block_number = facts->blocks_before[section] + passage->block_index + 1;
        entry.start = passage->start;
    }
    return entry;
}

/* With no text, a work is found by its entry. */
static IndexEntry record_entry(Indexer *indexer)
{
    const Document *doc = indexer->doc;
    Buf text = buf_new(indexer->arena);
    buf_add(&text, work_describe(indexer->arena, &doc->work));
    buf_add_part(&text, S(" "), str_join(indexer->arena, &doc->keywords, S("; ")));
    return make_entry(indexer,
                      (StoredPassage){.text = utf8_prefix(buf_str(&text), PASSAGE_MOST_BYTES)});
}

IndexEntries entries_of(Arena *arena, const Document *doc)
{
    Indexer indexer = indexer_new(arena, doc);
    Passages passages = passages_of(arena, doc, NULL);
    learn_aliases(&indexer, &passages);
    SectionFacts facts = section_facts(arena, doc);
    bool makes_statements = priors_apply(doc) || doc->kind == KIND_PDF;

    IndexEntries entries = {0};
    Roles stated = 0;
    Buf labels = buf_new(arena);
    VEC_EACH (const Passage, passage, &passages) {
        const Section *section = passage_section(doc, passage);
        if (!section) {
            StoredPassage stored = {doc_abstract_name(doc), doc_abstract_name(doc),
                                    doc->abstract_page, .text = marked_text(&indexer, passage)};
            VEC_PUSH(arena, &entries, make_entry(&indexer, stored));
            continue;
        }
        if (makes_statements && roles_is_label(arena, section, passage->block)) {
            buf_add_part(&labels, S(" "), passage->block->text);
            continue;
        }
        if (makes_statements && (passage == passages.items || passage[-1].block != passage->block))
            stated = roles_of_block(arena, section, passage->block);
        VEC_PUSH(arena, &entries, section_entry(&indexer, &facts, passage, buf_str(&labels)));
        buf_truncate(&labels, 0);
        VEC_LAST(&entries)->roles = facts.roles[passage->section] | stated;
    }
    if (doc_is_record(doc))
        VEC_PUSH(arena, &entries, record_entry(&indexer));
    return entries;
}

IndexEntries entries_of_notes(Arena *arena, const Annotations *notes)
{
    Indexer indexer = indexer_new(arena, doc_new(arena, KIND_TEXT));
    IndexEntries entries = {0};
    VEC_EACH (const Annotation, note, notes) {
        Buf text = buf_new(arena);
        if (note->text.len)
            buf_format(&text, "Highlighted: “%.*s”", STR_ARG(note->text));
        if (note->comment.len)
            buf_format(&text, "%sComment: %.*s", text.len ? "\n" : "", STR_ARG(note->comment));
        IndexEntry entry = {{.page = note->page, .text = buf_str(&text)}};
        entry.text_terms = terms_of(
            &indexer, str_format(arena, "%.*s %.*s", STR_ARG(note->text), STR_ARG(note->comment)));
        VEC_PUSH(arena, &entries, entry);
    }
    return entries;
}
