/* What the words of a bibliography say about the field that they stand in. */
#ifndef LECTERN_REFS_LEXICON_H
#define LECTERN_REFS_LEXICON_H

#include "base/map.h"

/* A word may have several. */
enum {
    TRAIT_ABBREVIATION = 1 << 0, /* of a journal's name: Phys, Lett */
    TRAIT_VENUE = 1 << 1,        /* Journal, Proceedings */
    TRAIT_PUBLISHER = 1 << 2,    /* Press, Springer */
    TRAIT_NOTE = 1 << 3,         /* stands where a venue would, and is none: thesis, submitted */
    TRAIT_FUNCTION = 1 << 4,     /* of, the */
    TRAIT_AND = 1 << 5,
    TRAIT_PARTICLE = 1 << 6, /* van, de */
    TRAIT_SUFFIX = 1 << 7,   /* Jr */
    TRAIT_INITIAL = 1 << 8,  /* one of two letters: Yu, Th */
    TRAIT_GROUP = 1 << 9,    /* Collaboration, Team */
    TRAIT_EDITOR = 1 << 10,
    TRAIT_MONTH = 1 << 11,
    TRAIT_VOLUME = 1 << 12,
    TRAIT_ISSUE = 1 << 13,
    TRAIT_PAGES = 1 << 14,
    TRAIT_IDENTIFIER = 1 << 15, /* doi, ISBN */
    TRAIT_ACCESS = 1 << 16,     /* Retrieved, Available */
    TRAIT_SHORT_FORM = 1 << 17, /* other words whose full stop ends no sentence: vs, St */
};

/* Built once for each arena. */
const Map *lexicon_open(Arena *arena);

/* The traits of a word, in any case; 0 for most words. */
unsigned lexicon_traits(const Map *lexicon, Str word);

#endif
