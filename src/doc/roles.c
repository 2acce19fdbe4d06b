/* Each kind of statement has the names that head it and the wording that gives it away. Wording
 * counts only where such a statement is to be expected: "supported by" is about money in the
 * acknowledgements, and about evidence in the results. */
#include "doc/roles.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/headings.h"

#define IN(role) (1U << (role))
/* Footnotes, the title page, and sections that have no place in the argument. */
#define IN_MARGINS \
    (IN(ROLE_NONE) | IN(ROLE_ACKNOWLEDGEMENTS) | IN(ROLE_AVAILABILITY) | IN(ROLE_APPENDIX))
#define IN_ENDING (IN(ROLE_DISCUSSION) | IN(ROLE_CONCLUSION))

/* The first words of a paragraph, before a colon, a stop, a dash or a capital. */
static const char LEAD[] =
    "^[^\\pL]{0,4}(\\p{Lu}[\\pL/,&' -]{4,60}?)(?:\\s*[:.–—]|(?<!\\bof|\\band) (?=(?:The|This|These|"
    "All|No|None|Not|We|Our|There)\\b))";

enum {
    LEAD_BYTES = 90,
    MOST_NAME_WORDS = 7,
};

static const struct {
    Role role;
    Roles places;
    const char *name; /* in folded text */
    const char *wording;
} STATEMENTS[] = {
    {ROLE_FUNDING, IN_MARGINS,
     "\\b(?:funding|funders?|financial (?:support|disclosure)|grant (?:support|information)|"
     "sources? of support|financiamento|financiacion|financement)\\b",
     "(?i)\\b(?:(?:work|study|research|project|paper|article|authors?|trial|review|(?-i:[A-Z]\\.?["
     "A-Z]\\.?))"
     "\\b.{0,60}\\b(?:funded|supported|financed|sponsored)\\b.{0,25}\\b(?:by|through|under)|"
     "financial(?:ly)? support|(?:no|any|external|received) (?:specific |external "
     ")?(?:funding|grants?)|"
     "funding (?:was|from|for|by)|grants? (?:from|no\\b|numbers?|agreement))"},
    {ROLE_CONFLICTS, IN_MARGINS | IN(ROLE_CONCLUSION),
     "\\b(?:conflicts?|(?:competing|conflicting)(?: financial)? interests?|declarations? of "
     "interests?|conflictos? de interes(?:es)?|conflitos? de interesses?)(?: of interests?)?"
     "(?: statement| disclosures?)?$|^(?:author )?disclosures?(?: statement)?$",
     "(?i)\\b(?:(?:competing|conflicts? of|conflicting) (?:financial )?interests?|"
     "nothing to (?:disclose|declare))"},
    {ROLE_ETHICS, IN_MARGINS | IN(ROLE_METHODS),
     "^(?:research |compliance with )?ethic(?:s|al)\\b|\\bethic(?:s|al) (?:approval|statement)|"
     "^(?:informed |patient )?consent\\b|^institutional review board",
     "(?i)\\b(?:approv(?:ed|al)\\b.{0,150}\\b(?:ethic|review board|IRB\\b|animal care)|"
     "ethic(?:s|al) (?:approval|committee|clearance)|informed consent|declaration of helsinki)"},
    {ROLE_AVAILABILITY, IN_MARGINS | IN(ROLE_METHODS) | IN(ROLE_INTRODUCTION) | IN(ROLE_CONCLUSION),
     "\\b(?:data|code|software|materials?)(?: and \\w+)? (?:availability|accessibility|sharing|"
     "access)\\b|^availability\\b|^accession (?:numbers?|codes?)",
     "(?i)\\b(?:data(?:sets?)?|code|scripts|sequences|reads)\\b[^.]{0,120}\\b(?:are|is|been|were|"
     "was|"
     "be)(?: \\w+){0,2} (?:available (?:at|from|on|upon|in|under|through|via)|deposited)\\b"},
    {ROLE_LIMITATIONS, IN(ROLE_NONE) | IN(ROLE_RESULTS) | IN(ROLE_LIMITATIONS) | IN_ENDING,
     "\\b(?:limitations?|threats to validity|caveats)\\b",
     "(?i)\\b(?:(?:study|work|trial|research|analys[ie]s|review|paper|approach|findings|results|"
     "there)"
     "\\b[^.]{0,50}\\b(?:limitations|shortcomings|caveats|weaknesses)|(?:limitation|shortcoming|"
     "weakness|drawback)(?:e?s)? (?:of|to|in) (?:this|our|the (?:present|current|study))|"
     "(?:one|another|further|main|major|first|second|final|several|some|potential|important) "
     "limitations?|(?:our|this) (?:study|work|analysis) (?:is|was) limited)\\b"},
};

static Roles roles_of_name(Arena *arena, Str name)
{
    Str folded = utf8_fold(arena, utf8_prefix(name, LEAD_BYTES));
    size_t words = 0;
    for (Str rest = folded; rest.len; words++)
        (void)str_cut(&rest, ' ');
    Roles roles = 0;
    for (size_t i = 0; words && words <= MOST_NAME_WORDS && i < COUNT_OF(STATEMENTS); i++)
        if (regex_test(arena, STATEMENTS[i].name, folded))
            roles |= roles_only(STATEMENTS[i].role);
    return roles;
}

Role roles_named(Arena *arena, Str name)
{
    int index = str_lookup(name, ROLE_NAMES, ROLE_COUNT);
    if (index >= 0)
        return (Role)index;
    Str folded = utf8_fold(arena, utf8_prefix(name, LEAD_BYTES));
    Match match;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
        if (regex_find(arena, STATEMENTS[i].name, folded, &match) && match.start == 0 &&
            regex_test(arena, "^(?: statements?| approval| sources?| information)?$",
                       str_skip(folded, match.end)))
            return STATEMENTS[i].role;
    return role_from_name(arena, name);
}

bool roles_is_statement(Role role)
{
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
        if (STATEMENTS[i].role == role)
            return true;
    return role == ROLE_ACKNOWLEDGEMENTS;
}

static Roles with_acknowledgements(Roles roles)
{
    return roles | (roles & roles_only(ROLE_FUNDING) ? roles_only(ROLE_ACKNOWLEDGEMENTS) : 0);
}

Roles roles_of_section(Arena *arena, const Section *section)
{
    return with_acknowledgements(roles_only(section->role) | roles_of_name(arena, section->title));
}

Roles roles_of_lead(Arena *arena, Str text)
{
    Match lead;
    bool is_lead = regex_find(arena, LEAD, utf8_prefix(text, LEAD_BYTES), &lead) &&
                   !regex_test(arena, "\\b(?:is|are|was|were|has|have)\\b", lead.groups[1]);
    return is_lead ? roles_of_name(arena, lead.groups[1]) : 0;
}

bool roles_is_label(Arena *arena, const Section *section, const Block *block)
{
    return block->type == BLOCK_PARAGRAPH && block->text.len < LEAD_BYTES &&
           block < VEC_LAST(&section->blocks) && block[1].type == BLOCK_PARAGRAPH &&
           regex_test(arena, "^\\p{Lu}[\\pL'’]+(?: [\\pL'’&]+){0,4}:?$", block->text);
}

Roles roles_of_label(Arena *arena, const Section *section, const Block *block)
{
    if (roles_is_label(arena, section, block))
        return roles_of_name(arena, block->text);
    bool follows_label = block > section->blocks.items && roles_is_label(arena, section, block - 1);
    return follows_label ? roles_of_name(arena, block[-1].text) : 0;
}

Roles roles_of_wording(Arena *arena, const Section *section, const Block *block, Str text)
{
    Roles place = IN(block->type == BLOCK_FOOTNOTE ? ROLE_NONE : section->role), roles = 0;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
        if ((STATEMENTS[i].places & place) && regex_test(arena, STATEMENTS[i].wording, text))
            roles |= roles_only(STATEMENTS[i].role);
    return roles;
}

Roles roles_of_block(Arena *arena, const Section *section, const Block *block)
{
    if (block->type != BLOCK_PARAGRAPH && block->type != BLOCK_FOOTNOTE &&
        block->type != BLOCK_LIST_ITEM)
        return 0;
    return with_acknowledgements(roles_of_label(arena, section, block) |
                                 roles_of_lead(arena, block->text) |
                                 roles_of_wording(arena, section, block, block->text));
}
