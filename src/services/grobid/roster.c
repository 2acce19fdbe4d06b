/* Each look-up and each probe runs in a short-lived thread, without the lock, so that a silent
 * server or resolver holds up nobody who has another replica to go to. */
#include "services/grobid/roster.h"

#include "base/clock.h"
#include "base/system.h"
#include "net/lookup.h"
#include "text/url.h"

#include <stdio.h>

enum {
    NAME_MEMORY_MS = 5 * SECOND_MS,
    UP_MEMORY_MS = 2 * SECOND_MS, /* short, as another program may take over an idle one's port */
    DOWN_MEMORY_MS = 10 * SECOND_MS,
    LOOKUP_PATIENCE_MS = 700,
};

/* The replica at this address; else a new one, in the place of one that has gone if possible. */
static Replica *enlist(Site *site, Str address)
{
    Roster *roster = site->roster;
    Replica *place = NULL;
    VEC_EACH (Replica *, each, &roster->replicas) {
        Replica *replica = *each;
        if (replica->site == site && str_equal(str_from(replica->address), address))
            return replica;
        if (!replica->listed && !replica->share.load && !replica->probe.running)
            place = replica;
    }
    if (!place) {
        place = NEW(roster->arena, Replica);
        VEC_PUSH(roster->arena, &roster->replicas, place);
    }
    *place = (Replica){site, .health = {"was not asked"}, .probe = place->probe};
    place->probe.due = 0;
    (void)snprintf(place->address, sizeof place->address, "%.*s", STR_ARG(address));
    return place;
}

Roster *roster_new(const Settings *settings, Http *http)
{
    Arena *arena = arena_new();
    Roster *roster = NEW(arena, Roster);
    roster->arena = arena;
    roster->http = http;
    VEC_EACH (const Str, url, &settings->grobid_urls) {
        Str shown_url = str_trim_end(url_without_credentials(arena, *url), "/");
        VEC_PUSH(arena, &roster->sites,
                 (Site){roster, *url, shown_url, lookup_name(arena, settings, *url)});
    }
    VEC_EACH (Site, site, &roster->sites)
        if (!site->name.len)
            enlist(site, S(""))->listed = true;
    pthread_mutex_init(&roster->lock, NULL);
    system_condition_init(&roster->changed);
    return roster;
}

static void check_join(Check *check)
{
    if (check->joinable)
        pthread_join(check->thread, NULL);
    check->joinable = false;
}

void roster_free(Roster *roster)
{
    task_cancel(&roster->checks);
    VEC_EACH (Site, site, &roster->sites)
        check_join(&site->lookup);
    VEC_EACH (Replica *, replica, &roster->replicas)
        check_join(&(*replica)->probe);
    pthread_cond_destroy(&roster->changed);
    pthread_mutex_destroy(&roster->lock);
    arena_free(roster->arena);
}

static void check_start_if_due(Check *check, void *(*run)(void *), void *subject)
{
    int64_t now = clock_steady_ms();
    if (check->running || now < check->due)
        return;
    check_join(check);
    check->started = now;
    check->running = check->joinable = pthread_create(&check->thread, NULL, run, subject) == 0;
}

static void check_finish(Roster *roster, Check *check, int64_t memory_ms)
{
    check->running = false;
    check->due = clock_steady_ms() + memory_ms;
    pthread_cond_broadcast(&roster->changed);
}

static bool is_among(const Strs *addresses, Str wanted)
{
    VEC_EACH (const Str, address, addresses)
        if (str_equal(*address, wanted))
            return true;
    return false;
}

static void relist(Site *site, const Strs *addresses)
{
    VEC_EACH (Replica *, replica, &site->roster->replicas)
        if ((*replica)->site == site)
            (*replica)->listed = is_among(addresses, str_from((*replica)->address));
    VEC_EACH (const Str, address, addresses)
        enlist(site, *address)->listed = true;
}

/* A resolver that fails takes no replica away: the probes tell whether they are still there. */
static void *run_lookup(void *subject)
{
    Site *site = subject;
    Roster *roster = site->roster;
    Arena *arena = arena_new();
    Strs addresses = lookup_addresses(arena, site->name, &roster->checks);
    pthread_mutex_lock(&roster->lock);
    if (addresses.count)
        relist(site, &addresses);
    check_finish(roster, &site->lookup, NAME_MEMORY_MS);
    pthread_mutex_unlock(&roster->lock);
    arena_free(arena);
    return NULL;
}

static void *run_probe(void *subject)
{
    Replica *replica = subject;
    Roster *roster = replica->site->roster;
    Health health = grobid_health(roster->http, replica->site->url, str_from(replica->address),
                                  &roster->checks);
    pthread_mutex_lock(&roster->lock);
    replica->health = health;
    check_finish(roster, &replica->probe, health.trouble ? DOWN_MEMORY_MS : UP_MEMORY_MS);
    pthread_mutex_unlock(&roster->lock);
    return NULL;
}

/* One that is at work for us is not probed: it may be too busy to answer in time. */
static bool may_probe(const Replica *replica)
{
    return replica->listed && (replica->health.trouble || !replica->share.load);
}

void roster_refresh(Roster *roster)
{
    VEC_EACH (Site, site, &roster->sites)
        if (site->name.len)
            check_start_if_due(&site->lookup, run_lookup, site);
    VEC_EACH (Replica *, replica, &roster->replicas)
        if (may_probe(*replica))
            check_start_if_due(&(*replica)->probe, run_probe, *replica);
}

static bool any_check_since(const Roster *roster, int64_t lookup_start, int64_t probe_start)
{
    VEC_EACH (const Site, site, &roster->sites)
        if (site->lookup.running && site->lookup.started >= lookup_start)
            return true;
    VEC_EACH (Replica *const, replica, &roster->replicas)
        if ((*replica)->probe.running && (*replica)->probe.started >= probe_start)
            return true;
    return false;
}

bool roster_is_checking(const Roster *roster, int64_t within_ms)
{
    int64_t start = clock_steady_ms() - within_ms;
    return any_check_since(roster, start, start);
}

bool roster_expects_news(const Roster *roster)
{
    return any_check_since(roster, clock_steady_ms() - LOOKUP_PATIENCE_MS, 0);
}

bool roster_wait(Roster *roster, const Task *task, Error *err)
{
    (void)system_condition_wait(&roster->changed, &roster->lock, clock_steady_ms() + TASK_POLL_MS);
    return task_check(task, err);
}

bool replica_is_up(const Replica *replica)
{
    return replica->listed && !replica->health.trouble && !replica->probe.running;
}

void replica_answered(Replica *replica)
{
    if (!replica->health.trouble)
        replica->probe.due = clock_steady_ms() + UP_MEMORY_MS;
}

/* Its successor may have another address, so the name is looked up again. */
void replica_lost(Replica *replica)
{
    replica->health = (Health){"stopped answering"};
    replica->probe.due = clock_steady_ms() + DOWN_MEMORY_MS;
    replica->site->lookup.due = 0;
}

GrobidStatus replica_status(Arena *arena, const Replica *replica)
{
    Str url = replica->site->shown_url;
    return (GrobidStatus){
        .name = replica->address[0] ? str_format(arena, "%.*s (%s)", STR_ARG(url), replica->address)
                                    : str_copy(arena, url),
        .trouble = replica->health.trouble,
        .version = str_copy(arena, str_from(replica->health.version)),
    };
}

GrobidStatuses roster_statuses(Arena *arena, const Roster *roster)
{
    GrobidStatuses statuses = {0};
    VEC_EACH (const Site, site, &roster->sites) {
        size_t before = statuses.count;
        VEC_EACH (Replica *const, replica, &roster->replicas)
            if ((*replica)->site == site && (*replica)->listed)
                VEC_PUSH(arena, &statuses, replica_status(arena, *replica));
        const char *trouble = site->lookup.running ? "is not reachable: its name is slow to resolve"
                                                   : "is not reachable: its name does not resolve";
        if (statuses.count == before)
            VEC_PUSH(arena, &statuses, (GrobidStatus){str_copy(arena, site->shown_url), trouble});
    }
    return statuses;
}

bool roster_explain(Arena *arena, const Roster *roster, Error *err)
{
    GrobidStatuses statuses = roster_statuses(arena, roster);
    VEC_EACH (const GrobidStatus, status, &statuses)
        if (status->trouble)
            return FAIL(err, ERROR_UNREACHABLE, "GROBID at %.*s %s%s.", STR_ARG(status->name),
                        status->trouble, statuses.count > 1 ? ", and no other replica is up" : "");
    return FAIL(err, ERROR_UNREACHABLE, "GROBID is turned off (GROBID_URL is empty).");
}
