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
