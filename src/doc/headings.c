/* Headings are folded (see utf8_fold) and searched for each role's telling words, in the order of
 * the table. The match that starts first wins, so "Results and discussion" is about results. */
#include "doc/headings.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"

#define WORDS(alternatives) "\\b(?:" alternatives ")\\b"

static const struct {
    Role role;
    const char *pattern;
} SIGNS[] = {
    {ROLE_APPENDIX, "^" WORDS("appendi(?:x|ces)|annex(?:es?)?|anexos?|apendices?|anhang|"
                              "supplement(?:ary|al)(?: materials?| information)?|附录")},
    {ROLE_ACKNOWLEDGEMENTS, "^" WORDS("acknowledge?ments?|agradecim\\w+|remerciements?|"
                                      "danksagung|ringraziamenti|funding|致谢")},
    {ROLE_AVAILABILITY, WORDS("(?:data|code|software|materials?)(?: and \\w+)? "
                              "(?:availability|accessibility|sharing)|^availability")},
    {ROLE_LIMITATIONS, WORDS("limitations?|limitaciones|limitacoes|threats to validity|caveats")},
    {ROLE_RELATED,
     WORDS("(?:related|prior|previous) (?:works?|research|literature|studies)|"
           "^related$|literature review|review of (?:the )?literature|^background|"
           "state of the art$|trabajos relacionados|trabalhos relacionados|相关工作")},
    {ROLE_INTRODUCTION, "^" WORDS("intro|introduction|introduccion|introducao|introduzione|"
                                  "einleitung|einfuhrung|введение|引言|はじめに")},
    {ROLE_CONCLUSION, WORDS("conclusions?|conclusiones|conclusao|conclusoes|conclusioni|fazit|"
                            "(?:concluding|final|closing) remarks|consideracoes finais|"
                            "consideraciones finales|^summary(?: and \\w+)?$|^future work|"
                            "заключение|выводы|结论")},
    {ROLE_METHODS, WORDS("(?:materia\\w+ (?:and |e |y |et |und )?)?(?:methods?|methodes?|methoden|"
                         "metodos?|metodi)|methodology|metodologia|^(?:our |proposed )?approach$|"
                         "^(?:the |our |proposed )?model(?: architecture)?$|study design|"
                         "experimental (?:setup|set up|design|procedures?|section|settings?)|"
                         "^experimental$|методы|方法")},
    {ROLE_RESULTS, WORDS("(?:experimental )?results?|findings|^experiments?|experiments$|"
                         "^(?:\\w+ )?evaluations?$|resultados?|resultats|risultati|ergebnisse|"
                         "результаты|结果|实验")},
    {ROLE_DISCUSSION, WORDS("discussions?|discusion|discussao|discussione|diskussion|"
                            "обсуждение|讨论")},
};

enum {
    MAX_NAME_BYTES = 64
};

/* These are matched against utf8_squash, since headings may be letter-spaced. */
#define REFERENCES                                                                                                    \
    "(?:supplementa(?:ry|l)|additional|further|methods?(?:only)?|appendix|selected|cited|main|si|"                    \
    "e|listof|notesand)?"                                                                                             \
    "(?:references?(?:cited|list|andnotes|bibliographiques|and(?:further|recommended)reading)?"                       \
    "|bibliogra(?:phy|phie|fia|fie|phicalreferences)|(?:literature|works)cited|citedliterature"                       \
    "|referencias(?:bibliograficas)?|literaturacitada|literatura|literatur(?:verzeichnis)?"                           \
    "|quellen(?:verzeichnis)?|riferimenti(?:bibliografici)?|referenties|literatuur|referenser"                        \
    "|referanser|kaynak(?:lar|ca)|daftarpustaka|pismiennictwo|(?:список)?литератур[аы]|参考文献" \
    "|المراجع|منابع|參考文獻|引用文献|참고문헌)$"

static const struct {
    SectionName name;
    const char *pattern;
} NAMES[] = {
    {NAME_FRONT_MATTER,
     "^((graphical)?abstract|resum(o|en|e)|zusammenfassung|kurzfassung|riassunto|аннотация|摘要"
     "|keywords?|indexterms|ccsconcepts|articleinfo|highlights|(tableof)?contents"
     "|listof(figures|tables)|inhaltsverzeichnis|acmreferenceformat)$"},
    {NAME_BODY, "^((experiment|study)\\d|(patients|subjects|data|star|online)(and)?methods"
                "|case(reports?|presentation))$"},
    {NAME_BACK_MATTER,
     "^((credit)?author(s|ship)?contributions?(statement)?|(declarationof)?competinginterests?"
     "|conflicts?ofinterests?(statement)?|declarationofconflictinginterests"
     "|contribuic\\w+dosautores|conflitos?deinteresses?|conflictos?deinteres(es)?"
     "|(statementsand)?declarations|(data|code)(availability|sharing|accessibility)statement"
     "|availabilityofdataandmaterials?|funding(statement|information|sources?)|sourcesoffunding"
     "|financialsupport|ethic(s|al)(statement|approval|declarations?)|"
     "compliancewithethicalstandards"
     "|(informedconsent|institutionalreviewboard|disclosure)statement)$"},
    {NAME_REFERENCES, "^" REFERENCES},
};

/* "General discussion" and "Results and discussion" are named by one of their words. */
static const char QUALIFIERS[] = "^general | (?:and|e|y|et|und) .*";

/* The role whose sign comes first in a folded heading, and where that sign is. */
static Role first_sign(Arena *arena, Str folded, Match *first)
{
    Role role = ROLE_NONE;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        Match match;
        if (regex_find(arena, SIGNS[i].pattern, folded, &match) &&
            (role == ROLE_NONE || match.start < first->start)) {
            role = SIGNS[i].role;
            *first = match;
        }
    }
    return role;
}

Role role_from_title(Arena *arena, Str title)
{
    Match sign = {0};
    return first_sign(arena, utf8_fold(arena, title), &sign);
}

Role role_from_name(Arena *arena, Str name)
{
    Str folded = utf8_fold(arena, name);
    Match sign = {0};
    Role role = first_sign(arena, folded, &sign);
    return sign.start == 0 && sign.end == folded.len ? role : ROLE_NONE;
}

static SectionName name_of_role(Role role)
{
    if (role == ROLE_NONE || role == ROLE_LIMITATIONS)
        return NAME_NONE;
    if (role == ROLE_ACKNOWLEDGEMENTS || role == ROLE_AVAILABILITY)
        return NAME_BACK_MATTER;
    return role == ROLE_APPENDIX ? NAME_APPENDIX : NAME_BODY;
}

SectionName heading_names(Arena *arena, Str title)
{
    if (title.len > MAX_NAME_BYTES)
        return NAME_NONE;
    Str key = utf8_squash(arena, title);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (regex_test(arena, NAMES[i].pattern, key))
            return NAMES[i].name;
    Str folded = utf8_fold(arena, title);
    SectionName name = name_of_role(role_from_name(arena, folded));
    if (name != NAME_NONE || folded.len == key.len)
        return name;
    bool letter_spaced = 2 * (folded.len - key.len) >= key.len;
    Str core = letter_spaced ? key : regex_replace(arena, QUALIFIERS, folded, S(""));
    bool in_body = core.len < folded.len && name_of_role(role_from_name(arena, core)) == NAME_BODY;
    return in_body ? NAME_BODY : NAME_NONE;
}

bool heading_is_references(Arena *arena, Str heading)
{
    return heading.len <= MAX_NAME_BYTES &&
           regex_test(arena, "^(?:[0-9]{1,2}|[ivx]{1,4})?" REFERENCES, utf8_squash(arena, heading));
}

/* "Kernel methods" under Related work is still related work, and all of an appendix is appendix.
 * Only the roles that papers do tuck inside other sections outrank the parent's. */
static Role inherit(Role own, Role parent)
{
    bool stands_alone = own == ROLE_LIMITATIONS || own == ROLE_AVAILABILITY ||
                        own == ROLE_ACKNOWLEDGEMENTS || own == ROLE_CONCLUSION;
    bool refines = (parent == ROLE_INTRODUCTION && own == ROLE_RELATED) ||
                   (parent == ROLE_RESULTS && (own == ROLE_METHODS || own == ROLE_DISCUSSION));
    return parent == ROLE_NONE || stands_alone || refines ? own : parent;
}

void role_assign_all(Arena *arena, Document *doc)
{
    Role at_depth[LIMIT_NESTING + 1] = {ROLE_NONE};
    VEC_EACH (Section, section, &doc->sections) {
        int depth = MIN(section->depth, LIMIT_NESTING);
        if (section->role == ROLE_NONE)
            section->role = inherit(role_from_title(arena, section->title), at_depth[depth - 1]);
        at_depth[depth] = section->role;
    }
}
