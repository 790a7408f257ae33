-- +goose Up

-- The retention, in seconds, under which a group was last listed. It is null for one that never was.
-- What is unlisted by now may have been listed under any retention, so its messages are kept.
ALTER TABLE groups ADD COLUMN retention INTEGER;
UPDATE groups SET retention = 0;

-- One of the bot's posts holds the words of a reminder, which can outlive the message that asked for it.
CREATE TABLE reminder_posts (
    group_id   INTEGER NOT NULL REFERENCES groups,
    member_id  INTEGER NOT NULL, -- 0 for a reminder from the command line
    message_id INTEGER NOT NULL, -- the request, or 0 if there is none or it is unknown
    post_id    TEXT NOT NULL
) STRICT;
CREATE INDEX reminder_posts_by_request ON reminder_posts (message_id);
INSERT INTO reminder_posts (group_id, member_id, message_id, post_id)
    SELECT g.id, o.member_id, o.quoted_id, o.external_id FROM outbox o
    JOIN groups g ON g.address = o.address OR 'phone:' || g.name = o.address WHERE o.kind = 'reminder';
