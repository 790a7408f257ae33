package setup

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// NoGroupAdvice says what to do while the linked number is in no group.
const NoGroupAdvice = "This number is in no group yet. Add it to one from any phone."

// GroupList adds groups to those that the bot hears, and removes them.
type GroupList struct {
	Home     config.Home
	DB       *store.DB
	Settings *config.Live
}

// GroupPlan is what the owner has to decide about a group before it is listed. For a listed group there is nothing.
type GroupPlan struct {
	Room store.Room
	// Import is the name of an imported chat that may be the group's past, or empty.
	Import string
	// Announcements is the community's announcement group, if the group could draw on it and wouldn't by default.
	Announcements store.Room
	// ListsAnnouncements means that drawing on the announcements would list their group too.
	ListsAnnouncements bool
	// Loss is what listing would erase of a history that the group has from before it was removed.
	Loss HistoryLoss
}

// OffersAnnouncements reports whether to ask if the group should draw on its community's announcements.
func (p GroupPlan) OffersAnnouncements() bool { return p.Announcements.Address != "" }

// HasQuestions reports whether there is anything to decide.
func (p GroupPlan) HasQuestions() bool {
	return p.Import != "" || p.OffersAnnouncements() || p.Loss.Messages > 0
}

// Plan finds out what to ask about one of the account's rooms.
func (g GroupList) Plan(ctx context.Context, rooms []store.Room, room store.Room) (GroupPlan, error) {
	plan := GroupPlan{Room: room}
	settings := g.Settings.Current()
	if _, isListed := settings.Listed(room.Address); isListed {
		return plan, nil
	}
	listing, err := control.PlanListing(ctx, g.DB.Reader, room.Name, room.Address)
	if err != nil {
		return GroupPlan{}, err
	}
	if listing.CanAdopt {
		plan.Import = listing.Namesake
	}
	plan.Loss, err = findLossOnListing(ctx, g.DB, settings, room.Address)
	if err != nil {
		return GroupPlan{}, err
	}
	if community.IsWorthOffering(rooms, settings, room.Address) {
		source, obstacle := community.SourceFor(rooms, settings, room.Address)
		plan.Announcements = source
		plan.ListsAnnouncements = obstacle == community.Unlisted
	}
	return plan, nil
}

// AddedGroup tells how a group was listed.
type AddedGroup struct {
	// Name is the group's name in the settings. It has a number after it if another group has the title.
	Name string
	// Import is the name of an imported chat that has the group's title, or empty.
	Import string
	// Adopted means that the imported chat is now the group's past.
	Adopted bool
	// KeptRetention means that the group has the retention that it had before it was removed.
	KeptRetention bool
}

// Add lists one of the account's rooms, unless it is listed. Members choose a group's title, so an imported chat
// with that title becomes the group's past only if the owner has named it in past, which is otherwise empty.
// No message is erased by it.
func (g GroupList) Add(ctx context.Context, room store.Room, past string) (AddedGroup, error) {
	return g.add(ctx, room, past, false)
}

// add gives the group the retention for all groups if that erases nothing, or if the owner accepts the loss.
func (g GroupList) add(ctx context.Context, room store.Room, past string, acceptsLoss bool) (AddedGroup, error) {
	if listed, isListed := g.Settings.Current().Listed(room.Address); isListed {
		return AddedGroup{Name: listed.Name}, nil
	}
	listing, err := control.PlanListing(ctx, g.DB.Reader, room.Name, room.Address)
	if err != nil {
		return AddedGroup{}, err
	}
	added := AddedGroup{Name: listing.Name, Import: listing.Namesake}
	if listing.CanAdopt && past != "" && config.SameGroupName(listing.Namesake, past) {
		added.Name = listing.Namesake
		added.Adopted = true
	}
	// The group is stored before it is listed. Its history is then found by its address, whatever name the
	// settings give it.
	err = g.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.EnsureGroup(ctx, added.Name, room.Address); err != nil {
			return err
		}
		if acceptsLoss {
			return config.AddGroup(g.Home, added.Name, room.Address)
		}
		group := config.Group{Name: added.Name, Address: room.Address}
		// This reads outside the transaction, where an adopted import doesn't yet look like a group that was removed.
		added.KeptRetention, err = control.ListWithoutLoss(ctx, g.DB.Reader, g.Home, g.Settings.Current(), group)
		return err
	})
	if err != nil {
		return AddedGroup{}, err
	}
	if listed, isListed := g.Settings.Current().Listed(room.Address); isListed {
		added.Name = listed.Name
	}
	return added, nil
}

// AddByName lists a group that is followed through a phone, which has no address. No message is erased by it.
func (g GroupList) AddByName(ctx context.Context, name string) (AddedGroup, error) {
	kept, err := control.ListWithoutLoss(ctx, g.DB.Reader, g.Home, g.Settings.Current(), config.Group{Name: name})
	return AddedGroup{Name: name, KeptRetention: kept}, err
}

// ReadAnnouncements lets a listed group draw on an announcement group, and lists that one if need be. The owner
// hasn't named the announcement group, so it gets no imported chat that has its title.
func (g GroupList) ReadAnnouncements(ctx context.Context, reader chat.Address, source store.Room) (AddedGroup, error) {
	added, err := g.Add(ctx, source, "")
	if err != nil {
		return AddedGroup{}, err
	}
	return added, config.SetReadAnnouncements(g.Home, reader, true)
}

// Remove stops hearing a group. Its history stays, under the retention that it has now.
func (g GroupList) Remove(ctx context.Context, group config.Group) error {
	if variable := g.Settings.VariableThatLists(group); variable != "" {
		return fmt.Errorf("this group is listed by %s; unset that variable to remove it", variable)
	}
	if err := control.RecordRetention(ctx, g.DB, g.Settings.Current()); err != nil {
		return err
	}
	return config.RemoveGroup(g.Home, group)
}

// RemovalEffects says, in sentences, what becomes of a listed group's history if the group is removed.
func RemovalEffects(rooms []store.Room, settings *config.Settings, group config.Group) []string {
	effects := []string{"Its history is kept."}
	if group.Bot.Retention > 0 {
		effects = append(effects, "Its retention still applies, so each message is erased when it is that old.")
	}
	if community.Reads(rooms, settings, group.Address) {
		effects = append(effects, "Beckon erases its copies of the answers that repeat announcements.")
	}
	if hasReaders(rooms, settings, group.Address) {
		effects = append(effects, "Other groups stop drawing on its announcements, "+
			"and Beckon erases its copies of the answers that repeat them.")
	}
	return effects
}

// hasReaders reports whether a group is an announcement group that another group draws on.
func hasReaders(rooms []store.Room, settings *config.Settings, address chat.Address) bool {
	i := slices.IndexFunc(rooms, func(room store.Room) bool { return room.Address == address })
	if i < 0 || !rooms[i].Announcements {
		return false
	}
	return slices.ContainsFunc(rooms, func(room store.Room) bool {
		return room.Community == rooms[i].Community && community.Reads(rooms, settings, room.Address)
	})
}
