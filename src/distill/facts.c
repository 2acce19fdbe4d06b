/* Each cue that a sentence has removes a share of the doubt that is left about it. */
#include "distill/facts.h"

#include "base/regex.h"

/* "This paper" needs no other sentence. */
#define LEANING                                                                                 \
    "(?i)^\\W*(?:(?:however|but|and|so|thus|hence|therefore|moreover|furthermore|finally|also|" \
    "yet|overall|in (?:addition|fact|contrast|particular)),? )?"                                \
    "(?:(?:(?:in|for|with|on|by|to|from|of|using|despite|under|all|each of) )?"                 \
    "(?:this(?! (?:paper|study|work|article|report|document|manual|specification|review)\\b)|"  \
    "these|those|such|both|the (?:former|latter|same|other|above|second|third|rest))|"          \
    "that|it|its|they|their|he|his|she|her|here|then|otherwise|instead|another|similarly|"      \
    "likewise|yes|others|which|where|for (?:example|instance)|in other words|as a result)\\b|"  \
    "^(?:这|這|它|他们|これ|それ)"

/* Questions, signposts, thanks and plans. */
#define NO_CLAIM                                                                                  \
    "(?i)[?？؟]\\W*$|^\\W*(?:see|let|suppose|consider|please|thanks?|note also)\\b|"            \
    "^(?:(?:in|as (?:shown|seen) in|the) )?(?:fig(?:ure|\\.)?|table|section|appendix|chapter)s? " \
    "\\S+ (?:we |(?!.*\\bthat\\b))|\\b(?:as follows|the following|(?:shown|described|listed|"     \
    "given|presented|reported|summari[sz]ed|discussed|found) (?:below|above|in (?:table|fig|"     \
    "sec|app)\\S* \\S+$)|(?:this|next|previous) (?:section|chapter)|is organi[sz]ed|we thank|"    \
    "future work|plan to|we (?:will|shall|conclude by)|we (?:present|describe|discuss|review) "   \
    "(?:\\S+ ){1,8}in sec(?:tion|\\.))"

#define HEDGE                                                         \
    "(?i)\\b(?:might|could|perhaps|maybe|possibly|probably|(?:we|I) " \
    "(?:believe|think|hope|suspect))\\b"

#define HEDGED_SHARE 0.6

static const struct {
    const char *pattern;
    double weight;
} CUES[] = {
    /* Findings. */
    {"(?i)\\b(?:(?:we|results?|experiments?|study|studies|analys[ie]s|data|researchers|evidence) "
     "(?:\\w+ )?(?:show|find|found|demonstrate|observe|reveal|indicate|confirm|conclude|prove|"
     "suggest)(?:s|e?d|n)?)\\b",
     0.6},
    {"(?i)\\b(?:outperform\\w*|achiev(?:es?|ed|ing)|surpass\\w*|improve[sd]?|reduce[sd]?|"
     "increase[sd]|decrease[sd]|significantly|(?:associated|correlated) with|leads? to|cause[sd]|"
     "rose|fell|grew|(?:\\w+er|more \\w+|less \\w+|worse) than)\\b",
     0.45},
    {"(?i)\\bwe (?:propose|present|introduce|develop|release)d?\\b", 0.5},
    /* Figures: with a unit, or else any number that is no year, label or citation. */
    {"(?i)\\d ?(?:%|％|°|×|[万億亿倍]|(?:percent|per "
     "cent|times|points|[mb]illion|thousand|[kmgt]i?b|"
     "[kmg]?hz|[kmcnµ]?[mg]|m?[vw]|ms|seconds|minutes|hours|days|weeks|years|bytes)\\b)|[$€£]\\d+[ "
     ",.]",
     0.5},
    {"(?i)(?<!figure|fig\\.|table|section|appendix|equation|eq\\.|page|chapter|step|[,\\d]) "
     "(?!(?:19|20)\\d\\d\\b)\\d+(?:[.,]\\d+)* \\pL",
     0.35},
    /* Definitions. */
    {"(?i)\\b(?:(?:is|are) (?:defined as|called|known as)|refers? to|stands for|consists? of|"
     "(?:is|are) composed of|we define)\\b|^(?:\\S+ ){1,6}(?:is an?|means) ",
     0.5},
    /* Requirements. */
    {"(?i)\\b(?:must|shall|requires?|(?:is|are) (?:required|prohibited|not allowed)|cannot|"
     "may not|should)\\b",
     0.45},
    /* What is so, or was done. */
    {"(?i)\\b(?:is|are|was|were|has|have|contains?|uses?|provides?|allows?|returns?|supports?|"
     "we \\w+)\\b",
     0.25},
};

bool facts_leans_on_context(Arena *arena, Str sentence)
{
    return regex_test(arena, LEANING, sentence);
}

double facts_strength(Arena *arena, Str sentence)
{
    if (facts_leans_on_context(arena, sentence) || regex_test(arena, NO_CLAIM, sentence))
        return 0;
    double doubt = 1;
    for (size_t i = 0; i < COUNT_OF(CUES); i++)
        if (regex_test(arena, CUES[i].pattern, sentence))
            doubt *= 1 - CUES[i].weight;
    return (1 - doubt) * (regex_test(arena, HEDGE, sentence) ? HEDGED_SHARE : 1);
}
