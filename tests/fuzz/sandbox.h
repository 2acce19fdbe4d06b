/* The world as a target's code sees it, whatever the input asks for: there is no network but the
 * answers that are set here, no file but one, no PDF worker, and no pause takes any time. */
#ifndef LECTERN_TESTS_SANDBOX_H
#define LECTERN_TESTS_SANDBOX_H

#include "base/str.h"

/* Requests whose URL holds `part` get `body`; the first answer that fits is given. Set them only
 * while no other thread runs. */
void sandbox_answer(const char *part, Str body);

/* What file_read gives, for any path. */
void sandbox_set_file(Str bytes);

/* Forgets the answers and the file. */
void sandbox_clear(void);

/* Reads a real file, such as a seed. */
Str sandbox_read_outside(Arena *arena, Str path);

#endif
