-- From format 1 to format 2.

-- `lectern add` was given it, so the clean-up spares it. Format 1 did not record that, and so all
-- that it holds is spared.
ALTER TABLE documents ADD is_kept INTEGER NOT NULL DEFAULT 0;
UPDATE documents SET is_kept = 1;

-- Its download seems to have ended early. Format 1 did not record whose end was confirmed, and so
-- none of its downloads may be revalidated.
ALTER TABLE documents ADD is_cut INTEGER NOT NULL DEFAULT 0;
UPDATE sources SET etag = '', last_modified = '' WHERE key GLOB 'http*';

-- Of a superseded file: the newest copy, with which it is removed. For format 1, that is the next
-- current file from the same URL, or else of the same name.
ALTER TABLE documents ADD replaced_by INTEGER NOT NULL DEFAULT 0;
UPDATE documents AS old SET replaced_by = coalesce(
    (SELECT min(id) FROM documents WHERE NOT superseded AND url = old.url AND url <> ''),
    (SELECT min(id) FROM documents WHERE NOT superseded AND name = old.name AND id > old.id),
    (SELECT max(id) FROM documents WHERE NOT superseded AND name = old.name), 0)
WHERE superseded;

-- No URL holds a password or a token: see url_mask and url_cache_key.
UPDATE OR REPLACE sources SET key = url_cache_key(key) WHERE key GLOB 'http*[@=]*';
UPDATE documents SET url = url_mask(url) WHERE url GLOB '*[@=]*';
UPDATE parses SET url = url_mask(url) WHERE url GLOB '*[@=]*';

-- How many removals have traces that are still to be overwritten: see store/removal.h. What format 1
-- deleted may lie in its free pages, which are overwritten here by filling them.
ALTER TABLE last_cleanup ADD erasures_due INTEGER NOT NULL DEFAULT 0;
UPDATE last_cleanup SET erasures_due = EXISTS (SELECT 1 FROM sqlite_sequence);
CREATE TABLE filler AS
WITH RECURSIVE pages (remaining) AS (
    SELECT freelist_count FROM pragma_freelist_count
    UNION ALL SELECT remaining - 1 FROM pages WHERE remaining > 0
)
SELECT zeroblob(page_size * 3 / 4) FROM pages, pragma_page_size WHERE remaining > 0;
DROP TABLE filler;

-- When each host may be asked again. The columns are those of HostRecord in src/net/pace.h.
CREATE TABLE hosts (
    name       TEXT PRIMARY KEY,
    asked_at   INTEGER NOT NULL,
    burst      INTEGER NOT NULL,
    refused_at INTEGER NOT NULL,
    rest_ms    INTEGER NOT NULL,
    status     INTEGER NOT NULL,
    refusals   INTEGER NOT NULL
) WITHOUT ROWID;

-- A work's rarer fields, as a JSON object or '': see doc/json_parts.h. Format 1 knew a retraction only
-- as a warning.
ALTER TABLE parses ADD details TEXT NOT NULL DEFAULT '';
ALTER TABLE refs ADD details TEXT NOT NULL DEFAULT '';
UPDATE parses SET details = '{"retracted":true}' WHERE instr(warnings, 'This paper has been retracted.');
UPDATE documents SET card = substr(card, 1, length(card) - 1) || ',"retracted":true}'
WHERE instr(card, 'This paper has been retracted.');

-- The keys of retracted works, as in work_keys: see store/graph/retractions.h.
CREATE TABLE retractions (
    key      INTEGER PRIMARY KEY,
    is_proof INTEGER NOT NULL  -- a service said so of this very identifier
) STRICT;
INSERT OR IGNORE INTO retractions
SELECT key, 0 FROM work_keys k JOIN documents d ON d.id = k.document_id JOIN parses p ON p.id = d.parse_id
WHERE k.position = -1 AND p.details <> '';

-- More of the model, each a JSON object or '': see store/work_row.h.
ALTER TABLE parses ADD page_facts TEXT NOT NULL DEFAULT '';
ALTER TABLE links ADD asides TEXT NOT NULL DEFAULT '';
ALTER TABLE blocks ADD details TEXT NOT NULL DEFAULT '';

-- A file that is no PDF is kept deflated. This is its own size, or 0 for one that is kept as it is.
ALTER TABLE originals ADD inflated_size INTEGER NOT NULL DEFAULT 0;

-- A passage that is a plain stretch of a block has no `text` of its own, but these. Its `role` may
-- now be several, with a space between them.
ALTER TABLE passages ADD block_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE passages ADD start_byte INTEGER NOT NULL DEFAULT 0;
ALTER TABLE passages ADD byte_count INTEGER NOT NULL DEFAULT 0;

-- Both are empty until a file of format 1 is parsed anew.
ALTER TABLE documents ADD citation_key TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
ALTER TABLE documents ADD print_digest TEXT NOT NULL DEFAULT '';  -- see readers/pdf/notes.h
CREATE INDEX documents_by_key ON documents (citation_key);
CREATE INDEX documents_by_print ON documents (print_digest) WHERE print_digest <> '';
CREATE INDEX current_documents ON documents (id) WHERE NOT superseded;

-- The keys of stored works themselves. A record with no text has position -2.
CREATE INDEX own_keys ON work_keys (document_id, key) WHERE position < 0;

-- The entry of the user's reference manager that a document stands for. Its fields are in the
-- document's card.
CREATE TABLE imports (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    origin      TEXT NOT NULL,  -- the file or folder that it came from
    entry       TEXT NOT NULL,  -- what it is known by there
    digest      TEXT NOT NULL,  -- of all that came with it
    labels      TEXT NOT NULL   -- a JSON array of those that came with it
) STRICT;

-- The reader's highlights and comments. Each is also a passage, with the same id.
CREATE TABLE notes (
    id          INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    origin      TEXT NOT NULL,  -- the source of the annotated copy, or 'import'
    page        INTEGER NOT NULL,
    text        TEXT NOT NULL,
    comment     TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_document ON notes (document_id, origin);
CREATE TRIGGER note_deleted AFTER DELETE ON notes BEGIN
    DELETE FROM passages WHERE id = old.id;
END;

-- The keys that more than one entry has, and so the works that are cited most.
CREATE TABLE shared_keys (
    key     INTEGER PRIMARY KEY,
    entries INTEGER NOT NULL
) STRICT;
INSERT INTO shared_keys
SELECT key, count(*) FROM work_keys WHERE position >= 0 GROUP BY key HAVING count(*) > 1;
CREATE INDEX shared_keys_by_entries ON shared_keys (entries);
CREATE TRIGGER key_added BEFORE INSERT ON work_keys
WHEN new.position >= 0 AND EXISTS (SELECT 1 FROM work_keys WHERE key = new.key AND position >= 0)
AND NOT EXISTS (SELECT 1 FROM work_keys
                WHERE key = new.key AND position = new.position AND document_id = new.document_id)
BEGIN
    INSERT INTO shared_keys VALUES (new.key, 2) ON CONFLICT DO UPDATE SET entries = entries + 1;
END;
CREATE TRIGGER key_deleted AFTER DELETE ON work_keys WHEN old.position >= 0 BEGIN
    DELETE FROM shared_keys WHERE key = old.key AND entries = 2;
    UPDATE shared_keys SET entries = entries - 1 WHERE key = old.key;
END;

-- The words of the entries of each current bibliography. An id is document_id * 2^24 plus the entry's
-- position.
CREATE VIEW entry_words AS
SELECT parse_id, position, iif(raw <> '', raw, authors || ' ' || venue || ' ' || year) || ' ' || title
       || ' ' || doi || ' ' || arxiv AS words
FROM refs;
CREATE VIRTUAL TABLE entry_index USING fts5 (
    words, content = '', detail = none, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO entry_index (rowid, words)
SELECT (id << 24) + position, words FROM documents JOIN entry_words USING (parse_id);
CREATE TRIGGER bibliography_replaced AFTER UPDATE OF parse_id ON documents
WHEN new.parse_id <> old.parse_id BEGIN
    INSERT INTO entry_index (entry_index, rowid, words)
    SELECT 'delete', (old.id << 24) + position, words FROM entry_words WHERE parse_id = old.parse_id;
    INSERT INTO entry_index (rowid, words)
    SELECT (new.id << 24) + position, words FROM entry_words WHERE parse_id = new.parse_id;
END;
CREATE TRIGGER bibliography_deleted BEFORE DELETE ON documents BEGIN
    INSERT INTO entry_index (entry_index, rowid, words)
    SELECT 'delete', (old.id << 24) + position, words FROM entry_words WHERE parse_id = old.parse_id;
END;

-- Each term of the search index, with how often it occurs.
CREATE VIRTUAL TABLE passage_terms USING fts5vocab (passage_index, row);
