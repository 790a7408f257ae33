-- +goose Up

-- How many messages people wrote in each quarter of an hour, counted from 1970. Every time zone's
-- days and hours begin on one. An import's counts are hidden as long as its messages are.
CREATE TABLE activity (
    group_id  INTEGER NOT NULL,
    quarter   INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    messages  INTEGER NOT NULL,
    PRIMARY KEY (group_id, quarter, import_id)
) STRICT, WITHOUT ROWID;
INSERT INTO activity SELECT group_id, sent_at / 900000, import_id, COUNT(*) FROM messages
    WHERE member_id IS NOT NULL GROUP BY group_id, sent_at / 900000, import_id;

-- The sums of activity, which gains up to 35,000 rows a year.
CREATE TABLE activity_totals (
    group_id  INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    messages  INTEGER NOT NULL,
    PRIMARY KEY (group_id, import_id)
) STRICT, WITHOUT ROWID;
INSERT INTO activity_totals SELECT group_id, import_id, SUM(messages) FROM activity GROUP BY group_id, import_id;

-- +goose StatementBegin
CREATE TRIGGER count_message AFTER INSERT ON messages WHEN new.member_id IS NOT NULL BEGIN
    INSERT INTO activity VALUES (new.group_id, new.sent_at / 900000, new.import_id, 1)
        ON CONFLICT (group_id, quarter, import_id) DO UPDATE SET messages = activity.messages + 1;
    INSERT INTO activity_totals VALUES (new.group_id, new.import_id, 1)
        ON CONFLICT (group_id, import_id) DO UPDATE SET messages = activity_totals.messages + 1;
END;
-- +goose StatementEnd

-- An empty row would still tell when an erased message was written.
-- +goose StatementBegin
CREATE TRIGGER uncount_message AFTER DELETE ON messages WHEN old.member_id IS NOT NULL BEGIN
    DELETE FROM activity WHERE group_id = old.group_id AND quarter = old.sent_at / 900000 AND import_id = old.import_id AND messages = 1;
    UPDATE activity SET messages = messages - 1 WHERE group_id = old.group_id AND quarter = old.sent_at / 900000 AND import_id = old.import_id;
    UPDATE activity_totals SET messages = messages - 1 WHERE group_id = old.group_id AND import_id = old.import_id;
END;
-- +goose StatementEnd

-- With id as a third column, SQLite would pass these over for the narrower indexes of all rows.
CREATE INDEX decisions_on_calls ON decisions (group_id, decided_at) WHERE reason NOT IN ('not_called', 'command');
CREATE INDEX decisions_on_failures ON decisions (group_id, decided_at) WHERE reason IN ('model_failed', 'over_budget', 'undelivered', 'gave_up');
CREATE INDEX summaries_digests ON summaries (group_id, last_at) WHERE kind = 'digest';
