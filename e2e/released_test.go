package e2e

import (
	"path/filepath"

	"beckon/internal/watest"
)

// release is a folder with what the first release wrote and printed. scripts/released-data makes them.
type release string

const (
	releaseOnSQLite   release = "testdata/released/sqlite"
	releaseOnPostgres release = "testdata/released/postgres"
)

// releasedDeletedID is the ID of a message that its author deleted.
const releasedDeletedID = "DELETED"

func (r release) home() string   { return filepath.Join(string(r), "home") }
func (r release) dump() string   { return filepath.Join(string(r), "dump.sql") }
func (r release) device() string { return filepath.Join(string(r), "device.json") }

func (r release) printed(name string) string {
	return filepath.Join(string(r), "printed", name+".jsonl")
}

// releasedCommands has the commands whose output is kept, by name. None of it changes as time passes.
func releasedCommands() map[string][]string {
	return map[string][]string{
		"export":       {"export", "--group", "Book club"},
		"export-trip":  {"export", "--group", "Trip"},
		"members":      {"members", "list", "--group", "Book club", "--json"},
		"members-trip": {"members", "list", "--group", "Trip", "--json"},
		"reminders":    {"reminders", "list", "--json"},
		"digests":      {"digest", "--group", "Book club", "--stored", "--since", "2023-01-01", "--until", "2200-01-01", "--json"},
		"usage":        {"usage", "--since", "2023-01-01"},
	}
}

// releasedCast is the people and the groups of a release's data.
type releasedCast struct {
	*room
	Trip *watest.Group
	// Gil has opted out, and Rafi is muted.
	Gil, Rafi *watest.Member
}

// newReleasedCast gives everyone the same address on each server, since those go by the order of creation.
func newReleasedCast(in *install) releasedCast {
	c := releasedCast{room: &room{install: in, Owner: in.WhatsApp.Phone()}}
	c.Dana, c.Omer = in.WhatsApp.NewMember("Dana", "15550100002"), in.WhatsApp.NewMember("עומר", "15550100003")
	c.Gil, c.Rafi = in.WhatsApp.NewMember("Gil", "15550100004"), in.WhatsApp.NewMember("Rafi", "15550100005")
	// Messages with a timer would be gone before the data is read.
	c.Group = in.WhatsApp.NewGroup("Book club", watest.Admins(c.Dana), watest.Members(c.Omer, c.Gil, c.Rafi), watest.Timer(0))
	c.Trip = in.WhatsApp.NewGroup("Trip", watest.Members(c.Dana, c.Omer), watest.Timer(0))
	return c
}
