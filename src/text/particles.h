/* The small words that may lead a family name: "van der Berg", "de la Cruz". */
#ifndef LECTERN_TEXT_PARTICLES_H
#define LECTERN_TEXT_PARTICLES_H

#include "base/str.h"

/* As alternatives for a pattern. */
#define NAME_PARTICLES                                                                            \
    "van|von|de|der|den|del|della|di|da|das|do|dos|du|la|le|les|los|ten|ter|el|al|ul|bin|ben|zu|" \
    "af"

#define NAME_SURNAME "(?:(?i:" NAME_PARTICLES ")[ -]|d['’])*\\p{Lu}[\\p{L}\\p{M}'’-]+"

/* What a bibliography prints in place of the authors of the entry before. */
#define NAME_REPEAT_DASH "(?:[—–_―─-] ?){2,}|[—―]"

/* In any case. */
static inline bool is_name_particle(Str word)
{
    for (Str rest = S(NAME_PARTICLES); rest.len;)
        if (str_equal_nocase(str_cut(&rest, '|'), word))
            return true;
    return false;
}

#endif
