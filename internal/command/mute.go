package command

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// maxShownCandidates limits the list of the members whom a name may mean.
const maxShownCandidates = 10

// mute mutes the member who is named, mentioned or replied to. Without such a member, it pauses the bot itself.
func (c *Invocation) mute(ctx context.Context) (string, error) {
	objection, err := c.setTarget(ctx)
	if err != nil {
		return "", err
	}
	switch {
	case objection != "":
		return objection, nil
	case c.Target.ID == 0:
		return c.pause(ctx)
	}
	link, err := c.Tx.Link(ctx)
	if err != nil {
		return "", err
	}
	if !c.Owner && c.Settings.IsOwner(c.Target.Person, link.Account) {
		return c.say.CantMuteOwner, nil
	}
	if c.duration == 0 {
		return c.setMute(ctx, store.Forever(), fmt.Sprintf(c.say.Muted, c.nameOf(c.Target)))
	}
	until := c.Now.Add(c.duration)
	return c.setMute(ctx, until, fmt.Sprintf(c.say.MutedUntil, c.nameOf(c.Target), c.formatTime(until)))
}

// unmute undoes mute, for a member or for the bot itself.
func (c *Invocation) unmute(ctx context.Context) (string, error) {
	objection, err := c.setTarget(ctx)
	if err != nil {
		return "", err
	}
	switch {
	case objection != "":
		return objection, nil
	case c.Target.ID == 0:
		return c.switchOn(ctx)
	}
	return c.setMute(ctx, time.Time{}, fmt.Sprintf(c.say.Unmuted, c.nameOf(c.Target)))
}

// setMute stores when the target's mute ends, and returns the confirmation. It returns a refusal instead if an admin
// would change an owner's mute.
func (c *Invocation) setMute(ctx context.Context, until time.Time, confirmation string) (string, error) {
	if c.Owner {
		return confirmation, control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, until)
	}
	isSet, err := c.Tx.SetMuteByAdmin(ctx, c.Group, c.Target.ID, until)
	if err != nil {
		return "", err
	}
	if !isSet {
		return fmt.Sprintf(c.say.MutedByOwner, c.nameOf(c.Target)), nil
	}
	return confirmation, nil
}

// setScopeOfMute is setScope for a mute or an unmute in the direct chat. The words are a group's name alone, which
// means the bot itself, or they name a member too. It leaves only the member's part in the arguments.
func (c *Invocation) setScopeOfMute() (objection string) {
	if named, err := c.Settings.FindGroup(c.rest); err == nil {
		c.scope = &named
		c.rest = ""
		return ""
	}
	named, arguments, found := c.Settings.GroupNamedIn(c.arguments)
	if !found && c.duration != 0 {
		// The duration stood before the group's name.
		named, arguments, found = c.Settings.GroupNamedIn(c.rest)
		arguments = strings.TrimSuffix(c.arguments, c.rest) + arguments
	}
	if !found && c.hasBadMuteLength() {
		return c.say.MuteLength
	}
	if !found {
		return fmt.Sprintf(c.say.NoSuchGroup, c.rest) + "\n" + c.say.MuteInGroup
	}
	c.scope = &named
	c.duration = 0
	c.setArguments(strings.Fields(arguments))
	return ""
}

// setTarget finds the member whose name or number was typed, if one was. If a member was meant but there isn't just
// one, it returns the text that says so, since switching the bot itself would be wrong.
func (c *Invocation) setTarget(ctx context.Context) (objection string, err error) {
	if c.hasMention && c.Target.ID == 0 {
		return c.usageHint(), nil
	}
	if !c.mayNameMember() {
		return "", nil
	}
	group, err := control.StoredGroupID(ctx, c.Tx.Reader, *c.scope)
	if err != nil {
		return "", err
	}
	named, err := c.findNamed(ctx, c.Tx.Reader, group)
	if err != nil {
		return "", err
	}
	// WhatsApp limits how many numbers may be looked up, so only an owner can cause that.
	if len(named.members) == 0 && c.Owner && c.verb == phrase.VerbMute {
		if named, err = c.ensureHiddenMember(ctx, group); err != nil {
			return "", err
		}
	}
	switch len(named.members) {
	case 0:
		if c.hasBadMuteLength() {
			return c.say.MuteLength, nil
		}
		return fmt.Sprintf(c.say.NoSuchMember, c.describeScope()) + "\n" + c.usage(c.verb), nil
	case 1:
		c.Target = named.members[0]
		c.duration = named.duration
		return "", nil
	}
	return fmt.Sprintf(c.say.WhichMember, c.listCandidates(named.members)), nil
}

// hasBadMuteLength reports whether words that name nobody are better explained as too long or too short a mute.
func (c *Invocation) hasBadMuteLength() bool {
	return c.verb == phrase.VerbMute && hasDurationOutOfRange(strings.Fields(c.arguments))
}

// listCandidates names the members whom a name may mean. Only the owner's direct chat is given their numbers.
func (c *Invocation) listCandidates(members []store.Member) string {
	var names []string
	for _, member := range members[:min(len(members), maxShownCandidates)] {
		name := member.Label()
		if !c.Public && member.Phone != "" {
			name += " (+" + member.Phone + ")"
		}
		names = append(names, name)
	}
	if len(members) > maxShownCandidates {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// nameOf is what the reply calls a member. In a group, that is never their number.
func (c *Invocation) nameOf(member store.Member) string {
	if c.Public {
		return member.Label()
	}
	return member.Display()
}
