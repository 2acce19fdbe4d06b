/* Reviews keep asking the same few things, and papers answer them without the question's words:
 * "Who funded it?" by "This work was supported by …", and "sample size" by "We enrolled 48 adults".
 * Such a topic has a rule that rates sentences. Any other query goes to the ranker. */
#include "distill/survey.h"

#include "base/regex.h"
#include "distill/priors.h"
#include "distill/query.h"
#include "distill/quotes.h"
#include "distill/statements.h"
#include "doc/roles.h"

#include <stdlib.h>

#define COUNT                                                                                    \
    "\\b(?:\\d[\\d,]*|(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[- ][a-z]+)?|" \
    "hundred|thousand|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen)"
#define SAMPLED                                                                                   \
    "(?:participants|patients|subjects|volunteers|respondents|individuals|people|persons|adults|" \
    "children|infants|adolescents|students|undergraduates|women|men|males|females|cases|"         \
    "controls|donors|survivors|households|pairs|animals|mice|rats|samples|specimens|isolates|"    \
    "studies|trials|articles)\\b"

enum {
    /* What a sentence gets for each kind of evidence. */
    WORTH_OF_WORDING = 4,
    WORTH_OF_HEADING = 3,
    WORTH_OF_FOLLOWING = 2,
    WORTH_OF_PLACE = 2,
    SIGNPOST_BYTES = 160,
    MOST_WORDS_OF_A_TOPIC = 3,
    PERCENT_WEAK = 50,
};

typedef struct {
    Passage passage;
    int worth;
} Rated;
typedef VEC(Rated) RatedSentences;

static const struct {
    Role role; /* ROLE_NONE for the size of the sample */
    const char *query;
} TOPICS[] = {
    {ROLE_CONFLICTS,
     "(?i)^conflicts?$|\\b(?:competing|conflicts? of) interests?|\\bdisclosures\\b"},
    {ROLE_FUNDING,
     "(?i)\\b(?:fund(?:ing|ed|ers?|s)|financ(?:ed|ial support)|sponsor(?:s|ed)?|grants?)\\b"},
    {ROLE_ETHICS,
     "(?i)^ethics$|\\b(?:ethic(?:s|al) (?:approval|committee|statement)|informed consent|IRB)\\b"},
    {ROLE_AVAILABILITY,
     "(?i)^availability$|\\b(?:data(?:sets?)?|code)\\b.{0,20}\\b(?:availab|shar|accessib|deposit)|"
     "\\b(?:availability of|open|share[ds]?) (?:the |their )?(?:data|code)"},
    {ROLE_LIMITATIONS,
     "(?i)\\b(?:limitations?|weaknesses|shortcomings|caveats|threats to validity)\\b"},
    {ROLE_NONE,
     "(?i)\\bsample sizes?\\b|\\bsize of the (?:sample|cohort)|\\b(?:how many|number of) " SAMPLED},
};

static int worth_as_sample_size(Arena *arena, const Document *doc, const Passage *sentence)
{
    Str text = passage_text(sentence);
    const Section *section = passage_section(doc, sentence);
    Role role = section ? section->role : ROLE_NONE;
    bool counts =
        regex_test(arena,
                   "(?i)(?<![.%\\d–-])" COUNT
                   "(?: \\([^()]{1,30}\\))?(?: (?!of |in |for |per )[\\pL\\d/-]+){0,4}? " SAMPLED
                   "|\\btotal of " COUNT " [a-z]{4}",
                   text);
    bool is_of_other_work = role == ROLE_INTRODUCTION || role == ROLE_RELATED;
    if (is_of_other_work || (!counts && !regex_test(arena, "\\b[Nn] ?= ?\\d", text)))
        return 0;
    bool tells_of_sampling =
        regex_test(arena,
                   "(?i)\\b(?:total of|sample "
                   "(?:size|of|consisted|comprised|included)|recruited|enrol+ed|participated|"
                   "took part|(?:were|was|we) (?:included|randomi[sz]ed|(?:randomly "
                   ")?(?:divided|assigned|allocated)))",
                   text);
    bool is_headed =
        section &&
        regex_test(
            arena,
            "(?i)\\b(?:participants|subjects|patients|sampl(?:e|ing)|population|animals|cohort)",
            section->title);
    bool is_in_place = role == ROLE_METHODS || priors_in_abstract(doc, sentence);
    return 1 + counts + WORTH_OF_WORDING * tells_of_sampling + WORTH_OF_HEADING * is_headed +
           WORTH_OF_PLACE * is_in_place;
}

static RatedSentences rate_as_sample_size(Arena *arena, const Document *doc,
                                          const Passages *sentences)
{
    RatedSentences rated = {0};
    VEC_EACH (const Passage, sentence, sentences) {
        int worth = worth_as_sample_size(arena, doc, sentence);
        if (worth > WORTH_OF_PLACE)
            VEC_PUSH(arena, &rated, (Rated){*sentence, worth});
    }
    return rated;
}

/* "Funding." and "This study has several limitations." only announce what follows. */
static bool is_signpost(Arena *arena, Str text)
{
    static const char ANNOUNCES[] =
        "(?i)^[\\pL "
        "]{5,40}[.:]$(?<!none\\.|applicable\\.|declared\\.)|\\b(?:several|some|few|two|three|four|"
        "number of|following|certain|"
        "has|have|without)(?: \\w+){0,2} (?:limitations|caveats|shortcomings|weaknesses)\\b[^:;]*$";
    return text.len < SIGNPOST_BYTES && regex_test(arena, ANNOUNCES, text);
}

/* A lead such as "Funding:" holds until the next one, or to the end of its paragraph. Limitations
 * are listed in the sentences after the one that names them. */
static RatedSentences rate_as_statements(Arena *arena, const Document *doc,
                                         const Passages *sentences, Role role)
{
    RatedSentences rated = {0};
    Roles wanted = roles_only(role), headed = 0;
    bool follows_wording = false;
    VEC_EACH (const Passage, sentence, sentences) {
        const Section *section = passage_section(doc, sentence);
        const Block *block = sentence->block;
        if (!section || block_takes_caption(block) || roles_is_label(arena, section, block))
            continue;
        if (sentence == sentences->items || sentence[-1].block != block) {
            headed = roles_of_section(arena, section) | roles_of_label(arena, section, block);
            follows_wording = false;
        }
        Rated one = {*sentence};
        Roles lead = roles_of_lead(arena, str_skip(block->text, sentence->start));
        headed = lead ? lead : headed;
        bool is_worded = roles_of_wording(arena, section, block, passage_text(sentence)) & wanted;
        one.worth = WORTH_OF_WORDING * is_worded + WORTH_OF_HEADING * ((headed & wanted) != 0) +
                    WORTH_OF_FOLLOWING * (follows_wording && !is_worded);
        follows_wording |= is_worded && role == ROLE_LIMITATIONS;
        if (!one.worth)
            continue;
        if (sentence < VEC_LAST(sentences) && sentence[1].block == block &&
            is_signpost(arena, passage_text(sentence)))
            one.passage.end = (++sentence)->end;
        VEC_PUSH(arena, &rated, one);
    }
    return rated;
}

static int earliest_first(const void *left, const void *right)
{
    const Passage *a = left, *b = right;
    /* Adding 1 turns PASSAGE_IN_ABSTRACT into 0. */
    if (a->section != b->section)
        return a->section + 1 < b->section + 1 ? -1 : 1;
    if (a->block_index != b->block_index)
        return a->block_index < b->block_index ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

static int worthiest_first(const void *left, const void *right)
{
    const Rated *a = left, *b = right;
    return a->worth != b->worth ? b->worth - a->worth : earliest_first(&a->passage, &b->passage);
}

static Passages answer_topic(Arena *arena, const Document *doc, const Selection *selection,
                             Str query, size_t most)
{
    Passages best = {0};
    for (size_t i = 0; i < COUNT_OF(TOPICS) && !best.count; i++) {
        if (!regex_test(arena, TOPICS[i].query, query))
            continue;
        Passages sentences = statements_all_sentences(arena, doc, selection);
        RatedSentences rated = TOPICS[i].role
                                   ? rate_as_statements(arena, doc, &sentences, TOPICS[i].role)
                                   : rate_as_sample_size(arena, doc, &sentences);
        if (rated.count)
            qsort(rated.items, rated.count, sizeof(Rated), worthiest_first);
        for (size_t n = 0; n < MIN(rated.count, most); n++)
            VEC_PUSH(arena, &best, rated.items[n].passage);
    }
    return best;
}

/* "What are the limitations of beam search on long inputs?" asks for more than a topic. */
static bool is_topic(Arena *arena, Str text)
{
    Query query = query_parse(arena, text);
    size_t words = 0;
    VEC_EACH (const QueryTerm, asked, &query.terms)
        words += asked->weight >= 1;
    for (size_t i = 0;
         words <= MOST_WORDS_OF_A_TOPIC && !query.phrases.count && i < COUNT_OF(TOPICS); i++)
        if (regex_test(arena, TOPICS[i].query, text))
            return true;
    return false;
}

static void join_neighbours(Passages *passages)
{
    if (passages->count)
        qsort(passages->items, passages->count, sizeof(Passage), earliest_first);
    size_t kept = 0;
    for (size_t i = 0; i < passages->count; i++) {
        Passage next = passages->items[i], *last = &passages->items[kept ? kept - 1 : 0];
        if (kept && last->block == next.block && next.start <= last->end + 1)
            last->end = next.end;
        else
            passages->items[kept++] = next;
    }
    passages->count = kept;
}

SurveyAnswer survey_ask(Arena *arena, const Document *doc, Str query, Role role, size_t most)
{
    Selection selection = {0};
    if (role != ROLE_NONE && !doc_select_role(arena, doc, role, &selection))
        return (SurveyAnswer){0};
    SurveyAnswer answer = {0};
    if (is_topic(arena, query)) {
        answer.passages = answer_topic(arena, doc, &selection, query, most);
    } else {
        bool names_role = role != ROLE_NONE && roles_named(arena, query) == role;
        Quotes quotes = quotes_choose(arena, doc, &selection,
                                      &(QuoteRequest){names_role ? S("") : query, .most = most});
        answer.is_weak = quotes.best.count && !names_role &&
                         quotes.best.items[0].confidence * 100 < PERCENT_WEAK;
        VEC_EACH (const Quote, quote, &quotes.best)
            VEC_PUSH(arena, &answer.passages, quote->passage);
    }
    join_neighbours(&answer.passages);
    return answer;
}
