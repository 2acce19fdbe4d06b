/* Patterns are interpreted at first, and compiled to machine code once they prove busy. */
#include "base/regex.h"

#include "base/buf.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* Machine code costs about as much to make as interpreting this many bytes of subject. */
    BYTES_BEFORE_JIT = 4096,
    MATCH_LIMIT = 1000000,
};

typedef struct {
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_match_context *limits;
    size_t bytes_searched;
    bool jitted;
} Regex;

static void release(void *resource)
{
    Regex *regex = resource;
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->data);
    pcre2_code_free(regex->code);
}

static Regex *compile(Arena *arena, const char *pattern)
{
    int code = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_DOLLAR_ENDONLY;
    Regex *regex = NEW(arena, Regex);
    regex->code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &code, &offset, NULL);
    regex->data = pcre2_match_data_create(REGEX_MAX_GROUPS, NULL);
    regex->limits = pcre2_match_context_create(NULL);
    if (!regex->code || !regex->data || !regex->limits) {
        (void)fprintf(stderr, "lectern: PCRE2 error %d at byte %zu of %s\n", code, offset, pattern);
        abort();
    }
    pcre2_set_match_limit(regex->limits, MATCH_LIMIT);
    arena_defer(arena, release, regex);
    return regex;
}

static void read_groups(const Regex *regex, size_t count, Str subject, Match *match)
{
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(regex->data);
    *match = (Match){.start = offsets[0], .end = offsets[1]};
    for (size_t i = 0; i < count; i++)
        if (offsets[2 * i] != PCRE2_UNSET)
            match->groups[i] = str_slice(subject, offsets[2 * i], offsets[2 * i + 1]);
}

static bool search(Arena *arena, const char *pattern, Str subject, size_t from, uint32_t options,
                   Match *match)
{
    arena = arena_lasting(arena);
    void **slot = arena_memo(arena, pattern);
    if (!*slot)
        *slot = compile(arena, pattern);
    Regex *regex = *slot;

    regex->bytes_searched += subject.len + 1;
    if (!regex->jitted && regex->bytes_searched > BYTES_BEFORE_JIT) {
        (void)pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); /* else it stays interpreted */
        regex->jitted = true;
    }

    PCRE2_SPTR bytes = (PCRE2_SPTR)(subject.ptr ? subject.ptr : "");
    int found =
        pcre2_match(regex->code, bytes, subject.len, from, options, regex->data, regex->limits);
    if (found == PCRE2_ERROR_JIT_STACKLIMIT)
        found = pcre2_match(regex->code, bytes, subject.len, from, options | PCRE2_NO_JIT,
                            regex->data, regex->limits);
    if (found >= 0 && match)
        read_groups(regex, found ? (size_t)found : REGEX_MAX_GROUPS, subject, match);
    return found >= 0;
}

bool regex_test(Arena *arena, const char *pattern, Str subject)
{
    return search(arena, pattern, subject, 0, 0, NULL);
}

bool regex_find(Arena *arena, const char *pattern, Str subject, Match *match)
{
    return search(arena, pattern, subject, 0, 0, match);
}

bool regex_next(Arena *arena, const char *pattern, Str subject, Match *match)
{
    return search(arena, pattern, subject, match->end, PCRE2_NOTEMPTY, match);
}

Str regex_replace(Arena *arena, const char *pattern, Str subject, Str replacement)
{
    Buf result = buf_new(arena);
    size_t copied = 0;
    for (Match match = {0}; regex_next(arena, pattern, subject, &match); copied = match.end) {
        buf_add(&result, str_slice(subject, copied, match.start));
        buf_add(&result, replacement);
    }
    if (copied == 0)
        return subject;
    buf_add(&result, str_skip(subject, copied));
    return buf_str(&result);
}
