/* Citations by label: [3], (3), ^3 and [Knu84]. What stands between the delimiters must be a list
 * of labels that all exist, and what stands before them must not make it mathematics. */
#include "refs/cite/styles.h"

#include "base/regex.h"
#include "base/utf8.h"

enum {
    MAX_LIST_BYTES = 240,
    MAX_RANGE = 80,
    MAX_DIGITS = 4,
    MAX_LISTS = 8, /* bibliographies that use the same labels */
    CONTEXT_BYTES = 24,
    LABEL_SIZE = MAX_DIGITS + 2,
};

#define NONE SIZE_MAX

static const Str DASHES[] = {STR_INIT("--"), STR_INIT("-"), STR_INIT("–"), STR_INIT("—"),
                             STR_INIT("−"),  STR_INIT("‐"), STR_INIT("‑"), STR_INIT("~")};
static const Str SEPARATORS[] = {STR_INIT(", and "), STR_INIT(","), STR_INIT(";"),
                                 STR_INIT("and "),   STR_INIT("&"), STR_INIT("，")};

/* These are matched against the text just before a mark. */
static const char BEFORE_INDEX[] = "(?:[∈∉⊂⊆=×→←∼≈] ?|[*^_\\\\]|(?<![\\w.-])\\p{L}{1,2})$";
static const char BEFORE_INTERVAL[] =
    "\\b(?:interval|range|ranging|shape|between|scaled? to|normali[sz]ed to)s?(?: of| is| in)? $";
static const char BEFORE_OTHER_NUMBER[] =
    "(?i)(?:^|[^ .,]|[:;=+×] |[^l]\\. |, "
    "|\\b(?:eqs?|eqns?|equations?|formulae?|figs?|steps?|models?"
    "|conditions?|cases?|reactions?|and|or)\\.? ?)$";
static const char BEFORE_EXPONENT[] =
    "(?:(?<![\\w-])(?:\\p{L}|[kcmnµμd]m|ft|in|sec|Hz|sin|cos|tan|log|chi|Mpc|pc|[0-9]+\\p{L}{1,2})"
    "|(?<![\\w.,-])[0-9]{1,3}(?:\\.[0-9]+)?|[|‖∥/=+−×(]|_\\p{L}|^)$";

/* Words that may lead a list, as in [see 3], and that may follow it, as in [3, p. 7]. */
static const char LEAD[] =
    "(?i)^(?:(?:see|also|e\\.g|cf|i\\.e|for example|refs?|references?|reviewed in)[.,]* ?)+";
static const char LOCATOR[] = "^(?:§|\\p{L}{2}|p\\.|p )";

LabelIndex cite_index_labels(Arena *arena, const References *references)
{
    LabelIndex index = {.references = references,
                        .next = NEW_ARRAY(arena, size_t, references->count)};
    bool labelled = false;
    VEC_EACH (const Reference, reference, references)
        labelled |= reference->label.len > 0;
    index.by_place = !labelled;
    for (size_t i = references->count; i-- > 0;) {
        Str label = labelled ? utf8_squash(arena, references->items[i].label)
                             : str_format(arena, "%zu", i + 1);
        if (label.len == 0)
            continue;
        index.has_keys |= str_trim_any(label, "s0123456789").len > 0;
        size_t *first = map_slot(arena, &index.first, label);
        index.next[i] = *first;
        *first = i + 1;
    }
    return index;
}

/* A supplement may number its own references from 1, and they serve the pages after the first list.
 */
static size_t find_label(const CiteSearch *search, Str label)
{
    const LabelIndex *index = search->labels;
    const size_t *first = map_find(&index->first, label);
    if (!first)
        return NONE;
    size_t found = *first - 1;
    for (int i = 0; i < MAX_LISTS && index->next[found]; i++)
        if (search->page > index->references->items[found].page)
            found = index->next[found] - 1;
    return found;
}

static size_t find_number(const CiteSearch *search, bool supplementary, int number)
{
    char label[LABEL_SIZE];
    size_t start = LABEL_SIZE;
    for (; number > 0; number /= 10)
        label[--start] = (char)('0' + number % 10);
    if (supplementary)
        label[--start] = 's';
    return find_label(search, (Str){label + start, LABEL_SIZE - start});
}

static bool take_any(Str *text, const Str *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Str rest = str_trim(*text);
        if (str_take_prefix(&rest, choices[i])) {
            *text = str_trim(rest);
            return true;
        }
    }
    return false;
}

/* 0 if there is none. */
static int take_number(Str *text)
{
    size_t start = str_first(*text) == 'S', end = start;
    int number = 0;
    for (; end < text->len && end - start < MAX_DIGITS && ascii_is_digit(text->ptr[end]); end++)
        number = 10 * number + (text->ptr[end] - '0');
    if (number == 0 || text->ptr[start] == '0')
        return 0;
    *text = str_skip(*text, end);
    return number;
}

static size_t offset_of(const CiteSearch *search, Str part)
{
    return (size_t)(part.ptr - search->text.ptr);
}

/* Reads "3" or "3-5". */
static bool take_item(CiteSearch *search, Str *list)
{
    Str item = *list;
    bool supplementary = str_first(item) == 'S';
    int first = take_number(list), last = first;
    if (first > 0 && take_any(list, DASHES, COUNT_OF(DASHES)))
        last = take_number(list);
    if (first == 0 || last < first || last - first > MAX_RANGE)
        return false;
    size_t start = offset_of(search, item), end = offset_of(search, *list);
    for (int number = first; number <= last; number++) {
        size_t reference = find_number(search, supplementary, number);
        if (reference != NONE)
            VEC_PUSH(search->arena, &search->found, (Mention){start, end, reference, last > first});
        else if (number == first || number == last)
            return false;
    }
    return true;
}

static bool read_items(CiteSearch *search, Str list, bool takes_locators)
{
    while (take_item(search, &list)) {
        bool spaced = str_first(list) == ' ' || str_first(list) == ':';
        if (str_trim_end(list, " ,.").len == 0)
            return true;
        if (!take_any(&list, SEPARATORS, COUNT_OF(SEPARATORS)) && !(spaced && takes_locators))
            return false;
        list = str_trim_any(list, " :");
        if (!takes_locators || !regex_test(search->arena, LOCATOR, list))
            continue;
        str_cut(&list, ';');
        list = str_trim(list);
        if (!ascii_is_digit(str_first(list)))
            return true;
    }
    return false;
}

/* Adds all the numbers of a list, or none. */
static bool read_numbers(CiteSearch *search, Str list, bool takes_locators)
{
    size_t count = search->found.count;
    Match lead;
    list = str_trim(list);
    if (ascii_is_alpha(str_first(list)) && regex_find(search->arena, LEAD, list, &lead))
        list = str_skip(list, lead.end);
    if (list.len == 0 || !read_items(search, list, takes_locators))
        search->found.count = count;
    return search->found.count > count;
}

static void read_keys(CiteSearch *search, Str list)
{
    while (list.len > 0) {
        Str group = str_trim(str_cut(&list, ';'));
        /* A key may itself hold a comma, as in [Smith et al., 2019]. */
        bool whole = find_label(search, utf8_squash(search->arena, group)) != NONE;
        while (group.len > 0) {
            Str key = str_trim(str_cut(&group, whole ? ';' : ','));
            size_t reference = find_label(search, utf8_squash(search->arena, key));
            if (reference != NONE)
                VEC_PUSH(search->arena, &search->found,
                         (Mention){offset_of(search, key), offset_of(search, key) + key.len,
                                   reference, false});
        }
    }
}

typedef struct {
    size_t start, end; /* with the delimiters */
    Str list;
} Delimiters;

/* Finds the next delimited list after `mark`; start with a zeroed one. */
static bool next_mark(Str text, Str open, Str close, Delimiters *mark)
{
    for (size_t at = mark->end; at < text.len;) {
        size_t start = str_find(str_skip(text, at), open);
        if (start == STR_NOT_FOUND)
            return false;
        at += start + open.len;
        Str list = str_slice(text, at, at + MAX_LIST_BYTES);
        list.len = str_find(list, close);
        if (list.len != STR_NOT_FOUND && !str_contains(list, open)) {
            *mark = (Delimiters){at - open.len, at + list.len + close.len, list};
            return true;
        }
    }
    return false;
}

static bool is_preceded_by(const CiteSearch *search, size_t at, const char *pattern)
{
    Str before = str_slice(search->text, at - MIN(at, (size_t)CONTEXT_BYTES), at);
    return regex_test(search->arena, pattern, before);
}

/* A work cited alone takes its delimiters into its span. */
static void widen_if_alone(CiteSearch *search, size_t first, const Delimiters *mark)
{
    if (search->found.count != first + 1)
        return;
    Mention *mention = VEC_LAST(&search->found);
    if (mention->end - mention->start == mark->list.len)
        *mention = (Mention){mark->start, mark->end, mention->reference, false};
}

/* Adds the works between the last two, if they are written as [3]-[5]. */
static void fill_range(CiteSearch *search)
{
    if (search->found.count < 2)
        return;
    Mention last = *VEC_LAST(&search->found), first = VEC_LAST(&search->found)[-1];
    Str between = str_slice(search->text, first.end, MAX(first.end, last.start));
    if (!take_any(&between, DASHES, COUNT_OF(DASHES)) || between.len > 0 ||
        last.reference <= first.reference || last.reference - first.reference > MAX_RANGE)
        return;
    search->found.count--;
    for (size_t reference = first.reference + 1; reference < last.reference; reference++)
        VEC_PUSH(search->arena, &search->found, (Mention){first.start, last.end, reference, true});
    VEC_PUSH(search->arena, &search->found, last);
}

/* As x[1], "in the range [1, 5]" and [3, 3] are. The mark's numbers are found from `first` on. */
static bool is_mathematics(const CiteSearch *search, const Delimiters *mark, size_t first)
{
    const Mention *found = search->found.items + first;
    if (search->found.count == first + 2 && (found[0].reference == found[1].reference ||
                                             is_preceded_by(search, mark->start, BEFORE_INTERVAL)))
        return true;
    return is_preceded_by(search, mark->start, BEFORE_INDEX);
}

void cite_find_bracketed(CiteSearch *search)
{
    for (Delimiters mark = {0}; next_mark(search->text, S("["), S("]"), &mark);) {
        size_t first = search->found.count;
        if (search->labels->has_keys)
            read_keys(search, mark.list);
        if (search->found.count == first && read_numbers(search, mark.list, true) &&
            is_mathematics(search, &mark, first))
            search->found.count = first;
        widen_if_alone(search, first, &mark);
        if (search->found.count == first + 1)
            fill_range(search);
    }
}

void cite_find_parenthesised(CiteSearch *search)
{
    for (Delimiters mark = {0}; next_mark(search->text, S("("), S(")"), &mark);) {
        size_t first = search->found.count;
        if (read_numbers(search, mark.list, false) && search->found.count == first + 1 &&
            is_preceded_by(search, mark.start, BEFORE_OTHER_NUMBER))
            search->found.count = first;
        widen_if_alone(search, first, &mark);
    }
}

/* An isotope's mass number stands before its letter, and an exponent after a symbol or a unit. */
static bool is_raised_for_other_reason(const CiteSearch *search, size_t start, size_t end)
{
    bool opens_word = start == 0 || ascii_is_any(search->text.ptr[start - 1], " ([-/\t\n");
    return (opens_word && rune_is_letter(utf8_first(str_skip(search->text, end)))) ||
           is_preceded_by(search, start, BEFORE_EXPONENT);
}

/* Where a raised number would be misread, such papers write "ref. 3". */
static const char RAISED[] =
    "\\^(?:([0-9])|\\{[(\\[]?([^{}()\\[\\]]{1,120})[)\\]]?\\})"
    "|\\b[Rr]efs?\\.? ([0-9]{1,3}(?:(?:, ?|[-–]| and )[0-9]{1,3}){0,20})\\b";

void cite_find_raised(CiteSearch *search)
{
    for (Match match = {0}; regex_next(search->arena, RAISED, search->text, &match);) {
        size_t first = search->found.count;
        if (match.groups[3].len > 0)
            read_numbers(search, match.groups[3], false);
        else if (read_numbers(search, match.groups[match.groups[1].len > 0 ? 1 : 2], false) &&
                 search->found.count == first + 1 &&
                 is_raised_for_other_reason(search, match.start, match.end))
            search->found.count = first;
    }
}
