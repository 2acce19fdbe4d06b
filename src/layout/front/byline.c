/* A byline is cut at its separators and marks. A piece is a name if it is a few capitalised words,
 * initials and particles; the family name is the last word, with the particles before it. */
#include "layout/front/byline.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/particles.h"

enum {
    MAX_NAME_WORDS = 6
};

static const float NAME_GAP = 0.75F; /* ems: wider than any space inside a name */

static const char INSTITUTION[] =
    "(?i)\\b(?:universi|institu|depart[ae]?ment|dept\\b|dipartimento|facul[td]|school\\b|college"
    "|laborat|labs?\\b|cent(?:er|re|ro)\\b|hospital|academy|research|scien[ct]|technolog|"
    "engineering"
    "|observato|corporation|inc\\b|ltd\\b|gmbh|foundation|museum|division|polit[eé]cn|polytech"
    "|[eé]cole|hochschule)";

/* Capitalised words that are found near a byline, and in no name. */
static const char NO_NAME[] =
    "(?i)\\b(?:the|of|for|in|on|with|to|from|article|paper|report|review|study|journal|access"
    "|author\\w*|abstract|received|editor|version|submission|street|road|avenue|usa|uk|united"
    "|project|consortium|collaboration|group|team|\\w+ology)\\b";

static const char GROUP[] =
    "^(?:(?:[Oo]n behalf of |[Ff]or )?[Tt]he )?((?:\\p{Lu}\\S* (?:(?:of|for|in|on) "
    ")?){1,7}(?:Consortium|Collaboration|Group|Team|Investigators|Network|Initiative))$";
static const char SUFFIX[] = "(?:^| )(Jr\\.?|Sr\\.?|II|III|IV)$";
static const char CJK_NAME[] = "^(?!.*(?:教师|教授|导师|专业|单位|论文|姓名|大学|学院|摘要|作者|年."
                               "*月))[\\p{Han}\\p{Hangul}](?: ?[\\p{Han}\\p{Hangul}]){1,3}$";

static const char TITLES[] =
    "\\b(?:(?:(?:Senior|Student|Graduate|Life|Associate) )*(?:Member|Fellow),? IEEE|IEEE"
    "|(?:Senior |Student )?Member|Ph\\.? ?D|M\\.?Sc|B\\.?Sc|MPH|MBBS|FRCP|Prof|Dr)\\b\\.?"
    "|(?<=, )(?:M\\.?D|M\\.?S|M\\.?A|RN)\\.?(?=$|[,;{])|^[Bb]y:? |\\([^)]*\\)|\\S+@\\S+";

/* Group 1 is a mark's content, group 2 a piece of text; anything else separates. */
static const char TOKEN[] = "\\{([^}]*)\\}|(?:(?i:\\band\\b)|\\b(?:und|et)\\b)"
                            "|(\\pL(?:(?! (?i:and|und|et)\\b)[\\pL\\pM .'’‐‑-])*)|[^{ ]";

bool byline_names_institution(Arena *arena, Str text)
{
    return regex_test(arena, INSTITUTION, text);
}

Str byline_text(Arena *arena, const Line *line)
{
    Buf text = buf_new(arena);
    VEC_EACH (const Word, word, &line->words) {
        const PdfWord *printed = word->printed;
        float gap = word > line->words.items ? printed->box.left - word[-1].printed->box.right : 0;
        if (gap > NAME_GAP * line->style.size)
            buf_add(&text, S(", "));
        else if (printed->space_before || gap > line->style.size / 4)
            buf_add_char(&text, ' ');
        if (word->script == SCRIPT_SUPER)
            buf_format(&text, "{%.*s}", STR_ARG(printed->text));
        else
            buf_add(&text, printed->text);
    }
    return buf_str(&text);
}

static bool is_particle(Str word)
{
    return word.len > 1 ? is_name_particle(word) : ascii_is_any(str_first(word), "ye");
}

static bool is_name_word(Str word)
{
    bool prefixed =
        str_starts(word, S("d'")) || str_starts(word, S("d’")) || str_starts(word, S("al-"));
    return rune_is_upper(utf8_first(word)) || prefixed || is_particle(word);
}

/* "Example AB", as medical journals write it. */
static bool ends_in_initials(Arena *arena, Str name)
{
    return regex_test(arena, "\\p{Ll} (?:\\p{Lu}\\.?){1,2}$", name);
}

/* Among names that are sure, a last word in lower case is a family name as it was typed. */
static bool split_person(Arena *arena, Str name, bool is_among_names, Author *author)
{
    size_t words = 0, family = 0;
    bool after_particle = false;
    for (Str rest = name; rest.len > 0; words++) {
        size_t start = name.len - rest.len;
        Str word = str_cut(&rest, ' ');
        if (!is_name_word(word) && !(is_among_names && words > 0 && words <= 2 && rest.len == 0))
            return false;
        if (!after_particle)
            family = start;
        after_particle = words > 0 && is_particle(word);
    }
    if (family == 0 || words > MAX_NAME_WORDS || regex_test(arena, NO_NAME, name) ||
        byline_names_institution(arena, name))
        return false;
    Str before = str_slice(name, 0, family - 1), after = str_skip(name, family);
    *author = ends_in_initials(arena, name)
                  ? (Author){.given = after, .family = before}
                  : (Author){.given = before, .family = str_trim_end(after, ".")};
    return true;
}

static bool split_name(Arena *arena, Str name, bool is_among_names, Author *author)
{
    Match match;
    if (regex_find(arena, GROUP, name, &match) || regex_find(arena, CJK_NAME, name, &match)) {
        *author = (Author){.family = match.groups[1].len ? match.groups[1]
                                                         : regex_replace(arena, " ", name, S(""))};
        return true;
    }
    bool has_suffix = regex_find(arena, SUFFIX, name, &match);
    if (!split_person(arena, has_suffix ? str_slice(name, 0, match.start) : name, is_among_names,
                      author))
        return false;
    author->suffix = has_suffix ? match.groups[1] : (Str){0};
    return true;
}

static void add_marks(Arena *arena, Signature *signature, Str marks)
{
    for (Match mark = {0}; regex_next(arena, "\\d+|[^\\s,]", marks, &mark);)
        VEC_PUSH(arena, &signature->marks, mark.groups[0]);
}

Byline byline_parse(Arena *arena, Str text)
{
    Byline byline = {0};
    Str plain = regex_replace(arena, TITLES, text, S(" "));
    bool after_name = false;
    for (Match token = {0}; regex_next(arena, TOKEN, plain, &token);) {
        if (token.groups[2].len > 0) {
            Str piece = utf8_collapse_spaces(arena, token.groups[2]);
            Match suffix;
            if (after_name && regex_find(arena, SUFFIX, piece, &suffix) && suffix.start == 0) {
                VEC_LAST(&byline.signatures)->author.suffix = piece;
                continue;
            }
            Signature signature = {0};
            bool is_marked =
                ascii_is_digit(str_first(str_trim_any(str_skip(plain, token.end), "{,"))) &&
                rune_is_upper(utf8_first(piece));
            after_name = split_name(arena, piece, is_marked, &signature.author);
            if (after_name)
                VEC_PUSH(arena, &byline.signatures, signature);
            byline.others += !after_name;
        } else if (after_name) {
            add_marks(arena, VEC_LAST(&byline.signatures), token.groups[1]);
        }
    }
    byline.open = regex_test(arena, "(?i)(?:[,;&|·⋅•]|\\band) ?(?:\\{[^}]*\\} ?)*$", text);
    return byline;
}
