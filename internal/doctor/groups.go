package doctor

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/store"
)

// checkGroups checks that a group is listed, and that the account was in each listed one when last connected.
func checkGroups(ctx context.Context, e *exam) []Finding {
	listed := e.settings.Groups
	if len(listed) == 0 {
		return failed("No group is listed, so the bot hears nothing.",
			`Run "beckon groups", then "beckon groups add NAME".`)
	}
	if !e.settings.WhatsApp.Enabled {
		if slices.ContainsFunc(listed, func(group config.Group) bool { return group.Bot.ReadAnnouncements }) {
			return warning("read_announcements has no effect, since only a linked number can tell a group's community.",
				"Set it to false.")
		}
		return passed("%d listed.", len(listed))
	}
	rooms := e.knownRooms(ctx)
	if len(rooms) == 0 && !e.hasLostListedGroup(ctx) {
		return warning("The account is not known to be in any group.",
			`Link a number and add it to the listed groups; "beckon groups" then shows them.`)
	}
	var trouble []Finding
	for _, group := range listed {
		trouble = append(trouble, checkMembership(group, rooms)...)
		trouble = append(trouble, checkAnnouncements(group, rooms, e.settings)...)
	}
	trouble = append(trouble, e.checkOwnersNumbers(ctx)...)
	if len(trouble) > 0 {
		return trouble
	}
	return passed("%d listed, and the account is in each.", len(listed))
}

// knownRooms returns the account's groups as last seen. It returns none if the database fails, which is for
// checkDatabase to report.
func (e *exam) knownRooms(ctx context.Context) []store.Room {
	db, err := e.openDatabase(ctx)
	if err != nil {
		return nil
	}
	rooms, err := db.Rooms(ctx)
	if err != nil {
		return nil
	}
	return rooms
}

// hasLostListedGroup tells an account that was removed from its only group from one that was never connected.
// Like knownRooms, it leaves a failing database to checkDatabase.
func (e *exam) hasLostListedGroup(ctx context.Context) bool {
	db, err := e.openDatabase(ctx)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(e.settings.Groups, func(group config.Group) bool {
		isLost, err := db.AccountIsNotIn(ctx, group.Address)
		if err != nil {
			return false
		}
		return isLost
	})
}

// checkMembership finds nothing if a listed group is one of the account's rooms.
func checkMembership(group config.Group, rooms []store.Room) []Finding {
	if group.Address == "" {
		return warning(fmt.Sprintf("%q is listed without an id, so the linked device doesn't hear it.", group.Name),
			`If it should, give it the id that "beckon groups" shows.`)
	}
	if slices.ContainsFunc(rooms, func(room store.Room) bool { return room.Address == group.Address }) {
		return nil
	}
	remedy := `Add the number to the group and run "beckon groups", ` +
		`or run "beckon groups remove ` + string(group.Address) + `".`
	return failed(fmt.Sprintf("%q is listed, but the account was not in it when last connected.", group.Name), remedy)
}

// checkAnnouncements finds nothing unless a group has read_announcements on, and it can have no effect.
func checkAnnouncements(group config.Group, rooms []store.Room, settings *config.Settings) []Finding {
	if !group.Bot.ReadAnnouncements {
		return nil
	}
	source, obstacle := community.SourceFor(rooms, settings, group.Address)
	remedy := "Set read_announcements = false in this group's entry."
	switch obstacle {
	case community.NoObstacle:
		return nil
	case community.IsAnnouncementGroup:
		// A value under [bot] that is meant for the community's other groups reaches this one too.
		if settings.Bot.ReadAnnouncements {
			return nil
		}
	case community.NoCommunity:
	case community.NotAMember:
		remedy = `Add the number to the community, and list its announcement group with "beckon groups add".`
	case community.Unlisted:
		remedy = `Run "beckon groups add ` + string(source.Address) + `".`
	case community.RecallIsOff:
		remedy = "Set recall = true there, or read_announcements = false here."
	}
	return warning(fmt.Sprintf("read_announcements has no effect in %q, since %s.", group.Name, obstacle), remedy)
}
