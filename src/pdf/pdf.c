/* A worker streams the pages in order. If it crashes, stalls or talks nonsense, the page that it
 * owed is marked unreadable and a new worker starts at the next one.
 *
 * With a processor to spare, a relief worker starts early on the later pages. What it writes waits
 * in its pipe until it takes over, so the records are still decoded in order. */
#include "pdf/pdf.h"

#include "base/clock.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/system.h"
#include "pdf/decode.h"

#include <string.h>
#include <unistd.h>

enum {
    PAGE_DEADLINE_MS = 15 * SECOND_MS,
    DOCUMENT_DEADLINE_MS = 180 * SECOND_MS,
    MAX_WORKERS = 20,              /* a file that stops this many is given up from there on */
    MAX_OUTPUT_BYTES = 256 * MIB,  /* 5,000 pages of 1,300 words */
    FIRST_WORKER_PERCENT = 56,     /* of the pages, since it has a head start */
    MIN_RELIEVED_PAGES = 8,        /* with fewer, loading the fonts twice costs what it saves */
    MAX_RELIEVED_BYTES = 16 * MIB, /* each worker holds the file */
    HEADER_WINDOW = 1024,          /* viewers allow this much before "%PDF-" */
    LETTER_WIDTH = 612,
    LETTER_HEIGHT = 792,
};

typedef struct {
    PdfDecoder decoder;
    Str path, bytes;
    Buf received;
    size_t output_bytes;
    int64_t deadline;
    const Task *task;
    size_t last_page; /* that is wanted; 0 for all, with a relief */
    Process relief;   /* while `decoder.pause` is set, it is reading the pages after that */
} Extraction;

static bool is_done(const Extraction *job)
{
    return job->decoder.finished ||
           (job->last_page && job->decoder.pdf->pages.count >= job->last_page);
}

static bool has_budget(const Extraction *job)
{
    return job->output_bytes < MAX_OUTPUT_BYTES && clock_steady_ms() < job->deadline;
}

/* Decodes the whole records received, and keeps the rest. */
static bool consume(Extraction *job)
{
    Str rest = buf_str(&job->received);
    if (!pdf_decode(&job->decoder, &rest))
        return false;
    if (rest.len < job->received.len) {
        job->output_bytes += job->received.len - rest.len;
        memmove(job->received.ptr, rest.ptr, rest.len);
        buf_truncate(&job->received, rest.len);
    }
    return true;
}

static bool start_worker(const Extraction *job, size_t first_page, Process *process, Error *err)
{
    Arena *arena = job->decoder.arena;
    Str argument = str_format(arena, "%zu", first_page);
    return process_start(arena, job->path, &(Strs){&argument, 1, 1}, job->bytes, process, err);
}

/* If it cannot be started, the first worker does it all. */
static void start_relief(Extraction *job)
{
    PdfDecoder *decoder = &job->decoder;
    size_t half = decoder->page_count * FIRST_WORKER_PERCENT / 100;
    Error ignored;
    if (!job->last_page && decoder->page_count >= MIN_RELIEVED_PAGES &&
        decoder->pdf->pages.count < half && job->bytes.len <= MAX_RELIEVED_BYTES &&
        system_cpu_count() > 1 && start_worker(job, half + 1, &job->relief, &ignored))
        decoder->pause = half;
}

/* Listens to a worker until it is done, relieved or has failed. False only on cancellation. */
static bool follow(Extraction *job, Process *process, Error *err)
{
    const PdfDecoder *decoder = &job->decoder;
    int64_t page_deadline = clock_steady_ms() + PAGE_DEADLINE_MS;
    buf_truncate(&job->received, 0);
    while (!is_done(job) && !pdf_decoder_is_paused(decoder) && has_budget(job) &&
           clock_steady_ms() < page_deadline) {
        if (!task_check(job->task, err))
            return false;
        bool was_open = decoder->page_count > 0;
        size_t pages_before = decoder->pdf->pages.count;
        if (!process_exchange(process, &job->received) || !consume(job))
            break;
        if (decoder->pdf->pages.count > pages_before)
            page_deadline = clock_steady_ms() + PAGE_DEADLINE_MS;
        if (!was_open)
            start_relief(job);
        if (decoder->pause)
            process_feed(&job->relief);
    }
    return true;
}

static void lose_page(PdfDecoder *decoder)
{
    VEC_PUSH(decoder->arena, &decoder->pdf->pages,
             (PdfPage){.width = LETTER_WIDTH, .height = LETTER_HEIGHT, .unreadable = true});
}

static bool next_worker(Extraction *job, Process *process, Error *err)
{
    if (!pdf_decoder_is_paused(&job->decoder))
        return start_worker(job, job->decoder.pdf->pages.count + 1, process, err);
    *process = job->relief;
    job->decoder.pause = 0;
    return true;
}

static bool run_workers(Extraction *job, Error *err)
{
    PdfDecoder *decoder = &job->decoder;
    for (int turn = 0; turn < MAX_WORKERS && has_budget(job); turn++) {
        Process process;
        if (!next_worker(job, &process, err))
            return false;
        bool wanted = follow(job, &process, err);
        process_stop(&process);
        if (!wanted || is_done(job))
            return wanted;
        if (decoder->pdf->pages.count == decoder->page_count) {
            decoder->pdf->bookmarks_lost = true;
            break;
        }
        if (!pdf_decoder_is_paused(decoder))
            lose_page(decoder);
    }
    return true;
}

static bool read_pages(Extraction *job, Error *err)
{
    PdfDecoder *decoder = &job->decoder;
    bool ok = run_workers(job, err);
    if (decoder->pause)
        process_stop(&job->relief);
    while (decoder->pdf->pages.count < decoder->page_count)
        lose_page(decoder);
    return ok;
}

bool pdf_has_header(Str bytes)
{
    return str_contains(str_slice(bytes, 0, HEADER_WINDOW), S("%PDF-"));
}

static bool check_input(Str bytes, Error *err)
{
    if (bytes.len > LIMIT_PDF_BYTES)
        return FAIL(err, ERROR_LIMIT, "The PDF is over the limit of %d MiB. Split it into parts.",
                    LIMIT_PDF_BYTES / MIB);
    if (!pdf_has_header(bytes))
        return FAIL(err, ERROR_BAD_INPUT,
                    "This is not a PDF: it does not start with %%PDF. Check that the source is "
                    "the file itself, and not a page about it.");
    return true;
}

static bool check_outcome(const PdfDecoder *decoder, Error *err)
{
    if (decoder->refusal == WIRE_ENCRYPTED)
        return FAIL(err, ERROR_BAD_INPUT,
                    "The PDF is encrypted and needs a password. Save a copy without one, as with "
                    "`qpdf --password=PASSWORD --decrypt in.pdf out.pdf`, and read that.");
    if (decoder->refusal == WIRE_TOO_MANY_PAGES)
        return FAIL(err, ERROR_LIMIT, "The PDF is over the limit of %d pages. Split it into parts.",
                    LIMIT_PDF_PAGES);
    if (!decoder->finished && !decoder->page_count)
        return FAIL(err, ERROR_BAD_INPUT,
                    "The PDF reader crashed or stalled while opening this file, which is probably "
                    "damaged. Try another copy; if every PDF fails, run `lectern doctor`.");
    VEC_EACH (const PdfPage, page, &decoder->pdf->pages)
        if (!page->unreadable)
            return true;
    return FAIL(err, ERROR_BAD_INPUT,
                "The PDF is damaged or truncated, and none of its pages can be read. Download it "
                "again, or try another copy.");
}

Pdf *pdf_extract_pages(Arena *arena, Str bytes, size_t first, size_t last, const Task *task,
                       Error *err)
{
    Extraction job = {
        .decoder = {.arena = arena, .pdf = NEW(arena, Pdf)},
        .bytes = bytes,
        .received = buf_new(arena),
        .deadline = clock_steady_ms() + DOCUMENT_DEADLINE_MS,
        .task = task,
        .last_page = last,
    };
    while (job.decoder.pdf->pages.count + 1 < first)
        lose_page(&job.decoder);
    bool done = check_input(bytes, err) && pdf_find_worker(arena, &job.path, err) &&
                read_pages(&job, err) && check_outcome(&job.decoder, err);
    return done ? job.decoder.pdf : NULL;
}

Pdf *pdf_extract(Arena *arena, Str bytes, const Task *task, Error *err)
{
    return pdf_extract_pages(arena, bytes, 1, 0, task, err);
}

Pdf *pdf_extract_thriftily(Arena *arena, Str bytes, const Task *task, Error *err)
{
    return pdf_extract_pages(arena, bytes, 1, SIZE_MAX, task, err);
}

size_t pdf_page_word_count(const PdfPage *page)
{
    size_t count = 0;
    VEC_EACH (const PdfLine, line, &page->lines)
        count += line->word_count;
    return count;
}

Str pdf_line_text(Arena *arena, const PdfLine *line)
{
    size_t size = line->word_count;
    for (size_t i = 0; i < line->word_count; i++)
        size += line->words[i].text.len;
    Buf text = buf_new(arena);
    buf_reserve(&text, size);
    for (size_t i = 0; i < line->word_count; i++) {
        if (i && line->words[i].space_before)
            buf_add_char(&text, ' ');
        buf_add(&text, line->words[i].text);
    }
    return buf_str(&text);
}

bool pdf_find_worker(Arena *arena, Str *path, Error *err)
{
    *path = settings_variable("LECTERN_PDF_WORKER");
    if (path->len)
        return access(str_c(arena, *path), X_OK) == 0 ||
               FAIL(err, ERROR_SYSTEM,
                    "LECTERN_PDF_WORKER is %.*s, which cannot be run. Correct it or unset it.",
                    STR_ARG(*path));
    return process_find_helper(arena, "lectern-pdf", path, err) ||
           FAIL(err, err->kind, "%s Or set LECTERN_PDF_WORKER to its path.", err->message);
}

void pdf_add_words_in(Buf *text, const PdfPage *page, Box box, size_t most_bytes)
{
    VEC_EACH (const PdfLine, line, &page->lines) {
        if (box_overlap_y(line->box, box) <= 0)
            continue;
        for (size_t i = 0; i < line->word_count && text->len < most_bytes; i++) {
            const PdfWord *word = &line->words[i];
            if (box_holds_centre(box, word->box))
                buf_add_part(text, i == 0 || word->space_before ? S(" ") : S(""), word->text);
        }
    }
}
