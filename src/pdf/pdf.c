/* A worker streams the pages in order. If it crashes, stalls or talks nonsense, the page that it
 * owed is marked unreadable and a new worker starts at the next one. */
#include "pdf/pdf.h"

#include "base/clock.h"
#include "base/limits.h"
#include "pdf/decode.h"
#include "pdf/process.h"

#include <string.h>

enum {
    PAGE_DEADLINE_MS = 15 * SECOND_MS,
    DOCUMENT_DEADLINE_MS = 180 * SECOND_MS,
    MAX_WORKERS = 20,             /* a file that stops this many is given up from there on */
    MAX_OUTPUT_BYTES = 256 * MIB, /* 5,000 pages of 1,300 words */
    HEADER_WINDOW = 1024,         /* viewers allow this much before "%PDF-" */
    LETTER_WIDTH = 612,
    LETTER_HEIGHT = 792,
};

typedef struct {
    PdfDecoder decoder;
    Buf received;
    size_t output_bytes;
    int64_t deadline;
    const Task *task;
} Extraction;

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

/* Listens to a worker until it is done or has failed. False only on cancellation. */
static bool follow(Extraction *job, PdfProcess *process, Error *err)
{
    const Pdf *pdf = job->decoder.pdf;
    int64_t page_deadline = clock_steady_ms() + PAGE_DEADLINE_MS;
    while (!job->decoder.finished && has_budget(job) && clock_steady_ms() < page_deadline) {
        if (!task_check(job->task, err))
            return false;
        size_t pages_before = pdf->pages.count;
        if (!pdf_process_exchange(process, &job->received) || !consume(job))
            break;
        if (pdf->pages.count > pages_before)
            page_deadline = clock_steady_ms() + PAGE_DEADLINE_MS;
    }
    return true;
}

static void lose_page(PdfDecoder *decoder)
{
    VEC_PUSH(decoder->arena, &decoder->pdf->pages,
             (PdfPage){.width = LETTER_WIDTH, .height = LETTER_HEIGHT, .unreadable = true});
}

static bool run_workers(Extraction *job, Str path, Str bytes, Error *err)
{
    PdfDecoder *decoder = &job->decoder;
    const Pdf *pdf = decoder->pdf;
    for (int started = 0; started < MAX_WORKERS && has_budget(job); started++) {
        Str first_page = str_format(decoder->arena, "%zu", pdf->pages.count + 1);
        PdfProcess process;
        if (!pdf_process_start(decoder->arena, path, &(Strs){&first_page, 1, 1}, bytes, &process,
                               err))
            return false;
        buf_truncate(&job->received, 0);
        bool wanted = follow(job, &process, err);
        pdf_process_stop(&process);
        if (!wanted)
            return false;
        if (decoder->finished || pdf->pages.count == decoder->page_count)
            break;
        lose_page(decoder);
    }
    decoder->pdf->bookmarks_lost = !decoder->finished && pdf->pages.count == decoder->page_count;
    while (pdf->pages.count < decoder->page_count)
        lose_page(decoder);
    return true;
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

const Pdf *pdf_extract(Arena *arena, Str bytes, const Task *task, Error *err)
{
    Extraction job = {
        .decoder = {.arena = arena, .pdf = NEW(arena, Pdf)},
        .received = buf_new(arena),
        .deadline = clock_steady_ms() + DOCUMENT_DEADLINE_MS,
        .task = task,
    };
    Str path;
    bool done = check_input(bytes, err) && pdf_find_worker(arena, &path, err) &&
                run_workers(&job, path, bytes, err) && check_outcome(&job.decoder, err);
    return done ? job.decoder.pdf : NULL;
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
