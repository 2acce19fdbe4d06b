/* What every unit test needs: cmocka, a fresh arena in `*state`, and assertions on strings. */
#ifndef LECTERN_TESTS_SUPPORT_H
#define LECTERN_TESTS_SUPPORT_H

#include "base/str.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A row for a test table: the test finds its arena in `*state`. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, support_setup, support_teardown)

#define assert_str(actual, expected) support_assert_str((actual), (expected), __FILE__, __LINE__)
#define assert_contains(text, part) support_assert_contains((text), (part), __FILE__, __LINE__)

/* The next number below `bound` from a seeded generator, for property tests. */
size_t support_random(uint64_t *seed, size_t bound);

int support_setup(void **state);
int support_teardown(void **state);
void support_assert_str(Str actual, const char *expected, const char *file, int line);
void support_assert_contains(Str text, const char *part, const char *file, int line);

#endif
