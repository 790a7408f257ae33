-- +goose Up
CREATE TABLE summaries (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups,
    kind       TEXT NOT NULL,
    first_at   INTEGER NOT NULL,
    first_id   INTEGER NOT NULL,
    last_at    INTEGER NOT NULL,
    last_id    INTEGER NOT NULL,
    messages   INTEGER NOT NULL,
    seal       INTEGER NOT NULL,
    level      INTEGER NOT NULL,
    text       TEXT NOT NULL,
    post_id    TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX summaries_by_end ON summaries (group_id, last_at);
CREATE UNIQUE INDEX summaries_rolling ON summaries (group_id) WHERE kind = 'rolling';

CREATE TABLE digest_runs (
    group_id INTEGER PRIMARY KEY REFERENCES groups,
    slot     INTEGER NOT NULL,
    covered  INTEGER NOT NULL,
    calls    INTEGER NOT NULL,
    retry_at INTEGER NOT NULL
) STRICT;
