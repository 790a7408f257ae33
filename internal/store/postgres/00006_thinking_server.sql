-- +goose Up
-- Set for a call whose reply began inside its thinking, to a fingerprint of the server and the model.
ALTER TABLE model_calls ADD COLUMN thinking_server TEXT NOT NULL DEFAULT '';
