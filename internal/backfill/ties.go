package backfill

import (
	"context"
	"maps"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// copyWindow is how close in time two people's same words must be for one to pass as the other's twin.
	copyWindow = 3 * time.Minute
	// maxRecentTexts bounds the texts that wait to see whether another sender repeats them.
	maxRecentTexts = 20_000
)

// tieFinder works out which member each of a file's bare names is, from the messages in the file that Beckon also
// has, or had. Such a pair of a name and a member is a tie.
//
// A tie lets a member erase everything under the name, so a newcomer must not get one by copying someone's words or
// taking their name. A pair counts only if its text is telling, no one else wrote that text around then, in the file
// or in the history, and the stored copy was not edited. The name and the member must also point only at each other.
type tieFinder struct {
	*run
	// lastMinute is that of the file's last message. The file can't show who repeated its words after that.
	lastMinute int64
	// forgotten has the account behind a name, if just one has that name and it has been forgotten.
	forgotten map[chat.MemberID]store.Absence
	// groupForgotten is up to when the whole group has been erased, which says nothing about who wrote what.
	groupForgotten time.Time

	// recent has the telling texts that another sender may still repeat, by their gist.
	recent map[chat.Hash]sighting
	// seenAs has the members whose messages each bare name turned out to have written.
	seenAs map[chat.MemberID]map[chat.MemberID]store.Member
}

// sighting is a telling text in the file.
type sighting struct {
	sender chat.MemberID
	time   time.Time
	// author is whose message the text turned out to be. It is zero if it shows nothing.
	author store.Member
}

// findTies reads the file ahead of storing it, so that a tied member's wishes hold from its first message on. It
// returns the member behind each bare name that it can tell.
func (r *run) findTies(ctx context.Context, export Export) (map[chat.MemberID]store.Member, error) {
	t := &tieFinder{
		run: r, lastMinute: minuteOf(export.Last), forgotten: map[chat.MemberID]store.Absence{},
		recent: map[chat.Hash]sighting{}, seenAs: map[chat.MemberID]map[chat.MemberID]store.Member{},
	}
	if err := t.loadForgotten(ctx); err != nil {
		return nil, err
	}
	hasNothingToCompare := r.last.IsZero() && len(t.forgotten) == 0
	if len(r.bareNames) == 0 || hasNothingToCompare {
		return nil, nil
	}
	twins := r.newTwinFinder()
	for batch, err := range r.batches(export.Entries) {
		if err != nil {
			return nil, err
		}
		if err := r.keepAlive(ctx); err != nil {
			return nil, err
		}
		if err := twins.match(ctx, batch); err != nil {
			return nil, err
		}
		for _, it := range batch {
			if err := t.add(ctx, it); err != nil {
				return nil, err
			}
		}
	}
	for _, s := range t.recent {
		t.accept(s)
	}
	return t.ties(), nil
}

// loadForgotten fills in forgotten and groupForgotten.
func (t *tieFinder) loadForgotten(ctx context.Context) error {
	spans, err := t.DB.ForgottenSpans(ctx, t.group)
	if err != nil {
		return err
	}
	namesakes := map[chat.MemberID][]store.Absence{}
	for _, span := range spans {
		if span.Member.ID == store.Anyone {
			t.groupForgotten = span.Until
		}
		if name, found := t.bareNames[store.NameKey(span.Member.Name)]; found && span.Member.HasAccount() {
			namesakes[name] = append(namesakes[name], span)
		}
	}
	for name, spans := range namesakes {
		if len(spans) == 1 {
			t.forgotten[name] = spans[0]
		}
	}
	return nil
}

// add notes an item's text, which counts once it is clear that no other sender in the file repeats it.
func (t *tieFinder) add(ctx context.Context, it item) error {
	likeness := chat.LikenessOf(it.Kind, it.Text)
	if !likeness.Telling {
		return nil
	}
	author, err := t.authorOf(ctx, it)
	if err != nil {
		return err
	}
	seen := sighting{sender: it.Sender.ID, time: it.Time, author: author}
	earlier, found := t.recent[likeness.Gist]
	switch {
	case found && earlier.time.Sub(it.Time).Abs() > copyWindow:
		t.accept(earlier)
	case found && earlier.sender != it.Sender.ID:
		seen = sighting{sender: severalAuthors, time: it.Time}
	case found && author.ID == 0:
		seen.author = earlier.author
	}
	t.recent[likeness.Gist] = seen
	if len(t.recent) > maxRecentTexts {
		t.acceptFarFrom(it.Time)
	}
	return nil
}

// authorOf returns the member whose stored or erased message an item under a bare name is, or zero.
func (t *tieFinder) authorOf(ctx context.Context, it item) (store.Member, error) {
	if it.Sender.HasAccount() {
		return store.Member{}, nil
	}
	if !it.isDuplicate {
		return t.forgottenAuthorOf(ctx, it)
	}
	twin := it.twin
	isBot := twin.Sender.ID == 0
	isOtherMember := !isBot && twin.Sender.ID != it.Sender.ID
	provesAuthor := twin.Telling && !twin.Edited && minuteOf(twin.Time) <= t.lastMinute
	if !isOtherMember || !provesAuthor {
		return store.Member{}, nil
	}
	// The words may have been someone else's first, who has deleted them since.
	erased, err := t.DB.WasErased(ctx, it.Message)
	if err != nil {
		return store.Member{}, err
	}
	if erased {
		return store.Member{}, nil
	}
	return twin.Sender, nil
}

// forgottenAuthorOf returns the forgotten account of an item's name, if the item matches a message that was erased.
// The record of an erased text doesn't say whose it was, so nothing else may explain the erasure.
func (t *tieFinder) forgottenAuthorOf(ctx context.Context, it item) (store.Member, error) {
	span, found := t.forgotten[it.Sender.ID]
	if !found || it.Time.After(span.Until) || it.Time.Before(t.groupForgotten) {
		return store.Member{}, nil
	}
	if !it.Expires.IsZero() && it.Expires.Before(span.Until) {
		return store.Member{}, nil
	}
	erased, err := t.DB.WasErased(ctx, it.Message)
	if err != nil {
		return store.Member{}, err
	}
	if !erased {
		return store.Member{}, nil
	}
	return span.Member, nil
}

// acceptFarFrom frees memory. It accepts the texts that are too far from a time for a later message to repeat them.
func (t *tieFinder) acceptFarFrom(now time.Time) {
	for text, s := range t.recent {
		if s.time.Sub(now).Abs() > copyWindow {
			t.accept(s)
			delete(t.recent, text)
		}
	}
	// No real chat has so many messages in a few minutes, and they are not needed to tie a name.
	if len(t.recent) > maxRecentTexts/2 {
		clear(t.recent)
	}
}

// accept counts a sighting as evidence that its sender is its author.
func (t *tieFinder) accept(s sighting) {
	if s.author.ID == 0 {
		return
	}
	if t.seenAs[s.sender] == nil {
		t.seenAs[s.sender] = map[chat.MemberID]store.Member{}
	}
	t.seenAs[s.sender][s.author.ID] = s.author
}

// ties pairs each name that was seen as one member with that member, unless another name was seen as them too.
func (t *tieFinder) ties() map[chat.MemberID]store.Member {
	nameCount := map[chat.MemberID]int{}
	for _, members := range t.seenAs {
		for id := range members {
			nameCount[id]++
		}
	}
	ties := map[chat.MemberID]store.Member{}
	for name, seen := range t.seenAs {
		members := slices.Collect(maps.Values(seen))
		// A name may match both an account and the name that another phone's export has for that account.
		if slices.ContainsFunc(members, store.Member.HasAccount) {
			members = slices.DeleteFunc(members, func(m store.Member) bool { return !m.HasAccount() })
		}
		if len(members) != 1 {
			continue
		}
		member := members[0]
		if nameCount[member.ID] == 1 && !t.isSender[member.ID] {
			ties[name] = member
		}
	}
	return ties
}
