-- +goose Up

-- An index of messages.terms that keeps no copy of them. A row's key is its group's ID above its
-- message's, in 40 bits, so that a search reads only its own group's part of each term's list.
CREATE VIRTUAL TABLE message_terms USING fts5 (terms, content = '', tokenize = 'ascii', detail = none, columnsize = 0);
INSERT INTO message_terms (message_terms, rank) VALUES ('secure-delete', 1);
INSERT INTO message_terms (rowid, terms) SELECT (group_id << 40) + id, terms FROM messages WHERE member_id IS NOT NULL;

CREATE INDEX messages_by_quote ON messages (quoted_id) WHERE quoted_id IS NOT NULL;

-- Empty unless embeddings are set up.
CREATE TABLE vectors (
    message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    group_id   INTEGER NOT NULL,
    model      INTEGER NOT NULL, -- a hash of what made the vector; 0 while it waits for one
    vector     BLOB NOT NULL -- a signed byte for each dimension; empty if the text has no vector
) STRICT;
CREATE INDEX vectors_by_model ON vectors (group_id, model, message_id);

-- +goose StatementBegin
CREATE TRIGGER drop_vector AFTER UPDATE OF text, group_id ON messages BEGIN
    UPDATE vectors SET group_id = new.group_id, model = 0, vector = x'' WHERE message_id = new.id;
END;
-- +goose StatementEnd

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
