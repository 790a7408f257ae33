package web

import (
	"net/http"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const maxRemoveGroupFormBytes = 8 << 10

// listedGroups is the card of the groups that the bot hears, which the steps for groups and for the phone both show.
type listedGroups struct {
	Groups []removableGroup
	// RemovePath is where a removal is sent.
	RemovePath string
}

type removableGroup struct {
	Name    string
	Address chat.Address
	Details []string
	// Effects say what a removal does to the history.
	Effects []string
}

func describeListedGroups(rooms []store.Room, settings *config.Settings, step setup.Step) listedGroups {
	card := listedGroups{RemovePath: stepPath(step) + "/remove"}
	offers := setup.DescribeGroups(rooms)
	for _, group := range settings.Groups {
		row := removableGroup{
			Name: group.Name, Address: group.Address, Effects: setup.RemovalEffects(rooms, settings, group),
		}
		i := slices.IndexFunc(rooms, func(room store.Room) bool { return room.Address == group.Address })
		switch {
		case settings.IsPhoneGroup(group):
			row.Details = []string{"through the phone"}
		case i >= 0:
			row.Details = offers[i].Details()
		case len(rooms) > 0:
			row.Details = []string{"the linked number is not in it"}
		}
		if control.Shortens(group.Bot.Retention, settings.Bot.Retention) {
			row.Details = append(row.Details, "has its own, longer retention")
		}
		card.Groups = append(card.Groups, row)
	}
	return card
}

// handleRemoveGroup removes the one group that the form names by its id or, if it has none, by its name.
func (s *Server) handleRemoveGroup(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxRemoveGroupFormBytes)
	if err != nil {
		return err
	}
	groups := s.Settings.Current().Groups
	i := slices.IndexFunc(groups, func(group config.Group) bool {
		hasID := group.Address != ""
		return string(group.Address) == form.Get("id") && (hasID || config.SameGroupName(group.Name, form.Get("name")))
	})
	// A group that is gone already is as the visitor wants it.
	if i >= 0 {
		if err := s.groupList().Remove(r.Context(), groups[i]); err != nil {
			return refusal{http.StatusConflict, "The group was not removed. " + asSentence(err)}
		}
		s.Log.Info("changed from the dashboard", "control", "remove a group")
	}
	http.Redirect(w, r, f.Address, http.StatusSeeOther)
	return nil
}
