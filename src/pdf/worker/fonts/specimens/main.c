/* lectern-specimens FILE: writes the C source of the tables in specimens.h. The build runs it. */
#include "base/file.h"
#include "pdf/worker/fonts/specimens.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LAST_SPECIMEN = 0xFB04,
    FIRST_CYRILLIC = 0x400, /* from there to the punctuation, no glyph is ever in question */
    FIRST_PUNCTUATION = 0x2000,
};

static const char *const FACE_NAMES[FACE_COUNT] = {"Times-Roman", "Times-Italic", "Times-Bold",
                                                   "Helvetica",   "Symbol",       "ZapfDingbats"};

/* The characters that the built-in fonts know under another code. */
static const char32_t OURS[] = U"μΔΩ⋅∘⟨⟩ϵ⊤";
static const char32_t THEIRS[] = U"µ∆\u2126·°\u2329\u232AεT";

static Shape draw(fz_context *context, fz_font *font, Rune rune)
{
    int glyph = fz_encode_character(context, font, rune), alias = rune_index(rune, OURS);
    if (glyph <= 0 && alias >= 0)
        glyph = fz_encode_character(context, font, (int)THEIRS[alias]);
    return glyph > 0 ? shapes_draw(context, (Typeface){font}, glyph) : (Shape){0};
}

static void write_shape(Buf *source, const Shape *shape)
{
    fz_rect ink = shape->ink;
    buf_format(source, "{{%aF, %aF, %aF, %aF}, {", (double)ink.x0, (double)ink.y0, (double)ink.x1,
               (double)ink.y1);
    for (size_t i = 0; i < SHAPE_FEATURES; i++)
        buf_format(source, "%d,", shape->edges[i]);
    buf_add(source, S("}},\n"));
}

static Str write_tables(Arena *arena, fz_context *context)
{
    fz_font *faces[FACE_COUNT];
    for (Face face = 0; face < FACE_COUNT; face++)
        faces[face] = fz_new_base14_font(context, FACE_NAMES[face]);
    Buf names = buf_new(arena), shapes = buf_new(arena);
    for (Rune rune = 1; rune <= LAST_SPECIMEN;
         rune = rune == FIRST_CYRILLIC ? FIRST_PUNCTUATION : rune + 1) {
        for (Face face = 0; face < FACE_COUNT; face++) {
            Shape shape = draw(context, faces[face], rune);
            if (fz_is_empty_rect(shape.ink))
                continue;
            buf_format(&names, "{%d, %u},\n", rune, face);
            write_shape(&shapes, &shape);
        }
    }
    return str_format(arena,
                      "#include \"pdf/worker/fonts/specimens.h\"\n"
                      "const SpecimenName SPECIMEN_NAMES[] = {\n%s};\n"
                      "const Shape SPECIMEN_SHAPES[] = {\n%s};\n"
                      "const size_t SPECIMEN_COUNT = COUNT_OF(SPECIMEN_NAMES);\n",
                      names.ptr, shapes.ptr);
}

int main(int argc, char **argv)
{
    Arena *arena = arena_new();
    fz_context *context = fz_new_context(NULL, NULL, FZ_STORE_DEFAULT);
    Error err = {ERROR_USAGE, "Usage: lectern-specimens FILE"};
    bool ok = argc == 2 && context &&
              file_write(arena, str_from(argv[1]), write_tables(arena, context), &err);
    if (!ok)
        (void)fprintf(stderr, "%s\n", err.message);
    _Exit(ok ? EXIT_SUCCESS : EXIT_FAILURE); /* as in the worker, nothing is freed */
}
