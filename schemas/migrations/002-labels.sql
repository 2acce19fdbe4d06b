-- The names that the user files documents under. A document may have several.
CREATE TABLE labels (
    document_id   INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    label         TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (document_id, label)
) STRICT, WITHOUT ROWID;
CREATE INDEX labels_by_label ON labels (label);

-- For the clean-up: when it last ran (one row), and the age of an answer whose document never came.
CREATE TABLE cleanup (
    ran_at        INTEGER NOT NULL
) STRICT;
INSERT INTO cleanup VALUES (0);
ALTER TABLE grobid_answers ADD COLUMN stored_at INTEGER NOT NULL DEFAULT 0;
