-- +goose Up

-- What a group has taught the bot: a note, one item of a list, or a document.
CREATE TABLE lessons (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id     INTEGER NOT NULL REFERENCES groups,
    kind         TEXT NOT NULL,
    title        TEXT NOT NULL,
    text         TEXT NOT NULL,
    member_id    INTEGER REFERENCES members, -- null for one from the command line or a direct chat
    by_organiser INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    message_id   INTEGER NOT NULL, -- the request, or 0
    language     TEXT NOT NULL,
    under_id     TEXT NOT NULL,
    under_lid    TEXT NOT NULL,
    under_phone  TEXT NOT NULL,
    confirmed_by TEXT NOT NULL DEFAULT '', -- the first post that showed it
    unconfirmed  INTEGER NOT NULL DEFAULT 0 -- that post was erased before it was sent
) STRICT;
CREATE INDEX lessons_by_group ON lessons (group_id, kind);
CREATE INDEX lessons_by_confirmation ON lessons (confirmed_by);
CREATE INDEX lessons_unconfirmed ON lessons (confirmed_by) WHERE unconfirmed = 1;

-- A lesson's request, or another message whose words it repeats. The row outlasts a message that expires, so that
-- forgetting its author still reaches the lesson.
CREATE TABLE lesson_sources (
    lesson_id  INTEGER NOT NULL,
    group_id   INTEGER NOT NULL REFERENCES groups,
    member_id  INTEGER NOT NULL, -- the author, or 0 for the bot
    message_id INTEGER NOT NULL,
    sent_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX lesson_sources_by_lesson ON lesson_sources (lesson_id);
CREATE INDEX lesson_sources_by_message ON lesson_sources (message_id);

-- A post that shows or repeats a lesson.
CREATE TABLE lesson_posts (
    lesson_id INTEGER NOT NULL,
    post_id   TEXT NOT NULL,
    PRIMARY KEY (lesson_id, post_id)
) STRICT;
CREATE INDEX lesson_posts_by_post ON lesson_posts (post_id);

-- They are set if what was removed is a lesson.
ALTER TABLE removals ADD COLUMN lesson_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE removals ADD COLUMN lesson_kind TEXT NOT NULL DEFAULT '';
