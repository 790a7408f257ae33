-- +goose Up

-- What members asked and the bot couldn't answer. Its ID is the number that owners see.
CREATE TABLE gaps (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id  INTEGER NOT NULL REFERENCES groups,
    is_open   INTEGER NOT NULL,
    note_id   INTEGER REFERENCES lessons ON DELETE CASCADE, -- the owner's answer
    own_title TEXT NOT NULL DEFAULT '' -- the note's title once no question is left, in the owner's own words
) STRICT;
CREATE INDEX gaps_by_group ON gaps (group_id, is_open);
CREATE INDEX gaps_by_note ON gaps (note_id);

-- One of a gap's like questions. The row stays after the gap is closed, so that a late thumbs-down doesn't open another.
CREATE TABLE gap_questions (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    gap_id        INTEGER NOT NULL REFERENCES gaps ON DELETE CASCADE,
    message_id    INTEGER NOT NULL,
    wording       TEXT NOT NULL, -- in a closed gap, the title that this question would give the note, or empty
    disliked_post TEXT NOT NULL, -- the answer that got a thumbs-down, or empty if the question got no answer
    created_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX gap_questions_by_gap ON gap_questions (gap_id);
CREATE INDEX gap_questions_by_message ON gap_questions (message_id);

-- The question's own message, or another whose words its wording has.
CREATE TABLE gap_sources (
    question_id INTEGER NOT NULL REFERENCES gap_questions ON DELETE CASCADE,
    message_id  INTEGER NOT NULL
) STRICT;
CREATE INDEX gap_sources_by_question ON gap_sources (question_id);
CREATE INDEX gap_sources_by_message ON gap_sources (message_id);

-- A post that lists a gap for an owner. The row outlasts the gap, so that a reply is read as the post was written.
CREATE TABLE gap_posts (
    post_id   TEXT NOT NULL,
    gap_id    INTEGER NOT NULL,
    is_report INTEGER NOT NULL, -- the daily message, which all owners get
    PRIMARY KEY (post_id, gap_id)
) STRICT;
CREATE INDEX gap_posts_by_gap ON gap_posts (gap_id);
