/* The steps of the reference parser, in the order that parse.c runs them. Only they include this.
 */
#ifndef LECTERN_REFS_PARSE_STEPS_H
#define LECTERN_REFS_PARSE_STEPS_H

#include "doc/document.h"
#include "refs/parse/scan.h"

/* links.c: sets the DOI, arXiv id, PMID and URL. Returns the token at which these, and the
 * words that introduce them, begin. */
const Token *parse_links(Arena *arena, Phrase entry, Work *work);

/* numbers.c: the year at this token, unless it is part of a range or of an identifier. */
int parse_year(const Token *token);

/* numbers.c: the entry without the pages that cite it, which some papers add: "2016. 2, 6".
 */
Phrase parse_drop_citing_pages(Phrase entry);

/* numbers.c: finds the run of volume, issue, pages and date, such as "12(3):45-67, 2001". It
 * is empty, and at the end of `rest`, when there is none. */
Phrase parse_find_numbers(Phrase rest);

/* numbers.c: sets the volume, issue and pages, and the year if that is not yet known. */
void parse_numbers(Arena *arena, Phrase numbers, Work *work);

/* title.c: divides what follows the authors into title, venue and publisher. It needs the
 * volume and pages to be set. */
void parse_title(Arena *arena, Phrase rest, Phrase numbers, Work *work);

/* venue.c: whether this mark ends a sentence, and not an abbreviation. */
bool parse_ends_sentence(const Token *mark);

/* venue.c: where the journal's name that ends `words` begins. */
const Token *parse_find_journal(Phrase words);

/* venue.c: sets the venue from what follows "In", past any editors. Returns its end. */
const Token *parse_container(Arena *arena, Phrase rest, Work *work);

/* venue.c: sets the venue, keeping the full stop of a last abbreviation. */
void parse_set_venue(Phrase venue, Work *work);

/* venue.c: the publisher that `rest` names; may be empty. */
Phrase parse_find_publisher(Phrase rest);

/* standards.c: reads an entry without its links, if it is in a Russian or Chinese standard form. */
bool parse_by_standard(Arena *arena, Str raw, Work *work);

#endif
