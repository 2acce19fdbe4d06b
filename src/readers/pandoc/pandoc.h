/* Manuscripts in the formats that pandoc reads. It is an optional program. */
#ifndef LECTERN_READERS_PANDOC_PANDOC_H
#define LECTERN_READERS_PANDOC_PANDOC_H

#include "base/str.h"

#define PANDOC_INSTALL_ADVICE \
    "Install pandoc: \"sudo apt install pandoc\", or on macOS \"brew install pandoc\"."

bool pandoc_find(Arena *arena, Str *path);

#endif
