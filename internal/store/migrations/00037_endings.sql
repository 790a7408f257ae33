-- +goose Up
-- A lesson or a reminder that has ended, so that restoring a backup doesn't bring it back. Its number alone would not
-- do, since another database may give the same one to something else.
CREATE TABLE endings (
    kind       TEXT NOT NULL, -- lesson or reminder
    number     INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (kind, number, created_at)
) STRICT, WITHOUT ROWID;

-- When all of the group was last forgotten. In forgettings, that looks the same as retention.
ALTER TABLE groups ADD COLUMN forgotten_at INTEGER NOT NULL DEFAULT 0;

-- Older reminders get the time at which the database was made, which is the same in each of its backups.
ALTER TABLE reminders ADD COLUMN created_at INTEGER NOT NULL DEFAULT 0;
UPDATE reminders SET created_at = (SELECT unixepoch(MIN(tstamp)) * 1000 FROM goose_db_version);

WITH RECURSIVE given (number) AS (
    SELECT seq FROM sqlite_sequence WHERE name = 'reminders' AND seq > 0
    UNION ALL SELECT number - 1 FROM given WHERE number > 1)
INSERT INTO endings (kind, number, created_at)
    SELECT 'reminder', number, (SELECT unixepoch(MIN(tstamp)) * 1000 FROM goose_db_version) FROM given
    WHERE number NOT IN (SELECT id FROM reminders);
