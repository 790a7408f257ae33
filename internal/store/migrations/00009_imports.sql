-- +goose Up

-- The sender passed the message on and did not write it.
ALTER TABLE messages ADD COLUMN forwarded INTEGER NOT NULL DEFAULT 0;

-- The disappearing timer of the account's groups as Beckon saw it, with a row for each value in turn.
CREATE TABLE timer_spans (
    address    TEXT NOT NULL,
    first_seen INTEGER NOT NULL,
    last_seen  INTEGER NOT NULL,
    lifetime   INTEGER NOT NULL, -- 0 while the timer was off
    PRIMARY KEY (address, first_seen)
) STRICT;

-- The names that an export showed as a person's own choice. Anyone can take such a name.
CREATE TABLE self_chosen_names (
    group_id    INTEGER NOT NULL REFERENCES groups,
    folded_name TEXT NOT NULL,
    PRIMARY KEY (group_id, folded_name)
) STRICT;
