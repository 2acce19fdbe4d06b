/* The forms that one name takes. Each function tries to read a name of its form at `start`. */
#ifndef LECTERN_REFS_NAMES_FORMS_H
#define LECTERN_REFS_NAMES_FORMS_H

#include "refs/parse/scan.h"

typedef struct {
    Phrase given, family;
    const Token *end; /* NULL when there is no such name here */
} Name;

typedef Name NameForm(const Token *start);

Name name_initials_first(const Token *start); /* A. B. van Example */
Name name_in_full(const Token *start);        /* Ada B. van Example */
Name name_inverted(const Token *start);       /* van Example, A. B. */
Name name_inverted_full(const Token *start);  /* van Example, Ada B. */
Name name_initials_last(const Token *start);  /* van Example AB */
Name name_caseless(const Token *start);       /* 王小明 */
Name name_of_group(const Token *start);       /* The Example Consortium */

/* Whether a name can end before this token, which would otherwise be more of a title. */
bool name_may_end_at(const Token *token);

#endif
