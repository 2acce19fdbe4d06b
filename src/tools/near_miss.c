/* Names are compared by their letters and digits alone, in lower case. */
#include "tools/near_miss.h"

enum {
    TELLING_LETTERS = 4, /* fewer in common may be chance */
    LONGEST_NAME_BYTES = 64,
};

static Str letters_of(Str name, char letters[LONGEST_NAME_BYTES])
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(name.len, (size_t)LONGEST_NAME_BYTES); i++)
        if (ascii_is_alnum(name.ptr[i]))
            letters[count++] = ascii_lower(name.ptr[i]);
    return (Str){letters, count};
}

static size_t common_start(Str a, Str b)
{
    size_t length = 0;
    while (length < MIN(a.len, b.len) && a.ptr[length] == b.ptr[length])
        length++;
    return length;
}

/* A letter that is wrong, missing, extra or swapped with the next; or none. */
static bool is_within_one_slip(Str a, Str b)
{
    size_t same = common_start(a, b);
    a = str_skip(a, same);
    b = str_skip(b, same);
    bool is_swap = a.len > 1 && b.len > 1 && a.ptr[0] == b.ptr[1] && a.ptr[1] == b.ptr[0];
    return str_equal(str_skip(a, 1), str_skip(b, 1)) || str_equal(str_skip(a, 1), b) ||
           str_equal(a, str_skip(b, 1)) || (is_swap && str_equal(str_skip(a, 2), str_skip(b, 2)));
}

static bool differs_in_ending(Str a, Str b)
{
    size_t same = common_start(a, b);
    return same >= TELLING_LETTERS && same + 1 >= MIN(a.len, b.len);
}

bool is_near_miss(Str given, Str name)
{
    char given_letters[LONGEST_NAME_BYTES] = {0};
    char name_letters[LONGEST_NAME_BYTES] = {0};
    given = letters_of(given, given_letters);
    name = letters_of(name, name_letters);
    bool is_part = given.len >= TELLING_LETTERS && str_contains(name, given);
    return is_part || is_within_one_slip(given, name) || differs_in_ending(given, name);
}
