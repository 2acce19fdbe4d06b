/* The PDF becomes one stream of letters, with a hash index of every STRIDE-th run of GRAM letters.
 * To find a text, each of its runs is looked up until one hits; the hit is extended both ways into
 * a piece, and the search goes on after it. The longest piece is trusted, and the others count if
 * they lie in order around it. */
#include "readers/repair_align.h"

#include "base/utf8.h"

#include <string.h>

enum {
    GRAM = 12,
    STRIDE = 4,
    MAX_CANDIDATES = 32,      /* for one run; a running header has more copies, and needs none */
    MAX_EXTENSION = 4096,     /* bounds the work on a text that repeats itself */
    MAX_INTERRUPTION = 12000, /* letters between two pieces: about two pages of tables */
    MIN_DISTANT_PIECE = 32,   /* a shorter piece far from the rest is a common phrase */
    NEARBY = 200,
    MAX_LINES_SEARCHED = 600,
    MIN_SHARE_FOUND = 4, /* at least one letter in this many must match */
};

typedef struct {
    size_t text, pdf, len; /* in letters */
} Piece;

struct Aligner {
    Arena *arena;
    Buf letters;
    VEC(AlignedLine) lines;
    uint32_t *buckets; /* the first run with each hash, as its position / STRIDE + 1 */
    uint32_t *chain;   /* the next run with the same hash, likewise */
    size_t mask;
    Buf query; /* scratch: the letters of the text being sought */
    VEC(Piece) pieces;
};

/* One byte for a letter or digit, and 0 for any other character. Beyond ASCII it is a digest. */
static char next_letter(Str text, size_t *offset)
{
    char byte = text.ptr[*offset];
    if ((unsigned char)byte < 0x80) {
        ++*offset;
        return (char)(ascii_is_alnum(byte) ? ascii_lower(byte) : 0);
    }
    Rune rune = utf8_next(text, offset);
    return (char)(rune_is_alnum(rune) ? 0x80 | (rune % 127) : 0);
}

static void add_letters(Buf *letters, Str text)
{
    buf_reserve(letters, text.len);
    for (size_t offset = 0; offset < text.len;) {
        char letter = next_letter(text, &offset);
        if (letter)
            letters->ptr[letters->len++] = letter;
    }
    letters->ptr[letters->len] = '\0';
}

static size_t bucket_of(const Aligner *aligner, const char *run)
{
    uint64_t head = 0, tail = 0;
    memcpy(&head, run, sizeof head);
    memcpy(&tail, run + GRAM - sizeof tail, sizeof tail);
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)((((head * golden) ^ tail) * golden) >> 32) & aligner->mask;
}

static void build_index(Aligner *aligner)
{
    size_t len = aligner->letters.len;
    size_t runs = len < GRAM ? 0 : (len - GRAM) / STRIDE + 1;
    size_t size = 1;
    while (size < 2 * runs)
        size *= 2;
    aligner->mask = size - 1;
    aligner->buckets = NEW_ARRAY(aligner->arena, uint32_t, size);
    aligner->chain = NEW_ARRAY(aligner->arena, uint32_t, runs + 1);
    for (size_t run = runs; run > 0; run--) {
        size_t bucket = bucket_of(aligner, aligner->letters.ptr + (run - 1) * STRIDE);
        aligner->chain[run] = aligner->buckets[bucket];
        aligner->buckets[bucket] = (uint32_t)run;
    }
}

Aligner *aligner_new(Arena *arena, const Pdf *pdf)
{
    Aligner *aligner = NEW(arena, Aligner);
    *aligner = (Aligner){.arena = arena, .letters = buf_new(arena), .query = buf_new(arena)};
    for (size_t page = 0; page < pdf->pages.count; page++) {
        VEC_EACH (const PdfLine, line, &pdf->pages.items[page].lines) {
            size_t start = aligner->letters.len;
            for (size_t i = 0; i < line->word_count; i++)
                add_letters(&aligner->letters, line->words[i].text);
            if (aligner->letters.len > start)
                VEC_PUSH(arena, &aligner->lines,
                         (AlignedLine){line, (int)page + 1, start, aligner->letters.len});
        }
    }
    build_index(aligner);
    return aligner;
}

/* How many lines start before `position`. */
static size_t lines_before(const Aligner *aligner, size_t position)
{
    size_t low = 0, high = aligner->lines.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (aligner->lines.items[middle].start < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Str set_query(Aligner *aligner, Str text)
{
    buf_truncate(&aligner->query, 0);
    add_letters(&aligner->query, text);
    return buf_str(&aligner->query);
}

/* Grows an empty piece over the letters that match, going back no further than `floor`. */
static Piece extend(const Aligner *aligner, Piece piece, size_t floor)
{
    Str text = buf_str(&aligner->query), pdf = buf_str(&aligner->letters);
    size_t most = MIN(MIN(text.len - piece.text, pdf.len - piece.pdf), (size_t)MAX_EXTENSION);
    while (piece.len < most && text.ptr[piece.text + piece.len] == pdf.ptr[piece.pdf + piece.len])
        piece.len++;
    if (piece.len < GRAM)
        return (Piece){0};
    while (piece.text > floor && piece.pdf && text.ptr[piece.text - 1] == pdf.ptr[piece.pdf - 1])
        piece = (Piece){piece.text - 1, piece.pdf - 1, piece.len + 1};
    return piece;
}

/* A longer match wins; of equals, the first after `near`, since the distance wraps before it. */
static bool is_better(Piece piece, Piece best, size_t near)
{
    return piece.len != best.len ? piece.len > best.len : piece.pdf - near < best.pdf - near;
}

/* Any STRIDE runs in a row include an indexed one of each copy, so all copies compete. */
static Piece find_piece(const Aligner *aligner, size_t offset, size_t floor, size_t near)
{
    Piece best = {0};
    for (size_t at = offset; at < offset + STRIDE && at + GRAM <= aligner->query.len; at++) {
        uint32_t run = aligner->buckets[bucket_of(aligner, aligner->query.ptr + at)];
        for (int tried = 0; run && tried < MAX_CANDIDATES; tried++, run = aligner->chain[run]) {
            Piece piece = extend(aligner, (Piece){at, (size_t)(run - 1) * STRIDE, 0}, floor);
            if (piece.len && is_better(piece, best, near))
                best = piece;
        }
    }
    return best;
}

/* Fills `pieces`, and returns the index of the longest. */
static size_t find_pieces(Aligner *aligner, size_t near)
{
    aligner->pieces.count = 0;
    size_t longest = 0, floor = 0;
    for (size_t offset = 0; offset + GRAM <= aligner->query.len;) {
        Piece piece = find_piece(aligner, offset, floor, near);
        if (!piece.len) {
            offset += STRIDE;
            continue;
        }
        VEC_PUSH(aligner->arena, &aligner->pieces, piece);
        if (piece.len > aligner->pieces.items[longest].len)
            longest = aligner->pieces.count - 1;
        offset = floor = piece.text + piece.len;
        near = piece.pdf + piece.len;
    }
    return longest;
}

static bool may_follow(Piece before, Piece after, size_t len)
{
    size_t end = before.pdf + before.len;
    size_t reach = len >= MIN_DISTANT_PIECE ? MAX_INTERRUPTION : NEARBY;
    return after.pdf >= end && after.pdf - end <= reach + (after.text - before.text - before.len);
}

/* Empties the pieces that are out of order with the longest. Returns the letters of the rest. */
static size_t drop_strays(Aligner *aligner, size_t longest)
{
    Piece *pieces = aligner->pieces.items;
    size_t matched = pieces[longest].len;
    for (size_t kept = longest, i = longest + 1; i < aligner->pieces.count; i++) {
        if (may_follow(pieces[kept], pieces[i], pieces[i].len))
            kept = i;
        else
            pieces[i].len = 0;
        matched += pieces[i].len;
    }
    for (size_t kept = longest, i = longest; i-- > 0;) {
        if (may_follow(pieces[i], pieces[kept], pieces[i].len))
            kept = i;
        else
            pieces[i].len = 0;
        matched += pieces[i].len;
    }
    return matched;
}

/* The offset of the word that holds the letter at `index`. */
static size_t word_of_letter(Str text, size_t index)
{
    size_t word = 0;
    for (size_t offset = 0; offset < text.len;) {
        bool is_space = ascii_is_space(text.ptr[offset]);
        if (next_letter(text, &offset) && index-- == 0)
            break;
        if (is_space)
            word = offset;
    }
    return word;
}

/* A piece may run a few letters into a neighbouring line by chance, so a line counts only when the
 * piece holds half of it, or a whole run. */
static void add_piece(const Aligner *aligner, Alignment *found, Piece piece, Str text)
{
    size_t end = piece.pdf + piece.len;
    size_t last = lines_before(aligner, end);
    for (size_t i = lines_before(aligner, piece.pdf + 1) - 1; i < last; i++) {
        const AlignedLine *line = &aligner->lines.items[i];
        size_t from = MAX(line->start, piece.pdf), to = MIN(line->end, end);
        if (to - from < GRAM / 2 && 2 * (to - from) < line->end - line->start)
            continue;
        if (!found->page) {
            found->page = line->page;
            found->start = from;
        }
        found->end = to;
        if (line->page == found->page) {
            found->box = box_union(found->box, line->line->box);
            continue;
        }
        if (!found->last_page)
            found->page_turn = word_of_letter(text, piece.text + from - piece.pdf);
        found->last_page = line->page;
    }
}

Alignment aligner_find(Aligner *aligner, Str text, size_t near)
{
    Alignment found = {0};
    size_t letters = set_query(aligner, text).len;
    size_t longest = find_pieces(aligner, near);
    if (!aligner->pieces.count || drop_strays(aligner, longest) < letters / MIN_SHARE_FOUND)
        return found;
    VEC_EACH (const Piece, piece, &aligner->pieces)
        if (piece->len)
            add_piece(aligner, &found, *piece, text);
    return found;
}

const AlignedLine *aligner_lines(const Aligner *aligner, size_t start, size_t end, size_t *count)
{
    size_t first = lines_before(aligner, start);
    *count = start < end ? lines_before(aligner, end) - first : 0;
    return *count ? &aligner->lines.items[first] : NULL;
}

const AlignedLine *aligner_find_line(Aligner *aligner, Str text, size_t start, size_t end)
{
    Str wanted = set_query(aligner, text);
    size_t count = 0;
    const AlignedLine *lines = aligner_lines(aligner, start, end, &count);
    for (size_t back = 1; wanted.len && back <= MIN(count, (size_t)MAX_LINES_SEARCHED); back++)
        if (str_starts(str_skip(buf_str(&aligner->letters), lines[count - back].start), wanted))
            return &lines[count - back];
    return NULL;
}
