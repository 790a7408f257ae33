-- +goose Up
-- The old hashes outlived their messages, and a short text could be found from one by guessing.
DROP TABLE notifications;

-- What tells a second posting of a stored message. It goes with the message.
CREATE TABLE notifications (
    message_id  BIGINT PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    id_hash     BIGINT NOT NULL, -- of the id and the time that the phone sent
    text_hash   BIGINT NOT NULL,
    received_at BIGINT NOT NULL
);
CREATE INDEX notifications_by_text ON notifications (text_hash);
CREATE INDEX notifications_by_time ON notifications (received_at);

-- The notification that the phone still shows for a group, and may post again after its message is erased.
CREATE TABLE last_notifications (
    group_id    BIGINT PRIMARY KEY REFERENCES groups ON DELETE CASCADE,
    checksum    BIGINT NOT NULL, -- 8 bits: too few to tell its text
    received_at BIGINT NOT NULL
);
