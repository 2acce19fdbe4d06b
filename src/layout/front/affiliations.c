/* An affiliation is an author's if it bears one of their marks, and an address is if it spells
 * their name and nobody else's. Anything less sure is left untied. */
#include "layout/front/byline.h"

#include "base/regex.h"
#include "base/utf8.h"

enum {
    MAX_AFFILIATION_BYTES = 300,
    MAX_ADDRESSES = 100,
    MIN_NAME_BYTES = 4, /* a shorter name turns up in an address by chance */
};

/* A mark, in group 1 or 2, and what follows it up to the next or to a line break. */
static const char MARKED[] = "(?:^|(?<=[\\s,;.]))\\^(?:\\{([^}]+)\\}|([^{\\s])) ?([^^\\n]+)";
static const char AFTER_AFFILIATION[] =
    "(?i)[ ,;.(]*(?:\\be-?mails?\\b|\\bcorrespond|[*∗{]|[^ ,;]+@).*|(?:[ ,;.]|\\band$)+$";
static const char ADDRESS[] = "(?<![\\w.+-])([\\w.+-]+)@[\\w-]+(?:\\.[\\w-]+)+";

/* A footnote keeps its first mark apart from its text. */
static Str marked_text(Arena *arena, const Block *block)
{
    if (block->type != BLOCK_FOOTNOTE || block->label.len == 0)
        return block->text;
    return str_format(arena, "^{%.*s}%.*s", STR_ARG(block->label), STR_ARG(block->text));
}

static void tie_marks(const Layout *layout, int page, Byline *byline)
{
    Arena *arena = layout->arena;
    Map index = {0}; /* from a mark to its place in `affiliations`, from 1 */
    Strs affiliations = {0};
    VEC_EACH (const PlacedBlock, placed, &layout->blocks) {
        Str text = placed->block.page == page ? marked_text(arena, &placed->block) : (Str){0};
        for (Match match = {0}; text.len > 0 && regex_next(arena, MARKED, text, &match);) {
            Str mark = match.groups[match.groups[1].len > 0 ? 1 : 2];
            Str name = regex_replace(arena, AFTER_AFFILIATION, match.groups[3], S(""));
            if (name.len > MAX_AFFILIATION_BYTES || map_find(&index, mark) ||
                !rune_is_upper(utf8_first(name)) || !byline_names_institution(arena, name))
                continue;
            VEC_PUSH(arena, &affiliations, name);
            *map_slot(arena, &index, mark) = affiliations.count;
        }
    }
    VEC_EACH (Signature, signature, &byline->signatures) {
        VEC_EACH (const Str, mark, &signature->marks) {
            const size_t *place = map_find(&index, *mark);
            if (place && affiliations.items)
                VEC_PUSH(arena, &signature->author.affiliations, affiliations.items[*place - 1]);
        }
    }
}

/* 2 if the mailbox has both names, 1 if it has a long enough family name, or else 0. */
static int likeness(Arena *arena, const Author *author, Str mailbox)
{
    size_t particles = str_find_last(author->family, ' ');
    Str family =
        utf8_squash(arena, str_skip(author->family, particles == STR_NOT_FOUND ? 0 : particles));
    Str given = utf8_fold(arena, author->given);
    Str first = str_cut(&given, ' ');
    if (!str_contains(mailbox, family))
        return 0;
    return first.len > 1 && str_contains(mailbox, first) ? 2 : family.len >= MIN_NAME_BYTES;
}

static void tie_address(Arena *arena, Byline *byline, Str address, Str mailbox)
{
    Author *owner = NULL;
    int most = 0;
    VEC_EACH (Signature, signature, &byline->signatures) {
        int score = likeness(arena, &signature->author, mailbox);
        if (score > 0 && score >= most)
            owner = score > most ? &signature->author : NULL;
        most = MAX(most, score);
    }
    if (owner && owner->email.len == 0)
        owner->email = address;
}

void affiliations_tie(const Layout *layout, int page, Byline *byline)
{
    Arena *arena = layout->arena;
    tie_marks(layout, page, byline);
    size_t addresses = 0;
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->page != page || !str_contains(line->text, S("@")))
            continue;
        for (Match match = {0};
             addresses < MAX_ADDRESSES && regex_next(arena, ADDRESS, line->text, &match);
             addresses++)
            tie_address(arena, byline, match.groups[0], utf8_squash(arena, match.groups[1]));
    }
}
