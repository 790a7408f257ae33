-- +goose Up

-- Which terms the messages have. Until a rebuild is complete, those after rebuilt_to may have an earlier version's.
CREATE TABLE search_index (
    id          BIGINT PRIMARY KEY CHECK (id = 1),
    version     BIGINT NOT NULL,
    rebuilt_to  BIGINT NOT NULL, -- a message's ID
    is_complete BIGINT NOT NULL
);
INSERT INTO search_index VALUES (1, 1, 0, 1);
