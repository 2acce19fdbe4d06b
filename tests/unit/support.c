#include "support.h"

/* SplitMix64. */
size_t support_random(uint64_t *seed, size_t bound)
{
    uint64_t z = *seed += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27U)) * UINT64_C(0x94d049bb133111eb);
    return (size_t)((z ^ (z >> 31U)) % bound);
}

int support_setup(void **state)
{
    *state = arena_new();
    return 0;
}

int support_teardown(void **state)
{
    arena_free(*state);
    return 0;
}

void support_assert_str(Str actual, const char *expected, const char *file, int line)
{
    if (str_equal(actual, str_from(expected)))
        return;
    print_error("got      \"%.*s\"\nexpected \"%s\"\n", STR_ARG(actual), expected);
    _fail(file, line);
}

void support_assert_contains(Str text, const char *part, const char *file, int line)
{
    if (str_contains(text, str_from(part)))
        return;
    print_error("\"%s\" is not in \"%.*s\"\n", part, STR_ARG(text));
    _fail(file, line);
}
