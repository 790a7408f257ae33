-- +goose Up

-- The address of the community that the group belongs to, if any.
ALTER TABLE rooms ADD COLUMN community TEXT NOT NULL DEFAULT '';

-- An answer that repeats announcements. Our copies of it go once its group may no longer read them.
CREATE TABLE announcement_posts (
    reader_id INTEGER NOT NULL REFERENCES groups,
    source_id INTEGER NOT NULL REFERENCES groups, -- the announcement group
    post_id   TEXT NOT NULL,
    PRIMARY KEY (reader_id, source_id, post_id)
) STRICT, WITHOUT ROWID;
