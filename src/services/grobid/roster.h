/* Which GROBID replicas there are, and which are up. For use by the GROBID client alone.
 *
 * Each URL of GROBID_URL is a site, and each address of its name a replica. What is known of either
 * grows old, and is renewed in the background, but only while someone calls `roster_refresh`.
 * Except for making and freeing a roster, every call and every field needs `lock`. */
#ifndef LECTERN_SERVICES_GROBID_ROSTER_H
#define LECTERN_SERVICES_GROBID_ROSTER_H

#include "services/grobid/grobid.h"
#include "services/grobid/health.h"

#include <pthread.h>

enum {
    REPLICA_ADDRESS_SIZE = 48
};

typedef struct Roster Roster;

/* A look-up or a probe, which recurs. Times are on the steady clock. */
typedef struct {
    pthread_t thread;
    bool joinable, running;
    int64_t started, due;
} Check;

typedef struct {
    Roster *roster;
    Str url, shown_url;
    Str name; /* to look up; when empty, the site is one replica, with no address */
    Check lookup;
} Site;

/* How much a replica is given. The roster reads `load`, and leaves the rest to the pool. */
typedef struct {
    size_t load;         /* our requests that are on it */
    size_t cut;          /* how many fewer than usual it takes at once */
    uint64_t sent;       /* requests ever */
    int refusals;        /* busy answers in a row that our own requests do not explain */
    bool just_served;    /* its latest answer was not "busy" */
    int64_t answered_at; /* when it last answered a request in any way */
    int64_t rest_ends;   /* it gets nothing before this */
    int64_t cut_ends;
} Share;

/* It stays where it is, and keeps its site and address while it has a load. */
typedef struct {
    Site *site;
    char address[REPLICA_ADDRESS_SIZE];
    bool listed; /* the name still has this address */
    Health health;
    Check probe;
    Share share;
} Replica;

struct Roster {
    Arena *arena;
    Http *http;
    VEC(Site) sites;
    VEC(Replica *) replicas;
    Task checks; /* cancelled at the end */
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

Roster *roster_new(const Settings *settings, Http *http);
void roster_free(Roster *roster);

/* Starts the look-ups and probes that are due, and waits for none. */
void roster_refresh(Roster *roster);

/* Whether a probe or look-up that began in the last `within_ms` is under way. */
bool roster_is_checking(const Roster *roster, int64_t within_ms);

/* Whether news is worth waiting for: a probe always is, a slow resolver only at first. */
bool roster_expects_news(const Roster *roster);

/* Lets go of the lock until something changes, or a moment passes. False once cancelled. */
bool roster_wait(Roster *roster, const Task *task, Error *err);

bool replica_is_up(const Replica *replica);

/* What a request learned, which saves a probe. */
void replica_answered(Replica *replica);
void replica_lost(Replica *replica);

GrobidStatus replica_status(Arena *arena, const Replica *replica);

/* Every replica, and every site that has none, in the order of GROBID_URL. */
GrobidStatuses roster_statuses(Arena *arena, const Roster *roster);

/* Says why no replica is up, as ERROR_UNREACHABLE. Always false. */
bool roster_explain(Arena *arena, const Roster *roster, Error *err);

#endif
