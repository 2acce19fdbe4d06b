/* The roles of a paragraph. It has that of its section, and those of any statement that it makes:
 * papers put their funding, conflicts of interest, ethics, data and limitations under a heading,
 * after a bold lead, on the title page, or in the midst of another section. */
#ifndef LECTERN_DOC_ROLES_H
#define LECTERN_DOC_ROLES_H

#include "doc/document.h"

/* A set of roles, a bit for each. */
typedef uint32_t Roles;

static inline Roles roles_only(Role role)
{
    return role == ROLE_NONE ? 0 : 1U << role;
}

/* The role that a reader means by a name such as "methods" or "conflicts of interest". */
Role roles_named(Arena *arena, Str name);

/* Whether paragraphs outside a section of this role may have it. */
bool roles_is_statement(Role role);

/* The roles of all of a section's blocks, by its own role and its heading. */
Roles roles_of_section(Arena *arena, const Section *section);

/* The roles that a text announces in its first words, as "Funding: None." does. */
Roles roles_of_lead(Arena *arena, Str text);

/* Whether a block is only a few words that head the next one, as a bold "Funding" does. */
bool roles_is_label(Arena *arena, const Section *section, const Block *block);
/* The roles that a block has from such a label before it, or from being one. */
Roles roles_of_label(Arena *arena, const Section *section, const Block *block);

/* The roles of the statements that a text of this section makes. */
Roles roles_of_wording(Arena *arena, const Section *section, const Block *block, Str text);

/* All of those, for a whole block. */
Roles roles_of_block(Arena *arena, const Section *section, const Block *block);

#endif
