/* The lists are read into two maps the first time that an arena needs them. */
#include "text/latex/signs.h"

#include "base/map.h"

/* Each sign is followed by its LaTeX. Where either comes twice, the first is the one written. */
static const char *const LISTS[SIGN_KIND_COUNT] = {
    [SIGN_ORDINARY] =
        "α \\alpha β \\beta γ \\gamma δ \\delta ϵ \\epsilon ε \\varepsilon ζ \\zeta η \\eta "
        "θ \\theta ϑ \\vartheta ι \\iota κ \\kappa ϰ \\varkappa λ \\lambda μ \\mu µ \\mu ν \\nu "
        "ξ \\xi π \\pi ϖ \\varpi ρ \\rho ϱ \\varrho σ \\sigma ς \\varsigma τ \\tau υ \\upsilon "
        "ϕ \\phi φ \\varphi χ \\chi ψ \\psi ω \\omega Γ \\Gamma Δ \\Delta ∆ \\Delta Θ \\Theta "
        "Λ \\Lambda Ξ \\Xi Π \\Pi Σ \\Sigma Υ \\Upsilon ϒ \\Upsilon Φ \\Phi Ψ \\Psi Ω \\Omega "
        "\u2126 \\Omega ℓ \\ell ℏ \\hbar ℘ \\wp ℜ \\Re ℑ \\Im ℵ \\aleph ℶ \\beth ı \\imath "
        "ȷ \\jmath ∂ \\partial ∇ \\nabla ∞ \\infty ∅ \\emptyset ∅ \\varnothing ∀ \\forall "
        "∃ \\exists ∄ \\nexists ¬ \\neg ¬ \\lnot ⊤ \\top ⊥ \\perp ⊥ \\bot ⟂ \\perp ′ \\prime "
        "… \\ldots … \\dots ⋯ \\cdots ⋮ \\vdots ⋱ \\ddots | | | \\vert | \\lvert | \\rvert ‖ \\| "
        "‖ \\Vert ‖ \\lVert ‖ \\rVert ∥ \\| √ \\surd ∠ \\angle △ \\triangle ▽ \\bigtriangledown "
        "□ \\square □ \\Box ◻ \\square ■ \\blacksquare ◊ \\lozenge ♢ \\diamondsuit ♣ \\clubsuit "
        "♡ \\heartsuit ♠ \\spadesuit ♭ \\flat ♮ \\natural ♯ \\sharp ✓ \\checkmark ∁ \\complement "
        "† \\dagger ‡ \\ddagger § \\S # \\# % \\% & \\& $ \\$ _ \\_",
    [SIGN_BINARY] =
        "+ + − - ± \\pm ∓ \\mp × \\times ÷ \\div ⋅ \\cdot · \\cdot ∘ \\circ ◦ \\circ • \\bullet "
        "∙ \\bullet ∗ * * * ∗ \\ast ⋆ \\star ⋄ \\diamond ∩ \\cap ∪ \\cup ⊎ \\uplus ⊓ \\sqcap "
        "⊔ \\sqcup ∧ \\wedge ∧ \\land ∨ \\vee ∨ \\lor \\ \\setminus ∖ \\setminus \\ \\backslash "
        "⊕ \\oplus ⊖ \\ominus ⊗ \\otimes ⊘ \\oslash ⊙ \\odot ⊛ \\circledast ⊞ \\boxplus "
        "⊟ \\boxminus ⊠ \\boxtimes ⊡ \\boxdot ⋉ \\ltimes ⋊ \\rtimes ≀ \\wr ⨿ \\amalg "
        "▷ \\triangleright ◁ \\triangleleft ⊳ \\rhd ⊲ \\lhd ▶ \\blacktriangleright "
        "◀ \\blacktriangleleft ⊺ \\intercal",
    [SIGN_RELATION] =
        "= = < < > > : : ∶ : : \\colon ≔ := ≕ =: ≤ \\le ≤ \\leq ≥ \\ge ≥ \\geq ⩽ \\leqslant "
        "⩾ \\geqslant ≦ \\leqq ≧ \\geqq ≠ \\ne ∴ \\therefore ∵ \\because ⊸ \\multimap ≠ \\neq ≡ "
        "\\equiv ∼ \\sim ≃ \\simeq ≈ \\approx "
        "≊ \\approxeq ≅ \\cong ≍ \\asymp ≐ \\doteq ≜ \\triangleq ∝ \\propto ≪ \\ll ≫ \\gg "
        "≲ \\lesssim ≳ \\gtrsim ⪅ \\lessapprox ⪆ \\gtrapprox ≶ \\lessgtr ≺ \\prec ≻ \\succ "
        "⪯ \\preceq ⪰ \\succeq ≼ \\preccurlyeq ≽ \\succcurlyeq ≰ \\nleq ≱ \\ngeq ≁ \\nsim ∈ \\in "
        "∉ \\notin ∋ \\ni ⊂ \\subset ⊃ \\supset ⊆ \\subseteq ⊇ \\supseteq ⊊ \\subsetneq "
        "⊋ \\supsetneq ⊈ \\nsubseteq ⊏ \\sqsubset ⊐ \\sqsupset ⊑ \\sqsubseteq ⊒ \\sqsupseteq "
        "⊴ \\trianglelefteq ⊵ \\trianglerighteq ∣ \\mid ∤ \\nmid ∥ \\parallel ∦ \\nparallel "
        "⊢ \\vdash ⊣ \\dashv ⊨ \\models ⊩ \\Vdash ⋈ \\bowtie ⌣ \\smile ⌢ \\frown → \\to "
        "→ \\rightarrow ← \\leftarrow ← \\gets ↔ \\leftrightarrow ⇒ \\Rightarrow ⇐ \\Leftarrow "
        "⇔ \\Leftrightarrow ⟶ \\longrightarrow ⟵ \\longleftarrow ⟷ \\longleftrightarrow "
        "⟹ \\implies ⟹ \\Longrightarrow ⟸ \\Longleftarrow ⟺ \\iff ⟺ \\Longleftrightarrow "
        "↦ \\mapsto ⟼ \\longmapsto ↪ \\hookrightarrow ↩ \\hookleftarrow ↑ \\uparrow ↓ \\downarrow "
        "↕ \\updownarrow ⇑ \\Uparrow ⇓ \\Downarrow ↗ \\nearrow ↘ \\searrow ↖ \\nwarrow "
        "↙ \\swarrow ⇀ \\rightharpoonup ⇁ \\rightharpoondown ↼ \\leftharpoonup "
        "↽ \\leftharpoondown ⇌ \\rightleftharpoons ↾ \\upharpoonright ↠ \\twoheadrightarrow "
        "⇉ \\rightrightarrows ⇝ \\rightsquigarrow ↛ \\nrightarrow",
    [SIGN_OPENING] =
        "( ( [ [ { \\{ { \\lbrace ⟨ \\langle \u2329 \\langle ⌊ \\lfloor ⌈ \\lceil ⟦ \\llbracket "
        "⌜ \\ulcorner",
    [SIGN_CLOSING] =
        ") ) ] ] } \\} } \\rbrace ⟩ \\rangle \u232A \\rangle ⌋ \\rfloor ⌉ \\rceil ⟧ \\rrbracket "
        "⌝ \\urcorner",
    [SIGN_PUNCTUATION] = ", , ; ;",
    [SIGN_LARGE] =
        "∑ \\sum ∏ \\prod ∐ \\coprod ∫ \\int ∬ \\iint ∭ \\iiint ∮ \\oint ⋃ \\bigcup ⋂ \\bigcap "
        "⨄ \\biguplus ⨆ \\bigsqcup ⋀ \\bigwedge ⋁ \\bigvee ⨁ \\bigoplus ⨂ \\bigotimes ⨀ \\bigodot",
    [SIGN_ACCENT] =
        "\u0302 \\hat ˆ \\hat ^ \\hat \u0302 \\widehat \u0303 \\tilde ˜ \\tilde "
        "\u0303 \\widetilde \u0304 \\bar ¯ \\bar \u0305 \\overline \u0307 \\dot ˙ \\dot "
        "\u0308 \\ddot ¨ \\ddot \u030C \\check ˇ \\check \u0306 \\breve ˘ \\breve \u0301 \\acute "
        "´ \\acute \u0300 \\grave ` \\grave \u030A \\mathring ˚ \\mathring \u20D7 \\vec "
        "\u20D7 \\overrightarrow \u0332 \\underline ⏞ \\overbrace ⏟ \\underbrace",
};

static const char *const FUNCTIONS[] = {
    "arccos", "arcsin", "arctan", "arg", "cos",  "cosh", "cot", "coth", "csc",    "deg",   "det",
    "dim",    "exp",    "gcd",    "hom", "inf",  "ker",  "lg",  "lim",  "ln",     "log",   "max",
    "min",    "Pr",     "sec",    "sin", "sinh", "sup",  "tan", "tanh", "liminf", "limsup"};

static const char *const LAYOUT_COMMANDS[] = {
    "begin",        "end",     "left",     "right",       "big",      "bigl",       "bigr",
    "bigg",         "frac",    "dfrac",    "tfrac",       "binom",    "sqrt",       "text",
    "textrm",       "textbf",  "textit",   "mathrm",      "mathit",   "mathbf",     "mathbb",
    "mathcal",      "mathscr", "mathfrak", "mathsf",      "mathtt",   "boldsymbol", "bm",
    "operatorname", "overset", "underset", "stackrel",    "substack", "quad",       "qquad",
    "not",          "bmod",    "limits",   "displaystyle"};

typedef struct {
    VEC(LatexSign) signs;
    Map by_character, by_command; /* to 1 + an index in `signs` */
} SignTable;

static void note_first(Arena *arena, Map *map, Str key, size_t place)
{
    size_t *slot = map_slot(arena, map, key);
    *slot = *slot ? *slot : place;
}

static const SignTable *table_of(Arena *arena)
{
    arena = arena_lasting(arena);
    void **memo = arena_memo(arena, (const void *)LISTS);
    if (*memo)
        return *memo;
    SignTable *table = *memo = NEW(arena, SignTable);
    for (SignKind kind = 0; kind < SIGN_KIND_COUNT; kind++) {
        for (Str rest = str_from(LISTS[kind]); rest.len;) {
            Rune *rune = NEW(arena, Rune);
            *rune = utf8_first(str_cut(&rest, ' '));
            Str latex = str_cut(&rest, ' ');
            VEC_PUSH(arena, &table->signs, (LatexSign){*rune, kind, latex});
            note_first(arena, &table->by_character, (Str){(const char *)rune, sizeof *rune},
                       table->signs.count);
            note_first(arena, &table->by_command, latex, table->signs.count);
        }
    }
    return table;
}

const LatexSign *latex_sign_of(Arena *arena, Rune rune)
{
    const SignTable *table = table_of(arena);
    const size_t *place = map_find(&table->by_character, (Str){(const char *)&rune, sizeof rune});
    return place ? &table->signs.items[*place - 1] : NULL;
}

const LatexSign *latex_sign_named(Arena *arena, Str command)
{
    const SignTable *table = table_of(arena);
    const size_t *place = map_find(&table->by_command, command);
    return place ? &table->signs.items[*place - 1] : NULL;
}

bool latex_is_function(Str name)
{
    for (size_t i = 0; name.len <= S("arccos").len && i < COUNT_OF(FUNCTIONS); i++)
        if (str_first(name) == FUNCTIONS[i][0] && str_equal(name, str_from(FUNCTIONS[i])))
            return true;
    return false;
}

bool latex_is_layout(Str name)
{
    return str_lookup(name, LAYOUT_COMMANDS, COUNT_OF(LAYOUT_COMMANDS)) >= 0;
}

Str latex_greek_name(Arena *arena, Rune rune)
{
    bool is_greek = (rune >= (Rune)U'Α' && rune <= (Rune)U'ϵ') || rune == (Rune)U'µ';
    const LatexSign *sign = is_greek ? latex_sign_of(arena, rune) : NULL;
    Str name = sign ? str_skip(sign->latex, 1) : (Str){0};
    str_take_prefix(&name, S("var"));
    return name;
}
