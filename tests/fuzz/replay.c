/* Stands in for libFuzzer in an ordinary build: runs a target once on each file that is named. */
#include "fuzz.h"
#include "sandbox.h"

#include <stdio.h>

int main(int count, char **paths)
{
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        Arena *arena = arena_new();
        (void)fprintf(stderr, "Running: %s\n", paths[i]);
        Str input = sandbox_read_outside(arena, str_from(paths[i]));
        LLVMFuzzerTestOneInput((const uint8_t *)input.ptr, input.len);
        arena_free(arena);
    }
    return 0;
}
