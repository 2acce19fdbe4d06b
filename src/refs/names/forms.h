/* The forms that one name takes. Each function tries to read a name of its form at `start`. */
#ifndef LECTERN_REFS_NAMES_FORMS_H
#define LECTERN_REFS_NAMES_FORMS_H

#include "refs/parse/scan.h"

typedef struct {
    Phrase given, family;
    const Token *end; /* NULL when there is no such name here */
} PersonName;

typedef PersonName NameForm(const Token *start);

PersonName name_initials_first(const Token *start); /* A. B. van Example */
PersonName name_in_full(const Token *start);        /* Ada B. van Example */
PersonName name_inverted(const Token *start);       /* van Example, A. B. */
PersonName name_inverted_full(const Token *start);  /* van Example, Ada B. */
PersonName name_initials_last(const Token *start);  /* van Example AB */
PersonName name_caseless(const Token *start);       /* 王小明 */
PersonName name_of_group(const Token *start);       /* The Example Consortium */

/* Whether a name can end before this token, which would otherwise be more of a title. */
bool name_may_end_at(const Token *token);

#endif
