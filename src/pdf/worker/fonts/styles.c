/* Tables of the parts that fonts' names are made of. */
#include "pdf/worker/fonts/styles.h"

#include "pdf/wire.h"
#include "pdf/worker/fonts/encodings.h"

/* Parts of names, separated by spaces. They match in any case; ^ and $ tie one to an end. */
static const struct {
    uint32_t style;
    const char *parts;
} STYLE_NAMES[] = {
    {WIRE_BOLD,
     "bold black heavy demi -medi$ -mediital -bd -blk -sb$ -sbi$ -smbd .b$ .bi$ .b+ .bi+ "
     "-b$ -bi$ -bol ^cmbx ^cmb1 ^cmbsy ^cmmib ^cmssbx ^cmssdc ^sfbx ^sfbi ^sfbl ^sfsx "
     "^sfrb ^sfxc ^ecbx ^ecbi ^ecsx ^rtxb ^txb ^pxb txbmi pxbmi ^eufb ^eusb ^eurb ^mtmib mathbmi "
     "^linlibertinetb ^linlibertineob ^linlibertinetz ^linlibertineoz "
     "^linbiolinumtb ^linbiolinumob"},
    {WIRE_ITALIC, "ital oblique slant kursiv -it boldit lightit bdit cnit -obl .i$ .bi$ .i+ .bi+ "
                  "-i$ -bi$ ^cmti ^cmmi ^cmsl ^cmbxti ^cmbxsl ^cmssi ^cmitt ^sfti ^sfsl ^sfbi "
                  "^sfsi ^ecti ^ecbi ^mtmi ^rmtmi ^mt2mi ^eurm txmi$ txmi1 txmi5 txmi7 txbmi$ "
                  "pxmi$ pxmi1 pxbmi$ slant_ mathmi libertineti libertinetbi "
                  "libertineoi libertineobi biolinumti"},
    {WIRE_MONOSPACED, "mono$ mono- mono1 mono8 mono9 monospac courier consol menlo monaco "
                      "typewriter nimbusmon sourcecode firacode cursor ^cmtt ^cmsltt ^cmitt ^sftt "
                      "^ectt txtt monolt monoslant monocaps ^cmtcsc ^sfst ^sfit ^sftc t1xtt xbtt"},
    {WIRE_MATH, "math symbol standardsym ^wasy ^mt-extra"},
    {WIRE_MATH | WIRE_FORMULAS,
     "math$ math- mathitalic mathsymbols mathextension mathmi mathbmi mathblackboard mthsy ^cmmi "
     "^cmsy ^cmbsy ^cmex ^msam ^msbm ^eufm ^eufb ^eusm ^eusb ^euex ^eurm ^eurb ^rsfs ^stmary ^bbm "
     "^bbold ^dsrom ^dsss ^esint ^lasy ^mtmi ^rmtmi ^mtsy ^mtex ^mt2 txmi txbmi txsy txbsy txex "
     "pxmi pxbmi pxsy pxbsy pxex stxscr ^mnsymbol tex-math standardsyml-slant ^advp4c4e"},
};

/* The first that matches holds. A font of signs has no letters but script capitals. */
static const struct {
    Alphabet alphabet;
    const char *parts;
} ALPHABET_NAMES[] = {
    {ALPHABET_BLACKBOARD, "^msbm txsyb pxsyb txsym pxsym txbsyb blackboard doublestruck ^bbm "
                          "^bbold ^dsrom ^dsss mathbb"},
    {ALPHABET_FRAKTUR, "^eufm ^eufb txmia pxmia txbmia pxbmia fraktur mathfrak"},
    {ALPHABET_SCRIPT, "^cmsy ^cmbsy mathsymbols ^rsfs ^eusm ^eusb txsy txbsy pxsy pxbsy ^mtsy "
                      "^mt2sy mthsy ^advp4c4e74 mathcal mathscr calligr chancery chanl"},
    {ALPHABET_SANS, "sans ^cmss ^sfss helvet arial nimbussan biolinum heros"},
};

static const struct {
    const char32_t *encoding;
    const char *parts;
} ENCODING_NAMES[] = {
    {TEX_VARIABLES, "^cmmi ^lmmathitalic"},
    {TEX_SIGNS, "^cmsy ^cmbsy ^lmmathsymbols txsy$ pxsy$"},
    {TEX_LARGE_SIGNS, "^cmex ^lmmathextension txex$ pxex$"},
};

static bool name_has(Str name, Str part)
{
    if (str_take_prefix(&part, S("^")))
        return str_starts_nocase(name, part);
    if (str_last(part) == '$')
        return str_ends_nocase(name, str_trim_end(part, "$"));
    return str_contains_nocase(name, part);
}

static bool name_has_any(Str name, const char *parts)
{
    for (Str rest = str_from(parts); rest.len;)
        if (name_has(name, str_cut(&rest, ' ')))
            return true;
    return false;
}

uint32_t styles_from_name(Str name)
{
    uint32_t style = 0;
    for (size_t i = 0; i < COUNT_OF(STYLE_NAMES); i++)
        if (name_has_any(name, STYLE_NAMES[i].parts))
            style |= STYLE_NAMES[i].style;
    /* "Blackboard" is no weight. */
    return styles_alphabet(name) == ALPHABET_BLACKBOARD ? style & ~(uint32_t)WIRE_BOLD : style;
}

Alphabet styles_alphabet(Str name)
{
    for (size_t i = 0; i < COUNT_OF(ALPHABET_NAMES); i++)
        if (name_has_any(name, ALPHABET_NAMES[i].parts))
            return ALPHABET_NAMES[i].alphabet;
    return ALPHABET_PLAIN;
}

const char32_t *styles_encoding(Str name)
{
    for (size_t i = 0; i < COUNT_OF(ENCODING_NAMES); i++)
        if (name_has_any(name, ENCODING_NAMES[i].parts))
            return ENCODING_NAMES[i].encoding;
    return NULL;
}
