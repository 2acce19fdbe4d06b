/* When a host may be asked. Two things hold a request back:
 *
 *     a pace   that the site has published: so many requests in a burst, and then a pause
 *     a rest   that it has asked for: by refusing a request, or by sending Retry-After
 *
 * Both are kept in the process, and in a HostMemory that other processes share. Times are on the
 * wall clock. Any number of threads may use one Pacer. */
#ifndef LECTERN_NET_PACE_H
#define LECTERN_NET_PACE_H

#include "base/task.h"

typedef struct Pacer Pacer;

/* What is remembered of a host. A zeroed one holds nothing back. */
typedef struct {
    int64_t asked_at; /* the last request, where there is a pace */
    int burst;        /* requests since the last pause */
    int64_t refused_at;
    int64_t rest_ms; /* from then */
    int status;      /* of that refusal */
    int refusals;    /* in a row */
} HostRecord;

typedef void HostChange(HostRecord *record, void *argument);

/* Each function says whether it worked. `revise` loads a record, changes it and saves it, while no
 * other process can. Without functions, nothing outlives the process. */
typedef struct {
    bool (*find)(void *context, Str host, HostRecord *record);
    bool (*revise)(void *context, Str host, HostChange *change, void *argument);
    void *context;
} HostMemory;

/* What a site has published of how it wants to be asked. */
typedef struct SiteRules SiteRules;

/* All that shares one pace and one rest. */
typedef struct {
    Str name;
    const SiteRules *rules; /* NULL for most */
} Host;

Pacer *pacer_new(Arena *arena, HostMemory memory);

/* The host of a normalized URL. `mirror` names the server that stands in for it, if any. */
Host pace_host(Arena *arena, Str url, Str mirror);

/* How long a request to `host` would have to wait now. */
int64_t pace_delay(Pacer *pacer, Host host);

/* Waits until `host` may be asked, and counts the request. A pause of its pace moves `*deadline`
 * on. A rest that is long, or outlasts the deadline, is ERROR_NOT_TRIED. */
bool pace_wait(Pacer *pacer, Host host, int64_t *deadline, const Task *task, Error *err);

/* Takes in an answer, and returns for how long the host now rests; 0 if it was no refusal. */
int64_t pace_heed(Pacer *pacer, Host host, int status, int64_t retry_after_ms);

/* Adds "Try again in 30 s." or "Try again in 10 min." to an error. */
void pace_add_advice(Error *err, int64_t wait_ms);

#endif
