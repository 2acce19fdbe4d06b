/* The bounds on what lectern reads. Sizes are after decompression. */
#ifndef LECTERN_BASE_LIMITS_H
#define LECTERN_BASE_LIMITS_H

enum {
    MIB = 1024 * 1024,
    LIMIT_PDF_BYTES = 100 * MIB,
    LIMIT_PDF_PAGES = 5000,
    LIMIT_PICTURE_PIXELS = 1500,  /* on a side */
    LIMIT_PICTURE_BYTES = 740000, /* under 1 MB in base64 too */
    LIMIT_OTHER_BYTES = 20 * MIB,
    LIMIT_IMPORT_BYTES = 64 * MIB,        /* of a BibTeX, RIS or CSL-JSON file */
    LIMIT_UNPACKED_TEXT_BYTES = 32 * MIB, /* of the XML in a DOCX, ODT or EPUB file */
    LIMIT_IMPORT_ENTRIES = 100000,
    LIMIT_DOCUMENT_BYTES = 256 * MIB, /* once it is read: see doc_size */
    LIMIT_LABEL_BYTES = 200,
    LIMIT_NESTING = 512,
    LIMIT_REDIRECTS = 10,
};

#endif
