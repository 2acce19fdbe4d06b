/* Each string has the characters in the order of their codes. */
#include "pdf/worker/fonts/encodings.h"

const char32_t TEX_TEXT[TEX_CODES + 1] =
    U"`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–— 0ıȷﬀﬁﬂﬃﬄ !\"#$%&'()*+,-./0123456789:;<=>?"
    U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~-";
const char32_t TEX_OLDER_TEXT[TEX_CODES + 1] =
    U"ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ !”#$%&’()*+,-./0123456789:;¡=¿?"
    U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[“]ˆ˙‘abcdefghijklmnopqrstuvwxyz–—˝˜¨";
const char32_t TEX_VARIABLES[TEX_CODES + 1] =
    U"ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆"
    U"∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u20D7⁀";
const char32_t TEX_SIGNS[TEX_CODES + 1] =
    U"−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙\u20DD∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥"
    U"ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";
const char32_t TEX_LARGE_SIGNS[TEX_CODES + 1] =
    U"()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|"
    U"⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√⎷⎷⎷‖↑↓╭╮╰╯⇑⇓";

const char32_t TEX_ACCENTED[TEX_UPPER_CODES + 1] =
    U"ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£";
const char32_t TEX_TEXT_SIGNS[TEX_UPPER_CODES + 1] = U"˘ˇ˝˵†‡‖‰•℃$¢ƒ₡₩₦₲₱₤℞‽⸘₫™‱¶฿№⁒℮◦℠"
                                                     U"⁅⁆¢£¤¥¦§¨©ª\U0001F12F¬℗®¯°±²³´µ¶·※¹º√¼½¾€";

Rune encodings_correct(const char32_t *encoding, Rune claimed)
{
    if (encoding == TEX_VARIABLES && claimed == (Rune)U'ǫ') /* Ghostscript's reading of its name */
        return (Rune)U'ϵ';
    bool is_code =
        encoding && claimed > ' ' && claimed < TEX_CODES && !rune_is_any(claimed, encoding);
    return is_code ? (Rune)encoding[claimed] : claimed;
}
