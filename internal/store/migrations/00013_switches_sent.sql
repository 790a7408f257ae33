-- +goose Up

-- A group's switch that was set after the one for all groups decides alone. Otherwise the group is
-- off while either of the two is.
ALTER TABLE switches ADD COLUMN overrides_all INTEGER NOT NULL DEFAULT 1;

-- Whether the reply to a question was sent. It is kept here because outbox rows are pruned and questions are not.
ALTER TABLE questions ADD COLUMN reply_sent INTEGER NOT NULL DEFAULT 0;

-- A reply whose outbox row has been pruned already is taken as sent.
UPDATE questions SET reply_sent = 1 WHERE state = 'answered' AND NOT EXISTS (
    SELECT 1 FROM outbox WHERE quoted_id = questions.message_id
        AND kind IN ('answer', 'poll', 'multi_poll', 'remark') AND outbox.state <> 'sent');

-- A reply through the phone is marked as sent before the attempt, and as failed if that fails.
-- +goose StatementBegin
CREATE TRIGGER follow_reply AFTER UPDATE OF state ON outbox
WHEN new.kind IN ('answer', 'poll', 'multi_poll', 'remark') AND 'sent' IN (old.state, new.state) BEGIN
    UPDATE questions SET reply_sent = (new.state = 'sent') WHERE message_id = new.quoted_id;
END;
-- +goose StatementEnd
