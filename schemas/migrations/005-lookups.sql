-- The good answers of scholarly services. A URL here holds no key and no e-mail address.
CREATE TABLE lookups (
    url TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL,
    body BLOB NOT NULL
) STRICT;

CREATE INDEX lookups_by_expiry ON lookups (expires_at);
