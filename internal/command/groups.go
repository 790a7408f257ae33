package command

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/control"
)

// showID gives the chat's address, as the settings and the command line take it.
func (c *Invocation) showID(context.Context) (string, error) {
	if !c.Chat.IsGroup() {
		return string(c.Chat), nil
	}
	return c.ChatName + ": " + string(c.Chat), nil
}

// listGroups names all of the account's groups, and marks the listed ones and those of a community.
func (c *Invocation) listGroups(ctx context.Context) (string, error) {
	rooms, err := c.Tx.Rooms(ctx)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, entry := range control.Directory(rooms, c.Settings) {
		line := entry.Name + " " + string(entry.ID)
		var marks []string
		if entry.Listed {
			marks = append(marks, c.say.ListedMark)
		}
		marks = append(marks, entry.CommunityMarks(c.say)...)
		if len(marks) > 0 {
			line += " (" + strings.Join(marks, "; ") + ")"
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return c.say.NoGroups, nil
	}
	return strings.Join(lines, "\n"), nil
}

// allowGroup adds the group in which it was typed to the settings file.
func (c *Invocation) allowGroup(ctx context.Context) (string, error) {
	switch {
	case !c.Chat.IsGroup():
		return c.say.OnlyInGroup, nil
	case c.scope != nil:
		return fmt.Sprintf(c.say.AlreadyListed, c.scope.Name), nil
	}
	listing, err := control.PlanListing(ctx, c.Tx.Reader, c.ChatName, c.Chat)
	if err != nil {
		return "", err
	}
	// The group is stored under its address before it is listed. Otherwise it could adopt an imported history
	// that merely has the same name.
	if _, err := c.Tx.EnsureGroup(ctx, listing.Name, c.Chat); err != nil {
		return "", err
	}
	group := config.Group{Name: listing.Name, Address: c.Chat}
	keptRetention, err := control.ListWithoutLoss(ctx, c.Tx.Reader, c.Home, c.Settings, group)
	if err != nil {
		return fmt.Sprintf(c.say.NotSaved, err), nil
	}
	text := fmt.Sprintf(c.say.Allowed, listing.Name)
	if keptRetention {
		text += " " + c.say.KeptRetention
	}
	if listing.Namesake != "" {
		text += " " + fmt.Sprintf(c.say.NotAdopted, listing.Namesake, c.Chat)
	}
	rooms, err := c.Tx.Rooms(ctx)
	if err != nil {
		return "", err
	}
	if community.IsWorthOffering(rooms, c.Settings, c.Chat) {
		text += "\n" + fmt.Sprintf(c.say.OfferAnnouncements, c.Chat)
	}
	return text, nil
}
