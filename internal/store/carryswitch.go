package store

import (
	"context"

	"beckon/internal/chat"
)

// carrySwitches sets each switch that the present database has as it is set there. The others stay the backup's.
func (c *carryOver) carrySwitches(ctx context.Context) error {
	if c.lineage == LineageEarlier {
		return nil
	}
	type position struct {
		group                                 chat.GroupID
		offUntil, overridesAll, adminOffUntil int64
		admin                                 chat.MemberID
	}
	scan := func(row scanner) (position, error) {
		var p position
		err := row.Scan(&p.group, &p.offUntil, &p.overridesAll, &p.adminOffUntil, &p.admin)
		return p, err
	}
	// The switch for all groups goes first, since setting it changes the others.
	positions, err := queryAll(ctx, c.present, scan, `
		SELECT group_id, off_until, overrides_all, admin_off_until, COALESCE(admin_member_id, 0)
		FROM switches ORDER BY group_id`)
	if err != nil {
		return err
	}
	for _, p := range positions {
		group, isKnown := c.groups[p.group]
		if p.group == AllGroups {
			if err := c.tx.exec(ctx, `UPDATE switches SET overrides_all = 0`); err != nil {
				return err
			}
		} else if !isKnown {
			continue
		}
		err := c.tx.exec(ctx, `
			INSERT INTO switches (group_id, off_until, overrides_all, admin_off_until, admin_member_id)
			VALUES ($1, $2, $3, $4, $5) ON CONFLICT (group_id)
			DO UPDATE SET off_until = $2, overrides_all = $3, admin_off_until = $4, admin_member_id = $5`,
			group, p.offUntil, p.overridesAll, p.adminOffUntil, orNull(c.members[p.admin]))
		if err != nil {
			return err
		}
	}
	return nil
}

// carryMutes does the same for the members who have been muted or unmuted.
func (g groupCarryOver) carryMutes(ctx context.Context) error {
	if g.lineage == LineageEarlier {
		return nil
	}
	type mute struct {
		member         chat.MemberID
		until, byAdmin int64
	}
	scan := func(row scanner) (mute, error) {
		var m mute
		err := row.Scan(&m.member, &m.until, &m.byAdmin)
		return m, err
	}
	mutes, err := queryAll(ctx, g.present, scan, `
		SELECT member_id, muted_until, by_admin FROM mutes WHERE group_id = $1`, g.presentGroup)
	if err != nil {
		return err
	}
	for _, m := range mutes {
		member, isKnown := g.members[m.member]
		if !isKnown {
			continue
		}
		err := g.tx.exec(ctx, `
			INSERT INTO mutes (group_id, member_id, muted_until, by_admin) VALUES ($1, $2, $3, $4)
			ON CONFLICT (group_id, member_id) DO UPDATE SET muted_until = $3, by_admin = $4`,
			g.group, member, m.until, m.byAdmin)
		if err != nil {
			return err
		}
	}
	return nil
}

// carryRetention keeps the retention under which the group was last listed, which applies if it is listed no more.
func (g groupCarryOver) carryRetention(ctx context.Context) error {
	if g.lineage == LineageEarlier {
		return nil
	}
	retention, found, err := g.present.LastRetention(ctx, g.presentGroup)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	return g.tx.SetLastRetention(ctx, g.group, retention)
}
