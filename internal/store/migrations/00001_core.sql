-- Times are Unix milliseconds, and 0 means never. Durations are seconds.

-- +goose Up
CREATE TABLE groups (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT NOT NULL, -- as the owner listed it, whatever WhatsApp calls it now
    folded_name  TEXT NOT NULL,
    address      TEXT UNIQUE,
    cap_reset_at INTEGER NOT NULL DEFAULT 0,
    imported_to  INTEGER NOT NULL DEFAULT 0 -- the time of its latest imported message
) STRICT;

CREATE TABLE members (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    lid   TEXT UNIQUE,
    phone TEXT UNIQUE,
    name  TEXT NOT NULL,
    renamed INTEGER NOT NULL DEFAULT 0 -- anyone can take another's name, so a changed one proves less
) STRICT;

-- Whom a name stands for, where a source gives nothing more.
CREATE TABLE member_names (
    group_id    INTEGER NOT NULL REFERENCES groups,
    folded_name TEXT NOT NULL,
    member_id   INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (group_id, folded_name)
) STRICT;

CREATE TABLE messages (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id    INTEGER NOT NULL REFERENCES groups,
    member_id   INTEGER REFERENCES members, -- null for the bot
    source      TEXT NOT NULL,
    external_id TEXT,
    sent_at     INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    text        TEXT NOT NULL,
    terms       TEXT NOT NULL, -- what it is found by
    digest      INTEGER NOT NULL, -- 16 bits: enough to know it again in its minute, too few to tell its text
    tally       TEXT NOT NULL DEFAULT '', -- a poll's votes for each option
    import_id   INTEGER NOT NULL DEFAULT 0,
    quoted_id   INTEGER, -- no foreign key: an ID is never reused, and a quote outlives its target
    edited_at   INTEGER NOT NULL DEFAULT 0,
    expires_at  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX messages_by_external_id ON messages (group_id, external_id, member_id) WHERE external_id IS NOT NULL;
CREATE INDEX messages_by_time ON messages (group_id, sent_at);
CREATE INDEX messages_by_member ON messages (member_id, group_id, sent_at);
CREATE INDEX messages_by_expiry ON messages (expires_at) WHERE expires_at > 0;

-- An import under way. Its messages are hidden until this row goes.
CREATE TABLE imports (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups,
    after_id   INTEGER NOT NULL, -- its messages have higher IDs
    touched_at INTEGER NOT NULL
) STRICT;

CREATE VIEW history AS SELECT * FROM messages WHERE import_id NOT IN (SELECT id FROM imports);

-- A deleted message's ID, so that it stays deleted whichever of the two arrives first.
CREATE TABLE deletions (
    group_id    INTEGER NOT NULL REFERENCES groups,
    external_id TEXT NOT NULL,
    member_id   INTEGER NOT NULL, -- whose message it may be; 0 for anyone's
    PRIMARY KEY (group_id, external_id, member_id)
) STRICT, WITHOUT ROWID;

-- An erased message's digest, so that no import brings it back.
CREATE TABLE erased_digests (
    group_id INTEGER NOT NULL REFERENCES groups,
    digest   INTEGER NOT NULL,
    minute   INTEGER NOT NULL,
    member_id INTEGER NOT NULL, -- 0 where the digest tells enough without its sender
    PRIMARY KEY (group_id, digest, minute, member_id)
) STRICT, WITHOUT ROWID;

-- Nothing that a member, or with member 0 anyone, wrote before a time may be stored.
CREATE TABLE forgettings (
    group_id    INTEGER NOT NULL REFERENCES groups,
    member_id   INTEGER NOT NULL,
    before_time INTEGER NOT NULL,
    through_id  INTEGER NOT NULL, -- nor these messages, whatever their time
    pending     INTEGER NOT NULL, -- some may still be there
    PRIMARY KEY (group_id, member_id)
) STRICT;

CREATE TABLE opt_outs (
    group_id  INTEGER NOT NULL REFERENCES groups,
    member_id INTEGER NOT NULL REFERENCES members,
    from_time INTEGER NOT NULL,
    to_time   INTEGER NOT NULL
) STRICT;
CREATE INDEX opt_outs_by_member ON opt_outs (group_id, member_id);

-- One of the bot's posts repeats words of a message, so our copies of it go when the message does.
CREATE TABLE echoes (
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    post_id    TEXT NOT NULL,
    PRIMARY KEY (message_id, post_id)
) STRICT, WITHOUT ROWID;

-- Posts that must still be taken out of the link's own store of what it sent.
CREATE TABLE retractions (
    post_id TEXT PRIMARY KEY
) STRICT;

-- How many erasures may still have their text in a write-ahead log.
CREATE TABLE scrubbing (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    erasures INTEGER NOT NULL
) STRICT;
INSERT INTO scrubbing VALUES (1, 0);

CREATE TABLE decisions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups,
    member_id  INTEGER NOT NULL REFERENCES members,
    message_id INTEGER NOT NULL,
    decided_at INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    detail     TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX decisions_by_time ON decisions (group_id, decided_at);

-- A question keeps its place under the caps when its message is deleted.
CREATE TABLE questions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id     INTEGER NOT NULL REFERENCES groups,
    member_id    INTEGER NOT NULL REFERENCES members,
    message_id   INTEGER NOT NULL UNIQUE,
    decision_id  INTEGER NOT NULL,
    asked_at     INTEGER NOT NULL,
    accepted_at  INTEGER NOT NULL,
    state        TEXT NOT NULL, -- open, answered, failed, cancelled or dropped
    attempts     INTEGER NOT NULL DEFAULT 0,
    steps        INTEGER NOT NULL DEFAULT 0, -- the calls that a catch-up has made so far
    awaited      TEXT NOT NULL, -- the topic of the bot's own request that it answers, if any
    awaited_for  INTEGER NOT NULL, -- and the message that led to that request
    leased_until INTEGER NOT NULL DEFAULT 0,
    finished_at  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX questions_by_time ON questions (group_id, accepted_at);
CREATE INDEX questions_open ON questions (id) WHERE state = 'open';

-- The bot asked this member something, and their next reply to it is the answer.
CREATE TABLE requests (
    group_id   INTEGER NOT NULL REFERENCES groups,
    member_id  INTEGER NOT NULL REFERENCES members,
    topic      TEXT NOT NULL,
    post_cause TEXT NOT NULL, -- the outbox row that asks it
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (group_id, member_id)
) STRICT;

CREATE TABLE outbox (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    cause       TEXT NOT NULL UNIQUE, -- what it is sent for, so that nothing is sent twice
    kind        TEXT NOT NULL,
    address     TEXT NOT NULL,
    external_id TEXT NOT NULL UNIQUE,
    text        TEXT NOT NULL, -- emptied when the row ends
    quoted_id   INTEGER NOT NULL,
    member_id   INTEGER NOT NULL, -- whom it mentions, or 0
    sound       BLOB, -- a voice note, with its length and waveform; emptied with the text
    seconds     INTEGER NOT NULL,
    waveform    BLOB,
    decision_id INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    expires_at  INTEGER NOT NULL,
    state       TEXT NOT NULL, -- waiting, sent, failed or dropped
    attempts    INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX outbox_by_quote ON outbox (quoted_id);
CREATE INDEX outbox_waiting ON outbox (address, id) WHERE state = 'waiting';

CREATE TABLE model_calls (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id           INTEGER REFERENCES groups,
    purpose            TEXT NOT NULL,
    backend            TEXT NOT NULL,
    model              TEXT NOT NULL,
    started_at         INTEGER NOT NULL,
    milliseconds       INTEGER NOT NULL,
    input_tokens       INTEGER NOT NULL,
    output_tokens      INTEGER NOT NULL,
    cache_read_tokens  INTEGER NOT NULL,
    cache_write_tokens INTEGER NOT NULL,
    web_searches       INTEGER NOT NULL,
    cost_usd           REAL NOT NULL,
    fault              TEXT NOT NULL,
    detail             TEXT NOT NULL
) STRICT;
CREATE INDEX model_calls_by_time ON model_calls (started_at);

-- In switches and tones, group 0 stands for every group without a row of its own.
CREATE TABLE switches (
    group_id  INTEGER PRIMARY KEY,
    off_until INTEGER NOT NULL
) STRICT;

CREATE TABLE tones (
    group_id INTEGER PRIMARY KEY,
    sarcasm  INTEGER NOT NULL
) STRICT;

CREATE TABLE mutes (
    group_id    INTEGER NOT NULL REFERENCES groups,
    member_id   INTEGER NOT NULL REFERENCES members,
    muted_until INTEGER NOT NULL,
    PRIMARY KEY (group_id, member_id)
) STRICT;

-- What the owner has been told and need not hear again.
CREATE TABLE warnings (
    topic     TEXT PRIMARY KEY,
    raised_at INTEGER NOT NULL
) STRICT;

CREATE TABLE link (
    id            INTEGER PRIMARY KEY CHECK (id = 1),
    state         TEXT NOT NULL DEFAULT 'unlinked',
    cause         TEXT NOT NULL DEFAULT '',
    remedy        TEXT NOT NULL DEFAULT '',
    changed_at    INTEGER NOT NULL DEFAULT 0,
    lid           TEXT NOT NULL DEFAULT '',
    phone         TEXT NOT NULL DEFAULT '',
    phone_seen_at INTEGER NOT NULL DEFAULT 0,
    started_at    INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO link (id) VALUES (1);

-- The account's groups, listed or not, so that they can be chosen by name while the bot runs.
CREATE TABLE rooms (
    address  TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    size     INTEGER NOT NULL,
    lifetime INTEGER NOT NULL
) STRICT;

CREATE TABLE room_admins (
    address TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    lid     TEXT NOT NULL,
    phone   TEXT NOT NULL
) STRICT;
CREATE INDEX room_admins_by_room ON room_admins (address);

-- Where the history that the phone sent at pairing can be downloaded, once groups are listed.
CREATE TABLE pending_history (
    id       TEXT PRIMARY KEY,
    notice   BLOB NOT NULL,
    since    INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at   INTEGER NOT NULL DEFAULT 0
) STRICT;
