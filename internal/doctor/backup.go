package doctor

import (
	"context"
	"fmt"
	"os"
	"time"

	"beckon/internal/backup"
)

// checkBackup checks the folder for scheduled backups, and how the last one went.
func checkBackup(_ context.Context, e *exam) []Finding {
	const whenTried = "The running bot tries again within an hour, and at once after a restart."
	status := backup.ReadStatus(e.Home, e.settings, time.Now())
	isOnPostgres := e.settings.Database != ""
	switch {
	case status == nil && isOnPostgres:
		return skipped("The history is in PostgreSQL, so back it up with pg_dump.")
	case status == nil:
		return skipped("None is scheduled. To have the bot make them, set dir under [backup].")
	case isOnPostgres:
		return failed("Beckon makes no backups of PostgreSQL.", "Remove dir under [backup], and use pg_dump.")
	}
	if err := backup.CheckDir(e.Home, status.Dir); err != nil {
		return failed("No backup can be made: "+err.Error(), whenTried)
	}
	if status.Failure != "" {
		return failed("The last try failed: "+status.Failure, whenTried)
	}
	if status.Last.IsZero() {
		return passed("The bot will make the first one in %s when it runs.", status.Dir)
	}
	if _, err := os.Stat(status.File); err != nil {
		return warning("The last one can't be found: "+err.Error(), `Make one now with "beckon backup --all FILE".`)
	}
	last := fmt.Sprintf("The last one is %s, from %s.", status.File, status.Last.Format("2006-01-02 15:04"))
	if status.Due {
		return warning(last+" Another is due.", "Backups are made only while the bot runs.")
	}
	return passed("%s", last)
}
