/* The quotation is cut at its ellipses, and each piece's keys are sought among the text's. Pieces
 * that follow one another closely make an occurrence. With none, alignment finds what is near. */
#include "distill/verify.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "distill/align.h"
#include "distill/formulas.h"

#define ELLIPSIS "[\\[(]?(?:…|\\.(?: ?\\.){2,})[\\])]?"

/* Below this share of its words, a passage is another statement, not a misquoted one. */
#define NEAR_LIKENESS 0.6

enum {
    OMISSION_MAX_ATOMS = 150,
    OMISSION_USUAL_ATOMS = 40,
    PIECES_MAX = 12,
    MAX_CHECKED_HITS = 2000, /* each takes a pass over the formulas */
};

typedef VEC(Stretch) Stretches;

/* A part of the quotation between ellipses. */
typedef struct {
    Str text; /* with the marks at its ends */
    Stretch atoms;
    Stretches hits;
    size_t next_hit;
    Stretch clipped; /* the first hit that starts or ends inside a word or number, or that has
                        `changed` */
    const PlainFormula *changed;
} QuotePiece;

typedef struct {
    Arena *arena;
    Str marked;
    PlainText plain; /* which `text` is the wording of */
    Wording text, quotation;
    VEC(QuotePiece) pieces;
} Verifier;

/* Punctuation at the ends of a piece belongs to the sentence that quotes it. */
static Str trim_piece(Arena *arena, Str piece)
{
    Wording wording = wording_read(arena, piece);
    Stretch kept = {0, wording.atoms.count};
    while (kept.first < kept.end && wording.atoms.items[kept.first].type == ATOM_PUNCTUATION)
        kept.first++;
    while (kept.first < kept.end && wording.atoms.items[kept.end - 1].type == ATOM_PUNCTUATION)
        kept.end--;
    return wording_text(&wording, kept);
}

static void read_quotation(Verifier *verifier, Str quotation)
{
    Arena *arena = verifier->arena;
    Strs parts = {0};
    size_t atoms = 0;
    Match gap = {0};
    for (bool more = true; more;) {
        size_t from = gap.end;
        more = parts.count + 1 < PIECES_MAX && regex_next(arena, ELLIPSIS, quotation, &gap);
        Str whole = str_slice(quotation, from, more ? gap.start : quotation.len);
        Str part = trim_piece(arena, whole);
        if (part.len == 0)
            continue;
        size_t count = wording_read(arena, part).atoms.count;
        VEC_PUSH(arena, &parts, part);
        VEC_PUSH(arena, &verifier->pieces, (QuotePiece){whole, {atoms, atoms + count}});
        atoms += count;
    }
    verifier->quotation = wording_read(arena, str_join(arena, &parts, S(" ")));
}

/* For each start of the needle, the length of its longest border: Knuth, Morris and Pratt. */
static size_t *find_borders(Arena *arena, Str needle)
{
    size_t *borders = NEW_ARRAY(arena, size_t, needle.len + 1);
    for (size_t i = 1, length = 0; i < needle.len; i++) {
        while (length && needle.ptr[i] != needle.ptr[length])
            length = borders[length];
        length += needle.ptr[i] == needle.ptr[length];
        borders[i + 1] = length;
    }
    return borders;
}

/* Widens `cover`, which only moves forward, to the atoms that hold these bytes of the keys. */
static void cover_keys(const Wording *text, size_t start, size_t end, Stretch *cover)
{
    const Atom *atoms = text->atoms.items;
    while (cover->first + 1 < text->atoms.count && atoms[cover->first + 1].key_start <= start)
        cover->first++;
    while (cover->end < text->atoms.count && atoms[cover->end].key_start < end)
        cover->end++;
}

/* The text of the atoms that hold these bytes of the keys, with the marks that touch them and that
 * only a formula minds. */
static Str text_of_keys(const Wording *wording, size_t start, size_t end)
{
    Stretch cover = {0};
    cover_keys(wording, start, end, &cover);
    if (cover.first >= cover.end)
        return S("");
    size_t from = wording->atoms.items[cover.first].start,
           to = wording->atoms.items[cover.end - 1].end;
    for (size_t at = from; from > 0 && rune_is_any(utf8_previous(wording->text, &at), U"-−|{^_");)
        from = at;
    for (size_t at = to;
         to < wording->text.len && rune_is_any(utf8_next(wording->text, &at), U"|}'*^_{");)
        to = at;
    return str_slice(wording->text, from, to);
}

/* The length of the keys of the text before `offset`, counted from the atom `first`. */
static size_t keys_before(const Wording *text, size_t first, size_t offset)
{
    size_t end = first;
    while (end < text->atoms.count && text->atoms.items[end].end <= offset)
        end++;
    return wording_keys(text, (Stretch){first, end}).len;
}

/* Whether the piece has all of a formula that its hit touches, and has it unchanged. */
static bool keeps_formula(const Verifier *verifier, const QuotePiece *piece, Stretch hit,
                          const PlainFormula *formula)
{
    Arena *arena = verifier->arena;
    Wording own = wording_read(arena, piece->text);
    size_t lead = 0;
    while (lead < own.atoms.count && own.atoms.items[lead].type == ATOM_PUNCTUATION)
        lead++;
    const Wording *text = &verifier->text;
    size_t first = hit.first;
    while (first > 0 && text->atoms.items[first - 1].end > formula->start)
        first--;
    size_t missing = wording_keys(text, (Stretch){first, hit.first}).len;
    size_t shift = wording_keys(&own, (Stretch){0, lead}).len;
    if (missing > shift)
        return false;
    size_t start = keys_before(text, first, formula->start);
    size_t length = str_trim_end(str_slice(text->text, 0, formula->end), ".,;").len;
    size_t end = keys_before(text, first, length);
    end += end == start;
    Wording rest = {text->text, text->keys, {text->atoms.items + first, text->atoms.count - first}};
    size_t base = text->atoms.items[first].key_start;
    return formulas_are_same(arena, text_of_keys(&rest, base + start, base + end),
                             text_of_keys(&own, shift - missing + start, shift - missing + end));
}

static const PlainFormula *changed_formula(const Verifier *verifier, const QuotePiece *piece,
                                           Stretch hit)
{
    size_t start = verifier->text.atoms.items[hit.first].start;
    size_t end = verifier->text.atoms.items[hit.end - 1].end;
    VEC_EACH (const PlainFormula, formula, &verifier->plain.formulas)
        if (formula->end > start && formula->start < end &&
            !keeps_formula(verifier, piece, hit, formula))
            return formula;
    return NULL;
}

static void find_piece(Verifier *verifier, QuotePiece *piece)
{
    const Wording *text = &verifier->text;
    Str needle = wording_keys(&verifier->quotation, piece->atoms);
    const size_t *borders = find_borders(verifier->arena, needle);
    Stretch cover = {0};
    for (size_t at = 0, length = 0, checked = 0; at < text->keys.len; at++) {
        while (length && text->keys.ptr[at] != needle.ptr[length])
            length = borders[length];
        length += text->keys.ptr[at] == needle.ptr[length];
        if (length < needle.len)
            continue;
        cover_keys(text, at + 1 - length, at + 1, &cover);
        size_t covered = wording_keys(text, cover).len;
        bool is_whole = covered == needle.len;
        if (is_whole && verifier->plain.formulas.count && ++checked > MAX_CHECKED_HITS)
            break;
        const PlainFormula *changed = is_whole ? changed_formula(verifier, piece, cover) : NULL;
        if (changed && !piece->changed) {
            piece->changed = changed;
            piece->clipped = cover;
        }
        if (is_whole && !changed)
            VEC_PUSH(verifier->arena, &piece->hits, cover);
        else if (piece->clipped.end == 0 && covered <= 2 * needle.len)
            piece->clipped = cover;
        length = is_whole ? 0 : borders[length];
    }
}

/* Follows a hit of the first piece with the next hit of each other piece. */
static bool chain_pieces(Verifier *verifier, Stretch *passage)
{
    for (size_t i = 1; i < verifier->pieces.count; i++) {
        QuotePiece *piece = &verifier->pieces.items[i];
        while (piece->next_hit < piece->hits.count &&
               piece->hits.items[piece->next_hit].first < passage->end)
            piece->next_hit++;
        if (piece->next_hit == piece->hits.count ||
            piece->hits.items[piece->next_hit].first > passage->end + OMISSION_MAX_ATOMS)
            return false;
        passage->end = piece->hits.items[piece->next_hit].end;
    }
    return true;
}

/* Whether this atom negates, and only a space parts it from its neighbour on the given side. */
static bool negates_neighbour(const Wording *text, size_t atom, size_t left_of_gap)
{
    const Atom *left = &text->atoms.items[left_of_gap];
    return text->atoms.items[atom].type == ATOM_NEGATION &&
           !str_contains(str_slice(text->text, left->end, left[1].start), S("\n"));
}

/* Takes in a negation that touches the passage, as in "[not] significant" or "it did [not]". */
static Stretch with_negations(const Wording *text, Stretch passage)
{
    if (passage.first > 0 && negates_neighbour(text, passage.first - 1, passage.first - 1))
        passage.first--;
    if (passage.end < text->atoms.count && negates_neighbour(text, passage.end, passage.end - 1) &&
        str_ends(wording_keys(text, (Stretch){passage.end, passage.end + 1}), S("not")))
        passage.end++;
    return passage;
}

static Stretch whole_quotation(const Verifier *verifier)
{
    return (Stretch){0, verifier->quotation.atoms.count};
}

static bool negations_differ(const Verifier *verifier, Edit edit)
{
    return wording_count(&verifier->quotation, edit.quoted, ATOM_NEGATION) !=
           wording_count(&verifier->text, edit.actual, ATOM_NEGATION);
}

static void add_occurrence(const Verifier *verifier, Stretch passage, Verification *result)
{
    size_t start = verifier->text.atoms.items[passage.first].start;
    size_t end = start + wording_text(&verifier->text, passage).len;
    VEC_PUSH(verifier->arena, &result->occurrences,
             (Occurrence){formulas_marked_offset(&verifier->plain, start, false),
                          formulas_marked_offset(&verifier->plain, end, true)});
}

static void add_difference(const Verifier *verifier, Edit edit, Verification *result)
{
    Change change = CHANGE_WORDS;
    if (negations_differ(verifier, edit))
        change = CHANGE_NEGATION;
    else if (wording_count(&verifier->quotation, edit.quoted, ATOM_NUMBER))
        change = CHANGE_NUMBER;
    VEC_PUSH(verifier->arena, &result->differences,
             (Difference){change, wording_text(&verifier->quotation, edit.quoted),
                          wording_text(&verifier->text, edit.actual)});
}

/* Reports the exact occurrences. Returns the first that only a negation spoils, if there is one. */
static Stretch find_exact(Verifier *verifier, Verification *result)
{
    VEC_EACH (QuotePiece, piece, &verifier->pieces)
        find_piece(verifier, piece);
    Stretch spoilt = {0};
    size_t taken = 0;
    VEC_EACH (const Stretch, hit, &verifier->pieces.items[0].hits) {
        Stretch passage = *hit;
        if (passage.first < taken || !chain_pieces(verifier, &passage))
            continue;
        passage = with_negations(&verifier->text, passage);
        if (!negations_differ(verifier, (Edit){whole_quotation(verifier), passage})) {
            add_occurrence(verifier, passage, result);
            taken = passage.end;
        } else if (spoilt.end == 0) {
            spoilt = passage;
        }
    }
    return spoilt;
}

/* The negations of a passage that has all of the quotation's words. */
static void report_negations(const Verifier *verifier, Stretch passage, Verification *result)
{
    add_occurrence(verifier, passage, result);
    bool is_plain = !wording_count(&verifier->quotation, whole_quotation(verifier), ATOM_NEGATION);
    if (!is_plain) {
        add_difference(verifier, (Edit){whole_quotation(verifier), passage}, result);
        return;
    }
    for (size_t i = passage.first; i < passage.end; i++)
        if (verifier->text.atoms.items[i].type == ATOM_NEGATION)
            add_difference(verifier, (Edit){.actual = {i, i + 1}}, result);
}

/* Whether the edit only leaves out words at an ellipsis, as the quotation admits. */
static bool is_admitted(const Verifier *verifier, Edit edit)
{
    VEC_EACH (const QuotePiece, piece, &verifier->pieces)
        if (edit.quoted.first == piece->atoms.first && edit.quoted.end == piece->atoms.first)
            return !negations_differ(verifier, edit);
    return false;
}

/* No alignment spans a long omission, so each piece is aligned alone. They must follow closely.
 */
static void find_near_by_pieces(const Verifier *verifier, Verification *result)
{
    Verification found = *result;
    Stretch passage = {0};
    VEC_EACH (const QuotePiece, piece, &verifier->pieces) {
        Verifier part = *verifier;
        part.quotation =
            wording_read(verifier->arena, wording_text(&verifier->quotation, piece->atoms));
        WordAlignment near = align_quotation(verifier->arena, &part.text, &part.quotation, 0);
        Stretch gap = {passage.end, near.passage.first};
        if (near.likeness < NEAR_LIKENESS ||
            (passage.end && (gap.end < gap.first || gap.end > gap.first + OMISSION_MAX_ATOMS)))
            return;
        for (size_t i = gap.first; passage.end && i < gap.end; i++)
            if (verifier->text.atoms.items[i].type == ATOM_NEGATION)
                add_difference(verifier, (Edit){.actual = {i, i + 1}}, &found);
        VEC_EACH (const Edit, edit, &near.edits)
            add_difference(&part, *edit, &found);
        passage = (Stretch){passage.end ? passage.first : near.passage.first, near.passage.end};
    }
    add_occurrence(verifier, passage, &found);
    *result = found;
}

static void find_near(const Verifier *verifier, Verification *result)
{
    size_t slack = (verifier->pieces.count - 1) * OMISSION_USUAL_ATOMS;
    WordAlignment near =
        align_quotation(verifier->arena, &verifier->text, &verifier->quotation, slack);
    Stretch clipped = verifier->pieces.items[0].clipped;
    if (near.likeness >= NEAR_LIKENESS) {
        add_occurrence(verifier, near.passage, result);
        VEC_EACH (const Edit, edit, &near.edits)
            if (!is_admitted(verifier, *edit))
                add_difference(verifier, *edit, result);
    } else if (verifier->pieces.count == 1 && clipped.end) {
        add_occurrence(verifier, clipped, result);
        add_difference(verifier, (Edit){whole_quotation(verifier), clipped}, result);
    }
}

/* The words are all there, and so only the formula is shown. */
static bool report_formula(const Verifier *verifier, Verification *result)
{
    VEC_EACH (const QuotePiece, piece, &verifier->pieces) {
        const PlainFormula *formula = piece->changed;
        if (!formula || piece->hits.count)
            continue;
        add_occurrence(verifier, piece->clipped, result);
        Str actual = str_slice(verifier->marked, formula->marked_start, formula->marked_end);
        VEC_PUSH(verifier->arena, &result->differences,
                 (Difference){CHANGE_FORMULA, .actual = actual});
        return true;
    }
    return false;
}

bool verify_quotation(Arena *arena, Str text, Str quotation, Verification *result, Error *err)
{
    if (quotation.len > VERIFY_MAX_BYTES)
        return FAIL(err, ERROR_USAGE,
                    "The quotation is over %d bytes long. Verify it a paragraph at a time.",
                    VERIFY_MAX_BYTES);
    Verifier verifier = {arena, text, formulas_make_plain(arena, text)};
    read_quotation(&verifier, formulas_plain_quotation(arena, quotation));
    if (verifier.pieces.count == 0)
        return FAIL(err, ERROR_USAGE, "The quotation has no words. Give the words to look for.");
    verifier.text = wording_read(arena, verifier.plain.text);

    *result = (Verification){FOUND_EXACT, verifier.pieces.count > 1};
    Stretch spoilt = find_exact(&verifier, result);
    if (result->occurrences.count)
        return true;
    if (spoilt.end)
        report_negations(&verifier, spoilt, result);
    else if (!report_formula(&verifier, result) && result->has_ellipsis)
        find_near_by_pieces(&verifier, result);
    if (result->occurrences.count == 0)
        find_near(&verifier, result);
    result->found = result->occurrences.count ? FOUND_NEAR : FOUND_ABSENT;
    return true;
}
