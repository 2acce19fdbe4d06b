/* The long text has a hash index of every STRIDE-th run of GRAM letters. To find a text, each of
 * its runs is looked up until one hits; the hit is extended both ways into a piece, and the search
 * goes on after it. Long pieces are trusted, and short ones if they lie in order beside those. */
#include "readers/merge/align.h"

#include "base/utf8.h"

#include <string.h>

enum {
    GRAM = 12,
    STRIDE = 4,
    MAX_CANDIDATES = 32,    /* for one run; a running header has more copies, and needs none */
    MAX_EXTENSION = 4096,   /* bounds the work on a text that repeats itself */
    MIN_DISTANT_PIECE = 48, /* a shorter piece far from the rest is a common phrase */
    NEARBY = 200,
    MAX_WORD = 16, /* letters; a script without spaces may be cut anywhere */
};

struct Aligner {
    Arena *arena;
    Str keys;
    uint32_t *buckets; /* the first run with each hash, as its position / STRIDE + 1 */
    uint32_t *chain;   /* the next run with the same hash, likewise */
    size_t mask;
};

/* Letters */

/* One byte for a letter or digit, and 0 for any other character or a command of LaTeX's. Beyond
 * ASCII it is a digest. */
static char next_key(Str text, size_t *offset)
{
    char byte = text.ptr[*offset];
    if ((unsigned char)byte < 0x80) {
        ++*offset;
        while (byte == '\\' && *offset < text.len && ascii_is_alpha(text.ptr[*offset]))
            ++*offset;
        return (char)(ascii_is_alnum(byte) ? ascii_lower(byte) : 0);
    }
    Rune rune = utf8_next(text, offset);
    return (char)(rune_is_alnum(rune) ? 0x80 | (rune % 127) : 0);
}

Letters letters_of(Arena *arena, Str text)
{
    char *keys = NEW_ARRAY(arena, char, text.len + 1);
    uint32_t *offsets = NEW_ARRAY(arena, uint32_t, text.len + 1);
    size_t count = 0;
    for (size_t offset = 0; offset < text.len;) {
        offsets[count] = (uint32_t)offset;
        keys[count] = next_key(text, &offset);
        count += keys[count] != 0;
    }
    offsets[count] = (uint32_t)text.len;
    return (Letters){text, {keys, count}, offsets};
}

Str letters_keys(Arena *arena, Str text)
{
    char *keys = NEW_ARRAY(arena, char, text.len + 1);
    size_t count = 0;
    for (size_t offset = 0; offset < text.len; count += keys[count] != 0)
        keys[count] = next_key(text, &offset);
    return (Str){keys, count};
}

size_t letters_end(const Letters *letters, size_t index)
{
    size_t offset = letters->offsets[index];
    utf8_next(letters->text, &offset);
    return offset;
}

size_t letters_index(const Letters *letters, size_t offset)
{
    size_t low = 0, high = letters->keys.len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (letters->offsets[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t letters_cut(const Letters *letters, size_t index)
{
    if (index == 0 || index == letters->keys.len)
        return index ? letters->text.len : 0;
    for (size_t at = letters->offsets[index]; at > letters->offsets[index - 1]; at--)
        if (ascii_is_space(letters->text.ptr[at - 1]))
            return at;
    return letters->offsets[index];
}

static bool is_word_edge(const Letters *letters, size_t index)
{
    return index == 0 || index == letters->keys.len ||
           letters_end(letters, index - 1) < letters->offsets[index];
}

/* The index */

static size_t bucket_of(const Aligner *aligner, const char *run)
{
    uint64_t head = 0, tail = 0;
    memcpy(&head, run, sizeof head);
    memcpy(&tail, run + GRAM - sizeof tail, sizeof tail);
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)((((head * golden) ^ tail) * golden) >> 32) & aligner->mask;
}

Aligner *aligner_new(Arena *arena, Str keys)
{
    size_t runs = keys.len < GRAM ? 0 : (keys.len - GRAM) / STRIDE + 1;
    size_t size = 1;
    while (size < 2 * runs)
        size *= 2;
    Aligner *aligner = NEW(arena, Aligner);
    *aligner = (Aligner){arena, keys, NEW_ARRAY(arena, uint32_t, size),
                         NEW_ARRAY(arena, uint32_t, runs + 1), size - 1};
    for (size_t run = runs; run > 0; run--) {
        size_t bucket = bucket_of(aligner, keys.ptr + (run - 1) * STRIDE);
        aligner->chain[run] = aligner->buckets[bucket];
        aligner->buckets[bucket] = (uint32_t)run;
    }
    return aligner;
}

/* The search */

/* Grows an empty piece over the letters that match, going back no further than `floor`. */
static Piece extend(Str all, Str keys, Piece piece, size_t floor)
{
    size_t most = MIN(MIN(keys.len - piece.index, all.len - piece.position), (size_t)MAX_EXTENSION);
    while (piece.len < most &&
           keys.ptr[piece.index + piece.len] == all.ptr[piece.position + piece.len])
        piece.len++;
    if (piece.len < GRAM)
        return (Piece){0};
    while (piece.index > floor && piece.position &&
           keys.ptr[piece.index - 1] == all.ptr[piece.position - 1])
        piece = (Piece){piece.index - 1, piece.position - 1, piece.len + 1};
    return piece;
}

/* Here and below, a distance wraps around when it would be negative. */
static size_t merit(Piece piece, size_t near)
{
    return piece.len + (piece.len && piece.position - near <= NEARBY ? MIN_DISTANT_PIECE : 0);
}

static bool is_better(Piece piece, Piece best, size_t near)
{
    size_t ours = merit(piece, near), theirs = merit(best, near);
    return ours != theirs ? ours > theirs : piece.position - near < best.position - near;
}

/* Any STRIDE runs in a row include an indexed one of each copy, so all copies compete. */
static Piece find_piece(const Aligner *aligner, Str keys, size_t index, size_t floor, size_t near)
{
    Piece best = {0};
    for (size_t at = index; at < index + STRIDE && at + GRAM <= keys.len; at++) {
        uint32_t run = aligner->buckets[bucket_of(aligner, keys.ptr + at)];
        for (int tried = 0; run && tried < MAX_CANDIDATES; tried++, run = aligner->chain[run]) {
            Piece seed = {at, (size_t)(run - 1) * STRIDE, 0};
            Piece piece = extend(aligner->keys, keys, seed, floor);
            if (piece.len && is_better(piece, best, near))
                best = piece;
        }
    }
    return best;
}

/* A piece runs a letter or two into the next word by chance. */
static Piece trim_to_words(const Letters *letters, Piece piece)
{
    size_t head = 0, tail = 0;
    while (head < MIN(piece.len, (size_t)MAX_WORD) && !is_word_edge(letters, piece.index + head))
        head++;
    while (tail < MIN(piece.len, (size_t)MAX_WORD) &&
           !is_word_edge(letters, piece.index + piece.len - tail))
        tail++;
    head %= MAX_WORD;
    tail %= MAX_WORD;
    if (head + tail >= piece.len)
        return (Piece){0};
    return (Piece){piece.index + head, piece.position + head, piece.len - head - tail};
}

static bool follows(Piece before, Piece after)
{
    size_t skipped = after.index - before.index - before.len;
    return after.position - (before.position + before.len) <= NEARBY + skipped;
}

/* A repeated sentence may be found at its other copy, though its neighbours leave room for it. */
static bool is_detour(const Pieces *pieces, size_t i)
{
    const Piece *piece = &pieces->items[i];
    return i > 0 && i + 1 < pieces->count && !follows(piece[-1], *piece) &&
           follows(piece[-1], piece[1]) &&
           piece[1].position - piece[-1].position - piece[-1].len >= piece->len / 2;
}

static void drop_strays(Arena *arena, Pieces *pieces, size_t letters, size_t near)
{
    Piece *items = pieces->items;
    bool *trusted = NEW_ARRAY(arena, bool, pieces->count);
    Piece anchor = {0, near, 0};
    for (size_t i = 0; i < pieces->count; i++) {
        bool is_long = items[i].len >= MIN_DISTANT_PIECE || 2 * items[i].len > letters;
        trusted[i] = (is_long && !is_detour(pieces, i)) || follows(anchor, items[i]);
        if (trusted[i])
            anchor = items[i];
    }
    anchor = (Piece){0};
    for (size_t i = pieces->count; i-- > 0;) {
        trusted[i] = trusted[i] || (anchor.len && follows(items[i], anchor));
        if (trusted[i])
            anchor = items[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (trusted[i])
            items[kept++] = items[i];
    pieces->count = kept;
}

Pieces aligner_find(const Aligner *aligner, const Letters *letters, size_t near)
{
    Pieces pieces = {0};
    size_t floor = 0, after = near;
    for (size_t index = 0; index + GRAM <= letters->keys.len;) {
        Piece piece = find_piece(aligner, letters->keys, index, floor, after);
        piece = trim_to_words(letters, piece);
        index = MAX(index + (piece.len ? 1 : STRIDE), piece.index + piece.len);
        if (!piece.len)
            continue;
        VEC_PUSH(aligner->arena, &pieces, piece);
        floor = piece.index + piece.len;
        after = piece.position + piece.len;
    }
    drop_strays(aligner->arena, &pieces, letters->keys.len, near);
    return pieces;
}
