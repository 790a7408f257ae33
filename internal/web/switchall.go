package web

import (
	"context"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// switchAll is the header's pair of buttons. Each is offered while it would change something.
type switchAll struct {
	CanSwitchOff, CanSwitchOn bool
	AllOn                     bool
	// OnceOn is what to say when all have been switched on.
	OnceOn string
}

func readSwitchAll(
	ctx context.Context, db store.Reader, settings *config.Settings, status control.Status,
) (switchAll, error) {
	allOffUntil, err := db.OffUntil(ctx, store.AllGroups)
	if err != nil {
		return switchAll{}, err
	}
	keptOff, err := control.GroupsKeptOff(ctx, db, settings)
	if err != nil {
		return switchAll{}, err
	}
	buttons := switchAll{
		CanSwitchOff: !allOffUntil.Equal(store.Forever()),
		CanSwitchOn:  allOffUntil.After(time.Now()),
		AllOn:        status.GroupsOn() == len(status.Groups),
		OnceOn:       "The bot is on in every group.",
	}
	for _, group := range status.Groups {
		isPaused := !group.OffUntil.IsZero()
		if !group.Off || isPaused {
			buttons.CanSwitchOff = true
		}
	}
	if len(keptOff) == 0 {
		return buttons, nil
	}
	names := make([]string, len(keptOff))
	for i, group := range keptOff {
		names[i] = group.Name
	}
	buttons.OnceOn = "Groups that were switched off one by one stay off: " + strings.Join(names, ", ") +
		". Switch each on from its own page."
	return buttons, nil
}
