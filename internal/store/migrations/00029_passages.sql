-- +goose Up

-- The text of one version of a document. It is written and erased in batches, and is found only while it has a
-- lesson. Without one, it is erased once held_until has passed.
CREATE TABLE uploads (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    lesson_id  INTEGER REFERENCES lessons ON DELETE SET NULL,
    name       TEXT NOT NULL,
    held_until INTEGER NOT NULL
) STRICT;
CREATE INDEX uploads_by_lesson ON uploads (lesson_id);

CREATE TABLE passages (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    upload_id     INTEGER NOT NULL REFERENCES uploads,
    page          INTEGER NOT NULL, -- 0 in a file that has no pages
    heading       TEXT NOT NULL,
    terms_version INTEGER NOT NULL,
    text          TEXT NOT NULL,
    terms         TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_upload ON passages (upload_id, page);

-- The index of passages.terms, which are hashes. It is a plain table, since an upload's rows then lie together and are
-- erased in a moment. Erasing a handbook's terms securely from FTS5 takes most of a minute.
CREATE TABLE passage_terms (
    upload_id  INTEGER NOT NULL REFERENCES uploads,
    term       TEXT NOT NULL,
    passage_id INTEGER NOT NULL,
    PRIMARY KEY (upload_id, term, passage_id)
) STRICT, WITHOUT ROWID;
