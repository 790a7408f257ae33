-- +goose Up
-- Earlier erasures may have left text in the unused space of pages, which the next scrub clears.
UPDATE scrubbing SET erasures = erasures + 1 WHERE EXISTS (SELECT 1 FROM groups);
