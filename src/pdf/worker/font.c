/* Embedded subsets seldom keep their style flags, so the name is asked too. */
#include "pdf/worker/font.h"

#include "pdf/wire.h"

#include <stdlib.h>

enum {
    SUBSET_TAG_LENGTH = 6,
    TYPE3_GLYPHS = 256,
    GLYPH_NAME_SIZE = 64,
};

/* The height of capitals and ascenders in ems, and how far from it a stated size is believed. */
static const float TALL_GLYPH = 0.7F;
static const float MAX_SIZE_ERROR = 2;

/* In ems. */
static const float HANGING_TOP = 0.2F;
static const float HANGING_DEPTH = 0.55F;
static const float MAX_HANGING_DEPTH = 4;
static const float MATH_AXIS = 0.25F;

/* Parts of names, separated by spaces. They match in any case; ^ and $ tie one to an end. */
static const struct {
    WireStyle style;
    const char *parts;
} STYLE_NAMES[] = {
    {WIRE_BOLD,
     "bold black heavy demi -medi$ -mediital -bd -blk -sb$ -sbi$ -smbd .b$ .bi$ .b+ .bi+ "
     "-b$ -bi$ -bol ^cmbx ^cmb1 ^cmbsy ^cmmib ^cmssbx ^cmssdc ^sfbx ^sfbi ^sfbl ^sfsx "
     "^sfrb ^sfxc ^ecbx ^ecbi ^ecsx ^rtxb ^txb ^pxb ^linlibertinetb ^linlibertineob "
     "^linbiolinumtb ^linbiolinumob"},
    {WIRE_ITALIC, "ital oblique slant kursiv -it boldit lightit bdit cnit -obl .i$ .bi$ .i+ .bi+ "
                  "-i$ -bi$ ^cmti ^cmmi ^cmsl ^cmbxti ^cmbxsl ^cmssi ^cmitt ^sfti ^sfsl ^sfbi "
                  "^sfsi ^ecti ^ecbi ^mtmi ^rmtmi txmi pxmi mathmi libertineti libertinetbi "
                  "libertineoi libertineobi biolinumti"},
    {WIRE_MONOSPACED, "mono$ mono- mono1 mono8 mono9 monospac courier consol menlo monaco "
                      "typewriter nimbusmon sourcecode firacode cursor ^cmtt ^cmsltt ^cmitt ^sftt "
                      "^ectt txtt"},
    {WIRE_MATH, "math symbol mthsy ^cmmi ^cmsy ^cmbsy ^cmex ^msam ^msbm ^eufm ^eufb ^eusm ^euex "
                "^eurm ^rsfs ^stmary ^wasy ^bbm ^dsrom ^esint ^mtmi ^rmtmi ^mtsy ^mtex ^mt2 "
                "^mt-extra txmi txsy txex pxmi pxsy pxex ^advp4c4e"},
};

static bool name_has(Str name, Str part)
{
    if (str_take_prefix(&part, S("^")))
        return str_starts_nocase(name, part);
    if (str_last(part) == '$')
        return str_ends_nocase(name, str_trim_end(part, "$"));
    return str_contains_nocase(name, part);
}

static uint32_t style_from_name(Str name)
{
    uint32_t style = 0;
    for (size_t i = 0; i < COUNT_OF(STYLE_NAMES); i++)
        for (Str rest = str_from(STYLE_NAMES[i].parts);
             rest.len && !(style & STYLE_NAMES[i].style);)
            if (name_has(name, str_cut(&rest, ' ')))
                style |= STYLE_NAMES[i].style;
    return style;
}

static Str without_subset_tag(Str name)
{
    while (name.len > SUBSET_TAG_LENGTH + 1 && name.ptr[SUBSET_TAG_LENGTH] == '+')
        name = str_skip(name, SUBSET_TAG_LENGTH + 1);
    return name;
}

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Bitmap fonts are often drawn in pixels at a stated size near zero. Their tall glyphs tell. */
static float measure_type3_em(fz_context *context, fz_font *source)
{
    float heights[TYPE3_GLYPHS];
    size_t count = 0;
    for (int glyph = 0; glyph < TYPE3_GLYPHS; glyph++) {
        if (fz_advance_glyph(context, source, glyph, 0) <= 0)
            continue;
        fz_rect box = fz_bound_glyph(context, source, glyph, fz_identity);
        if (box.y1 - box.y0 > 1e-4F && !fz_is_infinite_rect(box))
            heights[count++] = box.y1 - box.y0;
    }
    if (!count)
        return 1;
    qsort(heights, count, sizeof *heights, compare_floats);
    float em = heights[count * 2 / 3] / TALL_GLYPH;
    return em > MAX_SIZE_ERROR || em < 1 / (MAX_SIZE_ERROR * MAX_SIZE_ERROR) ? em : 1;
}

Font font_describe(fz_context *context, fz_font *source)
{
    Str name = without_subset_tag(str_from(fz_font_name(context, source)));
    bool type3 = fz_font_t3_procs(context, source) != NULL;
    uint32_t flags = (fz_font_is_bold(context, source) ? WIRE_BOLD : 0U) |
                     (fz_font_is_italic(context, source) ? WIRE_ITALIC : 0U) |
                     (fz_font_is_monospaced(context, source) ? WIRE_MONOSPACED : 0U);
    return (Font){
        .source = source,
        .name = name,
        .style = flags | style_from_name(name),
        .em = type3 ? measure_type3_em(context, source) : 1,
        .type3 = type3,
        .corrections = symbols_corrections_for(name),
    };
}

static bool is_unknown(Rune rune)
{
    return rune == RUNE_REPLACEMENT || (rune < ' ' && rune != '\t') ||
           (rune >= 0x7F && rune < 0xA0);
}

/* Some writers map a ligature to its first letter alone, and only its name tells. */
Rune font_find_ligature(fz_context *context, const Font *font, int glyph)
{
    static const char *const NAMES[] = {"ff",  "fi",  "fl",  "ffi",   "ffl",
                                        "f_f", "f_i", "f_l", "f_f_i", "f_f_l"};
    if (font->type3 || glyph < 0)
        return 0;
    char name[GLYPH_NAME_SIZE] = "";
    fz_get_glyph_name(context, font->source, glyph, name, sizeof name);
    int index = name[1] ? str_lookup(str_from(name), NAMES, COUNT_OF(NAMES)) : -1;
    return index < 0 ? 0 : (Rune)U'ﬀ' + index % (int)(COUNT_OF(NAMES) / 2);
}

/* TeX's roots, large operators and tall brackets hang from their origin, centred on the axis. */
float font_baseline_drop(fz_context *context, const Font *font, int glyph)
{
    if (!(font->style & WIRE_MATH) || font->type3 || glyph < 0)
        return 0;
    fz_rect box = fz_bound_glyph(context, font->source, glyph, fz_identity);
    bool hangs = box.y1 < HANGING_TOP && box.y0 < -HANGING_DEPTH && box.y0 > -MAX_HANGING_DEPTH;
    return hangs ? MATH_AXIS - (box.y0 + box.y1) / 2 : 0;
}

Rune font_read_glyph(fz_context *context, const Font *font, int glyph, Rune claimed)
{
    Rune rune = symbols_correct(font->corrections, claimed);
    /* Bitmap fonts name a glyph by its character, and MuPDF takes the name "9" for a code. */
    bool is_misread_nine = font->type3 && rune == '\t' && glyph == '9';
    if ((!is_unknown(rune) && !is_misread_nine) || glyph < 0)
        return is_unknown(rune) ? RUNE_REPLACEMENT : rune;
    if (font->type3)
        return symbols_from_tex_code(glyph);
    char name[GLYPH_NAME_SIZE] = "";
    fz_get_glyph_name(context, font->source, glyph, name, sizeof name);
    rune = symbols_from_glyph_name(font->corrections, str_from(name));
    /* A line end that was typed into the text is drawn as a blank. */
    return rune == RUNE_REPLACEMENT && (claimed == '\n' || claimed == '\r') ? ' ' : rune;
}
