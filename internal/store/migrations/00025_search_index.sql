-- +goose Up

-- Which terms the messages have. Until a rebuild is complete, those after rebuilt_to may have an earlier version's.
CREATE TABLE search_index (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    version     INTEGER NOT NULL,
    rebuilt_to  INTEGER NOT NULL, -- a message's ID
    is_complete INTEGER NOT NULL
) STRICT;
INSERT INTO search_index VALUES (1, 1, 0, 1);
