/* In the formats that are made for documents, an entry is a reference whose id is its key. */
#include "writers/bibliography/bibliography.h"

#include "base/map.h"
#include "writers/bibliography/bibtex.h"
#include "writers/bibliography/csl.h"
#include "writers/body.h"
#include "writers/json.h"
#include "writers/tei/tei.h"

const char *const EXPORT_FORMAT_NAMES[EXPORT_FORMAT_COUNT] = {
    [EXPORT_MARKDOWN] = "markdown", [EXPORT_JSON] = "json",     [EXPORT_TEXT] = "text",
    [EXPORT_TEI] = "tei",           [EXPORT_BIBTEX] = "bibtex", [EXPORT_CSL_JSON] = "csl-json",
};

static Reference as_reference(const Entry *entry)
{
    return (Reference){.id = entry->key, .raw = entry->raw, .work = entry->work};
}

static Str write_as_document(Arena *arena, const Entries *entries, ExportFormat format)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    VEC_EACH (const Entry, entry, entries)
        VEC_PUSH(arena, &doc->references, as_reference(entry));
    if (format != EXPORT_TEI)
        return body_write_document(arena, doc, format == EXPORT_TEXT ? STYLE_TEXT : STYLE_MARKDOWN);
    doc->work.title = S("Bibliography");
    return tei_write(arena, doc);
}

static Str write_entry(Arena *arena, const Entry *entry, ExportFormat format)
{
    if (format == EXPORT_BIBTEX)
        return bibtex_write(arena, entry);
    Reference reference = as_reference(entry);
    return json_print(arena, format == EXPORT_CSL_JSON ? csl_write(arena, entry)
                                                       : json_write_reference(arena, &reference));
}

/* BibTeX wants a whole after its parts. A part whose whole is not there is written from its fields.
 */
static Entries arrange_for_bibtex(Arena *arena, const Entries *entries, Strs *preambles)
{
    Map keys = {0}, parents = {0}, seen = {0};
    VEC_EACH (const Entry, entry, entries) {
        (void)map_add(arena, &keys, str_lower(arena, entry->key));
        (void)map_add(arena, &parents, bibtex_parent(arena, entry));
        if (bibtex_preamble(entry).len && map_add(arena, &seen, bibtex_preamble(entry)))
            VEC_PUSH(arena, preambles, bibtex_preamble(entry));
    }
    Entries arranged = {0};
    for (int wholes = 0; wholes <= 1; wholes++) {
        VEC_EACH (const Entry, entry, entries) {
            if ((map_find(&parents, str_lower(arena, entry->key)) != NULL) != wholes)
                continue;
            VEC_PUSH(arena, &arranged, *entry);
            Str parent = bibtex_parent(arena, entry);
            if (parent.len && !map_find(&keys, parent))
                VEC_LAST(&arranged)->work.imported = S("{}");
        }
    }
    return arranged;
}

Str bibliography_write(Arena *arena, const Entries *entries, ExportFormat format)
{
    if (format == EXPORT_MARKDOWN || format == EXPORT_TEXT || format == EXPORT_TEI)
        return write_as_document(arena, entries, format);
    Strs parts = {0};
    Entries arranged =
        format == EXPORT_BIBTEX ? arrange_for_bibtex(arena, entries, &parts) : *entries;
    Arena *scratch = NULL;
    for (size_t i = 0; i < arranged.count; i++) {
        scratch = entry_scratch(scratch, i);
        VEC_PUSH(arena, &parts, str_copy(arena, write_entry(scratch, &arranged.items[i], format)));
    }
    arena_free(scratch);
    if (format != EXPORT_CSL_JSON)
        return str_join(arena, &parts, format == EXPORT_BIBTEX ? S("\n\n") : S("\n"));
    Str items = str_join(arena, &parts, S(",\n"));
    return items.len ? str_format(arena, "[\n%.*s\n]", STR_ARG(items)) : S("[]");
}
