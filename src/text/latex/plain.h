/* LaTeX as a person would type it without LaTeX. */
#ifndef LECTERN_TEXT_LATEX_PLAIN_H
#define LECTERN_TEXT_LATEX_PLAIN_H

#include "base/str.h"

/* Gives "√(α)/(n + 1)" for "\frac{\sqrt{\alpha}}{n + 1}". Scripts stay as in x_{t-1}. The
 * alphabets, such as bold, are lost. Any text is taken, however ill-formed. */
Str latex_to_plain(Arena *arena, Str latex);

#endif
