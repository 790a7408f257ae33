package store_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func (r *rig) senderOf(m store.Message) store.Member {
	r.t.Helper()
	stored, _, err := r.Message(r.ctx, m.ID)
	must(r.t, err)
	return stored.Sender
}

func TestANumberAndALIDThatAreSeenTogetherBecomeOneMember(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	byNumber := r.say(r.member(chat.Person{Phone: "15550001"}), "hello")
	byLID := r.say(r.dana, "hello again")

	both := r.member(chat.Person{LID: r.dana.LID, Phone: "15550001"})
	expect(t, "the member", both.ID, r.dana.ID)
	expect(t, "the sender by number", r.senderOf(byNumber), both)
	expect(t, "the sender by LID", r.senderOf(byLID), both)
}

func TestANumberThatPassesToAnotherAccountMergesNoOne(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	old := r.say(r.member(chat.Person{LID: r.dana.LID, Phone: "15550001"}), "hello")
	r.member(chat.Person{LID: r.omer.LID, Phone: "15550001"})
	expect(t, "the old message's sender", r.senderOf(old), r.dana)
}

func TestAMergeErasesWhatTheOtherMemberHadForgottenOrOptedOutOf(t *testing.T) {
	t.Parallel()
	for _, isForgetterKept := range []bool{true, false} {
		r := newRig(t)
		alias := r.member(chat.Person{Phone: "15550001"})
		forgotten := r.say(alias, "before she was forgotten")
		r.forget(r.dana.ID)
		between := r.say(alias, "after that")
		r.write(func(tx *store.Tx) error { return tx.OptOut(r.ctx, r.group, r.dana.ID, r.Now()) })
		optedOut := r.say(alias, "after she opted out")

		if isForgetterKept {
			r.merge(alias, r.dana)
		} else {
			r.merge(r.dana, alias)
		}
		r.sweep()
		r.write(func(tx *store.Tx) error { return tx.EraseExpired(r.ctx, r.Now()) })

		expect(t, "the forgotten message is stored", r.isStored(forgotten), false)
		expect(t, "the message in between is stored", r.isStored(between), true)
		expect(t, "the message after the opt-out is stored", r.isStored(optedOut), false)
	}
}

func TestMergedMembersHaveOneVoteWhichIsTheLater(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	alias := r.member(chat.Person{Phone: "15550001"})
	first, second := r.addPoll(r.omer), r.addPoll(r.omer)
	r.vote(r.dana, first, "park")
	r.vote(alias, first, "beach")
	r.vote(alias, second, "beach")
	r.vote(r.dana, second, "park")

	r.merge(alias, r.dana)
	r.expectVotes(first, 0, 1)
	r.expectVotes(second, 1, 0)
}

func TestMergedMembersKeepTheLongerMute(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ended := r.Now().Add(-time.Hour)
	mute := func(member store.Member, until time.Time) {
		r.write(func(tx *store.Tx) error { return tx.SetMute(r.ctx, r.group, member.ID, until) })
	}
	mute(r.dana, ended)
	// The first merge brings a longer mute, and the second a shorter one.
	for _, until := range []time.Time{store.Forever(), ended} {
		alias := r.member(chat.Person{Phone: "15550001"})
		mute(alias, until)
		r.merge(alias, r.dana)
		isMuted, err := r.IsMuted(r.ctx, r.group, r.dana.ID, r.Now())
		must(t, err)
		expect(t, "muted", isMuted, true)
	}
}

func TestAMemberWithoutANameGetsThatOfTheirNumber(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.say(r.member(chat.Person{Phone: "15550001", Name: "Noa"}), "hello")
	r.member(chat.Person{LID: "33"})

	noa := r.member(chat.Person{LID: "33", Phone: "15550001"})
	expect(t, "the name", noa.Name, "Noa")
	speakers, err := r.Speakers(r.ctx, r.group)
	must(t, err)
	expect(t, "the speaker", speakers[0], store.Speaker{Member: noa, Renamed: false})
}
