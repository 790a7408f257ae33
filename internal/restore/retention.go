package restore

import (
	"context"

	"beckon/internal/backup"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// countPastRetention counts the restored messages that the settings will have erased. An archive may bring back a
// shorter retention than the present one.
func (r *Restore) countPastRetention(ctx context.Context, history *store.DB, environ []string) (int, error) {
	home := r.home
	if exists(r.staged(backup.SettingsName)) {
		home = config.Home(stagingFolder(r.home))
	}
	settings, err := config.NewLiveFor(config.Needs{"groups.name", "groups.id", "bot.retention"}, home, environ, nil)
	if err != nil {
		return 0, nil // No command erases anything until such settings are mended.
	}
	groups, err := control.StoredGroups(ctx, history.Reader, settings.Current())
	if err != nil {
		return 0, err
	}
	var total int
	for _, group := range groups {
		if group.Bot.Retention == 0 {
			continue
		}
		count, err := control.CountOlder(ctx, history.Reader, group.ID, group.Bot.Retention)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
