package backfill

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// absences has, for each of the file's senders, the spans of time whose messages must not be imported.
type absences map[chat.MemberID][]store.Absence

// loadAbsences reads who opted out or was forgotten, and when. A bare name gets the absences of the member whom it
// turned out to be. It also gets the opt-outs of any account with the same name: those erase nothing, so they need
// no proof.
func (r *run) loadAbsences(ctx context.Context, tx *store.Tx) (absences, error) {
	optedOut, err := tx.OptedOutSpans(ctx, r.group)
	if err != nil {
		return nil, err
	}
	forgotten, err := tx.ForgottenSpans(ctx, r.group)
	if err != nil {
		return nil, err
	}
	found := absences{}
	for _, span := range optedOut {
		found[span.Member.ID] = append(found[span.Member.ID], span)
		if name, isBare := r.bareNames[store.NameKey(span.Member.Name)]; isBare {
			found[name] = append(found[name], span)
		}
	}
	for _, span := range slices.Concat(optedOut, forgotten) {
		name := r.shownAs[span.Member.ID]
		if member, known := r.memberBehind(name); known && member.ID == span.Member.ID {
			found[name] = append(found[name], span)
		}
	}
	return found, nil
}

// cover reports whether a message may have been sent during one of its sender's absences.
func (a absences) cover(message store.Message) bool {
	latest := message.Time
	// Android's exports have no seconds.
	if message.Time.Second() == 0 {
		latest = latest.Add(time.Minute - time.Millisecond)
	}
	return slices.ContainsFunc(a[message.Sender.ID], func(span store.Absence) bool {
		return !latest.Before(span.From) && message.Time.Before(span.Until)
	})
}
