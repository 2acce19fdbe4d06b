/* Requests stand in one line, and the first takes the least loaded replica that has room.
 *
 * A busy answer means one of two things. If we had other requests on that replica, it takes fewer
 * at once than we thought, and its room is cut for a while. If not, it is at work for someone else,
 * and is left to rest, twice as long each time. Only the second kind can make a request fail.
 *
 * Nothing tells a frozen replica from one that has a long paper. So when it has been silent for a
 * while, a copy of the request goes to another, and the first to answer wins. */
#include "services/grobid/pool.h"

#include "base/clock.h"

enum {
    ROOM = 4, /* GROBID takes ten at once by default, but needs memory for each */
    CUT_MEMORY_MS = 30 * SECOND_MS,
    FIRST_REST_MS = SECOND_MS,
    MAX_REST_MS = 10 * SECOND_MS,
    MAX_RESTS = 5,
    SHORT_SILENCE_MS = 5 * SECOND_MS, /* worth a copy if another replica is idle */
    LONG_SILENCE_MS = 60 * SECOND_MS, /* worth one even if it holds up other papers */
    TIDYING_MS = 20,                  /* a server may answer a moment before it is free again */
    STRAGGLER_MS = 50, /* live replicas answer their probes about this close together */
};

static bool is_resting(const Share *share)
{
    return clock_steady_ms() < share->rest_ends;
}

static bool is_worth_waiting_for(const Replica *replica)
{
    const Share *share = &replica->share;
    return replica_is_up(replica) && !(share->refusals > MAX_RESTS && is_resting(share));
}

static bool has_room(const Replica *replica)
{
    const Share *share = &replica->share;
    return replica_is_up(replica) && !is_resting(share) && share->load + share->cut < ROOM;
}

static bool has_hope_besides(const Roster *roster, const Replica *excluded)
{
    VEC_EACH (Replica *const, replica, &roster->replicas)
        if (*replica != excluded && is_worth_waiting_for(*replica))
            return true;
    return roster_expects_news(roster);
}

/* Equals take turns, so that requests that come one by one are spread too. */
static bool is_lighter(const Share *a, const Share *b)
{
    return a->load != b->load ? a->load < b->load : a->sent < b->sent;
}

static Replica *lightest_with_room(const Roster *roster, const Replica *avoided)
{
    Replica *best = NULL;
    VEC_EACH (Replica *const, each, &roster->replicas)
        if (*each != avoided && has_room(*each) &&
            (!best || is_lighter(&(*each)->share, &best->share)))
            best = *each;
    return best;
}

/* NULL for "not now". The first replica to answer its probe does not get a whole batch. */
static Replica *choose(const Roster *roster, const Lease *lease)
{
    const Replica *avoided = has_hope_besides(roster, lease->faulty) ? lease->faulty : NULL;
    Replica *best = lightest_with_room(roster, avoided);
    return best && best->share.load && roster_is_checking(roster, STRAGGLER_MS) ? NULL : best;
}

static void grant(Lease *lease, Replica *replica)
{
    lease->replica = replica;
    lease->had_company = replica->share.load++ > 0;
    lease->number = ++replica->share.sent;
    lease->taken_at = clock_steady_ms();
}

static bool explain_despair(Arena *arena, const Roster *roster, Error *err)
{
    VEC_EACH (Replica *const, replica, &roster->replicas)
        if (replica_is_up(*replica))
            return FAIL(err, ERROR_SERVICE, "GROBID stayed busy with other work.");
    return roster_explain(arena, roster, err);
}

static bool wait_for_room(Arena *arena, Roster *roster, Lease *lease, const Task *task, Error *err)
{
    /* A file that crashes GROBID must not go round for ever as the replicas restart. */
    if (lease->losses > roster->replicas.count)
        return FAIL(err, ERROR_UNREACHABLE, "GROBID stopped answering each time it was asked.");
    do {
        roster_refresh(roster);
        Replica *replica = choose(roster, lease);
        if (replica) {
            grant(lease, replica);
            return true;
        }
        if (!has_hope_besides(roster, NULL))
            return explain_despair(arena, roster, err);
    } while (roster_wait(roster, task, err));
    return false;
}

bool lease_take(Arena *arena, ReplicaPool *pool, Lease *lease, const Task *task, Error *err)
{
    bool has_stood_in_line = lease->replica != NULL;
    Turn turn = {has_stood_in_line ? NULL : pool->line, .room = 1, .weight = 1};
    if (!task_check(task, err) || !gate_enter(&turn, task, err))
        return false;
    pthread_mutex_lock(&pool->roster->lock);
    bool taken = wait_for_room(arena, pool->roster, lease, task, err);
    pthread_mutex_unlock(&pool->roster->lock);
    gate_leave(&turn);
    return taken;
}

bool lease_take_rival(Roster *roster, const Lease *held, Lease *rival)
{
    int64_t last_sign = MAX(held->taken_at, held->replica->share.answered_at);
    int64_t silence_ms = clock_steady_ms() - last_sign;
    if (silence_ms < SHORT_SILENCE_MS)
        return false;
    roster_refresh(roster);
    Replica *best = lightest_with_room(roster, held->replica);
    if (!best || (best->share.load && silence_ms < LONG_SILENCE_MS))
        return false;
    grant(rival, best);
    return true;
}

static void note_busy(Share *share, const Lease *lease, int64_t retry_after_ms)
{
    int64_t now = clock_steady_ms();
    share->answered_at = now;
    if (lease->had_company || share->sent != lease->number) {
        share->cut = MAX(share->cut, ROOM - MAX(share->load, 1));
        share->cut_ends = now + CUT_MEMORY_MS;
    } else if (share->just_served) {
        share->just_served = false;
        share->rest_ends = now + TIDYING_MS;
    } else {
        int64_t backoff = (int64_t)FIRST_REST_MS << MIN(share->refusals, MAX_RESTS);
        share->rest_ends = now + MIN(retry_after_ms ? retry_after_ms : backoff, MAX_REST_MS);
        share->refusals = MIN(share->refusals, MAX_RESTS) + 1;
    }
}

static void note_served(Share *share)
{
    share->answered_at = clock_steady_ms();
    share->refusals = 0;
    share->just_served = true;
    if (share->cut && clock_steady_ms() >= share->cut_ends)
        share->cut--;
}

void lease_give_back(ReplicaPool *pool, Lease *lease, Outcome outcome, int64_t retry_after_ms)
{
    Replica *replica = lease->replica;
    pthread_mutex_lock(&pool->roster->lock);
    replica->share.load--;
    switch (outcome) {
    case OUTCOME_ANSWERED:
        replica_answered(replica);
        note_served(&replica->share);
        break;
    case OUTCOME_FAULT:
        lease->faulty = replica;
        note_served(&replica->share);
        break;
    case OUTCOME_BUSY:
        note_busy(&replica->share, lease, retry_after_ms);
        break;
    case OUTCOME_LOST:
        lease->losses++;
        replica_lost(replica);
        break;
    case OUTCOME_OVERDUE:
        if (replica->share.answered_at <= lease->taken_at)
            replica_lost(replica);
        break;
    case OUTCOME_ABANDONED:
        break;
    }
    pthread_cond_broadcast(&pool->roster->changed);
    pthread_mutex_unlock(&pool->roster->lock);
}
