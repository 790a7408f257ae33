package store

import (
	"context"
	"strings"

	"beckon/internal/chat"
)

// matchGroups finds each present group in the backup, by its address or else its name. A group that the backup lacks
// is added, so that its records of erasure have a place.
func (c *carryOver) matchGroups(ctx context.Context) error {
	c.groups = map[chat.GroupID]chat.GroupID{}
	// The groups without an address go first, so that none of them is taken for a listed one of the same name.
	groups, err := queryAll(ctx, c.present, scanGroup, selectGroup+`
		WHERE is_direct = 0 ORDER BY address IS NOT NULL, id`)
	if err != nil {
		return err
	}
	for _, group := range groups {
		if err := c.followRenamedImport(ctx, group); err != nil {
			return err
		}
		c.groups[group.ID], err = c.tx.EnsureGroup(ctx, group.Name, group.Address)
		if err != nil {
			return err
		}
	}
	directChats, err := queryAll(ctx, c.present, scanGroup, selectGroup+`WHERE is_direct = 1`)
	if err != nil {
		return err
	}
	for _, direct := range directChats {
		c.groups[direct.ID], err = c.tx.EnsureDirectChat(ctx, direct.Address)
		if err != nil {
			return err
		}
	}
	return nil
}

// followRenamedImport gives an imported group the name that EnsureGroup has given it since.
func (c *carryOver) followRenamedImport(ctx context.Context, present Group) error {
	oldName, wasRenamed := strings.CutSuffix(present.Name, " (imported)")
	if !wasRenamed || present.Address != "" {
		return nil
	}
	return c.tx.exec(ctx, `
		UPDATE groups SET name = $2, folded_name = $3
		WHERE folded_name = $1 AND address IS NULL AND NOT EXISTS (SELECT 1 FROM groups WHERE folded_name = $3)`,
		foldCase(oldName), present.Name, foldCase(present.Name))
}

// groupName is a name that stands for a member in one group.
type groupName struct {
	group  chat.GroupID
	folded string
}

// identity is all by which a present member can be known in the backup. Its names have the backup's groups.
type identity struct {
	Member
	names []groupName
}

// matchMembers finds each present member in the backup, by their account or else their names. Members who have since
// turned out to be one person are merged, since an erasure of the one reached the other's messages too.
func (c *carryOver) matchMembers(ctx context.Context) error {
	identities, err := c.presentIdentities(ctx)
	if err != nil {
		return err
	}
	for _, who := range identities {
		if err := c.uniteMember(ctx, who); err != nil {
			return err
		}
	}
	// A merge may remove a member who was found earlier, so the IDs are read only now.
	c.members = map[chat.MemberID]chat.MemberID{Anyone: Anyone}
	for _, who := range identities {
		member, found, err := c.findMember(ctx, who)
		if err != nil {
			return err
		}
		if found {
			c.members[who.ID] = member.ID
		}
	}
	return nil
}

func (c *carryOver) presentIdentities(ctx context.Context) ([]identity, error) {
	type nameOfMember struct {
		groupName
		member chat.MemberID
	}
	scan := func(row scanner) (nameOfMember, error) {
		var name nameOfMember
		err := row.Scan(&name.group, &name.folded, &name.member)
		return name, err
	}
	names, err := queryAll(ctx, c.present, scan, `SELECT group_id, folded_name, member_id FROM member_names`)
	if err != nil {
		return nil, err
	}
	namesOf := map[chat.MemberID][]groupName{}
	for _, name := range names {
		namesOf[name.member] = append(namesOf[name.member], groupName{c.groups[name.group], name.folded})
	}
	members, err := queryAll(ctx, c.present, scanMember, selectMember+`ORDER BY id`)
	if err != nil {
		return nil, err
	}
	var identities []identity
	for _, member := range members {
		identities = append(identities, identity{member, namesOf[member.ID]})
	}
	return identities, nil
}

func (c *carryOver) findMember(ctx context.Context, who identity) (Member, bool, error) {
	if who.HasAccount() {
		return c.tx.FindMember(ctx, who.Person)
	}
	for _, name := range who.names {
		member, found, err := c.tx.NamedMember(ctx, name.group, name.folded)
		if err != nil {
			return Member{}, false, err
		}
		if found {
			return member, true, nil
		}
	}
	return Member{}, false, nil
}

// uniteMember gives the backup one member for an identity, with all of its names.
func (c *carryOver) uniteMember(ctx context.Context, who identity) error {
	if !who.HasAccount() && len(who.names) == 0 {
		return nil
	}
	member, err := c.ensureMember(ctx, who)
	if err != nil {
		return err
	}
	for _, name := range who.names {
		if err := c.tieName(ctx, name, member); err != nil {
			return err
		}
	}
	return nil
}

func (c *carryOver) ensureMember(ctx context.Context, who identity) (chat.MemberID, error) {
	if who.HasAccount() {
		member, err := c.tx.EnsureMember(ctx, who.Person)
		return member.ID, err
	}
	member, found, err := c.findMember(ctx, who)
	if err != nil {
		return 0, err
	}
	if found {
		return member.ID, nil
	}
	return c.tx.addMember(ctx, who.Name)
}

// tieName makes a name stand for a member, unless the backup has it for another account.
func (c *carryOver) tieName(ctx context.Context, name groupName, member chat.MemberID) error {
	holder, found, err := c.tx.NamedMember(ctx, name.group, name.folded)
	if err != nil {
		return err
	}
	if !found {
		return c.tx.exec(ctx, `INSERT INTO member_names (group_id, folded_name, member_id) VALUES ($1, $2, $3)`,
			name.group, name.folded, member)
	}
	if holder.HasAccount() {
		return nil
	}
	return c.tx.MergeMember(ctx, holder.ID, member)
}

// findInBackup returns the backup's copies of a present message. One without an ID is known by its time and text.
func (g groupCarryOver) findInBackup(ctx context.Context, present Message) ([]Message, error) {
	sender, isKnown := g.members[present.Sender.ID]
	if !isKnown {
		return nil, nil
	}
	if present.ExternalID != "" {
		return queryAll(ctx, g.tx.Reader, scanMessage, selectStored+`
			WHERE m.group_id = $1 AND m.external_id = $2 AND COALESCE(m.member_id, 0) = $3`,
			g.group, present.ExternalID, sender)
	}
	return queryAll(ctx, g.tx.Reader, scanMessage, selectStored+`
		WHERE m.group_id = $1 AND m.sent_at = $2 AND m.text = $3 AND COALESCE(m.member_id, 0) = $4`,
		g.group, millis(present.Time), present.Text, sender)
}

// isStillPresent reports whether the present database holds a message of the backup's, with the same text.
func (g groupCarryOver) isStillPresent(ctx context.Context, m Message) (bool, error) {
	senders, err := queryAll(ctx, g.present, scanColumn[chat.MemberID], `
		SELECT COALESCE(member_id, 0) FROM messages WHERE group_id = $1 AND sent_at = $2 AND text = $3`,
		g.presentGroup, millis(m.Time), m.Text)
	if err != nil {
		return false, err
	}
	for _, presentSender := range senders {
		sender, isKnown := g.members[presentSender]
		if isKnown && sender == m.Sender.ID {
			return true, nil
		}
	}
	return false, nil
}
