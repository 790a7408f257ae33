-- +goose Up

-- An index of messages.terms that keeps no copy of them. A row's key is its group's ID above its
-- message's, in 40 bits, so that a search reads only its own group's part of each term's list.
CREATE VIRTUAL TABLE message_terms USING fts5 (terms, content = '', tokenize = 'ascii', detail = none, columnsize = 0);
INSERT INTO message_terms (message_terms, rank) VALUES ('secure-delete', 1);
INSERT INTO message_terms (rowid, terms) SELECT (group_id << 40) + id, terms FROM messages WHERE member_id IS NOT NULL;

-- A message is here once the model has had it. Its vector is empty if there was nothing to embed.
CREATE TABLE vectors (
    message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    group_id   INTEGER NOT NULL,
    vector     BLOB NOT NULL
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER index_message AFTER INSERT ON messages WHEN new.member_id IS NOT NULL BEGIN
    INSERT INTO message_terms (rowid, terms) VALUES ((new.group_id << 40) + new.id, new.terms);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER reindex_message AFTER UPDATE OF terms, group_id ON messages WHEN old.member_id IS NOT NULL BEGIN
    INSERT INTO message_terms (message_terms, rowid, terms) VALUES ('delete', (old.group_id << 40) + old.id, old.terms);
    INSERT INTO message_terms (rowid, terms) VALUES ((new.group_id << 40) + new.id, new.terms);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER unindex_message AFTER DELETE ON messages WHEN old.member_id IS NOT NULL BEGIN
    INSERT INTO message_terms (message_terms, rowid, terms) VALUES ('delete', (old.group_id << 40) + old.id, old.terms);
END;
-- +goose StatementEnd
