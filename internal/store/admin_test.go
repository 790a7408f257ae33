package store_test

import (
	"slices"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestRemovingAnAdminLeavesTheOthersWhoseNumbersAreHidden(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.Open(t), t.Context()
	staying, demoted := chat.Person{LID: "902"}, chat.Person{LID: "903"}
	must(t, db.Write(ctx, func(tx *store.Tx) error {
		members := []chat.Participant{{Person: staying, Admin: true}, {Person: demoted, Admin: true}}
		must(t, tx.SetRoom(ctx, chat.Room{Address: clubAddress, Members: members}))
		return tx.RemoveAdmin(ctx, clubAddress, demoted)
	}))
	admins, err := db.Admins(ctx, clubAddress)
	must(t, err)
	if !slices.Equal(admins, []chat.Person{staying}) {
		t.Errorf("the admins are %+v", admins)
	}
}

func TestAnOwnersMuteOfANumberPassesToItsHolder(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.Open(t), t.Context()
	const phone = "15550100003"
	must(t, db.Write(ctx, func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(ctx, "Book club", clubAddress)
		must(t, err)
		holder, err := tx.EnsureMember(ctx, chat.Person{LID: "903"})
		must(t, err)
		number, err := tx.EnsureMember(ctx, chat.Person{Phone: phone})
		must(t, err)
		must(t, tx.SetMute(ctx, group, number.ID, store.Forever()))
		before, err := tx.MutedNumbers(ctx)
		must(t, err)

		_, err = tx.EnsureMember(ctx, chat.Person{LID: "903", Phone: phone})
		must(t, err)
		after, err := tx.MutedNumbers(ctx)
		must(t, err)
		if !slices.Equal(before, []string{phone}) || len(after) > 0 {
			t.Errorf("the numbers to look up were %q, and are %q", before, after)
		}
		isUnmuted, err := tx.SetMuteByAdmin(ctx, group, holder.ID, time.Time{})
		if isUnmuted {
			t.Error("an admin ended the owner's mute")
		}
		return err
	}))
}
