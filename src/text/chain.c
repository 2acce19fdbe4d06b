/* Dynamic programming: the best chain that ends in a link is the best step from an earlier one. */
#include "text/chain.h"

enum {
    REACH = 200 /* the links that may lie between two of a chain, which keeps the search linear */
};

static void try_step(ChainLink *link, const ChainLink *previous, int gain)
{
    if (gain == CHAIN_NO_STEP || (link->length && previous->total + gain <= link->total))
        return;
    link->total = previous->total + gain;
    link->length = previous->length + 1;
    link->previous = previous->length ? previous : NULL;
    link->first = previous->length ? previous->first : link;
    for (int depth = 0; depth < NUMBERING_MAX_DEPTH; depth++)
        link->latest[depth] = depth == link->number.depth - 1 ? link : previous->latest[depth];
}

const ChainLink *chain_find(ChainLinks *links, ChainStep *step, const void *context)
{
    static const ChainLink START = {0};
    const ChainLink *best = NULL;
    size_t reached = 0; /* the links that some chain ends in are moved to the front */
    for (size_t next = 0; next < links->count; next++) {
        ChainLink *link = &links->items[reached];
        *link = links->items[next];
        try_step(link, &START, step(context, &START, link));
        for (size_t i = reached - MIN(reached, (size_t)REACH); i < reached; i++)
            try_step(link, &links->items[i], step(context, &links->items[i], link));
        reached += link->length > 0;
        if (link->length && link->total > (best ? best->total : 0))
            best = link;
    }
    return best;
}
