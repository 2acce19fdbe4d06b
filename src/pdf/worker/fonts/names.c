/* MuPDF has Adobe's list of names. TeX's are here, each followed by its character. */
#include "pdf/worker/fonts/names.h"

#include <mupdf/fitz.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 63
};

/* These may end a name, and say only how large its glyph is. */
static const char *const SIZES[] = {"bigg", "big", "widest", "wider", "wide"};

/* The tips of a horizontal brace are given as the corners that they look like. */
static const char TEX_NAMES[] =
    "parenleft ( parenright ) bracketleft [ bracketright ] braceleft { braceright } "
    "angbracketleft ⟨ angbracketright ⟩ angleleft ⟨ angleright ⟩ floorleft ⌊ floorright ⌋ "
    "ceilingleft ⌈ ceilingright ⌉ slash / backslash \\ bardbl ‖ vextendsingle | vextenddouble ‖ "
    "barex | bardblex ‖ llbracket ⟦ rrbracket ⟧ dblbracketleft ⟦ dblbracketright ⟧ "
    "parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠ "
    "bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥ "
    "bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ braceex ⎪ bracerighttp ⎫ "
    "bracerightmid ⎬ bracerightbt ⎭ radical √ radicaltp ⎷ radicalvertex ⎷ radicalbt ⎷ "
    "bracehtipdownleft ╭ bracehtipdownright ╮ bracehtipupleft ╰ bracehtipupright ╯ "
    "hat ˆ tilde ˜ vector \u20D7 vec \u20D7 negationslash \u0338 dotacc ˙ ddotacc ¨ "
    "phi ϕ phi1 φ epsilon ε epsilon1 ϵ theta1 ϑ pi1 ϖ rho1 ϱ sigma1 ς kappa1 ϰ mu μ Delta Δ "
    "Omega Ω Upsilon1 Υ lscript ℓ weierstrass ℘ dotlessj ȷ Rfractur ℜ Ifractur ℑ "
    "planckover2pi ℏ planckover2pi1 ℏ prime ′ mapsto ↦ arrowhookleft ↪ arrowhookright ↩ "
    "arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁ "
    "arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ arrowbothv ↕ "
    "periodcentered ⋅ openbullet ∘ star ⋆ diamondmath ⋄ minusplus ∓ circleminus ⊖ circledivide ⊘ "
    "circledot ⊙ circlecopyrt \u20DD equivasymptotic ≍ precedesequal ⪯ followsequal ⪰ follows ≻ "
    "lessmuch ≪ greatermuch ≫ similarequal ≃ simequal ≅ owner ∋ latticetop ⊤ triangle △ "
    "triangleinv ▽ triangleright ▷ triangleleft ◁ unionmulti ⊎ unionsq ⊔ intersectionsq ⊓ "
    "subsetsqequal ⊑ supersetsqequal ⊒ turnstileleft ⊢ turnstileright ⊣ wreathproduct ≀ "
    "coproduct ⨿ flat ♭ natural ♮ sharp ♯ slurbelow ⌣ slurabove ⌢ "
    "square □ squaresolid ■ squaredot ⊡ squareplus ⊞ squareminus ⊟ squaremultiply ⊠ check ✓ "
    "defines ≜ lessorequalslant ⩽ greaterorequalslant ⩾ lessorsimilar ≲ greaterorsimilar ≳ "
    "lessorapproxeql ⪅ greaterorapproxeql ⪆ lessdblequal ≦ greaterdblequal ≧ lessorgreater ≶ "
    "precedesorcurly ≼ followsorcurly ≽ subsetnoteql ⊊ supersetnoteql ⊋ subsetnoteq ⊊ "
    "notlessequal ≰ notgreaterequal ≱ notsubseteql ⊈ notbar ∤ notparallel ∦ notexistential ∄ "
    "notsimilar ≁ notarrowright ↛ squiggleright ⇝ dblarrowheadright ↠ dblarrowright ⇉ "
    "harpoonupright ↾ harpoonleftright ⇌ forces ⊩ satisfies ⊨ intercal ⊺ complement ∁ "
    "triangleleftequal ⊴ trianglerightequal ⊵ trianglesolid ▲ trianglerightsld ▶ "
    "triangleleftsld ◀ multicloseleft ⋉ multicloseright ⋊ squareimage ⊏ squareoriginal ⊐ "
    "circleasterisk ⊛ approxorequal ≊ colonequal ≔ equalcolon ≕ nequal ≠ nelement ∉ "
    "nequivalence ≢ nsimilar ≁ napproxequal ≉ npropersubset ⊄ nowner ∌ doteq ≐ leadsto ⇝ "
    "parallel ∥ therefore ∴ because ∵ multimap ⊸ arrowvertex | arrowvertexdbl ‖ bracehext ─ "
    "lessorequal ≤ greaterorequal ≥ Minus − envelope ✉ Xi1 Ξ Pi1 Π Gamma1 Γ Delta1 Δ Theta1 Θ "
    "Lambda1 Λ Sigma1 Σ Phi1 Φ Psi1 Ψ Omega1 Ω";

/* These names go on with "text" or "display". */
static const char LARGE_OPERATORS[] =
    "summation ∑ product ∏ coproduct ∐ integral ∫ contintegral ∮ union ⋃ intersection ⋂ "
    "unionmulti ⨄ unionsq ⨆ logicaland ⋀ logicalor ⋁ circleplus ⨁ circlemultiply ⨂ circledot ⨀";

static Rune look_up(Str name, const char *table)
{
    for (Str rest = str_from(table); rest.len;) {
        Str known = str_cut(&rest, ' '), character = str_cut(&rest, ' ');
        if (str_equal(name, known))
            return utf8_first(character);
    }
    return 0;
}

static bool take_ending(Str *name, Str ending)
{
    bool ends = str_ends_nocase(*name, ending);
    name->len -= ends ? ending.len : 0;
    return ends;
}

Rune names_read_tex(Str name)
{
    Str stem = str_cut(&name, '.');
    if (take_ending(&stem, S("text")) || take_ending(&stem, S("display")))
        return look_up(stem, LARGE_OPERATORS);
    for (size_t i = 0; i < COUNT_OF(SIZES); i++)
        if (take_ending(&stem, str_from(SIZES[i])))
            break;
    if (stem.len > 2 && str_last(stem) == 'A') /* another cut of the same piece */
        stem.len--;
    return look_up(stem, TEX_NAMES);
}

/* MuPDF would also take "a19" or "65" for a character's code, which they seldom are. */
static Rune read_part(Str part)
{
    if (!part.len || (str_first(part) != 'u' && ascii_is_digit(str_last(part))))
        return 0;
    char name[MAX_NAME_BYTES + 1] = "";
    memcpy(name, part.ptr, MIN(part.len, (size_t)MAX_NAME_BYTES));
    Rune rune = fz_unicode_from_glyph_name(name);
    return rune > ' ' && rune != RUNE_REPLACEMENT && rune <= 0x10FFFF ? rune : 0;
}

size_t names_read(Str name, Rune *runes, size_t room)
{
    size_t count = 0;
    for (Str parts = str_cut(&name, '.'); parts.len; count++) {
        Rune rune = read_part(str_cut(&parts, '_'));
        if (!rune || count == room)
            return 0;
        runes[count] = rune;
    }
    return count;
}
