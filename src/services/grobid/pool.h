/* The choice of a replica for each request, across all threads. For use by the GROBID client alone.
 *
 *     Lease lease = {0};
 *     while (lease_take(arena, pool, &lease, task, err)) {
 *         Outcome outcome = send(lease.replica);
 *         lease_give_back(pool, &lease, outcome, retry_after_ms);
 *         if (outcome == OUTCOME_ANSWERED)
 *             break;
 *     } */
#ifndef LECTERN_SERVICES_GROBID_POOL_H
#define LECTERN_SERVICES_GROBID_POOL_H

#include "base/gate.h"
#include "services/grobid/roster.h"

typedef struct {
    Roster *roster;
    Gate *line; /* of the requests that have not been sent yet */
} ReplicaPool;

typedef enum {
    OUTCOME_ANSWERED,  /* with TEI, or with a failure that another try would not mend */
    OUTCOME_FAULT,     /* it failed on its own side */
    OUTCOME_BUSY,      /* 503 or 429 */
    OUTCOME_LOST,      /* no connection, or it broke */
    OUTCOME_OVERDUE,   /* it timed out, or a copy that was sent later came back first */
    OUTCOME_ABANDONED, /* we stopped waiting, and learned nothing */
} Outcome;

/* One request's hold on a replica, and its history. Zeroed at first, and kept for every try. */
typedef struct {
    Replica *replica;
    const Replica *faulty; /* it failed on this request, so any other is preferred */
    uint64_t number;       /* among the requests sent to `replica` */
    int64_t taken_at;
    bool had_company;
    size_t losses;
} Lease;

/* Waits for a replica that is up and has room, for as long as any is at work for us. Fails with
 * ERROR_UNREACHABLE when none is up, ERROR_SERVICE when all stay busy with the work of others, or
 * ERROR_CANCELLED. */
bool lease_take(Arena *arena, ReplicaPool *pool, Lease *lease, const Task *task, Error *err);

/* Takes a second replica for a request whose own may be frozen, if it is time to and one is free.
 * It does not wait. The caller holds the roster's lock. */
bool lease_take_rival(Roster *roster, const Lease *held, Lease *rival);

/* `retry_after_ms` is the wait that a busy replica asked for, or 0. */
void lease_give_back(ReplicaPool *pool, Lease *lease, Outcome outcome, int64_t retry_after_ms);

#endif
