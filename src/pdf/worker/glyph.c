/* Repairs to a page's glyphs that need to know where they are drawn. */
#include "pdf/worker/glyph.h"

#include <math.h>
#include <utf8proc.h>

enum {
    CELL_SIZE = 8,   /* points; repeats are looked for in a hash of such squares */
    MAX_PROBES = 16, /* keeps a pile of glyphs in one square from taking quadratic time */
    DOTLESS_I = 0x131,
    DOTLESS_J = 0x237,
    NEGATING_SLASH = 0x338,
    ENCLOSING_CIRCLE = 0x20DD,
    VECTOR_ARROW = 0x20D7,
    FIRST_MARK = 0x300,
    LAST_MARK = 0x36F,
};

/* In ems. No letter is as narrow as the first, so "ll" is never a repeat. */
static const float REPEAT_DISTANCE = 0.08F;
static const float ACCENT_RISE = 0.7F;
static const float WIDE_ACCENT = 0.53F; /* it may cover several letters of a formula */
static const float MIN_DIRECTION_COSINE = 0.995F;

/* Accents that stand alone, and their combining forms. */
static const struct {
    Rune spacing, combining;
} ACCENTS[] = {
    {'`', 0x300},   {'^', 0x302},   {'~', 0x303},   {0xA8, 0x308},  {0xAF, 0x304},  {0xB4, 0x301},
    {0xB8, 0x327},  {0x2C6, 0x302}, {0x2C7, 0x30C}, {0x2C9, 0x304}, {0x2CA, 0x301}, {0x2CB, 0x300},
    {0x2D8, 0x306}, {0x2D9, 0x307}, {0x2DA, 0x30A}, {0x2DB, 0x328}, {0x2DC, 0x303}, {0x2DD, 0x30B},
};

/* Chains of glyph numbers, which count from 1. */
typedef struct {
    const Glyph *glyphs;
    uint32_t *heads;
    uint32_t *next;
    uint32_t mask;
} Grid;

bool glyphs_share_direction(const Glyph *a, const Glyph *b)
{
    return a->dx * b->dx + a->dy * b->dy > MIN_DIRECTION_COSINE;
}

PdfTarget glyph_point(const Glyph *glyph, float along, float rise)
{
    float across = glyph->baseline - rise * glyph->size;
    return (PdfTarget){.x = along * glyph->dx - across * glyph->dy,
                       .y = along * glyph->dy + across * glyph->dx};
}

static int cell_of(float coordinate)
{
    return (int)(coordinate / CELL_SIZE);
}

static uint32_t *chain_of(const Grid *grid, Rune rune, int column, int row)
{
    uint32_t hash =
        (uint32_t)rune * 0x9E3779B1U + (uint32_t)column * 0x85EBCA6BU + (uint32_t)row * 0xC2B2AE35U;
    return &grid->heads[(hash ^ hash >> 15) & grid->mask];
}

static bool chain_holds(const Grid *grid, uint32_t number, const Glyph *glyph, float reach)
{
    for (int probes = 0; number && probes < MAX_PROBES; probes++, number = grid->next[number - 1]) {
        const Glyph *other = &grid->glyphs[number - 1];
        if (other->runes[0] == glyph->runes[0] && fabsf(other->start - glyph->start) < reach &&
            fabsf(other->baseline - glyph->baseline) < reach &&
            fabsf(other->size - glyph->size) < reach && glyphs_share_direction(other, glyph))
            return true;
    }
    return false;
}

static bool is_repeat(const Grid *grid, const Glyph *glyph)
{
    float reach = MIN(REPEAT_DISTANCE * glyph->size, CELL_SIZE / 2.0F);
    /* A font that a damaged file has lost has no widths, so a word's letters all share a place. */
    if (glyph->end - glyph->start < reach)
        return false;
    int last_column = cell_of(glyph->start + reach);
    int last_row = cell_of(glyph->baseline + reach);
    for (int column = cell_of(glyph->start - reach); column <= last_column; column++)
        for (int row = cell_of(glyph->baseline - reach); row <= last_row; row++)
            if (chain_holds(grid, *chain_of(grid, glyph->runes[0], column, row), glyph, reach))
                return true;
    return false;
}

/* Different letters in one place mean that the pen is not advancing, not that it has come back. */
static bool is_piled(const Glyph *glyph, const Glyph *previous, bool previous_piled)
{
    return glyph->start == previous->start && glyph->baseline == previous->baseline &&
           (previous_piled || glyph->runes[0] != previous->runes[0]);
}

static void drop_repeats(Arena *arena, Glyphs *glyphs)
{
    uint32_t size = 1;
    while (size < 2 * glyphs->count)
        size *= 2;
    Grid grid = {glyphs->items, NEW_ARRAY(arena, uint32_t, size),
                 NEW_ARRAY(arena, uint32_t, glyphs->count), size - 1};
    uint32_t kept = 0;
    bool piled = false;
    VEC_EACH (const Glyph, glyph, glyphs) {
        piled = kept && is_piled(glyph, &glyphs->items[kept - 1], piled);
        if (!piled && is_repeat(&grid, glyph))
            continue;
        uint32_t *chain =
            chain_of(&grid, glyph->runes[0], cell_of(glyph->start), cell_of(glyph->baseline));
        glyphs->items[kept] = *glyph;
        grid.next[kept] = *chain;
        *chain = ++kept;
    }
    glyphs->count = kept;
}

Glyphs glyphs_part_hidden(Arena *arena, Glyphs *glyphs)
{
    Glyphs hidden = {0};
    size_t seen = 0;
    VEC_EACH (const Glyph, glyph, glyphs) {
        if (glyph->is_hidden)
            VEC_PUSH(arena, &hidden, *glyph);
        else if (seen++ < (size_t)(glyph - glyphs->items))
            glyphs->items[seen - 1] = *glyph;
    }
    for (size_t i = 0; i < hidden.count; i++)
        glyphs->items[seen + i] = hidden.items[i];
    drop_repeats(arena, glyphs);
    for (seen = glyphs->count; seen > 0 && glyphs->items[seen - 1].is_hidden;)
        seen--;
    hidden = (Glyphs){glyphs->items + seen, glyphs->count - seen, glyphs->count - seen};
    glyphs->count = seen;
    return hidden;
}

/* The combining form of a glyph that is an accent; else 0. */
static Rune accent_of(const Glyph *glyph)
{
    Rune rune = glyph->runes[0];
    if (rune == VECTOR_ARROW)
        return rune;
    if (rune < '^' || (rune >= 'a' && rune <= 'z') || rune > LAST_MARK || glyph->rune_count > 1)
        return 0;
    if (rune >= FIRST_MARK)
        return rune;
    for (size_t i = 0; i < COUNT_OF(ACCENTS); i++)
        if (ACCENTS[i].spacing == rune)
            return ACCENTS[i].combining;
    return 0;
}

static bool sits_on(const Glyph *accent, const Glyph *base)
{
    float centre = (accent->start + accent->end) / 2;
    float slack = REPEAT_DISTANCE * base->size;
    /* TeX draws the slash of ≠ first, with no width, at the start of the sign. */
    bool placed = accent->runes[0] == NEGATING_SLASH
                      ? fabsf(accent->start - base->start) < slack ||
                            (centre > base->start && centre < base->end)
                      : centre > base->start + slack / 2 && centre < base->end;
    return placed && !accent_of(base) && glyphs_share_direction(accent, base) &&
           fabsf(accent->baseline - base->baseline) < ACCENT_RISE * base->size;
}

/* A combining mark may also be drawn where its letter ends. */
static bool trails(const Glyph *accent, const Glyph *base)
{
    return accent->runes[0] >= FIRST_MARK && !accent->math &&
           fabsf(accent->start - base->end) < REPEAT_DISTANCE * base->size &&
           fabsf(accent->baseline - base->baseline) < ACCENT_RISE * base->size;
}

static bool add_accent(Glyph *base, Rune accent)
{
    if (base->rune_count == GLYPH_MAX_RUNES)
        return false;
    if (base->runes[0] == DOTLESS_I || base->runes[0] == DOTLESS_J)
        base->runes[0] = base->runes[0] == DOTLESS_I ? 'i' : 'j';
    base->runes[base->rune_count++] = accent;
    utf8proc_ssize_t count =
        utf8proc_normalize_utf32(base->runes, base->rune_count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    if (count > 0)
        base->rune_count = (uint8_t)count;
    return true;
}

static bool attach_accent(const Glyph *glyph, Glyph *before, Glyph *after)
{
    /* TeX draws © as a letter in a ring. */
    if (glyph->runes[0] == ENCLOSING_CIRCLE && before && before->runes[0] == 'c') {
        before->runes[0] = U'©';
        return true;
    }
    Rune accent = accent_of(glyph);
    bool is_wide = glyph->math && glyph->end - glyph->start > WIDE_ACCENT * glyph->size;
    if (!accent || (is_wide && accent != NEGATING_SLASH))
        return false;
    if (after && sits_on(glyph, after) && add_accent(after, accent)) {
        after->space_before = glyph->space_before;
        return true;
    }
    return before && (sits_on(glyph, before) || trails(glyph, before)) &&
           add_accent(before, accent);
}

void glyphs_compose_accents(Glyphs *glyphs)
{
    Glyph *items = glyphs->items;
    size_t kept = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        Glyph *before = kept ? &items[kept - 1] : NULL;
        Glyph *after = i + 1 < glyphs->count ? &items[i + 1] : NULL;
        if (!attach_accent(&items[i], before, after))
            items[kept++] = items[i];
    }
    glyphs->count = kept;
}
