package store_test

import (
	"testing"
	"time"

	"beckon/internal/store"
)

func TestARestoreLeavesTheSwitchesAndMutesAsTheyAre(t *testing.T) {
	r := newRigToBackUp(t)
	r.write(func(tx *store.Tx) error {
		must(t, tx.SetOffUntil(r.ctx, r.group, time.Time{}))
		return tx.SetMute(r.ctx, r.group, r.omer.ID, store.Forever())
	})
	for name, switchOff := range map[string]func(*rig, *store.Tx) error{
		"all groups": func(p *rig, tx *store.Tx) error {
			return tx.SetOffUntil(p.ctx, store.AllGroups, store.Forever())
		},
		"one group": func(p *rig, tx *store.Tx) error { return tx.SetOffUntil(p.ctx, p.group, store.Forever()) },
		"an admin's": func(p *rig, tx *store.Tx) error {
			return tx.SetAdminSwitch(p.ctx, p.group, store.AdminSwitch{OffUntil: store.Forever(), Admin: p.omer.ID})
		},
	} {
		present := r.startAnew()
		present.write(func(tx *store.Tx) error {
			must(t, tx.SetMute(r.ctx, present.group, present.dana.ID, store.Forever()))
			must(t, tx.SetMute(r.ctx, present.group, present.omer.ID, time.Time{}))
			return switchOff(present, tx)
		})

		restored := r.backUp().replace(present)

		isOff, err := restored.IsOff(r.ctx, r.group)
		must(t, err)
		expect(t, name+" is off", isOff, true)
		mutes, err := restored.Mutes(r.ctx, r.group, r.Now())
		must(t, err)
		expect(t, "only Dana is muted", len(mutes) == 1 && mutes[0].ID == r.dana.ID, true)
	}
}
