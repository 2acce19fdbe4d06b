/* Binary formats are known by their magic numbers. Anything else is decoded first, so that the
 * patterns for text hold in every encoding, and they look only at its start. */
#include "readers/evidence.h"

#include "base/regex.h"

enum {
    SNIFFED_BYTES = 4096,
    SNIFFED_TEXT_BYTES = 16384,
    BYTES_PER_CONTROL = 32, /* random bytes have one control character in ten; text next to none */
};

typedef struct {
    const char *name;
    Str magic;
    size_t offset;
    Str member;       /* a further mark, anywhere in the file */
    bool may_be_text; /* a text could start so too */
} Magic;

#define ZIP STR_INIT("PK\3\4")

static const Magic MAGICS[] = {
    {"a PNG image", STR_INIT("\x89PNG")},
    {"a JPEG image", STR_INIT("\xFF\xD8\xFF")},
    {"a GIF image", STR_INIT("GIF87a")},
    {"a GIF image", STR_INIT("GIF89a")},
    {"a WebP image", STR_INIT("WEBPVP8"), 8},
    {"a TIFF image", STR_INIT("II*\0")},
    {"a TIFF image", STR_INIT("MM\0*")},
    {"a BMP image", STR_INIT("BM"), .may_be_text = true},
    {"an AVIF image", STR_INIT("ftypavif"), 4},
    {"a HEIC image", STR_INIT("ftypheic"), 4},
    {"an icon image", STR_INIT("\0\0\1\0")},
    {"an EPUB book", ZIP, .member = STR_INIT("application/epub+zip")},
    {"an OpenDocument text", ZIP, .member = STR_INIT("application/vnd.oasis.opendocument.text")},
    {"an OpenDocument file", ZIP, .member = STR_INIT("application/vnd.oasis.opendocument")},
    {"a Word document (DOCX)", ZIP, .member = STR_INIT("word/document.xml")},
    {"an Excel workbook (XLSX)", ZIP, .member = STR_INIT("xl/workbook.xml")},
    {"a PowerPoint presentation (PPTX)", ZIP, .member = STR_INIT("ppt/presentation.xml")},
    {"a ZIP archive", ZIP},
    {"a ZIP archive", STR_INIT("PK\5\6")},
    {"an old Microsoft Office file (DOC, XLS or PPT)", STR_INIT("\xD0\xCF\x11\xE0")},
    {"an RTF document", STR_INIT("{\\rtf1")},
    {"a PostScript file", STR_INIT("%!PS")},
    {"a DjVu document", STR_INIT("AT&TFORM")},
    {"a DVI file", STR_INIT("\xF7\2")},
    {"a gzip archive", STR_INIT("\x1F\x8B")},
    {"a bzip2 archive", STR_INIT("1AY&SY"), 4},
    {"an xz archive", STR_INIT("\3757zXZ")},
    {"a Zstandard archive", STR_INIT("(\xB5/\xFD")},
    {"a 7-Zip archive", STR_INIT("7z\xBC\xAF")},
    {"a RAR archive", STR_INIT("Rar!\x1A")},
    {"a tar archive", STR_INIT("ustar"), 257, .may_be_text = true},
    {"MP3 audio", STR_INIT("ID3"), .may_be_text = true},
    {"MP3 audio", STR_INIT("\xFF\xFB")},
    {"WAV audio", STR_INIT("WAVEfmt"), 8},
    {"FLAC audio", STR_INIT("fLaC")},
    {"Ogg audio or video", STR_INIT("OggS\0")},
    {"M4A audio", STR_INIT("ftypM4A"), 4},
    {"an MP4 or QuickTime video", STR_INIT("ftyp"), 4, .may_be_text = true},
    {"a WebM or Matroska video", STR_INIT("\x1A\x45\xDF\xA3")},
    {"an AVI video", STR_INIT("AVI LIST"), 8},
    {"an ELF executable", STR_INIT("\177ELF")},
    {"a Windows executable", STR_INIT("MZ"), .may_be_text = true},
    {"a Mach-O executable", STR_INIT("\xCF\xFA\xED\xFE")},
    {"a WebAssembly module", STR_INIT("\0asm")},
    {"an SQLite database", STR_INIT("SQLite format 3\0")},
    {"an HDF5 data file", STR_INIT("\x89HDF")},
    {"a Parquet data file", STR_INIT("PAR1"), .may_be_text = true},
    {"a WOFF font", STR_INIT("wOF"), .may_be_text = true},
};

/* Backspace and escape are in manual pages and logs, so they do not count. */
static bool is_full_of_controls(Str start)
{
    size_t controls = 0;
    for (size_t i = 0; i < start.len; i++) {
        char c = start.ptr[i];
        controls += (unsigned char)c < ' ' && !ascii_is_space(c) && c != '\b' && c != '\033';
    }
    return controls > 1 && controls * BYTES_PER_CONTROL > start.len;
}

static const char *name_binary(Str bytes, Str content_type)
{
    bool is_noise = is_full_of_controls(str_slice(bytes, 0, SNIFFED_BYTES)) &&
                    !encoding_is_wide(bytes, content_type);
    for (const Magic *row = MAGICS; row < MAGICS + COUNT_OF(MAGICS); row++)
        if (str_starts(str_skip(bytes, row->offset), row->magic) &&
            (is_noise || !row->may_be_text) &&
            (!row->member.len || str_contains(bytes, row->member)))
            return row->name;
    return is_noise ? "binary data" : NULL;
}

static bool bytes_match(const Evidence *file, const char *pattern)
{
    return regex_test(file->arena, pattern, str_slice(file->bytes, 0, SNIFFED_BYTES));
}

bool evidence_matches(const Evidence *file, const char *pattern)
{
    return regex_test(file->arena, pattern, file->start);
}

Evidence evidence_gather(Arena *arena, Str bytes, Str content_type, Str name)
{
    Evidence file = {arena, bytes, name_binary(bytes, content_type)};
    Str parameters = content_type;
    file.type = str_lower(arena, str_trim(str_cut(&parameters, ';')));
    size_t dot = str_find_last(name, '.');
    if (dot != STR_NOT_FOUND)
        file.extension = str_lower(arena, str_skip(name, dot + 1));
    if (!file.binary && !evidence_is_pdf(&file))
        file.decoded = encoding_decode(arena, bytes, content_type);
    file.start = str_slice(str_trim(file.decoded.text), 0, SNIFFED_TEXT_BYTES);
    return file;
}

bool evidence_has_pdf_header(const Evidence *file)
{
    return bytes_match(file, "%PDF-\\d");
}

/* Junk may precede the header, but then a text that quotes one must not pass, nor an archive that
 * holds a PDF. */
bool evidence_is_pdf(const Evidence *file)
{
    if (bytes_match(file, "^[\\s\\x{FEFF}]*%PDF-\\d(?![.\\d]* +[a-z]{2})"))
        return true;
    return str_equal(str_from(file->binary), S("binary data")) && evidence_has_pdf_header(file);
}
