/* lectern-bib: parses BibTeX entries, each of which ends in a NUL, from standard input.
 *
 * For each it writes btparse's messages, if any, and then one line of JSON: null, or an array of
 * fields. A field is its name and an array of pieces, each a string or a macro's name in an array.
 *
 * It is a program of its own because btparse keeps its state in globals, prints its errors, and
 * ends the process on some of them. */
#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "pdf/worker/confine.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <btparse.h>

static json_t *pieces_of(AST *field)
{
    json_t *pieces = json_array();
    bt_nodetype type = BTAST_BOGUS;
    char *text = NULL;
    for (AST *value = NULL; (value = bt_next_value(field, value, &type, &text));) {
        json_t *piece = json_from_str(str_from(text));
        json_array_append_new(pieces, type == BTAST_MACRO ? json_pack("[o]", piece) : piece);
    }
    return pieces;
}

static json_t *fields_of(AST *entry)
{
    if (bt_entry_metatype(entry) == BTE_PREAMBLE)
        return json_pack("[[so]]", "preamble", pieces_of(entry));
    json_t *fields = json_array();
    char *name = NULL;
    for (AST *field = NULL; (field = bt_next_field(entry, field, &name));)
        json_array_append_new(fields,
                              json_pack("[oo]", json_from_str(str_from(name)), pieces_of(field)));
    return fields;
}

static void parse(char *text)
{
    boolean is_valid = false;
    AST *entry = bt_parse_entry_s(text, NULL, 1, BTO_NOSTORE, &is_valid);
    json_t *fields = entry && is_valid ? fields_of(entry) : json_null();
    (void)putchar('\n');
    (void)json_dumpf(fields, stdout, JSON_COMPACT | JSON_ENCODE_ANY);
    (void)putchar('\n');
    json_decref(fields);
    bt_free_ast(entry);
    (void)bt_parse_entry_s(NULL, NULL, 1, 0, NULL); /* which resets it */
}

int main(void)
{
    Str input;
    Error err;
    if (isatty(STDIN_FILENO)) {
        (void)fputs("lectern-bib is run by lectern. Try: lectern add FILE.bib\n", stderr);
        return EXIT_FAILURE;
    }
    if (!confine_to_parent() ||
        !file_read(arena_new(), S("-"), 2 * (size_t)LIMIT_IMPORT_BYTES, &input, &err))
        _exit(EXIT_FAILURE);
    stderr = stdout;
    json_object_seed(1);
    (void)confine_all();
    bt_initialize();
    for (bt_metatype type = BTE_REGULAR; type < NUM_METATYPES; type++)
        bt_set_stringopts(type, BTO_MINIMAL);
    while (input.len) {
        Str entry = str_cut(&input, '\0');
        parse((char *)entry.ptr);
        (void)fflush(stdout);
    }
    _exit(EXIT_SUCCESS);
}
