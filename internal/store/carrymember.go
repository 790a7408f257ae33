package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
)

// optOutSpan is a time during which a member's messages may not be stored. It ends at Forever while it lasts.
type optOutSpan struct {
	member   chat.MemberID
	from, to int64
}

func (r Reader) optOutSpans(ctx context.Context, group chat.GroupID) ([]optOutSpan, error) {
	scan := func(row scanner) (optOutSpan, error) {
		var span optOutSpan
		err := row.Scan(&span.member, &span.from, &span.to)
		return span, err
	}
	return queryAll(ctx, r, scan, `
		SELECT member_id, from_time, to_time FROM opt_outs WHERE group_id = $1 ORDER BY from_time, to_time`, group)
}

// carryOptOuts copies the opt-outs that have begun since, and ends those that have ended.
func (g groupCarryOver) carryOptOuts(ctx context.Context) error {
	present, err := g.present.optOutSpans(ctx, g.presentGroup)
	if err != nil {
		return err
	}
	unmatched, err := g.tx.optOutSpans(ctx, g.group)
	if err != nil {
		return err
	}
	for _, span := range present {
		member, isKnown := g.members[span.member]
		if !isKnown {
			continue
		}
		span.member = member
		// Two spans can begin in one second, so each of the backup's stands for only one.
		i := slices.IndexFunc(unmatched, func(s optOutSpan) bool { return s.member == member && s.from == span.from })
		if i < 0 {
			err = g.addOptOut(ctx, span)
		} else {
			err = g.endOptOut(ctx, unmatched[i], span.to)
			unmatched = slices.Delete(unmatched, i, i+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g groupCarryOver) endOptOut(ctx context.Context, span optOutSpan, end int64) error {
	return g.tx.exec(ctx, `
		UPDATE opt_outs SET to_time = $5
		WHERE group_id = $1 AND member_id = $2 AND from_time = $3 AND to_time = $4 AND to_time > $5`,
		g.group, span.member, span.from, span.to, end)
}

func (g groupCarryOver) addOptOut(ctx context.Context, span optOutSpan) error {
	err := g.tx.exec(ctx, `INSERT INTO opt_outs (group_id, member_id, from_time, to_time) VALUES ($1, $2, $3, $4)`,
		g.group, span.member, span.from, span.to)
	if err != nil {
		return err
	}
	if err := g.tx.eraseWhatTellsOfResponses(ctx, g.group, span.member); err != nil {
		return err
	}
	// The backup has messages from within the span only if it is of another installation.
	if err := g.tx.expireOptedOut(ctx, span.member, span.member); err != nil {
		return err
	}
	return g.tx.endKeepsOf(ctx, g.group, span.member)
}

// carryForgettings copies the forgettings of members, and how far retention has come.
func (g groupCarryOver) carryForgettings(ctx context.Context) error {
	forgettings, err := queryAll(ctx, g.present, scanForgetting, `
		SELECT group_id, member_id, before_time, through_id FROM forgettings WHERE group_id = $1`, g.presentGroup)
	if err != nil {
		return err
	}
	for _, present := range forgettings {
		member, isKnown := g.members[present.member]
		if !isKnown {
			continue
		}
		before, err := g.reachInBackup(ctx, present)
		if err != nil {
			return err
		}
		if before.IsZero() {
			continue
		}
		carried := forgetting{group: g.group, member: member, before: before}
		if err := g.applyForgetting(ctx, carried); err != nil {
			return err
		}
	}
	// This reads the present messages, which may be damaged, so it comes after all the records have been copied.
	for _, present := range forgettings {
		if err := g.eraseUnswept(ctx, present); err != nil {
			return err
		}
	}
	return nil
}

// reachInBackup returns the time before which a present forgetting erases the backup's messages, or the zero time.
// Another history's retention says nothing of messages that it never held. Each that it held has its own record.
func (g groupCarryOver) reachInBackup(ctx context.Context, present forgetting) (time.Time, error) {
	if present.member != Anyone || g.lineage != LineageOther {
		return present.before, nil
	}
	forgotten, err := g.whenWhollyForgotten(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if forgotten.Before(present.before) {
		return forgotten.Truncate(time.Second), nil
	}
	return present.before, nil
}

func (g groupCarryOver) applyForgetting(ctx context.Context, f forgetting) error {
	isKnown, err := queryValue[bool](ctx, g.tx.Reader, `
		SELECT EXISTS (SELECT 1 FROM forgettings WHERE group_id = $1 AND member_id = $2 AND before_time >= $3)`,
		f.group, f.member, millis(f.before))
	if err != nil {
		return err
	}
	if isKnown {
		return nil
	}
	if err := g.tx.addForgetting(ctx, f); err != nil {
		return err
	}
	if f.isOnlyRetention() {
		return nil
	}
	// The record's time is cut to whole seconds, but the member's votes of that second went too.
	f.before = f.before.Add(time.Second)
	return g.tx.forgetVotesAndReminders(ctx, f)
}

// eraseUnswept erases the messages that a present forgetting covers by their IDs alone, and has yet to erase.
func (g groupCarryOver) eraseUnswept(ctx context.Context, present forgetting) error {
	unswept, err := queryAll(ctx, g.present, scanMessage, selectStored+`
		WHERE m.group_id = $1 AND $2 IN (0, m.member_id) AND m.sent_at >= $3 AND m.id <= $4`,
		present.group, present.member, millis(present.before), present.through)
	if err != nil {
		return err
	}
	for _, m := range unswept {
		copies, err := g.findInBackup(ctx, m)
		if err != nil {
			return err
		}
		if err := g.eraseAll(ctx, copies); err != nil {
			return err
		}
	}
	return nil
}

// carryWithdrawnVotes takes back the votes that have been withdrawn since.
func (g groupCarryOver) carryWithdrawnVotes(ctx context.Context) error {
	votes, err := g.withdrawn(ctx, `
		SELECT poll_id, member_id, 'vote', voted_at FROM votes WHERE group_id = $1 AND choices = ''`)
	if err != nil {
		return err
	}
	for _, vote := range votes {
		if err := g.tx.WithdrawVote(ctx, g.group, vote.Target, vote.Member, vote.Stated); err != nil {
			return err
		}
	}
	return nil
}

// carryWithdrawnResponses does the same for reactions and answers to events.
func (g groupCarryOver) carryWithdrawnResponses(ctx context.Context) error {
	responses, err := g.withdrawn(ctx, `
		SELECT target_id, member_id, kind, stated_at FROM responses WHERE group_id = $1 AND text = ''`)
	if err != nil {
		return err
	}
	for _, response := range responses {
		if err := g.tx.WithdrawResponse(ctx, response); err != nil {
			return err
		}
	}
	return nil
}

// withdrawn returns the present responses that a query selects, with the backup's group and members.
func (g groupCarryOver) withdrawn(ctx context.Context, query string) ([]NewResponse, error) {
	scan := func(row scanner) (NewResponse, error) {
		r := NewResponse{Group: g.group}
		err := row.Scan(&r.Target, &r.Member, &r.Kind, timeOf(&r.Stated))
		return r, err
	}
	present, err := queryAll(ctx, g.present, scan, query, g.presentGroup)
	if err != nil {
		return nil, err
	}
	var responses []NewResponse
	for _, response := range present {
		member, isKnown := g.members[response.Member]
		if isKnown {
			response.Member = member
			responses = append(responses, response)
		}
	}
	return responses, nil
}
