/* Tables of what symbol fonts really show. */
#include "pdf/worker/symbols.h"

#include <uchar.h>

enum {
    /* Windows moves a symbol font's 256 positions to this private page. */
    PRIVATE_PAGE = 0xF000,
    FIRST_TEX_CODE = 11,
};

/* Each character of `claimed` stands for the one at the same place in `shown`. */
struct Corrections {
    const char *font; /* a part of its name */
    bool private_page;
    const char32_t *claimed;
    const char32_t *shown;
};

static const Corrections CORRECTIONS[] = {
    /* Publishers' copies of TeX's symbols and mathematical italic, labelled as Latin-1. */
    {"AdvP4C4E74", false, U"¼þðÞ½", U"=+()["},
    {"AdvMacMthSy", false, U"¼þðÞ½", U"=+()["},
    {"TeX_CM_Maths_Symbols", false, U"¼þðÞ½", U"=+()["},
    {"AdvP4C4E51", false, U":;=", U".,/"},
    {"Wingdings", true, U"lnopquv§¨Øàèðûüýþ", U"●■□□□◆❖▪□➢→→⇨✗✓☒☑"},
    {"Symbol", true,
     U"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\"$'*-@^~¢£¥«¬®¯°±²³´µ¶·¸¹º»¼ÆÇÈÌÍÎÏÑÒÓÔ"
     U"ÕÖ×ØÙÚÛÞåò",
     U"αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃∋∗−≅⊥∼′≤∞↔←→↓°±″≥×∝∂•÷≠≡≈…∅∩∪⊂⊆∈∉∇®©™"
     U"∏√⋅¬∧∨⇔⇒∑∫"},
};

/* A name goes on with a size: "parenleftBigg". The longer of two that start alike comes first. */
static const struct {
    const char *start;
    Rune rune;
} GLYPH_NAMES[] = {
    {"parenleft", '('},       {"parenright", ')'},       {"bracketleft", '['},
    {"bracketright", ']'},    {"braceleft", '{'},        {"braceright", '}'},
    {"angbracketleft", U'⟨'}, {"angbracketright", U'⟩'}, {"floorleft", U'⌊'},
    {"floorright", U'⌋'},     {"ceilingleft", U'⌈'},     {"ceilingright", U'⌉'},
    {"summation", U'∑'},      {"product", U'∏'},         {"integral", U'∫'},
    {"contintegral", U'∮'},   {"union", U'∪'},           {"intersection", U'∩'},
    {"logicaland", U'∧'},     {"logicalor", U'∨'},       {"radical", U'√'},
    {"circleplus", U'⊕'},     {"circlemultiply", U'⊗'},  {"circledot", U'⊙'},
    {"vextendsingle", '|'},   {"vextenddouble", U'‖'},   {"bardbl", U'‖'},
    {"hatwide", U'ˆ'},        {"tildewide", U'˜'},       {"slash", '/'},
    {"prime", U'′'},          {"lscript", U'ℓ'},         {"epsilon1", U'ϵ'},
    {"rho1", U'ϱ'},           {"negationslash", 0x338},  {"mapsto", U'↦'},
    {"latticetop", U'⊤'},     {"lessmuch", U'≪'},        {"greatermuch", U'≫'},
    {"similarequal", U'≃'},   {"star", U'⋆'},            {"square", U'□'},
    {"check", U'✓'},          {"triangle", U'△'},        {"diamondmath", U'⋄'},
    {"lessorequal", U'≤'},    {"greaterorequal", U'≥'},  {"turnstileleft", U'⊢'},
};

/* From position 11: the old encoding's ligatures and accents, then the newer one's ligatures. */
static const char32_t TEX_CODES[] = U"ﬀﬁﬂﬃﬄ“”`´ˇ–—˚¸ßæﬀﬁﬂﬃﬄ";

const Corrections *symbols_corrections_for(Str font_name)
{
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS); i++)
        if (str_contains_nocase(font_name, str_from(CORRECTIONS[i].font)))
            return &CORRECTIONS[i];
    return NULL;
}

Rune symbols_correct(const Corrections *corrections, Rune claimed)
{
    if (!corrections)
        return claimed;
    Rune code = corrections->private_page ? claimed - PRIVATE_PAGE : claimed;
    for (size_t i = 0; corrections->claimed[i]; i++)
        if ((Rune)corrections->claimed[i] == code)
            return (Rune)corrections->shown[i];
    return code >= ' ' && code <= '~' ? code : claimed;
}

Rune symbols_from_glyph_name(Str name)
{
    for (size_t i = 0; i < COUNT_OF(GLYPH_NAMES); i++)
        if (str_starts(name, str_from(GLYPH_NAMES[i].start)))
            return GLYPH_NAMES[i].rune;
    return RUNE_REPLACEMENT;
}

Rune symbols_from_tex_code(int code)
{
    if (code >= FIRST_TEX_CODE && code < ' ')
        return (Rune)TEX_CODES[code - FIRST_TEX_CODE];
    return (code >= ' ' && code <= '~') || (code >= 0xC0 && code <= 0xFF) ? code : RUNE_REPLACEMENT;
}
