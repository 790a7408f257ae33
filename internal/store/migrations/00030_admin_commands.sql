-- +goose Up

-- A group's admins have a switch of their own, so that they can't undo what an owner has switched off.
ALTER TABLE switches ADD COLUMN admin_off_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE switches ADD COLUMN admin_member_id INTEGER REFERENCES members;

-- An admin may change only a mute that an admin has set.
ALTER TABLE mutes ADD COLUMN by_admin INTEGER NOT NULL DEFAULT 0;
