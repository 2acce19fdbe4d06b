/* Spaces are written around the relations of the outermost row, and nowhere in
 * scripts. Words with spaces around them are text; other upright letters are names. */
#include "layout/maths/latex.h"

#include "text/accents.h"

enum {
    NEGATING_SLASH = 0x338,
    MIN_TEXT_LETTERS = 4, /* of an italic word that is surely no product */
};

/* In ems. */
static const float WORD_SPACE = 0.2F;
static const float QUAD = 0.85F;

static const char *const COMMON_WORDS[] = {
    "all", "an",  "and", "any", "are", "as",  "at",  "be", "by",  "but", "can", "for", "has",
    "if",  "iff", "in",  "is",  "it",  "its", "let", "no", "not", "odd", "of",  "on",  "one",
    "or",  "set", "so",  "the", "to",  "two", "we",  "al", "et",  "vs",  "cf"};

static const char *const ALPHABET_COMMANDS[ALPHABET_COUNT] = {NULL,       "\\mathcal", "\\mathfrak",
                                                              "\\mathbb", "\\mathsf",  "\\mathtt"};

static const struct {
    Rune opening, closing;
    const char *name;
} ENVIRONMENTS[] = {{'(', ')', "pmatrix"}, {'[', ']', "bmatrix"},   {'{', '}', "Bmatrix"},
                    {'|', '|', "vmatrix"}, {U'∣', U'∣', "vmatrix"}, {U'‖', U'‖', "Vmatrix"},
                    {'{', 0, "cases"},     {0, '}', "rcases"}};

typedef struct {
    const Parser *parser;
    Buf *out;
    bool is_spaced;
} Writer;

static void write_row(Writer writer, Nodes row);

bool latex_is_common_word(Str word)
{
    size_t letters = 0;
    for (size_t at = 0; at < word.len;)
        letters += !rune_is_mark(utf8_next(word, &at));
    return letters >= MIN_TEXT_LETTERS ||
           (ascii_is_lower(str_last(word)) &&
            str_lookup(word, COMMON_WORDS, COUNT_OF(COMMON_WORDS)) >= 0);
}

static bool ends_with_command(Str text)
{
    size_t start = text.len;
    while (start > 0 && ascii_is_alpha(text.ptr[start - 1]))
        start--;
    return start > 0 && start < text.len && text.ptr[start - 1] == '\\';
}

static void put(Writer writer, Str text)
{
    bool runs_on = ascii_is_alnum(str_first(text)) || (unsigned char)str_first(text) >= 0x80;
    if (runs_on && ends_with_command(buf_str(writer.out)))
        buf_add_char(writer.out, ' ');
    buf_add(writer.out, text);
}

static void put_space(Writer writer)
{
    if (writer.is_spaced && writer.out->len && !ascii_is_any(str_last(buf_str(writer.out)), " {"))
        buf_add_char(writer.out, ' ');
}

static void write_argument(Writer writer, const char *command, Nodes row)
{
    buf_format(writer.out, "%s{", command);
    write_row(writer, row);
    buf_add_char(writer.out, '}');
}

static void write_character(Writer writer, Rune rune)
{
    const LatexSign *sign = rune < 0x80 && ascii_is_alnum((char)rune)
                                ? NULL
                                : latex_sign_of(writer.parser->arena, rune);
    Buf text = buf_new(writer.parser->arena);
    if (sign)
        buf_format(&text, sign->kind == SIGN_ACCENT ? "%.*s{}" : "%.*s", STR_ARG(sign->latex));
    else if (rune == '~' || rune == (Rune)U'°')
        buf_add(&text, rune == '~' ? S("\\sim") : S("{}^\\circ"));
    else if (rune_is_mark(rune))
        buf_add(&text, rune == NEGATING_SLASH ? S("/") : S("\uFFFD"));
    else
        utf8_add(&text, rune == (Rune)U'’' ? '\'' : rune == (Rune)U'–' ? '-' : rune);
    put(writer, buf_str(&text));
}

/* The command for a node's typeface, or NULL for that which LaTeX would choose itself. */
static const char *face_of(const Node *node, bool is_variable)
{
    bool is_latin = node->rune < 0x80 && ascii_is_alpha((char)node->rune);
    bool has_alphabet = node->alphabet != ALPHABET_PLAIN &&
                        (is_latin || node->alphabet == ALPHABET_BLACKBOARD) &&
                        !(node->bold && node->alphabet >= ALPHABET_SANS);
    if (has_alphabet)
        return ALPHABET_COMMANDS[node->alphabet];
    if (node->bold && (rune_is_alnum(node->rune) || node_is(node, U"∇∂")))
        return node->rune < 0x80 && !node->italic ? "\\mathbf" : "\\boldsymbol";
    if (!is_latin || (node->italic && is_variable))
        return NULL;
    return node->italic ? "\\mathit" : "\\mathrm";
}

/* Writes one character of `node` with its accents, which follow it in `marks`. */
static void write_accented(Writer writer, const char *face, Rune rune, Str marks)
{
    size_t opened = 0;
    for (size_t at = marks.len; at > 0;) {
        Rune mark = utf8_previous(marks, &at);
        const LatexSign *accent = latex_sign_of(writer.parser->arena, mark);
        if (mark == NEGATING_SLASH)
            buf_add(writer.out, S("\\not"));
        else if (accent)
            buf_format(writer.out, "%.*s{", STR_ARG(accent->latex));
        opened += accent != NULL;
    }
    if (face)
        buf_format(writer.out, "%s{", face);
    write_character(writer, rune);
    buf_repeat(writer.out, '}', opened + (face != NULL));
}

static bool is_ascii(Str text)
{
    return utf8_length(text) == text.len;
}

static void write_characters(Writer writer, const Node *node)
{
    const char *face = face_of(node, node->kind == NODE_SYMBOL || node->may_be_variable ||
                                         utf8_length(node->text) == 1);
    if (node->kind != NODE_SYMBOL && is_ascii(node->text)) {
        if (face)
            buf_format(writer.out, "%s{%.*s}", face, STR_ARG(node->text));
        else
            put(writer, node->text);
        return;
    }
    if (node->kind == NODE_SYMBOL && utf8_length(node->text) <= 1 &&
        (!node->text.len || utf8_first(node->text) == node->rune)) {
        write_accented(writer, face, node->rune, S(""));
        return;
    }
    Str text = accents_decompose(writer.parser->arena, node->text);
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        size_t marks = at;
        while (rune_is_mark(utf8_first(str_skip(text, at))))
            utf8_next(text, &at);
        Rune plain = alphabets_read(rune).plain;
        write_accented(writer, face, plain ? plain : rune, str_slice(text, marks, at));
    }
}

static void write_word(Writer writer, const Node *node)
{
    bool is_name = !node->italic && !node->bold;
    if (is_name && (latex_is_function(node->text) || str_equal(node->text, S("mod"))))
        buf_format(writer.out, latex_is_function(node->text) ? "\\%.*s" : "\\b%.*s",
                   STR_ARG(node->text));
    else
        write_characters(writer, node);
}

static void write_accent(Writer writer, const Node *node)
{
    const LatexSign *accent = latex_sign_of(writer.parser->arena, node->rune);
    Str name = accent ? str_skip(accent->latex, 1) : S("hat");
    const Node *first = node->body.items[0];
    bool is_wide = node->body.count > 1 || utf8_length(first->text) > 1;
    if (is_wide && (str_equal(name, S("hat")) || str_equal(name, S("tilde"))))
        buf_format(writer.out, "\\wide%.*s", STR_ARG(name));
    else if (is_wide && str_equal(name, S("vec")))
        buf_add(writer.out, S("\\overrightarrow"));
    else
        buf_format(writer.out, "\\%.*s", STR_ARG(name));
    write_argument(writer, "", node->body);
}

static void write_cells(Writer writer, const Node *matrix)
{
    for (size_t i = 0; i < matrix->body.count; i++) {
        if (i > 0) {
            put_space(writer);
            buf_add(writer.out, i % matrix->columns ? S("&") : S("\\\\"));
            put_space(writer);
        }
        Nodes cell = matrix->body.items[i]->body;
        if (i > 0 && cell.count && node_is(cell.items[0], U"[∗*")) /* or it is read as an option */
            buf_add(writer.out, S("{}"));
        write_row(writer, cell);
    }
}

static void write_bracket(Writer writer, Str command, Rune bracket)
{
    buf_add(writer.out, command);
    write_character(writer, bracket ? bracket : '.');
}

static void write_matrix(Writer writer, const Node *matrix)
{
    Rune opening = 0, closing = 0;
    for (size_t i = 0; i < matrix->other.count; i++) {
        const Node *bracket = matrix->other.items[i];
        *(i == 0 && bracket->sign != SIGN_CLOSING ? &opening : &closing) = bracket->rune;
    }
    if (!matrix->other.count) {
        buf_add(writer.out, S("\\substack{"));
        write_cells(writer, matrix);
        buf_add_char(writer.out, '}');
        return;
    }
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(ENVIRONMENTS); i++)
        if (ENVIRONMENTS[i].opening == opening && ENVIRONMENTS[i].closing == closing)
            name = ENVIRONMENTS[i].name;
    if (!name)
        write_bracket(writer, S("\\left"), opening);
    buf_format(writer.out, "\\begin{%s}", name ? name : "matrix");
    put_space(writer);
    write_cells(writer, matrix);
    put_space(writer);
    buf_format(writer.out, "\\end{%s}", name ? name : "matrix");
    if (!name)
        write_bracket(writer, S("\\right"), closing);
}

static bool has_scripts(const Node *node)
{
    return node->above.count || node->below.count;
}

static void write_script(Writer writer, char mark, Nodes script)
{
    if (!script.count)
        return;
    Buf text = buf_new(writer.parser->arena);
    write_row((Writer){writer.parser, &text}, script);
    Str latex = buf_str(&text);
    bool is_one = (latex.len == 1 && latex.ptr[0] != '\'') ||
                  (script.count == 1 && script.items[0]->kind == NODE_SYMBOL &&
                   str_find_last(latex, '\\') == 0 && ends_with_command(latex) &&
                   !has_scripts(script.items[0]) && script.items[0]->sign <= SIGN_BINARY &&
                   !node_is(script.items[0], U"…⋯⋮⋱"));
    buf_format(writer.out, is_one ? "%c%.*s" : "%c{%.*s}", mark, STR_ARG(latex));
}

static size_t count_primes(Nodes script)
{
    size_t count = 0;
    while (count < script.count && node_is(script.items[count], U"′″‴") &&
           !has_scripts(script.items[count]))
        count++;
    return count;
}

static void write_scripts(Writer writer, const Node *node)
{
    size_t primes = count_primes(node->above);
    bool primes_first = primes == node->above.count;
    if (!primes_first)
        write_script(writer, '_', node->below);
    for (size_t i = 0; i < primes; i++)
        buf_repeat(writer.out, '\'', (size_t)rune_index(node->above.items[i]->rune, U"′″‴") + 1);
    write_script(writer, '^', nodes_slice(node->above, primes, node->above.count));
    if (primes_first)
        write_script(writer, '_', node->below);
}

/* Large operators, functions and braces take their limits as scripts. */
static bool takes_limits(Nodes base)
{
    const Node *last = *VEC_LAST(&base);
    return last->sign == SIGN_LARGE || (last->kind == NODE_WORD && !last->italic) ||
           (last->kind == NODE_ACCENT && rune_is_any(last->rune, U"⏟⏞"));
}

static void write_group(Writer writer, const Node *node)
{
    if (node->rune == '(') {
        buf_add_char(writer.out, '(');
        write_row(writer, node->body);
        buf_add_char(writer.out, ')');
        return;
    }
    if (!node->body.count || takes_limits(node->body)) {
        if (!node->body.count)
            buf_add(writer.out, S("{}"));
        write_row(writer, node->body);
        write_scripts(writer, node);
        return;
    }
    Writer tight = {writer.parser, writer.out};
    if (node->above.count) {
        write_argument(tight, "\\overset", node->above);
        buf_add_char(writer.out, '{');
    }
    if (node->below.count)
        write_argument(tight, "\\underset", node->below);
    if (node->below.count)
        write_argument(tight, "", node->body);
    else
        write_row(tight, node->body);
    buf_repeat(writer.out, '}', node->above.count > 0);
}

static void write_node(Writer writer, const Node *node)
{
    switch (node->kind) {
    case NODE_SYMBOL:
    case NODE_NUMBER:
        write_characters(writer, node);
        break;
    case NODE_WORD:
        write_word(writer, node);
        break;
    case NODE_FRACTION:
    case NODE_BINOMIAL:
        write_argument(writer, node->kind == NODE_FRACTION ? "\\frac" : "\\binom", node->body);
        write_argument(writer, "", node->other);
        break;
    case NODE_ROOT:
        buf_add(writer.out, node->other.count ? S("\\sqrt[") : S("\\sqrt"));
        write_row(writer, node->other);
        write_argument(writer, node->other.count ? "]" : "", node->body);
        break;
    case NODE_ACCENT:
        write_accent(writer, node);
        break;
    case NODE_MATRIX:
        write_matrix(writer, node);
        break;
    case NODE_GROUP:
        write_group(writer, node);
        return;
    case NODE_BAR:
        break;
    }
    write_scripts(writer, node);
}

static bool has_space_before(Nodes row, size_t index)
{
    return index > 0 && index < row.count &&
           nodes_gap(row.items[index - 1], row.items[index]) > WORD_SPACE;
}

static bool is_infix(const Node *node)
{
    return node->sign == SIGN_BINARY || node->sign == SIGN_RELATION;
}

static bool may_be_text(const Node *node)
{
    if (node->kind != NODE_WORD || has_scripts(node) || node->bold)
        return false;
    if (node->italic)
        return latex_is_common_word(node->text);
    return !latex_is_function(node->text) && !str_equal(node->text, S("mod"));
}

/* The index after the words of the language that start at `first`, if any do. */
static size_t text_end(Nodes row, size_t first)
{
    size_t end = first;
    for (; end < row.count; end++) {
        const Node *node = row.items[end];
        bool is_joint = end > first && node_is(node, U"-.’") && !node->in_formula_font &&
                        !has_space_before(row, end) && !has_scripts(node);
        bool is_near = end == first || nodes_gap(row.items[end - 1], node) < QUAD;
        if (!is_near || !(may_be_text(node) || is_joint))
            break;
    }
    if (end == first)
        return first;
    bool stands_apart = (has_space_before(row, first) && !is_infix(row.items[first - 1])) ||
                        (has_space_before(row, end) && !is_infix(row.items[end]));
    bool is_applied = end < row.count && !has_space_before(row, end) &&
                      row.items[end]->sign != SIGN_PUNCTUATION && !node_is(row.items[end], U".)}");
    bool is_foreign =
        !is_ascii(row.items[first]->text) && latex_is_common_word(row.items[first]->text);
    return end > first + 1 || (stands_apart && !is_applied) || is_foreign ? end : first;
}

static void write_text(Writer writer, Nodes row, size_t first, size_t end)
{
    buf_add(writer.out, S("\\text{"));
    for (size_t i = first; i < end; i++) {
        buf_repeat(writer.out, ' ', has_space_before(row, i));
        buf_add(writer.out, row.items[i]->text);
    }
    buf_add(writer.out, has_space_before(row, end) ? S(" }") : S("}"));
}

/* A bar is a relation where it has room on both sides. The ∼ of a quotient, A/∼, is none. */
static bool is_spaced(Nodes row, size_t index)
{
    const Node *node = row.items[index], *before = index ? row.items[index - 1] : NULL;
    if (node_is(node, U"|"))
        return has_space_before(row, index) && has_space_before(row, index + 1) &&
               !is_infix(before) && !is_infix(row.items[index + 1]);
    return node->sign == SIGN_RELATION && !(before && node_is(before, U"/"));
}

/* As the n of log₂ n is, which would otherwise seem part of the script. */
static bool is_argument(const Node *before, const Node *node)
{
    return before->kind == NODE_WORD && has_scripts(before) && latex_is_function(before->text) &&
           node->kind != NODE_SYMBOL;
}

static void write_separator(Writer writer, Nodes row, size_t index)
{
    const Node *before = row.items[index - 1], *node = row.items[index];
    bool is_plain = !is_infix(before) && !is_infix(node) && before->sign != SIGN_PUNCTUATION;
    if (is_plain && nodes_gap(before, node) > QUAD) {
        put_space(writer);
        buf_add(writer.out, S("\\quad "));
    } else if (before->kind == NODE_NUMBER && node->kind == NODE_NUMBER &&
               has_space_before(row, index)) {
        buf_add(writer.out, S("\\ "));
    } else if (before->sign == SIGN_RELATION && node->sign == SIGN_RELATION &&
               !has_space_before(row, index)) {
        return;
    } else if (is_spaced(row, index - 1) || is_spaced(row, index) ||
               (before->sign == SIGN_PUNCTUATION && nodes_gap(before, node) > WORD_SPACE) ||
               before->sign == SIGN_LARGE || before->has_limits || is_argument(before, node)) {
        put_space(writer);
    }
}

static void write_row(Writer writer, Nodes row)
{
    for (size_t i = 0, after_text = 0; i < row.count;) {
        size_t end = text_end(row, i);
        if (end > i) {
            write_text(writer, row, i, end);
            i = after_text = end;
            continue;
        }
        if (i > after_text)
            write_separator(writer, row, i);
        write_node(writer, row.items[i++]);
    }
}

void latex_write(const Parser *parser, Nodes row, Buf *out)
{
    write_row((Writer){parser, out, true}, row);
}

static bool is_unsure(const Node *node)
{
    bool is_left_over =
        node->kind == NODE_SYMBOL &&
        (node->sign == SIGN_ACCENT || rune_is_mark(node->rune) || node_is(node, U"√╭╮╰╯"));
    return node->is_unsure || is_left_over || node->kind == NODE_BAR;
}

bool latex_is_unsure(Nodes row)
{
    return nodes_any(row, is_unsure);
}
