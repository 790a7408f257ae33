package doctor

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/store"
)

func checkGroups(ctx context.Context, e *exam) []Finding {
	listed := e.settings.Groups
	if len(listed) == 0 {
		return failed("No group is listed, so the bot hears nothing.", `Run "beckon groups", then "beckon groups add NAME".`)
	}
	if !e.settings.WhatsApp.Enabled {
		return passed("%d listed.", len(listed))
	}
	var rooms []store.Room
	db, err := e.openDatabase(ctx)
	if err == nil {
		rooms, err = db.Rooms(ctx)
	}
	if err != nil || len(rooms) == 0 {
		return warning("The account is not known to be in any group.",
			`Link a number and add it to the listed groups; "beckon groups" then shows them.`)
	}
	var trouble []Finding
	for _, group := range listed {
		switch {
		case group.Address == "":
			trouble = append(trouble, warning(fmt.Sprintf("%q is listed without an id, so the linked device doesn't hear it.", group.Name),
				`If it should, give it the id that "beckon groups" shows.`)...)
		case !slices.ContainsFunc(rooms, func(room store.Room) bool { return room.Address == group.Address }):
			trouble = append(trouble, failed(fmt.Sprintf("%q is listed, but the account was not in it when last connected.", group.Name),
				`Add the number to the group and run "beckon groups", or run "beckon groups remove `+string(group.Address)+`".`)...)
		}
	}
	return orElse(trouble, passed("%d listed, and the account is in each.", len(listed)))
}
