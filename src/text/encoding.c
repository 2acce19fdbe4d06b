/* Labels mean what the WHATWG Encoding Standard says, so latin1 is Windows-1252, and iconv does
 * the converting. To guess, a sample is read in each likely encoding: the right one turns it into
 * the commonest letters of a language, and the wrong ones into rare letters and errors. */
#include "text/encoding.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/accents.h"

#include <errno.h>
#include <iconv.h>

#define LABEL "\\s*=\\s*[\"']?\\s*([\\w.:-]+)"
#define COLOUR_CODE "\\e\\[[\\d;:]*+[mK]"
#define MARK_OF_JOINED_FILE "(?m)^\\x{FEFF}++"
#define ODD_IN_A_WORD                                                                                                   \
    "(?<=\\p{Ll})(?![A-Z])\\p{Lu}|(?<=\\p{L})[^\\x00-\\x7F\\p{L}\\s‘’´“”«»–—…·•×\\xAD]++(?=\\p{L}" \
    ")"
#define SKIP_COMMENT "<!--.*?-->(*SKIP)(*FAIL)|"

enum {
    PRESCAN_BYTES = 16384, /* browsers start again when they meet a late <meta> */
    SAMPLE_BYTES = 8192,
    CHUNK_BYTES = 4096,
    LEAST_COMMON_LETTERS = 2,
    LEAST_COMMON_PERCENT = 10,
    ERROR_WEIGHT = 4, /* how many common letters one undecodable byte outweighs */
    FIRST_NON_ASCII = 0x80,
};

typedef struct {
    const char *name;   /* iconv's */
    const char *labels; /* a pattern */
    const char *common; /* frequent letters, if it is worth guessing */
    size_t unit;        /* the bytes in a code unit, if more than one */
    Str mark;
    bool is_latin; /* it is worth trying when Windows-1252 gives odd words */
} Encoding;

#define RUSSIAN "оеаинтсрвл"
#define JAPANESE "のにはをたがでてとしれさあいうかすなまるんこもっりらー、。"

enum {
    UTF_8,
    WINDOWS_1252,
    UTF_32LE, /* before UTF-16, whose mark starts its own */
    UTF_32BE,
    UTF_16LE,
    UTF_16BE,
};

static const Encoding ENCODINGS[] = {
    [UTF_8] = {"UTF-8", "^(?:unicode-?[12]-?[01]-?)?utf-?8$", .mark = STR_INIT("\xEF\xBB\xBF")},
    [WINDOWS_1252] = {"WINDOWS-1252", "1252$|8859[-_]?1(?::1987)?$|^(?:csiso)?l(?:atin)?-?1$|"
                                      "ascii$|^(?:cp|ibm)819$|^ansi_x3|^x-user-defined$"},
    [UTF_32LE] = {"UTF-32LE", "^utf-32(?:le)?$", .unit = 4, .mark = STR_INIT("\xFF\xFE\0\0")},
    [UTF_32BE] = {"UTF-32BE", "^utf-32be$", .unit = 4, .mark = STR_INIT("\0\0\xFE\xFF")},
    [UTF_16LE] = {"UTF-16LE", "^utf-16(?:le)?$|ucs-2$|unicode(?:feff)?$", .unit = 2,
                  .mark = STR_INIT("\xFF\xFE")},
    [UTF_16BE] = {"UTF-16BE", "^utf-16be$|^unicodefffe$", .unit = 2, .mark = STR_INIT("\xFE\xFF")},
    {"WINDOWS-1251", "1251$", RUSSIAN},
    {"KOI8-R", "koi(?:8[-_]?r?)?$", RUSSIAN},
    {"IBM866", "866$", RUSSIAN},
    {"ISO-8859-5", "8859[-_]?5\\b|cyrillic$", RUSSIAN},
    {"CP932", "shift[-_]jis|sjis$|^ms_kanji$|932$|^windows-31j$", JAPANESE},
    {"EUC-JP", "euc-?jp$", JAPANESE},
    {"GB18030", "gb(?:k|_?2312|18030)|chinese$|936$",
     "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也文学用，。"},
    {"BIG5-HKSCS", "big5|950$",
     "的一是不了在人有我他這個們中來上大為和國地到以說時要就出會可也文學用，。"},
    {"CP949", "euc-?kr$|ks_?c_?5601|korean$|949$",
     "이다는의에을를하가고지한로기서은사도니어스리자대인"},
    {"ISO-2022-JP", "iso-?2022-?jp$"},
    {"KOI8-U", "^koi8-r?u$"},
    {"WINDOWS-1250", "1250$", .is_latin = true},
    {"WINDOWS-1253", "1253$", "αοετινσηςρκπάίέό"},
    {"WINDOWS-1254", "1254$|8859[-_]?9\\b|^l(?:atin)?5$"},
    {"WINDOWS-1255", "1255$", "יוהלארתבמשםן"},
    {"WINDOWS-1256", "1256$", "اليمونهرتبةع"},
    {"WINDOWS-1257", "1257$"},
    {"WINDOWS-1258", "1258$"},
    {"CP874", "874$|^tis-620$|8859[-_]?11$"},
    {"ISO-8859-2", "8859[-_]?2\\b|^l(?:atin)?2$", .is_latin = true},
    {"ISO-8859-3", "8859[-_]?3\\b|^l(?:atin)?3$"},
    {"ISO-8859-4", "8859[-_]?4\\b|^l(?:atin)?4$"},
    {"ISO-8859-6", "8859[-_]?6\\b|arabic$"},
    {"ISO-8859-7", "8859[-_]?7\\b|greek8?$"},
    {"ISO-8859-8", "8859[-_]?8\\b|hebrew$|^(?:visual|logical)$"},
    {"ISO-8859-10", "8859[-_]?10$|^l(?:atin)?6$"},
    {"ISO-8859-13", "8859[-_]?13$"},
    {"ISO-8859-14", "8859[-_]?14$"},
    {"ISO-8859-15", "8859[-_]?15$|^l(?:atin)?-?9$"},
    {"ISO-8859-16", "8859[-_]?16$"},
    {"MACINTOSH", "mac(?:intosh|-roman)?$", .is_latin = true},
};

/* The encoding whose label is the first group of `pattern` in `text`, or NULL. */
static const Encoding *find_labelled(Arena *arena, const char *pattern, Str text)
{
    Match match;
    if (!regex_find(arena, pattern, text, &match))
        return NULL;
    Str label = str_lower(arena, match.groups[1]);
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++)
        if (regex_test(arena, ENCODINGS[i].labels, label))
            return &ENCODINGS[i];
    return NULL;
}

static const Encoding *find_marked(Str bytes)
{
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++)
        if (ENCODINGS[i].mark.len && str_starts(bytes, ENCODINGS[i].mark))
            return &ENCODINGS[i];
    return NULL;
}

/* In UTF-32, the same side of nearly every group of four bytes has two zeros. */
static const Encoding *find_unmarked_utf32(Str bytes)
{
    size_t unit = ENCODINGS[UTF_32LE].unit;
    size_t units = MIN(bytes.len, SAMPLE_BYTES) / unit;
    size_t little = 0;
    size_t big = 0;
    for (size_t i = 0; i < units; i++) {
        const unsigned char *at = (const unsigned char *)bytes.ptr + i * unit;
        little += !at[3] && !at[2] && (at[1] || at[0] >= ' ' || ascii_is_space((char)at[0]));
        big += !at[0] && !at[1] && (at[2] || at[3] >= ' ' || ascii_is_space((char)at[3]));
    }
    if (units < 2 || bytes.len % unit || MAX(little, big) * 20 < units * 19)
        return NULL;
    return &ENCODINGS[little > big ? UTF_32LE : UTF_32BE];
}

/* In UTF-16, spaces and Latin letters put their zero bytes all on one side of each pair, and the
 * other side of those pairs is printable. */
static const Encoding *find_unmarked_utf16(Str bytes)
{
    size_t pairs = MIN(bytes.len, SAMPLE_BYTES) / 2;
    size_t little = 0;
    size_t big = 0;
    size_t odd = 0;
    for (size_t i = 0; i < pairs; i++) {
        unsigned char first = (unsigned char)bytes.ptr[2 * i];
        unsigned char second = (unsigned char)bytes.ptr[2 * i + 1];
        if (first && second)
            continue;
        unsigned char other = first | second;
        if (other < ' ' && !ascii_is_space((char)other))
            odd++;
        else if (first)
            little++;
        else
            big++;
    }
    size_t most = MAX(little, big);
    if (most < 2 || most * 10 < pairs || (MIN(little, big) + odd) * 10 > most)
        return NULL;
    return &ENCODINGS[little > big ? UTF_16LE : UTF_16BE];
}

static const Encoding *find_by_zeros(Str bytes)
{
    const Encoding *found = find_unmarked_utf32(bytes);
    return found ? found : find_unmarked_utf16(bytes);
}

static const Encoding *find_in_markup(Arena *arena, Str bytes)
{
    Str start = str_trim(str_slice(bytes, 0, PRESCAN_BYTES));
    if (str_first(start) != '<')
        return NULL;
    const Encoding *found = find_labelled(
        arena, "(?is)" SKIP_COMMENT "(?:<meta\\s[^<>]*?charset|^<\\?xml\\s[^<>]*?encoding)" LABEL,
        start);
    /* A declaration that could be read byte by byte is not in UTF-16, whatever it says. */
    return found && found->unit ? &ENCODINGS[UTF_8] : found;
}

static Decoded convert(Arena *arena, Str bytes, const Encoding *encoding)
{
    Decoded decoded = {bytes, encoding->name};
    iconv_t converter = iconv_open("UTF-8", encoding->name);
    if ((intptr_t)converter == -1)
        return (Decoded){bytes, ENCODINGS[UTF_8].name};
    Buf text = buf_new(arena);
    buf_reserve(&text, bytes.len);
    char *in = (char *)bytes.ptr;
    for (size_t left = bytes.len; left;) {
        char chunk[CHUNK_BYTES];
        char *out = chunk;
        size_t room = sizeof(chunk);
        bool stuck = iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno != E2BIG;
        buf_add(&text, (Str){chunk, sizeof(chunk) - room});
        if (stuck) {
            size_t skipped = MIN(left, MAX(encoding->unit, 1));
            in += skipped;
            left -= skipped;
            utf8_add(&text, RUNE_REPLACEMENT);
            decoded.replaced++;
        }
    }
    /* Encodings that combine accents hold the last letter back. */
    char held[CHUNK_BYTES];
    char *out = held;
    size_t room = sizeof(held);
    (void)iconv(converter, NULL, NULL, &out, &room);
    buf_add(&text, (Str){held, sizeof(held) - room});
    iconv_close(converter);
    decoded.text = buf_str(&text);
    return decoded;
}

typedef struct {
    size_t sound, broken; /* sequences that start with a byte outside ASCII */
} Utf8Tally;

static size_t skip_ascii(Str bytes, size_t at)
{
    while (at < bytes.len && (unsigned char)bytes.ptr[at] < FIRST_NON_ASCII)
        at++;
    return at;
}

static Utf8Tally tally_utf8(Str bytes)
{
    Utf8Tally tally = {0};
    for (size_t at = skip_ascii(bytes, 0); at < bytes.len; at = skip_ascii(bytes, at)) {
        size_t start = at;
        if (utf8_next(bytes, &at) == RUNE_REPLACEMENT &&
            !str_starts(str_skip(bytes, start), S("\uFFFD")))
            tally.broken++;
        else
            tally.sound++;
    }
    return tally;
}

/* The percentage of characters outside ASCII that are common letters. One counts only after
 * another such character, in a word with no ASCII letter before it: Western accents are not so. */
static size_t plausibility(Arena *arena, Str sample, const Encoding *encoding)
{
    Decoded decoded = convert(arena, sample, encoding);
    size_t foreign = 0;
    size_t common = 0;
    bool in_run = false;
    bool in_latin_word = false;
    for (size_t at = 0; at < decoded.text.len;) {
        size_t start = at;
        Rune rune = utf8_next(decoded.text, &at);
        bool is_foreign = rune >= FIRST_NON_ASCII;
        foreign += is_foreign;
        common += is_foreign && in_run &&
                  str_contains(str_from(encoding->common), str_slice(decoded.text, start, at));
        in_latin_word = is_foreign ? in_latin_word && !rune_is_cjk(rune) : rune_is_letter(rune);
        in_run = is_foreign && !in_latin_word;
    }
    size_t penalty = decoded.replaced * ERROR_WEIGHT;
    return common < LEAST_COMMON_LETTERS + penalty ? 0 : 100 * (common - penalty) / MAX(foreign, 1);
}

/* Read in the wrong Latin encoding, words have signs and capitals in them: "b³¹d", "cafŽ". */
static size_t count_odd_words(Arena *arena, Str sample, const Encoding *encoding)
{
    Decoded decoded = convert(arena, sample, encoding);
    size_t odd = decoded.replaced;
    for (Match match = {0}; regex_next(arena, ODD_IN_A_WORD, decoded.text, &match);)
        odd++;
    return odd;
}

/* Windows-1252 is much the commonest, so another must do clearly better. */
static const Encoding *guess_latin(Arena *arena, Str sample)
{
    const Encoding *best = &ENCODINGS[WINDOWS_1252];
    size_t to_beat = count_odd_words(arena, sample, best) / 2;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS) && to_beat; i++) {
        size_t odd =
            ENCODINGS[i].is_latin ? count_odd_words(arena, sample, &ENCODINGS[i]) : to_beat;
        if (odd < to_beat) {
            best = &ENCODINGS[i];
            to_beat = odd;
        }
    }
    return best;
}

static const Encoding *guess_legacy(Arena *arena, Str bytes)
{
    size_t start = skip_ascii(bytes, 0);
    Str sample = str_slice(bytes, start ? start - 1 : 0, start + SAMPLE_BYTES);
    const Encoding *best = guess_latin(arena, sample);
    size_t best_score = LEAST_COMMON_PERCENT;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        size_t score = ENCODINGS[i].common ? plausibility(arena, sample, &ENCODINGS[i]) : 0;
        if (score > best_score) {
            best = &ENCODINGS[i];
            best_score = score;
        }
    }
    return best;
}

static const Encoding *find_declared(Arena *arena, Str bytes, Str content_type, Utf8Tally tally)
{
    const Encoding *found = find_labelled(arena, "(?i)charset" LABEL, content_type);
    if (found)
        return found;
    /* A page that was saved as UTF-8 keeps its old <meta>, and no other encoding makes flawless
     * UTF-8 by chance. */
    return tally.sound && !tally.broken ? &ENCODINGS[UTF_8] : find_in_markup(arena, bytes);
}

static const Encoding *find_encoding(Arena *arena, Str bytes, Str content_type, Utf8Tally tally)
{
    const Encoding *found = find_marked(bytes);
    found = found ? found : find_by_zeros(bytes);
    if (found)
        return found;
    found = find_declared(arena, bytes, content_type, tally);
    /* Servers and templates say UTF-8 of anything, so the bytes must bear that out. */
    if (found && found != &ENCODINGS[UTF_8])
        return found;
    bool is_utf8 = found ? tally.sound >= tally.broken : tally.sound >= 2 * tally.broken;
    return is_utf8 ? &ENCODINGS[UTF_8] : guess_legacy(arena, bytes);
}

/* Leaves out what the way of saving added: the NULs and Ctrl-Z that old programs end a file with,
 * a terminal's colours, and the marks of files that were joined. */
static Str tidy(Arena *arena, Str text)
{
    while (text.len && (str_last(text) == '\0' || str_last(text) == '\x1A'))
        text.len--;
    if (str_contains(text, S("\033[")))
        text = regex_replace(arena, COLOUR_CODE, text, S(""));
    text = utf8_sanitize(arena, text);
    if (str_contains(text, S("\uFEFF")))
        text = regex_replace(arena, MARK_OF_JOINED_FILE, text, S(""));
    return accents_compose(arena, text);
}

Decoded encoding_decode(Arena *arena, Str bytes, Str content_type)
{
    Utf8Tally tally = tally_utf8(bytes);
    const Encoding *encoding = find_encoding(arena, bytes, content_type, tally);
    if (str_starts(bytes, encoding->mark))
        bytes = str_skip(bytes, encoding->mark.len);
    Decoded decoded = encoding == &ENCODINGS[UTF_8] ? (Decoded){bytes, encoding->name, tally.broken}
                                                    : convert(arena, bytes, encoding);
    decoded.text = tidy(arena, decoded.text);
    return decoded;
}

bool encoding_is_wide(Str bytes, Str content_type)
{
    const Encoding *marked = find_marked(bytes);
    if (marked)
        return marked->unit != 0;
    return find_by_zeros(bytes) || str_contains_nocase(content_type, S("utf-16"));
}
