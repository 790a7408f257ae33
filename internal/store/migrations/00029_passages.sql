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
    group_id      INTEGER NOT NULL REFERENCES groups,
    page          INTEGER NOT NULL, -- 0 in a file that has no pages
    heading       TEXT NOT NULL,
    terms_version INTEGER NOT NULL,
    text          TEXT NOT NULL,
    terms         TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_upload ON passages (upload_id, page);

-- It is to passages.terms what message_terms is to messages.terms.
CREATE VIRTUAL TABLE passage_terms USING fts5 (terms, content = '', tokenize = 'ascii', detail = none, columnsize = 0);
INSERT INTO passage_terms (passage_terms, rank) VALUES ('secure-delete', 1);

-- +goose StatementBegin
CREATE TRIGGER index_passage AFTER INSERT ON passages BEGIN
    INSERT INTO passage_terms (rowid, terms) VALUES ((new.group_id << 40) + new.id, new.terms);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER reindex_passage AFTER UPDATE OF terms ON passages WHEN old.terms <> new.terms BEGIN
    INSERT INTO passage_terms (passage_terms, rowid, terms) VALUES ('delete', (old.group_id << 40) + old.id, old.terms);
    INSERT INTO passage_terms (rowid, terms) VALUES ((new.group_id << 40) + new.id, new.terms);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER unindex_passage AFTER DELETE ON passages BEGIN
    INSERT INTO passage_terms (passage_terms, rowid, terms) VALUES ('delete', (old.group_id << 40) + old.id, old.terms);
END;
-- +goose StatementEnd
