/* One pass, with no tree: braces are dropped as they come, and an accent waits for the next letter
 * and is then put after it, as Unicode's combining mark. */
#include "text/latex/prose.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "text/accents.h"
#include "text/latex/plain.h"
#include "text/latex/signs.h"

static const char ACCENT_NAMES[] = "`'^~=u.\"rHvdckb";
static const char32_t ACCENT_MARKS[] = U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A"
                                       U"\u030B\u030C\u0323\u0327\u0328\u0331";

/* Each command with what it prints, and a space around each pair. */
static const char SPELLINGS[] =
    " o=ø O=Ø l=ł L=Ł ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å i=ı j=ȷ dh=ð DH=Ð dj=đ DJ=Đ th=þ TH=Þ ng=ŋ"
    " S=§ P=¶ pounds=£ euro=€ copyright=© dots=… ldots=… textendash=– textemdash=— textdegree=°"
    " textquoteleft=‘ textquoteright=’ textquotedblleft=“ textquotedblright=” textquotesingle='"
    " textquotedbl=\" textbackslash=\\ backslash=\\ textless=< textgreater=> textbar=| textmu=µ"
    " textbraceleft={ textbraceright=} textasciitilde=~ textasciicircum=^ textunderscore=_ slash=/"
    " textregistered=® texttrademark=™ textpm=± texttimes=× guillemotleft=« guillemotright=»"
    " textdollar=$ textperiodcentered=· textellipsis=… textexclamdown=¡ textquestiondown=¿"
    " em= it= bf= sc= rm= sf= tt= sl= itshape= bfseries= scshape= upshape= relax= protect= ";

static const struct {
    Str typed, printed;
} LIGATURES[] = {
    {STR_INIT("---"), STR_INIT("—")}, {STR_INIT("--"), STR_INIT("–")},
    {STR_INIT("``"), STR_INIT("“")},  {STR_INIT("''"), STR_INIT("”")},
    {STR_INIT("~"), STR_INIT(" ")},   {STR_INIT("{"), STR_INIT("")},
    {STR_INIT("}"), STR_INIT("")},
};

typedef struct {
    Str rest;
    Buf out;
    Rune accent; /* that waits for its letter */
    bool has_no_more_maths;
} Prose;

static void print(Prose *prose, Str text)
{
    if (!prose->accent || !str_trim(text).len) {
        buf_add(&prose->out, prose->accent ? S("") : text);
        return;
    }
    size_t end = 0;
    Rune letter = utf8_next(text, &end);
    utf8_add(&prose->out, letter == U'ı' ? 'i' : letter);
    utf8_add(&prose->out, prose->accent);
    buf_add(&prose->out, str_skip(text, end));
    prose->accent = 0;
}

/* The argument that follows, if it has no braces of its own. */
static Str take_argument(Prose *prose)
{
    size_t end = 1;
    while (end < prose->rest.len && !ascii_is_any(prose->rest.ptr[end], "{}"))
        end++;
    if (str_first(prose->rest) != '{' || str_first(str_skip(prose->rest, end)) != '}')
        return S("");
    Str argument = str_slice(prose->rest, 1, end);
    prose->rest = str_skip(prose->rest, end + 1);
    return argument;
}

static void read_word_command(Prose *prose, Str name)
{
    Arena *arena = prose->out.arena;
    size_t at = str_find(str_from(SPELLINGS), str_format(arena, " %.*s=", STR_ARG(name)));
    const LatexSign *sign = latex_sign_named(arena, str_format(arena, "\\%.*s", STR_ARG(name)));
    if (at != STR_NOT_FOUND) {
        Str rest = str_skip(str_from(SPELLINGS), at + name.len + S(" =").len);
        print(prose, str_cut(&rest, ' '));
    } else if (str_equal(name, S("textsuperscript")) || str_equal(name, S("textsubscript"))) {
        Str script = take_argument(prose);
        if (script.len)
            buf_format(&prose->out, script.len == 1 ? "%c%.*s" : "%c{%.*s}",
                       str_contains(name, S("super")) ? '^' : '_', STR_ARG(script));
    } else if (str_equal(name, S("noopsort"))) {
        (void)take_argument(prose);
    } else if (sign && sign->kind != SIGN_ACCENT) {
        utf8_add(&prose->out, sign->rune);
    } else if (str_first(prose->rest) != '{' || str_starts(prose->rest, S("{}"))) {
        print(prose, name);
    }
}

/* After its backslash. */
static void read_command(Prose *prose)
{
    size_t length = 0;
    while (length < prose->rest.len && ascii_is_alpha(prose->rest.ptr[length]))
        length++;
    bool is_word = length > 0;
    if (!is_word && prose->rest.len)
        (void)utf8_next(prose->rest, &length);
    Str name = str_slice(prose->rest, 0, length);
    prose->rest = str_skip(prose->rest, length);
    bool is_logo = str_ends(name, S("TeX"));
    while (is_word && !is_logo && ascii_is_space(str_first(prose->rest)))
        prose->rest = str_skip(prose->rest, 1);

    size_t accent = name.len == 1 ? str_find(str_from(ACCENT_NAMES), name) : STR_NOT_FOUND;
    if (accent != STR_NOT_FOUND && str_take_prefix(&prose->rest, S("{}")))
        print(prose, name);
    else if (accent != STR_NOT_FOUND)
        prose->accent = (Rune)ACCENT_MARKS[accent];
    else if (is_word)
        read_word_command(prose, name);
    else if (!ascii_is_any(str_first(name), "-/@!"))
        print(prose, ascii_is_any(str_first(name), ",;:\\") ? S(" ") : name);
}

static bool read_maths(Prose *prose)
{
    if (prose->has_no_more_maths || str_first(prose->rest) != '$')
        return false;
    Str inside = str_skip(prose->rest, 1);
    size_t end = str_find(inside, S("$"));
    prose->has_no_more_maths = end == STR_NOT_FOUND;
    if (end == STR_NOT_FOUND || ascii_is_digit(str_first(str_skip(inside, end + 1))))
        return false;
    print(prose, latex_to_plain(prose->out.arena, str_slice(inside, 0, end)));
    prose->rest = str_skip(inside, end + 1);
    return true;
}

static void read_character(Prose *prose)
{
    for (size_t i = 0; i < COUNT_OF(LIGATURES); i++) {
        if (str_take_prefix(&prose->rest, LIGATURES[i].typed)) {
            print(prose, LIGATURES[i].printed);
            return;
        }
    }
    size_t length = 0;
    (void)utf8_next(prose->rest, &length);
    print(prose, str_slice(prose->rest, 0, length));
    prose->rest = str_skip(prose->rest, length);
}

Str latex_to_prose(Arena *arena, Str tex)
{
    Prose prose = {tex, buf_new(arena)};
    while (prose.rest.len) {
        if (str_take_prefix(&prose.rest, S("\\")))
            read_command(&prose);
        else if (!read_maths(&prose))
            read_character(&prose);
    }
    return utf8_collapse_spaces(arena, accents_compose(arena, buf_str(&prose.out)));
}
