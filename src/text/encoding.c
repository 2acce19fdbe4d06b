/* The encoding is the one that is declared, or else the one that uchardet finds, and iconv
 * converts. The rest is for what they get wrong in ordinary files:
 *
 *   - Browsers take some labels for a larger encoding, and pages rely on that.
 *   - uchardet knows no Mac Roman, and no UTF-16 or UTF-32 without a byte order mark.
 *   - It takes English with an accent or two for Czech, so that "naïve" would read "naďve". */
#include "text/encoding.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/accents.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <uchardet.h>

#define UTF_8 "UTF-8"
#define WESTERN "WINDOWS-1252"
#define MAC "MACINTOSH"
#define LABEL "\\s*=\\s*[\"']?\\s*([\\w.:-]+)"
#define DECLARATION \
    "(?is)<!--.*?-->(*SKIP)(*FAIL)|(?:<meta\\s[^<>]*?charset|^<\\?xml\\s[^<>]*?encoding)" LABEL
#define COLOUR_CODE "\\e\\[[\\d;:]*+[mK]"
#define BYTE_ORDER_MARK "(?m)^\\x{FEFF}++" /* files that were joined have one each */

enum {
    PRESCAN_BYTES = 16384, /* browsers start again when they meet a late <meta> */
    SAMPLE_BYTES = 65536,
    CHUNK_BYTES = 4096,
};

/* UTF-32 comes first, since its marks and zeros would pass for those of UTF-16. */
static const struct {
    const char *name;
    Str mark;
    size_t unit, low_byte; /* the size of a code unit, and where its lowest byte is */
} WIDE[] = {
    {"UTF-32LE", STR_INIT("\xFF\xFE\0\0"), 4, 0},
    {"UTF-32BE", STR_INIT("\0\0\xFE\xFF"), 4, 3},
    {"UTF-16LE", STR_INIT("\xFF\xFE"), 2, 0},
    {"UTF-16BE", STR_INIT("\xFE\xFF"), 2, 1},
};

/* From the WHATWG Encoding Standard. iconv knows the other labels. */
static const struct {
    const char *labels, *name;
} SUPERSETS[] = {
    {"(?i)^(?:unicode-?[12]-?[01]-?)?utf-?8$", UTF_8},
    {"(?i)1252$|8859[-_]?1$|^l(?:atin)?-?1$|ascii$|^x-user-defined$", WESTERN},
    {"(?i)8859[-_]?9$|^l(?:atin)?5$", "WINDOWS-1254"},
    {"(?i)874$|^tis-620$|8859[-_]?11$", "CP874"},
    {"(?i)shift[-_]jis|sjis$|^windows-31j$", "CP932"},
    {"(?i)gb(?:k|_?2312)", "GB18030"},
    {"(?i)big5", "BIG5-HKSCS"},
    {"(?i)euc-?kr$|ks_?c_?5601|^uhc$", "CP949"},
    {"(?i)^(?:utf-16|unicode)$", "UTF-16LE"},
};

/* iconv's name for a label; NULL if it means nothing. */
static const char *name_of(Arena *arena, Str label)
{
    for (size_t i = 0; i < COUNT_OF(SUPERSETS); i++)
        if (regex_test(arena, SUPERSETS[i].labels, label))
            return SUPERSETS[i].name;
    const char *name = str_c(arena, label);
    iconv_t converter = iconv_open(UTF_8, name);
    if ((intptr_t)converter == -1)
        return NULL;
    iconv_close(converter);
    return label.len ? name : NULL;
}

static const char *find_label(Arena *arena, const char *pattern, Str text)
{
    Match match;
    return regex_find(arena, pattern, text, &match) ? name_of(arena, match.groups[1]) : NULL;
}

/* In any script, a tenth of the code units are spaces and other ASCII, and next to none are zero.
 */
static bool has_wide_units(Str sample, size_t unit, size_t low_byte)
{
    size_t ascii = 0, others = 0; /* of the units that start or end with a zero */
    for (size_t at = 0; at + unit <= sample.len; at += unit) {
        size_t zeros = 0;
        for (size_t i = 0; i < unit; i++)
            zeros += sample.ptr[at + i] == 0;
        char low = sample.ptr[at + low_byte];
        bool is_ascii = zeros == unit - 1 && ((unsigned char)low >= ' ' || ascii_is_space(low));
        ascii += is_ascii;
        others +=
            !is_ascii && (unit == 2 ? zeros > 0 : sample.ptr[at + 3 - low_byte] || zeros == unit);
    }
    return ascii >= 2 && 10 * ascii >= sample.len / unit && 10 * others <= ascii;
}

static const char *find_wide(Str bytes)
{
    for (size_t i = 0; i < COUNT_OF(WIDE); i++)
        if (str_starts(bytes, WIDE[i].mark))
            return WIDE[i].name;
    for (size_t i = 0; i < COUNT_OF(WIDE); i++)
        if (has_wide_units(str_slice(bytes, 0, CHUNK_BYTES), WIDE[i].unit, WIDE[i].low_byte))
            return WIDE[i].name;
    return NULL;
}

static Decoded convert(Arena *arena, Str bytes, const char *encoding)
{
    Decoded decoded = {bytes, encoding};
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return (Decoded){bytes, UTF_8};
    size_t unit = str_starts(str_from(encoding), S("UTF-16"))   ? 2
                  : str_starts(str_from(encoding), S("UTF-32")) ? 4
                                                                : 1;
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
            size_t skipped = MIN(left, unit);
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

/* Read in the wrong Latin encoding, words have signs and capitals in them: "cafŽ", "na•ve". */
static size_t count_odd_words(Arena *arena, Str sample, const char *encoding)
{
    static const char ODD[] = "(?<=\\p{Ll})(?![A-Z])\\p{Lu}|(?<=\\p{L})[^\\x00-\\x7F\\p{L}"
                              "\\s‘’´“”«»–—…·×\\xAD]++(?=\\p{L})";
    Decoded decoded = convert(arena, sample, encoding);
    for (Match match = {0}; regex_next(arena, ODD, decoded.text, &match);)
        decoded.replaced++;
    return decoded.replaced;
}

/* How many different bytes of the sample mean another character than they do in Windows-1252. */
static size_t count_unwestern(Arena *arena, Str sample, const char *encoding)
{
    size_t count = 0;
    for (int code = 0x80; code <= UINT8_MAX; code++) {
        Str byte = {&(char){(char)code}, 1};
        count += str_contains(sample, byte) && !str_equal(convert(arena, byte, encoding).text,
                                                          convert(arena, byte, WESTERN).text);
    }
    return count;
}

/* uchardet 0.0.8 takes some Western text for a DOS code page, whose line drawings it then has for
 * letters. */
static bool draws_in_words(Arena *arena, Str sample, const char *encoding)
{
    return regex_test(arena, "[A-Za-z][\\x{2550}-\\x{2593}]|[\\x{2550}-\\x{2593}][a-z]",
                      convert(arena, sample, encoding).text) &&
           count_odd_words(arena, sample, WESTERN) <= count_odd_words(arena, sample, encoding);
}

static const char *detect(Arena *arena, Str bytes)
{
    size_t first = 0;
    while (first < bytes.len && (signed char)bytes.ptr[first] >= 0)
        first++;
    Str sample = str_slice(bytes, first - MIN(first, (size_t)CHUNK_BYTES), first + SAMPLE_BYTES);
    uchardet_t detector = uchardet_new();
    (void)uchardet_handle_data(detector, sample.ptr, sample.len);
    uchardet_data_end(detector);
    const char *name = name_of(arena, str_from(uchardet_get_charset(detector)));
    uchardet_delete(detector);
    if (!name || count_unwestern(arena, sample, name) < 2 || draws_in_words(arena, sample, name))
        name = WESTERN;
    size_t odd = count_odd_words(arena, sample, MAC);
    bool is_mac =
        odd < count_odd_words(arena, sample, WESTERN) / 2 &&
        (str_starts(str_from(name), S("MAC")) || odd < count_odd_words(arena, sample, name));
    return is_mac ? MAC : name;
}

/* Of the characters outside ASCII, how many are sound UTF-8 and how many are not. */
static void count_utf8(Str bytes, size_t *sound, size_t *broken)
{
    for (size_t at = 0; at < bytes.len;) {
        size_t start = at;
        if ((signed char)bytes.ptr[at] >= 0)
            at++;
        else if (utf8_next(bytes, &at) != RUNE_REPLACEMENT ||
                 str_starts(str_skip(bytes, start), S("\uFFFD")))
            ++*sound;
        else
            ++*broken;
    }
}

/* A page that was saved as UTF-8 keeps its old <meta>, and servers say UTF-8 of anything. But no
 * other encoding makes sound UTF-8 by chance, so the bytes settle both. */
static const char *find_encoding(Arena *arena, Str bytes, Str content_type, size_t sound,
                                 size_t broken)
{
    const char *name = str_starts(bytes, S("\uFEFF")) ? UTF_8 : find_wide(bytes);
    if (name)
        return name;
    name = find_label(arena, "(?i)charset" LABEL, content_type);
    Str start = str_trim(str_slice(bytes, 0, PRESCAN_BYTES));
    if (!name && (broken || !sound) && str_first(start) == '<') {
        name = find_label(arena, DECLARATION, start);
        if (str_starts_nocase(str_from(name), S("UTF"))) /* it could be read, so it is not wide */
            name = NULL;
    }
    if (name && strcmp(name, UTF_8) != 0)
        return name;
    return sound >= (name ? 1 : 2) * broken ? UTF_8 : detect(arena, bytes);
}

/* Leaves out what the way of saving added: the NULs and Ctrl-Z that old programs end a file with,
 * a terminal's colours, and byte order marks. */
static Str tidy(Arena *arena, Str text)
{
    while (text.len && (str_last(text) == '\0' || str_last(text) == '\x1A'))
        text.len--;
    if (str_contains(text, S("\033[")))
        text = regex_replace(arena, COLOUR_CODE, text, S(""));
    text = utf8_sanitize(arena, text);
    if (str_contains(text, S("\uFEFF")))
        text = regex_replace(arena, BYTE_ORDER_MARK, text, S(""));
    return accents_compose(arena, text);
}

Decoded encoding_decode(Arena *arena, Str bytes, Str content_type)
{
    size_t sound = 0, broken = 0;
    count_utf8(bytes, &sound, &broken);
    const char *encoding = find_encoding(arena, bytes, content_type, sound, broken);
    Decoded decoded = strcmp(encoding, UTF_8) == 0 ? (Decoded){bytes, encoding, broken}
                                                   : convert(arena, bytes, encoding);
    decoded.text = tidy(arena, decoded.text);
    return decoded;
}

bool encoding_is_wide(Str bytes, Str content_type)
{
    return find_wide(bytes) || str_contains_nocase(content_type, S("utf-16"));
}
