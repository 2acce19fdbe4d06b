/* Identifiers that are learned after a paper was stored. */
#include "support.h"

#include "store/files.h"
#include "store/graph/graph.h"

#include <stdlib.h>
#include <unistd.h>

static StoredParse store_citing_paper(Arena *arena, Store *store, Str fingerprint)
{
    Document *doc = doc_new(arena, KIND_PAPER);
    VEC_PUSH(arena, &doc->references, (Reference){.id = S("b0"), .raw = S("Marsh, 2019.")});
    StoreUpdate update = {.file.sha256 = S("00"),
                          .bytes = S("paper"),
                          .doc = doc,
                          .parse.fingerprint = fingerprint,
                          .promote = true};
    Error err;
    assert_true(store_apply(arena, store, &update, &err));
    return update.parse;
}

static size_t count_entries(Arena *arena, Store *store, const Work *work)
{
    Graph *graph = graph_open(arena, store);
    Identity identity = graph_identify(graph, work);
    return graph_entries(graph, &identity).count;
}

static void a_learned_identifier_passes_on_but_only_the_current_parse_learns(void **state)
{
    Arena *arena = *state;
    char home[] = "/tmp/lectern-graph-XXXXXX";
    assert_non_null(mkdtemp(home));
    Error err;
    Store *store = store_open(str_from(home), &err);
    assert_non_null(store);
    Work found = {.doi = S("10.1000/moss")};

    StoredParse first = store_citing_paper(arena, store, S("1"));
    assert_int_equal(count_entries(arena, store, &found), 0);
    assert_true(graph_learn(arena, store, &first, 0, &found, &err));
    assert_int_equal(count_entries(arena, store, &found), 1);

    (void)store_citing_paper(arena, store, S("2"));
    assert_int_equal(count_entries(arena, store, &found), 1);
    Work late = {.doi = S("10.1000/ivy")};
    assert_true(graph_learn(arena, store, &first, 0, &late, &err));
    assert_int_equal(count_entries(arena, store, &late), 0);

    store_close(store);
    assert_int_equal(unlink(store_path(arena, str_from(home)).ptr), 0);
    assert_int_equal(rmdir(home), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_learned_identifier_passes_on_but_only_the_current_parse_learns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
