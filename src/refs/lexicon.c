/* Lists of words in lower case, which are put into one map on first use. */
#include "refs/lexicon.h"

#include "text/particles.h"

enum {
    LONGEST_WORD = 16
};

static const struct {
    unsigned trait;
    const char *words;
} LISTS[] = {
    {TRAIT_ABBREVIATION,
     "acad accel acoust adv agric am amer anal anat angew anim ann annu appl arch artif assoc "
     "astron astropart astrophys at atmos autom behav biochem bioinform biol biomed biophys "
     "biotechnol bot br brit bull cardiol catal chem chim chin cim clim clin cogn comb comm commun "
     "comp compos comput condens conf cosmol crit cryst crystallogr curr dev differ dis dyn ecol "
     "econ educ electrochem electron eng engl engrg entomol environ epidemiol equ eur europhys "
     "evol exp fiz fluor found funct gen genet geol geom geophys geosci geotech ges grav hist hum "
     "hydrol immunol ind inf inform inorg inst instr instrum int intell intern internat jpn lect "
     "lett linguist mach mag magn manag mar mat mater math meas mech med meteor meteorol meth "
     "microbiol mod mol mon nanotechnol nat natl netw neurol neurophysiol neurosci nucl numer nutr "
     "oceanogr oncol oper opt org pathol pediatr pharm pharmacol phil philos phys physiol polym "
     "probab proc prog psychol publ quant radiat recognit relat rel rep res rev roy scand sci "
     "semicond semin obstet gynecol sol ser soc softw sov spectrosc stat statist struct stud "
     "supercond surf surg surv symp "
     "syst tech technol teor theor theoret ther topol trans univ vet virol vis zeit zh zool"},
    {TRAIT_VENUE,
     "journal proceedings proc conference conf workshop symposium transactions congress letters "
     "review reviews annals bulletin acta archives advances communications magazine quarterly "
     "revista revue zeitschrift annales physics physica ieee acm siam lecture meeting"},
    {TRAIT_PUBLISHER,
     "press publishing publishers publisher publications verlag springer wiley elsevier routledge "
     "mcgraw prentice addison kluwer pergamon plenum dover birkhäuser birkhauser kaufmann erlbaum "
     "blackwell macmillan pearson sage freeman norton penguin chapman crc books inc ltd editora "
     "editorial éditions interscience dekker gruyter holland wesley saunders reilly"},
    {TRAIT_NOTE,
     "thesis technical dissertation thèse tese dissertação phd report preprint preprints "
     "manuscript unpublished submitted preparation forthcoming communication patent "
     "arxiv eprint edition edn version appear published university universidade université"},
    {TRAIT_FUNCTION, "of the for on in with to from an at by via is are its"},
    {TRAIT_AND, "and und et y e"},
    {TRAIT_SUFFIX, "jr sr ii iii iv"},
    {TRAIT_INITIAL, "yu ya ch th ph zh sh kh"},
    {TRAIT_GROUP, "collaboration collaborations collab consortium team group committee "
                  "organization organisation association institute council agency commission "
                  "ministry department society foundation investigators network project center "
                  "centre office bureau administration"},
    {TRAIT_EDITOR, "ed eds editor editors edited hrsg org orgs"},
    {TRAIT_MONTH, "january february march april may june july august september october november "
                  "december jan feb mar apr jun jul aug sep sept oct nov dec"},
    {TRAIT_VOLUME, "vol volume v bd band tome 제 第"},
    {TRAIT_ISSUE, "no number issue n nr num suppl supplement pt heft"},
    {TRAIT_PAGES, "p pp page pages pg article"},
    {TRAIT_IDENTIFIER, "doi pmid pmcid isbn issn mr corpusid epub"},
    {TRAIT_ACCESS, "retrieved available accessed url online disponível disponible acesso pubmed "
                   "crossref viewed visited"},
    {TRAIT_SHORT_FORM, "vs st dr mt sp spp nov var cf ca al no vol ph co jr"},
};

const Map *lexicon_open(Arena *arena)
{
    void **slot = arena_memo(arena, LISTS);
    if (*slot)
        return *slot;
    Map *lexicon = NEW(arena, Map);
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        for (Str rest = str_from(LISTS[i].words); rest.len;)
            *map_slot(arena, lexicon, str_cut(&rest, ' ')) |= LISTS[i].trait;
    for (Str rest = S(NAME_PARTICLES); rest.len;)
        *map_slot(arena, lexicon, str_cut(&rest, '|')) |= TRAIT_PARTICLE;
    *slot = lexicon;
    return lexicon;
}

unsigned lexicon_traits(const Map *lexicon, Str word)
{
    char lower[LONGEST_WORD];
    if (word.len > sizeof lower)
        return 0;
    for (size_t i = 0; i < word.len; i++)
        lower[i] = ascii_lower(word.ptr[i]);
    const size_t *traits = map_find(lexicon, (Str){lower, word.len});
    return traits ? (unsigned)*traits : 0;
}
