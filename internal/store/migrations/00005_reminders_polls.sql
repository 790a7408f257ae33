-- +goose Up
CREATE TABLE reminders (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups,
    member_id  INTEGER REFERENCES members, -- null for one from the command line
    message_id INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    hebrew     INTEGER NOT NULL,
    due_at     INTEGER NOT NULL,
    repeat     TEXT NOT NULL -- an iCalendar rule, or empty
) STRICT;
CREATE INDEX reminders_by_time ON reminders (due_at);

-- A vote can arrive before its poll is stored, so it goes by WhatsApp's ID.
CREATE TABLE votes (
    group_id  INTEGER NOT NULL REFERENCES groups,
    poll_id   TEXT NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    choices   TEXT NOT NULL, -- the options' hashes, with spaces between
    voted_at  INTEGER NOT NULL,
    PRIMARY KEY (group_id, poll_id, member_id)
) STRICT;
CREATE INDEX messages_polls ON messages (group_id, sent_at) WHERE kind = 'poll';
