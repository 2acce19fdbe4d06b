/* Tables of what symbol fonts really show. */
#include "pdf/worker/fonts/symbols.h"

#include "base/system.h"

enum {
    /* Windows moves a symbol font's 256 positions to this private page. */
    PRIVATE_PAGE = 0xF000,
    FIRST_ADOBE_PIECE = 0xF8EB,
};

/* Adobe gave the pieces of tall brackets private codes, before Unicode had any. */
static const char32_t ADOBE_PIECES[] = U"⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭";

/* A table of these ends with a zeroed one. */
typedef struct {
    int number;
    Rune rune;
} NumberedGlyph;

/* Publishers' copies of TeX's fonts name some glyphs by their position: "C0", or "NUL". */
static const NumberedGlyph TEX_SYMBOLS[] = {
    {0, U'−'},  {1, U'·'},  {2, U'×'},  {3, U'∗'},  {4, U'÷'},  {6, U'±'},
    {14, U'°'}, {15, U'•'}, {17, U'≡'}, {20, U'≤'}, {21, U'≥'}, {24, U'∼'},
    {25, U'≈'}, {28, U'≪'}, {29, U'≫'}, {138, ']'}, {0},
};
static const NumberedGlyph TEX_BRACKETS[] = {
    {0, '('},  {1, ')'},  {2, '['},  {3, ']'},  {8, '{'},  {9, '}'},  {12, '|'}, {16, '('},
    {17, ')'}, {18, '('}, {19, ')'}, {20, '['}, {21, ']'}, {26, '{'}, {27, '}'}, {0},
};
static const NumberedGlyph TEX_ACCENTS[] = {
    {18, '`'}, {19, U'´'}, {20, U'ˇ'}, {21, U'˘'}, {22, U'¯'}, {23, U'˚'}, {24, U'¸'}, {0},
};
static const NumberedGlyph ADOBE_SYMBOLS[] = {{210, U'®'}, {211, U'©'}, {212, U'™'}, {0}};

/* The part of Adobe's standard encoding that running text uses beyond ASCII. */
static const NumberedGlyph STANDARD_CODES[] = {
    {39, U'’'},  {96, U'‘'},  {170, U'“'}, {174, U'ﬁ'}, {175, U'ﬂ'}, {177, U'–'},
    {178, U'†'}, {179, U'‡'}, {186, U'”'}, {193, '`'},  {194, U'´'}, {195, U'ˆ'},
    {196, U'˜'}, {200, U'¨'}, {202, U'˚'}, {203, U'¸'}, {207, U'ˇ'}, {208, U'—'},
    {241, U'æ'}, {245, U'ı'}, {249, U'ø'}, {251, U'ß'}, {0},
};

static const char *const CONTROL_NAMES[] = {
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS",  "HT",  "LF",
    "VT",  "FF",  "CR",  "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK",
    "SYN", "ETB", "CAN", "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",
};

/* Zapf's dingbats are named by a number too: "a19". MuPDF takes that for a character's code. */
static const char DINGBATS_FONT[] = "Dingbats";
static const char32_t DINGBATS[] = U"�✁✂✄☎✆✝✞✟✠✡☛☞✌✍✎✏✑✒✓✔✕✖✗✘✙✚✛✜✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸"
                                   U"✹✺✻✼✽✾✿❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❑▲▼◆❖�◗❘❙❚❯❱❲❳❨❩❬❭❪❫❴❵❛❜❝❞❡❢❣"
                                   U"❤✐❥❦❧♠♥♦♣����✉✈✇①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏"
                                   U"➐➑➒➓➔→➣↔↕➙➛➜➝➞➟➠➡➢➤➥➦➧➨➩➫➭➯➲➳➵➸➺➻➼➽➾➚➪➶➹➘➴➷➬➮➱✃❐❒❮❰";

/* Each character of `claimed` stands for the one at the same place in `shown`. */
struct Corrections {
    const char *font; /* a part of its name */
    bool private_page;
    const NumberedGlyph *numbered;
    const char32_t *claimed;
    const char32_t *shown;
};

/* TeX's symbol font has no digits or small letters, so these can only be its signs. */
#define TEX_SYMBOL_CODES U"!01289fghijk"
#define TEX_SYMBOL_SIGNS U"→′∞∈∀∃{}⟨⟩|‖"

static const Corrections CORRECTIONS[] = {
    /* Publishers' copies of TeX's symbols, italic, large signs and accents, labelled as Latin-1. */
    {"AdvP4C4E74", false, TEX_SYMBOLS, U"¼þðÞ½" TEX_SYMBOL_CODES, U"=+()[" TEX_SYMBOL_SIGNS},
    {"AdvMacMthSy", false, TEX_SYMBOLS, U"¼þðÞ½" TEX_SYMBOL_CODES, U"=+()[" TEX_SYMBOL_SIGNS},
    {"TeX_CM_Maths_Symbols", false, TEX_SYMBOLS, U"¼þðÞ½" TEX_SYMBOL_CODES,
     U"=+()[" TEX_SYMBOL_SIGNS},
    {"AdvP4C4E51", false, NULL, U":;=", U".,/"},
    {"AdvP4C4E46", false, TEX_BRACKETS, U"PQRXYZpqrshiﬃ", U"∑∏∫∑∏∫√√√√[] "},
    {"AdvP4C4E59", false, TEX_ACCENTS, U"€", U"¨"},
    {"AdvPSSym", false, ADOBE_SYMBOLS, U"", U""},
    /* MathTime's symbols. */
    {"MT2SY", false, TEX_SYMBOLS, U"CDIW" TEX_SYMBOL_CODES, U"+=;:" TEX_SYMBOL_SIGNS},
    /* The mathabx package's signs and large signs, labelled as TeX's Cork encoding. */
    {"TeX-matha", false, NULL,
     U"`´ˆ˜¨˝˚˘¯˙¸˛‚‹“”„«»–—‰ı!\"#$%(012389:;@ABDEHIJKPQRXYZ[\\^_‘abdpqrstuvwxyz{|}"
     U"ĂĄĆČĎĚĘĞĹăąćčďěęğĺľÀÁÐÑÒÓÔÕÖŒØÞðñô",
     U"+−×÷⋅∘∗±∓⋉⋊⋄•⋆=≡∼≈≃≅≍≠≢≪≫#⊢⊣⊨°′″‴∞∝†‡∀∁∂∃∄∅⌀⊤⊥∈∋∉∩∪⊎⊓⊔∧∨⊕⊖⊗⊙()[]{}⟦⟧⟨⟩∖/|‖"
     U"⊂⊃⊄⊅⊆⊇⊈⊉⊊<>≮≯≤≥≰≱≤≥≲≳←→↑↓↖↗↙↘↔↦⇐⇒⇔"},
    {"TeX-mathx", false, NULL, U"`´ˆ˜ˇ˘¯˙¸›“”„«‰ı!\"#()*+@ABCDEFG‘abcdŞŤčďřśšşťţűÿźžżĳ¡¿ÀÂàâ",
     U"((((|))))‖[[[[]]{{{}}}}⟨⟨⟨⟨⟩⟩⟩⟩√√√√√⋂⋃⋂⋃∑∏∐∫∬∭∮∑∏∐∫∬∭∮⨁⨂⨁⨂"},
    {DINGBATS_FONT, false, NULL, U"", U""},
    {"Wingdings", true, NULL, U"lnopquv§¨Øàèðûüýþ", U"●■□□□◆❖▪□➢→→⇨✗✓☒☑"},
    {"Symbol", true, NULL,
     U"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\"$'*-@^~¢£¥«¬®¯°±²³´µ¶·¸¹º»¼ÆÇÈÌÍÎÏÑÒÓÔ"
     U"ÕÖ×ØÙÚÛÞåò",
     U"αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃∋∗−≅⊥∼′≤∞↔←→↓°±″≥×∝∂•÷≠≡≈…∅∩∪⊂⊆∈∉∇®©™"
     U"∏√⋅¬∧∨⇔⇒∑∫"},
};

/* Linotype's Pi fonts name a glyph by its catalogue number: "H11001". */
static const NumberedGlyph PI_GLYPHS[] = {
    {9004, U'Δ'},  {9251, U'α'},  {9252, U'β'},  {9253, U'γ'},  {9254, U'δ'},  {9255, U'ε'},
    {9256, U'ζ'},  {9257, U'η'},  {9258, U'θ'},  {9260, U'κ'},  {9261, U'λ'},  {9262, U'μ'},
    {9263, U'ν'},  {9266, U'π'},  {9267, U'ρ'},  {9268, U'σ'},  {9270, U'τ'},  {9273, U'χ'},
    {9274, U'ψ'},  {9275, U'ω'},  {9278, U'φ'},  {11001, '+'},  {11002, U'−'}, {11003, U'×'},
    {11005, '='},  {11006, U'±'}, {11011, U'∼'}, {11015, U'≈'}, {11021, '<'},  {11022, '>'},
    {11032, U'′'}, {11034, U'°'}, {11349, U'≤'}, {11350, U'≥'}, {0},
};

const Corrections *symbols_corrections_for(Str font_name, bool is_for_formulas)
{
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS); i++)
        if (str_contains_nocase(font_name, str_from(CORRECTIONS[i].font)) &&
            !(is_for_formulas && CORRECTIONS[i].private_page))
            return &CORRECTIONS[i];
    return NULL;
}

Rune symbols_correct(const Corrections *corrections, Rune claimed)
{
    if (claimed >= FIRST_ADOBE_PIECE &&
        claimed < FIRST_ADOBE_PIECE + (Rune)COUNT_OF(ADOBE_PIECES) - 1)
        return (Rune)ADOBE_PIECES[claimed - FIRST_ADOBE_PIECE];
    if (!corrections)
        return claimed;
    Rune code = corrections->private_page ? claimed - PRIVATE_PAGE : claimed;
    for (size_t i = 0; corrections->claimed[i]; i++)
        if ((Rune)corrections->claimed[i] == code)
            return (Rune)corrections->shown[i];
    return code >= ' ' && code <= '~' ? code : claimed;
}

/* The number after a name's first letter, or the code of a control character's name; else -1. */
static int64_t number_in(Str name)
{
    int64_t number = 0;
    return str_to_int(str_skip(name, 1), &number)
               ? number
               : str_lookup(name, CONTROL_NAMES, COUNT_OF(CONTROL_NAMES));
}

static Rune find_numbered(Str name, const NumberedGlyph *glyphs)
{
    for (int64_t number = number_in(name); glyphs->rune; glyphs++)
        if (glyphs->number == number)
            return glyphs->rune;
    return RUNE_REPLACEMENT;
}

Rune symbols_dingbat(int64_t number)
{
    bool is_known = number >= 0 && number < (int64_t)COUNT_OF(DINGBATS) - 1;
    return is_known ? (Rune)DINGBATS[number] : RUNE_REPLACEMENT;
}

Rune symbols_from_numbered_name(const Corrections *corrections, Str name)
{
    if (corrections && corrections->font == DINGBATS_FONT)
        return symbols_dingbat(number_in(name));
    if (str_first(name) == 'H' && name.len > 2)
        return find_numbered(name, PI_GLYPHS);
    return corrections && corrections->numbered ? find_numbered(name, corrections->numbered)
                                                : RUNE_REPLACEMENT;
}

Rune symbols_from_coded_name(Str name)
{
    if (str_first(name) != 'C')
        return RUNE_REPLACEMENT;
    int64_t code = number_in(name);
    Rune rune = find_numbered(name, STANDARD_CODES);
    return rune == RUNE_REPLACEMENT && code >= ' ' && code <= '~' ? (Rune)code : rune;
}
