-- +goose Up
-- The decision on the question that a call was made for, or 0. The call's record outlives it.
ALTER TABLE model_calls ADD COLUMN decision_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE model_calls ADD COLUMN requests BIGINT NOT NULL DEFAULT 0;
CREATE INDEX model_calls_by_decision ON model_calls (decision_id);

-- It is 0 for the decisions from before calls named them, whose cost is therefore unknown.
ALTER TABLE decisions ADD COLUMN has_known_cost BIGINT NOT NULL DEFAULT 0;
