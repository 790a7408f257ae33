package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Lineage says how the present database is related to a backup.
type Lineage int

// The values of Lineage.
const (
	// LineageLater is the backup's own history, at the time of the backup or after it.
	LineageLater Lineage = iota
	// LineageEarlier is that history before the backup, as after an earlier backup was restored to an empty folder.
	LineageEarlier
	// LineageOther was begun anew, or is another installation's.
	LineageOther
)

// LineageOf compares a backup, before CarryOver, with the present database. It is for SQLite only.
func (r Reader) LineageOf(ctx context.Context, present Reader) (Lineage, error) {
	own, err := r.progress(ctx)
	if err != nil {
		return LineageLater, err
	}
	presents, err := present.progress(ctx)
	if err != nil {
		return LineageLater, err
	}
	if !own.origin.Equal(presents.origin) {
		return LineageOther, nil
	}
	if presents.lastGiven < own.lastGiven {
		return LineageEarlier, nil
	}
	return LineageLater, nil
}

// progress says which history a database holds, and how far that has come.
type progress struct {
	// origin is when the database was made, to the second. Each of its backups has the same.
	origin time.Time
	// lastGiven is the highest ID that a message has had, even one that has been erased.
	lastGiven chat.MessageID
}

func (r Reader) progress(ctx context.Context) (progress, error) {
	scan := func(row scanner) (progress, error) {
		var p progress
		err := row.Scan(timeOf(&p.origin), &p.lastGiven)
		return p, err
	}
	p, _, err := queryOne(ctx, r, scan, `
		SELECT (SELECT unixepoch(MIN(tstamp)) * 1000 FROM goose_db_version),
			(SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'messages')`)
	return p, err
}

func (c *carryOver) findLineage(ctx context.Context) (err error) {
	c.lineage, err = c.tx.LineageOf(ctx, c.present)
	return err
}

// carryProgress makes the backup count as far on as the present database, whose switches and reminders it now has.
// Otherwise a backup from between the two would pass for the later one, and undo those.
func (c *carryOver) carryProgress(ctx context.Context) error {
	if c.lineage != LineageLater {
		return nil
	}
	present, err := c.present.progress(ctx)
	if err != nil {
		return err
	}
	return c.tx.execAll(ctx, []string{
		`DELETE FROM sqlite_sequence WHERE name = 'messages' AND seq < $1`,
		`INSERT INTO sqlite_sequence (name, seq)
			SELECT 'messages', $1 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'messages')`,
	}, present.lastGiven)
}
