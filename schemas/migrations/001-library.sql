-- The library. Times are milliseconds since 1970. An unknown text is '' and an unknown number 0.

-- A file, known by its bytes.
CREATE TABLE documents (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256        TEXT NOT NULL UNIQUE,
    url           TEXT NOT NULL,  -- where it was downloaded from, after redirects
    content_type  TEXT NOT NULL,  -- as the server gave it
    name          TEXT NOT NULL,  -- the last part of its path
    parse_id      INTEGER NOT NULL DEFAULT 0,  -- the current parse
    standing      TEXT NOT NULL,  -- of that parse: unjudged, provisional or final
    note          TEXT NOT NULL,  -- why a better engine did not make it
    superseded    INTEGER NOT NULL DEFAULT 0,  -- its source now gives a newer copy
    card          TEXT NOT NULL DEFAULT '',  -- what catalogues say of it: see readers/card.h
    fetched_at    INTEGER NOT NULL,
    used_at       INTEGER NOT NULL
) STRICT;

-- The bytes themselves, so that a better parser needs no download.
CREATE TABLE originals (
    document_id   INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    bytes         BLOB NOT NULL
) STRICT;

-- What GROBID made of a file: its TEI, or its final refusal. It may arrive before the document.
CREATE TABLE grobid_answers (
    sha256        TEXT PRIMARY KEY,
    refusal       TEXT NOT NULL,
    stored_at     INTEGER NOT NULL DEFAULT 0,  -- for the clean-up, if the document never comes
    tei           BLOB NOT NULL
) STRICT;

-- The cache: what a URL or a local path gave when it was last checked.
CREATE TABLE sources (
    key           TEXT PRIMARY KEY,
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    etag          TEXT NOT NULL,  -- for a local file, its size and time of change
    last_modified TEXT NOT NULL,
    checked_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sources_by_document ON sources (document_id);

-- One reading of a file. Its rows, here and below, never change.
CREATE TABLE parses (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id    INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    route          TEXT NOT NULL,  -- the engine that was asked, which may have given flat pages
    parser_version INTEGER NOT NULL,
    fingerprint    TEXT NOT NULL,  -- of its content; cursors hold it
    kind           TEXT NOT NULL,
    engine         TEXT NOT NULL,
    engine_version TEXT NOT NULL,
    arxiv_version  INTEGER NOT NULL,
    abstract       TEXT NOT NULL,
    keywords       TEXT NOT NULL,  -- a JSON array
    warnings       TEXT NOT NULL,  -- a JSON array
    pages          INTEGER NOT NULL,
    date           TEXT NOT NULL,
    language       TEXT NOT NULL,
    images         TEXT NOT NULL,  -- a JSON array
    title TEXT NOT NULL, authors TEXT NOT NULL, year INTEGER NOT NULL, venue TEXT NOT NULL,
    volume TEXT NOT NULL, issue TEXT NOT NULL, page_range TEXT NOT NULL, publisher TEXT NOT NULL,
    doi TEXT NOT NULL, arxiv TEXT NOT NULL, pmid TEXT NOT NULL, url TEXT NOT NULL
) STRICT;
CREATE INDEX parses_by_document ON parses (document_id);
CREATE INDEX parses_by_fingerprint ON parses (fingerprint);

CREATE TABLE sections (
    parse_id      INTEGER NOT NULL REFERENCES parses ON DELETE CASCADE,
    position      INTEGER NOT NULL,  -- in reading order, from 0
    depth         INTEGER NOT NULL,
    number        TEXT NOT NULL,
    title         TEXT NOT NULL,
    role          TEXT NOT NULL,
    page          INTEGER NOT NULL,
    tokens        INTEGER NOT NULL,
    time          INTEGER NOT NULL,  -- in seconds
    anchors       TEXT NOT NULL,
    PRIMARY KEY (parse_id, position)
) STRICT, WITHOUT ROWID;

-- Markdown and plain text as they were written, a section at a time.
CREATE TABLE section_sources (
    parse_id      INTEGER NOT NULL REFERENCES parses ON DELETE CASCADE,
    section       INTEGER NOT NULL,
    source        TEXT NOT NULL,
    UNIQUE (parse_id, section)
) STRICT;

-- The links that are in no block's spans.
CREATE TABLE links (
    parse_id      INTEGER PRIMARY KEY REFERENCES parses ON DELETE CASCADE,
    links         TEXT NOT NULL  -- a JSON array
) STRICT;

-- A parse's blocks have rising ids in reading order.
CREATE TABLE blocks (
    id            INTEGER PRIMARY KEY,
    parse_id      INTEGER NOT NULL REFERENCES parses ON DELETE CASCADE,
    section       INTEGER NOT NULL,  -- its position
    type          TEXT NOT NULL,
    label         TEXT NOT NULL,
    caption_len   INTEGER NOT NULL,
    depth         INTEGER NOT NULL,
    page          INTEGER NOT NULL,
    last_page     INTEGER NOT NULL,
    page_turn     INTEGER NOT NULL,
    box_left REAL NOT NULL, box_top REAL NOT NULL, box_right REAL NOT NULL, box_bottom REAL NOT NULL,
    language      TEXT NOT NULL,
    url           TEXT NOT NULL,
    time          INTEGER NOT NULL,
    text          TEXT NOT NULL
) STRICT;
CREATE INDEX blocks_by_section ON blocks (parse_id, section);
CREATE INDEX footnotes_by_section ON blocks (parse_id, section) WHERE type = 'footnote';

-- Citations, links and emphasis, as byte ranges of a block's text. A citation's target is refs.id.
CREATE TABLE spans (
    block_id      INTEGER NOT NULL REFERENCES blocks ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    type          TEXT NOT NULL,
    start_byte    INTEGER NOT NULL,
    end_byte      INTEGER NOT NULL,
    target        TEXT NOT NULL,
    PRIMARY KEY (block_id, position)
) STRICT, WITHOUT ROWID;

-- The bibliography. `authors` is a JSON array, here as in parses.
CREATE TABLE refs (
    parse_id      INTEGER NOT NULL REFERENCES parses ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    id            TEXT NOT NULL,
    label         TEXT NOT NULL,
    raw           TEXT NOT NULL,
    page          INTEGER NOT NULL,
    title TEXT NOT NULL, authors TEXT NOT NULL, year INTEGER NOT NULL, venue TEXT NOT NULL,
    volume TEXT NOT NULL, issue TEXT NOT NULL, page_range TEXT NOT NULL, publisher TEXT NOT NULL,
    doi TEXT NOT NULL, arxiv TEXT NOT NULL, pmid TEXT NOT NULL, url TEXT NOT NULL,
    UNIQUE (parse_id, position)
) STRICT;

-- The names that the user files documents under. A document may have several.
CREATE TABLE labels (
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    label         TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (document_id, label)
) STRICT, WITHOUT ROWID;
CREATE INDEX labels_by_label ON labels (label);

-- When the clean-up last ran: one row.
CREATE TABLE last_cleanup (
    ran_at        INTEGER NOT NULL
) STRICT;
INSERT INTO last_cleanup VALUES (0);

-- The passages of each document's current parse. An id is document_id * 2^24 plus the passage's
-- position, so a search knows a match's document without reading its row.
CREATE TABLE passages (
    id            INTEGER PRIMARY KEY,
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    superseded    INTEGER NOT NULL DEFAULT 0,  -- follows its document's
    section       TEXT NOT NULL,  -- the name that reads it
    path          TEXT NOT NULL,  -- the headings above it
    role          TEXT NOT NULL,
    page          INTEGER NOT NULL,
    time          INTEGER NOT NULL,
    text          TEXT NOT NULL,
    acronyms      TEXT NOT NULL,  -- those it uses, a line each: the short form, a tab, the long one
    -- Folded and stemmed, with a space between terms, so any SQLite can check or rebuild the index.
    title_terms   TEXT NOT NULL,
    path_terms    TEXT NOT NULL,
    text_terms    TEXT NOT NULL,
    acronym_terms TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document_id);

CREATE VIEW searchable AS
SELECT id, title_terms, path_terms, text_terms, acronym_terms, role FROM passages
WHERE NOT superseded;

CREATE VIRTUAL TABLE passage_index USING fts5 (
    title_terms, path_terms, text_terms, acronym_terms, role,
    content = searchable, content_rowid = id, tokenize = "ascii tokenchars '+#.'"
);

-- New passages are indexed by the program, a document at a time. Triggers do the rest.
CREATE TRIGGER passage_deleted AFTER DELETE ON passages WHEN NOT old.superseded BEGIN
    INSERT INTO passage_index
        (passage_index, rowid, title_terms, path_terms, text_terms, acronym_terms, role)
    VALUES ('delete', old.id, old.title_terms, old.path_terms, old.text_terms, old.acronym_terms,
            old.role);
END;

CREATE TRIGGER document_superseded AFTER UPDATE OF superseded ON documents
WHEN new.superseded <> old.superseded BEGIN
    UPDATE passages SET superseded = new.superseded WHERE document_id = new.id;
    INSERT INTO passage_index
        (passage_index, rowid, title_terms, path_terms, text_terms, acronym_terms, role)
    SELECT iif(superseded, 'delete', NULL), id, title_terms, path_terms, text_terms, acronym_terms,
           role
    FROM passages WHERE document_id = new.id;
END;

-- The citation graph: the keys of each paper and of the entries of its current bibliography. Which
-- of them are one work is decided when it is asked, so the order of adding and removing is no matter.
CREATE TABLE work_keys (
    key           INTEGER NOT NULL,  -- str_hash of one of match_keys: changing either needs a migration
    position      INTEGER NOT NULL,  -- in refs, or -1 for the document itself
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (key, position, document_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_keys_by_document ON work_keys (document_id);

-- What was found out later about an entry of the current parse. It overrides what is printed.
CREATE TABLE resolved_refs (
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    title TEXT NOT NULL, doi TEXT NOT NULL, arxiv TEXT NOT NULL, pmid TEXT NOT NULL,
    PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

-- The good answers of scholarly services. A URL here holds no key and no e-mail address.
CREATE TABLE service_answers (
    url           TEXT PRIMARY KEY,
    expires_at    INTEGER NOT NULL,
    body          BLOB NOT NULL
) STRICT;
CREATE INDEX service_answers_by_expiry ON service_answers (expires_at);
