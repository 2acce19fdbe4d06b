/* A picture gives only rough measures, where the layout engine expects a few exact styles. So a
 * line's size is moved to the commonest size near it in the whole document, and a word is bold if
 * its strokes are much thicker than most, and if its neighbours agree. */
#include "pdf/ocr/ocr.h"

#include "base/json.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <stdlib.h>

#define CITED "\\d{1,3}(?:[,.–-]\\d{1,3})*"

enum {
    STEPS_A_POINT = 10,
    MAX_SIZE_STEPS = 100 * STEPS_A_POINT,
    LEAST_CONFIDENCE = 45, /* of a line on average; below it are the specks of pictures */
    SURE_CONFIDENCE = 40,
    MIN_TELLING_LETTERS = 3, /* for a word to show its own style */
    MAX_LABEL_LETTERS = 3,
    MAX_PAGE_LINES = 2000,
    FONT_BOLD = 1,
    FONT_ITALIC = 2,
    FONT_COUNT = 4,
};

/* The places in a scan's word. */
enum {
    PLACE_STEM = 4,
    PLACE_LEANS,
    PLACE_CONFIDENCE,
    PLACE_TEXT,
};

/* In ems. */
static const float ASCENT = 0.69F;
static const float X_HEIGHT = 0.47F;
static const float BOX_TOP = 0.8F;
static const float BOX_BOTTOM = 0.2F;
static const float LINE_GAP = 0.95F;
static const float LABEL_GAP = 2;

static const float SIZE_REACH = 0.065F; /* a share of the size */
static const float BOLD = 1.27F;        /* times the usual weight */

typedef struct {
    Str text;
    Box box;
    float stem;
    bool leans;
    int confidence;
    size_t letters;
    int style; /* FONT_ bits */
} ScanWord;

typedef struct {
    VEC(ScanWord) words;
    size_t page, letters;
    Box box;
    float baseline, size;
    bool is_turned;
} ScanLine;

typedef VEC(ScanLine) ScanLines;

static float number_at(const json_t *array, size_t place)
{
    return (float)json_number_value(json_array_get(array, place));
}

static Box box_of(const json_t *array)
{
    return (Box){number_at(array, 0), number_at(array, 1), number_at(array, 2),
                 number_at(array, 3)};
}

static bool has_any(Str text, const char *bytes)
{
    for (size_t i = 0; i < text.len; i++)
        if (ascii_is_any(text.ptr[i], bytes))
            return true;
    return false;
}

static int compare_floats(const void *left, const void *right)
{
    return (*(const float *)left > *(const float *)right) -
           (*(const float *)left < *(const float *)right);
}

static float median(float *values, size_t count)
{
    qsort(values, count, sizeof(float), compare_floats);
    return values[count / 2];
}

/* Words that have no tail stand on the baseline, and those with a tall letter reach the ascent. */
static void measure_line(Arena *arena, ScanLine *line)
{
    float *values = NEW_ARRAY(arena, float, line->words.count);
    size_t count = 0;
    VEC_EACH (const ScanWord, word, &line->words)
        if (word->letters && !has_any(word->text, "gjpqyQ,;()[]{}/|@"))
            values[count++] = word->box.bottom;
    line->baseline =
        count ? median(values, count) : line->box.bottom - BOX_BOTTOM * box_height(line->box);
    count = 0;
    VEC_EACH (const ScanWord, word, &line->words) {
        bool has_tail = has_any(word->text, "gjpqyQ,;");
        bool is_tall = has_any(word->text, "bdfhklABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
        if (is_tall && !has_any(word->text, "()[]{}/|\"'*"))
            values[count++] =
                ((has_tail ? line->baseline : word->box.bottom) - word->box.top) / ASCENT;
    }
    bool is_low = !count && rune_is_lower(utf8_first(line->words.items->text)) &&
                  !has_any(line->words.items->text, "ijt()[]");
    float size = count ? median(values, count)
                       : (line->baseline - line->box.top) / (is_low ? X_HEIGHT : ASCENT);
    line->is_turned =
        line->letters > MIN_TELLING_LETTERS && box_height(line->box) > 2 * box_width(line->box);
    line->size = MIN(MAX(line->is_turned ? box_width(line->box) : size, 1),
                     (MAX_SIZE_STEPS - 1.0F) / STEPS_A_POINT);
}

/* Tesseract has little context for a citation's brackets, or for the Roman number of a heading. */
static Str mended(Arena *arena, Str text, bool opens_line)
{
    if (opens_line && regex_test(arena, "^(?=.*[IlVX])[Il1|VXH]{1,5}\\]?[.,]$", text))
        return regex_replace(
            arena, "\\]?[.,]",
            regex_replace(arena, "[l1|]", regex_replace(arena, "H", text, S("II")), S("I")),
            S("."));
    if (!has_any(text, "[]{}|"))
        return text;
    text = regex_replace(
        arena, "(?:\\|?[\\[({]\\|?|^\\|)(?=" CITED "[\\]|}])|^[|{](?=\\d{1,3}[,–-])|\\[\\|(?=\\d)",
        text, S("["));
    text = regex_replace(arena, "\\[" CITED "\\K(?:\\|?\\]\\|?|[)}|])", text, S("]"));
    text = regex_replace(arena, "(?:\\[|\\G(?!^))\\d{1,3}\\K\\.(?=" CITED "\\])", text, S(","));
    return opens_line && regex_test(arena, "^\\[\\d{1,3}$", text)
               ? str_format(arena, "%.*s]", STR_ARG(text))
               : text;
}

/* Tesseract knows no bullet, and gives some round sign that is in truth much larger. */
static void mend_bullet(Arena *arena, ScanLine *line)
{
    ScanWord *first = line->words.items;
    if (box_height(first->box) < X_HEIGHT * line->size &&
        regex_test(arena, "^[¢©®@]$", first->text)) {
        first->text = S("•");
        first->confidence = SURE_CONFIDENCE;
    }
}

static void read_line(Arena *arena, const json_t *words, size_t page, ScanLines *lines)
{
    ScanLine line = {.page = page};
    size_t confidence = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *item = json_array_get(words, i);
        ScanWord word = {str_copy(arena, json_str(json_array_get(item, PLACE_TEXT))), box_of(item),
                         number_at(item, PLACE_STEM), number_at(item, PLACE_LEANS) > 0,
                         (int)number_at(item, PLACE_CONFIDENCE)};
        word.text = mended(arena, word.text, i == 0);
        for (size_t at = 0; at < word.text.len;)
            word.letters += rune_is_alnum(utf8_next(word.text, &at));
        line.letters += word.letters;
        line.box = box_union(line.box, word.box);
        confidence += (size_t)word.confidence;
        if (word.text.len)
            VEC_PUSH(arena, &line.words, word);
    }
    if (!line.letters || confidence < LEAST_CONFIDENCE * line.words.count)
        return;
    measure_line(arena, &line);
    mend_bullet(arena, &line);
    VEC_PUSH(arena, lines, line);
}

/* Tesseract reads the labels of a list as a column of their own. Each goes before its item. */
static void return_labels(Arena *arena, ScanLine *lines, size_t count)
{
    for (ScanLine *label = lines; label < lines + count; label++) {
        for (ScanLine *item = lines;
             label->words.count == 1 && label->letters <= MAX_LABEL_LETTERS && item < lines + count;
             item++) {
            float gap = item->box.left - label->box.right;
            if (item->words.count < 2 || gap < 0 || gap > LABEL_GAP * item->size ||
                box_overlap_y(item->box, label->box) < item->size / 2)
                continue;
            VEC_EACH (const ScanWord, word, &item->words)
                VEC_PUSH(arena, &label->words, *word);
            item->words = label->words;
            item->box = box_union(item->box, label->box);
            *label = (ScanLine){.page = label->page};
        }
    }
}

/* The commonest size that is left takes all that are near it, until none is left. */
static void settle_sizes(Arena *arena, const ScanLines *lines)
{
    size_t *letters = NEW_ARRAY(arena, size_t, MAX_SIZE_STEPS + 1);
    float *settled = NEW_ARRAY(arena, float, MAX_SIZE_STEPS);
    VEC_EACH (const ScanLine, line, lines)
        letters[(size_t)(line->size * STEPS_A_POINT)] += line->letters;
    for (;;) {
        size_t peak = 0;
        for (size_t step = 1; step < MAX_SIZE_STEPS; step++)
            peak = letters[step] > letters[peak] ? step : peak;
        if (!peak)
            break;
        size_t reach = (size_t)(SIZE_REACH * (float)peak);
        for (size_t step = peak - reach; step <= MIN(peak + reach, MAX_SIZE_STEPS - 1U); step++) {
            settled[step] = letters[step] ? (float)peak / STEPS_A_POINT : settled[step];
            letters[step] = 0;
        }
    }
    VEC_EACH (ScanLine, line, lines)
        line->size = settled[(size_t)(line->size * STEPS_A_POINT)];
}

static float usual_weight(Arena *arena, const ScanLines *lines)
{
    VEC(float) weights = {0};
    VEC_EACH (const ScanLine, line, lines)
        VEC_EACH (const ScanWord, word, &line->words)
            if (word->letters > MIN_TELLING_LETTERS)
                VEC_PUSH(arena, &weights, word->stem / line->size);
    return weights.count ? median(weights.items, weights.count) : 1;
}

/* A trait holds for the whole line if most of its letters show it; else for the words that open the
 * line with it, as a run-in heading does, and for runs of words further on. */
static void settle_trait(const ScanLine *line, int trait)
{
    size_t telling = 0, showing = 0;
    VEC_EACH (const ScanWord, word, &line->words) {
        telling += word->letters >= MIN_TELLING_LETTERS ? word->letters : 0;
        showing +=
            word->letters >= MIN_TELLING_LETTERS && (word->style & trait) ? word->letters : 0;
    }
    bool is_all = 3 * showing > 2 * telling, has_trait = false;
    for (size_t i = line->words.count; i-- > 0 && telling;) {
        ScanWord *word = &line->words.items[i];
        if (word->letters >= MIN_TELLING_LETTERS)
            has_trait = (word->style & trait) && (has_trait || i == 0 || (word[-1].style & trait));
        word->style = is_all || has_trait ? word->style | trait : word->style & ~trait;
    }
}

static void settle_styles(Arena *arena, const ScanLines *lines)
{
    float usual = usual_weight(arena, lines);
    VEC_EACH (const ScanLine, line, lines) {
        VEC_EACH (ScanWord, word, &line->words)
            word->style = (word->stem / line->size > BOLD * usual ? FONT_BOLD : 0) |
                          (word->leans ? FONT_ITALIC : 0);
        settle_trait(line, FONT_BOLD);
        settle_trait(line, FONT_ITALIC);
    }
}

static void add_line(Arena *arena, PdfPage *page, const ScanLine *line, size_t first_font)
{
    PdfWord *words = NEW_ARRAY(arena, PdfWord, line->words.count);
    for (size_t i = 0; i < line->words.count; i++) {
        const ScanWord *word = &line->words.items[i];
        bool opens = i == 0 || (!line->is_turned &&
                                word->box.left - word[-1].box.right > LINE_GAP * line->size);
        Box level = {word->box.left, line->baseline - BOX_TOP * line->size, word->box.right,
                     line->baseline + BOX_BOTTOM * line->size};
        bool is_unsure = word->confidence < SURE_CONFIDENCE && has_any(word->text, "0123456789");
        words[i] = (PdfWord){.text = word->text,
                             .box = line->is_turned ? word->box : level,
                             .baseline = line->baseline,
                             .size = line->size,
                             .font = (uint16_t)(first_font + (size_t)word->style),
                             .traits = PDF_OCR | (is_unsure ? PDF_UNSURE : 0),
                             .space_before = !opens};
        if (opens)
            VEC_PUSH(
                arena, &page->lines,
                (PdfLine){&words[i], .direction = line->is_turned ? PDF_UPWARD : PDF_RIGHTWARD});
        PdfLine *last = VEC_LAST(&page->lines);
        last->word_count++;
        last->box = box_union(last->box, words[i].box);
    }
}

void ocr_replace_pages(Arena *arena, Pdf *pdf, const Str *scans)
{
    size_t first_font = pdf->fonts.count;
    if (first_font + FONT_COUNT > UINT16_MAX)
        return;
    for (int style = 0; style < FONT_COUNT; style++)
        VEC_PUSH(arena, &pdf->fonts,
                 (PdfFont){str_format(arena, "Scan %c", 'a' + style), style & FONT_BOLD,
                           style & FONT_ITALIC});
    ScanLines lines = {0};
    for (size_t i = 0; i < pdf->pages.count; i++) {
        Arena *scratch = arena_new();
        const json_t *scan = scans[i].len ? json_parse(scratch, scans[i]) : NULL;
        const json_t *own = json_object_get(scan, "lines"), *rules = json_object_get(scan, "rules");
        PdfPage *page = &pdf->pages.items[i];
        size_t before = lines.count;
        for (size_t k = 0; k < MIN(json_array_size(own), (size_t)MAX_PAGE_LINES); k++)
            read_line(arena, json_array_get(own, k), i, &lines);
        if (lines.count > before) {
            page->lines = (PdfLines){0};
            return_labels(arena, lines.items + before, lines.count - before);
        }
        for (size_t k = 0; k < json_array_size(rules) && page->images.count; k++)
            VEC_PUSH(arena, &page->rules, box_of(json_array_get(rules, k)));
        arena_free(scratch);
    }
    settle_sizes(arena, &lines);
    settle_styles(arena, &lines);
    VEC_EACH (const ScanLine, line, &lines)
        add_line(arena, &pdf->pages.items[line->page], line, first_font);
}
