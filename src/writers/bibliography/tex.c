/* BibTeX counts braces even after a backslash, so those in the text are spelled out. Letters stay
 * UTF-8, except accents in names, which bibtex would cut in half to make initials and labels. */
#include "writers/bibliography/tex.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "writers/bibliography/scripts.h"

#include <utf8proc.h>

typedef struct {
    Rune rune;
    const char *tex;
} Spelling;

static const Spelling SPECIALS[] = {
    {'&', "\\&"},
    {'%', "\\%"},
    {'$', "\\$"},
    {'#', "\\#"},
    {'_', "\\_"},
    {'{', "\\textbraceleft{}"},
    {'}', "\\textbraceright{}"},
    {'~', "\\textasciitilde{}"},
    {'^', "\\textasciicircum{}"},
    {'\\', "\\textbackslash{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'\n', " "},
    {'\t', " "},
    {u'−', "-"},
    {u'‐', "-"},
    {u'′', "'"},
    {RUNE_REPLACEMENT, "?"},
    {0},
};

/* pdfLaTeX has these only as mathematics. */
static const Spelling SYMBOLS[] = {
    {u'α', "alpha"},      {u'β', "beta"},    {u'γ', "gamma"},  {u'δ', "delta"},
    {u'ε', "varepsilon"}, {u'ϵ', "epsilon"}, {u'ζ', "zeta"},   {u'η', "eta"},
    {u'θ', "theta"},      {u'κ', "kappa"},   {u'λ', "lambda"}, {u'μ', "mu"},
    {u'ν', "nu"},         {u'ξ', "xi"},      {u'π', "pi"},     {u'ρ', "rho"},
    {u'σ', "sigma"},      {u'τ', "tau"},     {u'φ', "varphi"}, {u'ϕ', "phi"},
    {u'χ', "chi"},        {u'ψ', "psi"},     {u'ω', "omega"},  {u'Γ', "Gamma"},
    {u'Δ', "Delta"},      {u'Θ', "Theta"},   {u'Λ', "Lambda"}, {u'Π', "Pi"},
    {u'Σ', "Sigma"},      {u'Φ', "Phi"},     {u'Ψ', "Psi"},    {u'Ω', "Omega"},
    {u'ℓ', "ell"},        {u'∞', "infty"},   {u'≤', "leq"},    {u'≥', "geq"},
    {u'≈', "approx"},     {u'∼', "sim"},     {u'≠', "neq"},    {u'∈', "in"},
    {u'√', "surd"},       {u'∗', "ast"},     {u'⊙', "odot"},   {0},
};

static const Spelling ACCENTS[] = {
    {0x300, "`"},  {0x301, "'"},  {0x302, "^"},  {0x303, "~"},  {0x304, "="},
    {0x306, "u "}, {0x307, "."},  {0x308, "\""}, {0x30A, "r "}, {0x30B, "H "},
    {0x30C, "v "}, {0x327, "c "}, {0},
};

static const Spelling LETTERS[] = {
    {u'ø', "o"},  {u'Ø', "O"},  {u'ł', "l"}, {u'Ł', "L"}, {u'ß', "ss"},
    {u'æ', "ae"}, {u'Æ', "AE"}, {u'ı', "i"}, {0},
};

static const char *spelling_of(Rune rune, const Spelling *table)
{
    while (table->rune && table->rune != rune)
        table++;
    return table->tex;
}

static bool is_greek(Rune rune)
{
    return rune >= u'Ά' && rune <= u'ώ';
}

static bool add_accented(Buf *out, Rune rune)
{
    const char *letter = spelling_of(rune, LETTERS);
    if (letter) {
        buf_format(out, "{\\%s}", letter);
        return true;
    }
    utf8proc_int32_t parts[2];
    if (utf8proc_decompose_char(rune, parts, 2, UTF8PROC_DECOMPOSE, NULL) != 2 || parts[0] > 'z')
        return false;
    const char *accent = spelling_of(parts[1], ACCENTS);
    if (accent)
        buf_format(out, "{\\%s%c}", accent, parts[0]);
    return accent != NULL;
}

static void add_escaped(Buf *out, Str text, bool is_name)
{
    Rune previous = 0;
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        const char *special = ascii_is_alnum(text.ptr[at - 1]) ? NULL : spelling_of(rune, SPECIALS);
        const char *symbol = rune > '~' ? spelling_of(rune, SYMBOLS) : NULL;
        if (special)
            buf_add(out, str_from(special));
        else if (symbol && !is_greek(previous) && !is_greek(utf8_first(str_skip(text, at))))
            buf_format(out, "{$\\%s$}", symbol);
        else if (rune <= '~' || !is_name || !add_accented(out, rune))
            utf8_add(out, rune);
        previous = rune;
    }
}

/* In a title that leaves its ordinary words in lower case, a capital marks a name. */
static bool is_sentence_case(Arena *arena, Str title)
{
    size_t lower = 0, upper = 0;
    for (Match word = {0}; regex_next(arena, "(?<= )\\p{L}{5,}", title, &word);)
        ++*(rune_is_upper(utf8_first(word.groups[0])) ? &upper : &lower);
    return lower > 0 && 2 * lower >= upper;
}

typedef enum {
    PROTECT_NOTHING,
    PROTECT_ACRONYMS,
    PROTECT_CAPITALS,
} Protection;

static bool needs_braces(Arena *arena, Str word, bool is_first, Protection protection)
{
    if (regex_test(arena, ".\\p{Lu}|^[B-Z]\\d*$", word))
        return true;
    return protection == PROTECT_CAPITALS && !is_first && word.len > 1 &&
           rune_is_upper(utf8_first(word));
}

static void add_words(Buf *out, Str text, Protection protection)
{
    size_t done = 0;
    for (Match word = {0};
         protection && regex_next(out->arena, "[\\p{Latin}\\p{M}0-9]+", text, &word);) {
        if (!needs_braces(out->arena, word.groups[0], !out->len && !word.start, protection))
            continue;
        add_escaped(out, str_slice(text, done, word.start), false);
        buf_format(out, "{%.*s}", STR_ARG(word.groups[0]));
        done = word.end;
    }
    add_escaped(out, str_skip(text, done), false);
}

static Str write_text(Arena *arena, Str text, Protection protection)
{
    Buf out = buf_new(arena);
    size_t done = 0;
    for (ScriptMatch script = {0}; scripts_next(arena, text, &script); done = script.end) {
        add_words(&out, str_slice(text, done, script.start), protection);
        buf_add(&out, script.is_raised ? S("\\textsuperscript{") : S("\\textsubscript{"));
        add_escaped(&out, script.text, false);
        buf_add_char(&out, '}');
    }
    add_words(&out, str_skip(text, done), protection);
    return buf_str(&out);
}

Str bibtex_text(Arena *arena, Str text)
{
    return write_text(arena, text, PROTECT_NOTHING);
}

Str bibtex_title(Arena *arena, Str title)
{
    return write_text(arena, title,
                      is_sentence_case(arena, title) ? PROTECT_CAPITALS : PROTECT_ACRONYMS);
}

/* Braces keep BibTeX from splitting a part at a comma or an "and", and biber at an "=". */
static void add_name_part(Buf *out, Str part, bool is_whole)
{
    bool is_braced =
        is_whole || regex_test(out->arena, "(?i)[,=]|(?:^| )and(?: |$)|^\\P{L}|[- ]$", part);
    buf_add(out, is_braced ? S("{") : S(""));
    add_escaped(out, part, true);
    buf_add(out, is_braced ? S("}") : S(""));
}

Str bibtex_names(Arena *arena, const Authors *authors)
{
    Buf out = buf_new(arena);
    VEC_EACH (const Author, author, authors) {
        buf_add(&out, out.len ? S(" and ") : S(""));
        add_name_part(&out, author->family, !author->given.len);
        if (!author->given.len)
            continue;
        if (author->suffix.len) {
            buf_add(&out, S(", "));
            add_name_part(&out, author->suffix, false);
        }
        /* BibTeX takes "J.R." for one name, and would shorten it to "J." */
        buf_add(&out, S(", "));
        add_name_part(&out, regex_replace(arena, "\\.(?=\\p{Lu})", author->given, S(". ")), false);
    }
    return buf_str(&out);
}

Str bibtex_url(Arena *arena, Str url)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i < url.len; i++) {
        unsigned char byte = (unsigned char)url.ptr[i];
        if (byte <= ' ' || byte > '~' || ascii_is_any(url.ptr[i], "{}\\^$\""))
            buf_format(&out, "%%%02X", byte);
        else
            buf_add_char(&out, url.ptr[i]);
    }
    return buf_str(&out);
}
