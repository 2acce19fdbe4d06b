/* The choice of a replica, with no request sent. The rest is in tests/e2e/test_replicas.py. */
#include "base/clock.h"
#include "services/grobid/pool.h"
#include "support.h"

enum {
    REPLICAS = 2,
    ROOM = 4,
    LEASES = REPLICAS * ROOM,
};

static void free_roster(void *roster)
{
    roster_free(roster);
}

/* Its replicas are up, and never due for a probe. */
static ReplicaPool new_pool(Arena *arena)
{
    Str urls[REPLICAS] = {S("http://127.0.0.1:1"), S("http://127.0.0.1:2")};
    Roster *roster = roster_new(&(Settings){.grobid_urls = {urls, REPLICAS, REPLICAS}}, NULL);
    arena_defer(arena, free_roster, roster);
    VEC_EACH (Replica *, replica, &roster->replicas) {
        (*replica)->health = (Health){0};
        (*replica)->probe.due = INT64_MAX;
    }
    return (ReplicaPool){roster, gate_new(arena)};
}

static void fill(Arena *arena, ReplicaPool *pool, Lease *leases)
{
    Error err;
    for (size_t i = 0; i < LEASES; i++) {
        assert_true(lease_take(arena, pool, &leases[i], NULL, &err));
        assert_int_equal(leases[i].replica->share.load, i / REPLICAS + 1);
    }
}

static void test_the_least_loaded_replica_is_chosen(void **state)
{
    ReplicaPool pool = new_pool(*state);
    Lease leases[LEASES] = {0}, next = {0};
    Error err;
    fill(*state, &pool, leases);
    for (size_t i = 1; i <= 3; i++)
        lease_give_back(&pool, &leases[i], OUTCOME_ANSWERED, 0);
    assert_true(lease_take(*state, &pool, &next, NULL, &err));
    assert_ptr_equal(next.replica, leases[1].replica);
}

static void *cancel_soon(void *task)
{
    clock_sleep_ms(TASK_POLL_MS);
    task_cancel(task);
    return NULL;
}

static void test_a_request_waits_for_room_until_it_is_cancelled(void **state)
{
    ReplicaPool pool = new_pool(*state);
    Lease leases[LEASES] = {0}, next = {0};
    Task task = {0};
    Error err;
    fill(*state, &pool, leases);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cancel_soon, &task), 0);
    assert_false(lease_take(*state, &pool, &next, &task, &err));
    pthread_join(thread, NULL);
    assert_int_equal(err.kind, ERROR_CANCELLED);

    lease_give_back(&pool, &leases[0], OUTCOME_ANSWERED, 0);
    assert_true(lease_take(*state, &pool, &next, NULL, &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_least_loaded_replica_is_chosen),
        TEST(test_a_request_waits_for_room_until_it_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
