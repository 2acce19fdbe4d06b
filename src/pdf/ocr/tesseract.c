/* Makes the scan of one page:
 *
 *     {"lines": [[WORD, …], …], "rules": [[left, top, right, bottom], …]}
 *
 * A WORD is [left, top, right, bottom, stem, leans, confidence, text], with lengths in points.
 * Tesseract runs under a shell, which caps its memory and keeps it to one thread. */
#include "pdf/ocr/ocr.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/utf8.h"
#include "pdf/ocr/raster.h"
#include "pdf/wire.h"

#include <string.h>

#define DPI "300"
#define SCRIPT                                                                   \
    "ulimit -v 2097152; [ -z \"$1\" ] || export TESSDATA_PREFIX=\"$1\"; shift; " \
    "OMP_THREAD_LIMIT=1 exec \"$@\" 2>/dev/null"

enum {
    DRAWING_MS = 30 * SECOND_MS,
    READING_MS = 120 * SECOND_MS,
    MAX_TABLE_BYTES = 2 * MIB,
    POINTS_AN_INCH = 72,
    RULE_POINTS = 60,
};

/* The numbers in a row of Tesseract's table, before the confidence and the text. */
enum {
    COLUMN_LEVEL = 0,
    COLUMN_LEFT = 6,
    COLUMN_TOP,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_CONFIDENCE,
    COLUMN_COUNT,
    LEVEL_LINE = 4,
    LEVEL_WORD = 5,
};

bool ocr_find_tesseract(Arena *arena, Str *path)
{
    return process_find_on_path(arena, "tesseract", path);
}

static bool draw(Arena *arena, const OcrRequest *request, const Task *task, Raster *raster,
                 Error *err)
{
    struct {
        WireHeader header;
        uint32_t width, height;
    } head = {0};
    Str arguments[] = {str_format(arena, "%d", request->page), S(DPI)}, record;
    size_t most = sizeof head + (size_t)WIRE_MAX_RASTER_SIDE * WIRE_MAX_RASTER_SIDE;
    ProcessRun run = {
        {0}, {arguments, COUNT_OF(arguments)}, request->pdf, most, clock_steady_ms() + DRAWING_MS};
    if (!pdf_find_worker(arena, &run.path, err) || !process_run(arena, &run, task, &record, err))
        return false;
    memcpy(&head, record.ptr, MIN(sizeof head, record.len));
    Str pixels = str_skip(record, sizeof head);
    *raster = (Raster){head.width, head.height, (const uint8_t *)pixels.ptr};
    return (head.header.type == WIRE_RASTER && pixels.len &&
            pixels.len == raster->width * raster->height) ||
           FAIL(err, ERROR_BAD_INPUT, "The page could not be drawn.");
}

static bool recognise(Arena *arena, const OcrRequest *request, const Raster *raster,
                      const Task *task, Str *table, Error *err)
{
    Str program;
    if (!ocr_find_tesseract(arena, &program))
        return FAIL(err, ERROR_SYSTEM, OCR_INSTALL_ADVICE);
    Buf picture = buf_new(arena);
    buf_format(&picture, "P5 %zu %zu 255\n", raster->width, raster->height);
    buf_add(&picture, (Str){(const char *)raster->pixels, raster->width * raster->height});
    raster_erase_frames(raster, (size_t)MAX((float)raster->width / request->width, 1),
                        (uint8_t *)picture.ptr + picture.len - raster->width * raster->height);
    Str dpi =
        str_format(arena, "%.0f", (double)((float)raster->width * POINTS_AN_INCH / request->width));
    Str arguments[] = {S("-c"),
                       S(SCRIPT),
                       S("sh"),
                       settings_variable("TESSDATA_PREFIX"),
                       program,
                       S("stdin"),
                       S("stdout"),
                       S("--dpi"),
                       dpi,
                       S("-l"),
                       request->languages,
                       S("-c"),
                       S("tessedit_create_tsv=1")};
    ProcessRun run = {S("/bin/sh"),
                      {arguments, COUNT_OF(arguments)},
                      buf_str(&picture),
                      MAX_TABLE_BYTES,
                      clock_steady_ms() + READING_MS};
    if (!process_run(arena, &run, task, table, err))
        return false;
    (void)str_cut(table, '\n'); /* the names of the columns; the page's own row follows them */
    return (str_starts(*table, S("1\t1\t")) && table->len < MAX_TABLE_BYTES / 2) ||
           FAIL(err, ERROR_SYSTEM,
                "Tesseract failed. Check that it has the data for the languages %.*s, which "
                "LECTERN_OCR_LANGUAGES names.",
                STR_ARG(request->languages));
}

static json_t *box_in_points(Box box, float scale)
{
    return json_pack("[ffff]", (double)(box.left * scale), (double)(box.top * scale),
                     (double)(box.right * scale), (double)(box.bottom * scale));
}

static void add_row(Arena *arena, json_t *lines, Str row, const Raster *raster, float scale)
{
    int64_t numbers[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        Str field = str_cut(&row, '\t');
        (void)str_to_int(str_cut(&field, '.'), &numbers[i]);
        numbers[i] = MIN(MAX(numbers[i], 0), WIRE_MAX_RASTER_SIDE);
    }
    Str text = utf8_collapse_spaces(arena, row);
    if (numbers[COLUMN_LEVEL] == LEVEL_LINE)
        json_array_append_new(lines, json_array());
    if (numbers[COLUMN_LEVEL] != LEVEL_WORD || !text.len || !json_array_size(lines))
        return;
    Box box = {(float)numbers[COLUMN_LEFT], (float)numbers[COLUMN_TOP],
               (float)(numbers[COLUMN_LEFT] + numbers[COLUMN_WIDTH]),
               (float)(numbers[COLUMN_TOP] + numbers[COLUMN_HEIGHT])};
    json_t *word = box_in_points(box, scale);
    json_array_append_new(word, json_real((double)(raster_stem(raster, box) * scale)));
    json_array_append_new(word, json_integer(raster_leans(raster, box)));
    json_array_append_new(word, json_integer(numbers[COLUMN_CONFIDENCE]));
    json_array_append_new(word, json_from_str(str_cut(&text, ' ')));
    json_array_append_new(json_array_get(lines, json_array_size(lines) - 1), word);
}

bool ocr_scan(Arena *arena, const OcrRequest *request, const Task *task, Str *scan, Error *err)
{
    Raster raster;
    Str table;
    if (!draw(arena, request, task, &raster, err) ||
        !recognise(arena, request, &raster, task, &table, err))
        return false;
    float scale = request->width / (float)raster.width;
    json_t *lines = json_array(), *rules = json_array();
    while (table.len)
        add_row(arena, lines, str_cut(&table, '\n'), &raster, scale);
    Boxes found = raster_rules(arena, &raster, (size_t)(RULE_POINTS / scale) + 1);
    VEC_EACH (const Box, rule, &found)
        json_array_append_new(rules, box_in_points(*rule, scale));
    *scan = json_print(arena, json_own(arena, json_pack("{soso}", "lines", lines, "rules", rules)));
    return true;
}
