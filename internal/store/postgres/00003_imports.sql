-- The same changes as in SQLite's 00009_imports.sql, which explains them.

-- +goose Up

ALTER TABLE messages ADD COLUMN forwarded BIGINT NOT NULL DEFAULT 0;

-- A view keeps the columns that its table had when the view was made.
CREATE OR REPLACE VIEW history AS SELECT * FROM messages WHERE import_id NOT IN (SELECT id FROM imports);

CREATE TABLE timer_spans (
    address    TEXT NOT NULL,
    first_seen BIGINT NOT NULL,
    last_seen  BIGINT NOT NULL,
    lifetime   BIGINT NOT NULL,
    PRIMARY KEY (address, first_seen)
);

CREATE TABLE self_chosen_names (
    group_id    BIGINT NOT NULL REFERENCES groups,
    folded_name TEXT NOT NULL,
    PRIMARY KEY (group_id, folded_name)
);
