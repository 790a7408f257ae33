-- The same change as in SQLite's migration of this name, which explains it.

-- +goose Up

ALTER TABLE switches ADD COLUMN overrides_all BIGINT NOT NULL DEFAULT 1;

ALTER TABLE questions ADD COLUMN reply_sent BIGINT NOT NULL DEFAULT 0;

UPDATE questions SET reply_sent = 1 WHERE state = 'answered' AND NOT EXISTS (
    SELECT 1 FROM outbox WHERE quoted_id = questions.message_id
        AND kind IN ('answer', 'poll', 'multi_poll', 'remark') AND outbox.state <> 'sent');

-- +goose StatementBegin
CREATE FUNCTION follow_reply() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE questions SET reply_sent = (new.state = 'sent')::int WHERE message_id = new.quoted_id;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER follow_reply AFTER UPDATE OF state ON outbox FOR EACH ROW
    WHEN (new.kind IN ('answer', 'poll', 'multi_poll', 'remark') AND 'sent' IN (old.state, new.state))
    EXECUTE FUNCTION follow_reply();
