/* What the worker gives up before it looks at a file, so that one which takes over MuPDF can do no
 * more than write false text. None of it can be undone. */
#ifndef LECTERN_PDF_WORKER_CONFINE_H
#define LECTERN_PDF_WORKER_CONFINE_H

#include <stdbool.h>

/* Has the process killed when its parent ends. False if nobody reads its output any more. */
bool confine_to_parent(void);

/* Leaves it standard input, standard output and memory; other system calls fail with EPERM.
 * False where the system has no seccomp, or refuses the filter. */
bool confine_calls(void);

/* Both of those, and whether system calls are filtered. */
bool confine_all(void);

#endif
