/* Finding a text's encoding, and decoding it without loss. */
#include "support.h"

#include "base/utf8.h"
#include "text/encoding.h"

#include <iconv.h>

static Str encode(Arena *arena, const char *text, const char *encoding)
{
    Str source = str_copy(arena, str_from(text));
    char *in = (char *)source.ptr;
    size_t room = UTF8_MAX_BYTES * (source.len + 1);
    char *start = NEW_ARRAY(arena, char, room);
    char *out = start;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &source.len, &out, &room), 0);
    iconv_close(converter);
    return (Str){start, (size_t)(out - start)};
}

static Str decode(Arena *arena, Str bytes, const char *type)
{
    return encoding_decode(arena, bytes, str_from(type)).text;
}

static void undeclared_text_is_guessed(void **state)
{
    static const char *const CASES[][2] = {
        {"UTF-8", "Grüße, 世界"},
        {"UTF-16", "Grüße, 世界"},
        {"UTF-32", "Grüße, 世界"},
        {"UTF-16LE", "Plain words, déjà vu"},
        {"UTF-16BE", "Это простой текст на русском языке"},
        {"WINDOWS-1252", "“Déjà vu” – à Noël, où l’élève créée paie 5 €"},
        {"WINDOWS-1252", "Größe, Füße; informação, coração; hyvää päivää"},
        {"WINDOWS-1251", "Это простой текст на русском языке"},
        {"KOI8-R", "Это простой текст на русском языке"},
        {"IBM866", "Это простой текст на русском языке"},
        {"UTF-32BE", "Grüße, 世界"},
        {"WINDOWS-1252", "Ørsted, H. and McÉwan’s «Età» at 5 °C, 3 m² and 2 µm; l´été"},
        {"WINDOWS-1250", "Zażółć gęślą jaźń, bo błąd może być mały"},
        {"WINDOWS-1250", "Učenici čitaju knjige, a kuća je već puna đaka."},
        {"WINDOWS-1250",
         "Az erdőben sűrű köd volt, és a hűvös szél egész éjjel fújt. A gyerekek "
         "előbb értek haza, mint a szüleik, mert a rövidebb utat választották a mezőn keresztül."},
        {"WINDOWS-1254", "Öğrenciler ışıklı sınıfta kitap okuyor."},
        {"WINDOWS-1252", "We thank the naïve café for its résumé."},
        {"MACINTOSH", "The naïve café isn’t in Zürich"},
        {"WINDOWS-1253", "Αυτό είναι ένα απλό κείμενο στα ελληνικά"},
        {"WINDOWS-1255", "זהו טקסט פשוט בעברית, והוא לא ארוך"},
        {"WINDOWS-1256", "هذا نص بسيط مكتوب باللغة العربية"},
        {"CP932", "これは日本語で書かれた短い文章です。"},
        {"EUC-JP", "これは日本語で書かれた短い文章です。"},
        {"GBK", "这是一个用中文写的句子，我们来读它。"},
        {"BIG5", "這是一個用中文寫的句子，我們來讀它。"},
        {"EUC-KR", "이것은 한국어로 쓴 짧은 문장입니다."},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(decode(*state, encode(*state, CASES[i][1], CASES[i][0]), ""), CASES[i][1]);
}

static void the_mark_outranks_the_header_and_the_header_the_meta(void **state)
{
    assert_str(decode(*state, S("\xEF\xBB\xBF\xC3\xA9"), "text/html; charset=koi8-r"), "é");
    Str page = S("<meta charset='iso-8859-2'>\xB1");
    assert_contains(decode(*state, page, "text/html; Charset=\"windows-1250\""), "±");
    assert_contains(decode(*state, page, "text/html; charset=nonsense"), "ą");
    assert_contains(decode(*state, S("<?xml version='1.0' encoding='latin2'?>\xB1"), ""), "ą");
}

static void labels_mean_what_they_do_in_browsers(void **state)
{
    assert_str(decode(*state, S("\x93\x80\x94"), "text/plain; charset=latin1"), "“€”");
    assert_str(decode(*state, S("\x80"), "text/plain; charset=US-ASCII"), "€");
    assert_str(decode(*state, S("\xA4"), "text/plain; charset=iso-8859-15"), "€");
    assert_contains(decode(*state, S("<meta charset=utf-16>x"), ""), ">x");
}

static void a_meta_that_is_no_declaration_is_ignored(void **state)
{
    assert_contains(decode(*state, S("<!-- <meta charset=koi8-r> -->\xE9"), ""), "é");
    assert_contains(decode(*state, S("Write <meta charset=koi8-r>: \xE9"), ""), "é");
    assert_contains(decode(*state, S("<meta charset=latin1>é"), ""), ">é");
}

static void bad_bytes_are_replaced_and_counted(void **state)
{
    Decoded decoded = encoding_decode(*state, S("é\xFFé\r\nz"), S(""));
    assert_str(decoded.text, "é\uFFFDé\nz");
    assert_int_equal(decoded.replaced, 1);
    assert_str(decode(*state, S("\xFF\xFEx\0\0\xD8y\0z"), ""), "x\uFFFDy\uFFFD");
}

static void only_letters_are_joined_with_their_marks(void **state)
{
    assert_str(decode(*state, S("e\u0301 u\u0308\u0304 \u1112\u1161\u11AB"), ""), "é ǖ 한");
    assert_str(decode(*state, S("<mo>\u0338 \u2126 x\u0302"), ""), "<mo>\u0338 \u2126 x\u0302");
}

static void any_bytes_give_sanitized_text(void **state)
{
    static const char *const TYPES[] = {"", "charset=sjis", "charset=utf-16", "charset=gbk"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 200; round++) {
        char bytes[40];
        for (size_t i = 0; i < sizeof(bytes); i++)
            bytes[i] = (char)support_random(&seed, UINT8_MAX + 1);
        Str text = decode(*state, (Str){bytes, sizeof(bytes)}, TYPES[round % COUNT_OF(TYPES)]);
        assert_true(utf8_is_valid(text));
        assert_true(utf8_length(text) >= sizeof(bytes) / UTF8_MAX_BYTES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(undeclared_text_is_guessed),
        TEST(the_mark_outranks_the_header_and_the_header_the_meta),
        TEST(labels_mean_what_they_do_in_browsers),
        TEST(a_meta_that_is_no_declaration_is_ignored),
        TEST(bad_bytes_are_replaced_and_counted),
        TEST(only_letters_are_joined_with_their_marks),
        TEST(any_bytes_give_sanitized_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
