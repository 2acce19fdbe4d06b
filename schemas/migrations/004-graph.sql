-- The citation graph: the keys of each paper and of the entries of its current bibliography. Which
-- of them are one work is decided when it is asked, so the order of adding and removing is no matter.
CREATE TABLE work_keys (
    key           INTEGER NOT NULL,  -- a hash of a DOI, a title or the like
    position      INTEGER NOT NULL,  -- in refs, or -1 for the document itself
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (key, position, document_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_keys_by_document ON work_keys (document_id);

-- What was found out later about an entry of the current parse. It overrides what is printed.
CREATE TABLE learned (
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    title TEXT NOT NULL, doi TEXT NOT NULL, arxiv TEXT NOT NULL, pmid TEXT NOT NULL,
    PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;
