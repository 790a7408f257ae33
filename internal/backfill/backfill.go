// Package backfill adds an export's messages to a group's history, all of them or none. They never
// pass through ingest's decisions, so no imported text can call the bot.
package backfill

import (
	"context"
	"iter"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	// SQLite has no queue for writers. A waiting one looks again after up to half of what it has waited,
	// and at least every 100 ms, so the lock must stay free for that long.
	shortestPause, longestPause = 30 * time.Millisecond, 110 * time.Millisecond
	// touchInterval is how often an import that is only reading shows that it is alive.
	touchInterval = 10 * time.Second
	// cleanUpTime bounds how long a failed import spends on removing its messages.
	cleanUpTime = 3 * time.Second
)

// Export is a file that has been checked.
type Export struct {
	Senders []chat.Person
	// SelfChosen are the senders' names that are their own choice, and not the exporting phone's.
	SelfChosen  []string
	First, Last time.Time
	// Entries may be read twice.
	Entries iter.Seq2[chat.Entry, error]
}

// Importer imports into one group. Only one may run on a database at a time.
type Importer struct {
	DB    *store.DB
	Group config.Group
	// Shared has it pause between transactions, for a running bot.
	Shared bool
	// Progress is told how many more entries have been dealt with.
	Progress func(entries int)
}

// Result counts what became of the entries. Its JSON is a public interface.
type Result struct {
	Added      int `json:"added"`
	Duplicates int `json:"duplicates"`
	// Withheld are those that were erased before, opted out, past the retention period, or have disappeared.
	Withheld int `json:"withheld"`
}

// Report is a Result with what disappearing timers did to it. Its JSON is a public interface.
type Report struct {
	Result
	// Expired are those of the withheld whose disappearing timer has run out.
	Expired int `json:"expired"`
	// Expiring are those of the added whose disappearing timer is running.
	Expiring int `json:"expiring"`
}

// run is one import under way.
type run struct {
	Importer
	id      store.ImportID
	group   chat.GroupID
	touched time.Time
	// first and last span the history as the import began.
	first, last time.Time
	timers      timerRecord

	// members has the member that each of the file's senders was as the import began, and isSender has their IDs.
	members  map[chat.Person]store.Member
	isSender map[chat.MemberID]bool
	// bareNames are the senders who were only a name, by store.NameKey.
	bareNames map[string]chat.MemberID
	// shownAs is as in twinFinder.
	shownAs map[chat.MemberID]chat.MemberID
	// ties has the member whom a bare name turned out to be. They are merged when the import is published.
	ties map[chat.MemberID]store.Member
	// likelyTies is ties for the self-chosen names. Those are never merged, but the member's wishes hold for them.
	likelyTies map[chat.MemberID]store.Member

	result Report
}

// Import changes nothing that can be seen unless it returns nil. A name that it ties to a member may have earlier
// messages which that member wants erased, so the janitor should run afterwards.
func (i Importer) Import(ctx context.Context, export Export) (Report, error) {
	if err := i.discardUnpublished(ctx); err != nil {
		return Report{}, err
	}
	r := &run{
		Importer: i, members: map[chat.Person]store.Member{}, isSender: map[chat.MemberID]bool{},
		bareNames: map[string]chat.MemberID{}, shownAs: map[chat.MemberID]chat.MemberID{},
		ties: map[chat.MemberID]store.Member{}, likelyTies: map[chat.MemberID]store.Member{},
	}
	if err := i.DB.Write(ctx, func(tx *store.Tx) error { return r.begin(ctx, tx, export) }); err != nil {
		return Report{}, err
	}
	if err := r.complete(ctx, export); err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTime)
		defer cancel()
		_ = i.discardUnpublished(ctx) // What this leaves stays hidden, for the next import or the bot to remove.
		return Report{}, err
	}
	return r.result, nil
}

func (i Importer) discardUnpublished(ctx context.Context) error {
	for {
		id, err := i.DB.AbandonedImport(ctx, store.Forever())
		if err != nil {
			return err
		}
		if id == 0 {
			return nil
		}
		began := time.Now()
		if err := i.DB.Write(ctx, func(tx *store.Tx) error { return tx.DiscardImport(ctx, id) }); err != nil {
			return err
		}
		i.pauseForOtherWriters(ctx, began)
	}
}

func (r *run) begin(ctx context.Context, tx *store.Tx, export Export) error {
	var err error
	r.group, err = tx.EnsureGroup(ctx, r.Group.Name, r.Group.Address)
	if err != nil {
		return err
	}
	for _, sender := range export.Senders {
		if err := r.addSender(ctx, tx, sender); err != nil {
			return err
		}
	}
	for _, name := range export.SelfChosen {
		if err := tx.MarkSelfChosen(ctx, r.group, name); err != nil {
			return err
		}
	}
	r.first, r.last, err = tx.Span(ctx, r.group)
	if err != nil {
		return err
	}
	r.touched = r.DB.Now()
	r.id, err = tx.BeginImport(ctx, r.group, export.Last, r.touched)
	return err
}

// addSender finds a sender's member by their number, or by what their name has been tied to. An account that
// merely has the same name is not them, since anyone can take a name.
func (r *run) addSender(ctx context.Context, tx *store.Tx, sender chat.Person) error {
	var member store.Member
	var err error
	if sender.HasAccount() {
		member, err = tx.EnsureMember(ctx, sender)
	} else {
		member, err = tx.EnsureNamedMember(ctx, r.group, sender.Name)
	}
	if err != nil {
		return err
	}
	r.members[sender] = member
	r.isSender[member.ID] = true
	r.shownAs[member.ID] = member.ID
	if !member.HasAccount() {
		r.bareNames[store.NameKey(sender.Name)] = member.ID
	}
	return nil
}

// complete takes an import from its beginning to its publication.
func (r *run) complete(ctx context.Context, export Export) error {
	var err error
	r.timers, err = loadTimerRecord(ctx, r.DB.Reader, r.group)
	if err != nil {
		return err
	}
	if err := r.identifyNames(ctx, export); err != nil {
		return err
	}
	twins := r.newTwinFinder()
	for batch, err := range r.batches(export.Entries) {
		if err != nil {
			return err
		}
		if err := twins.match(ctx, batch); err != nil {
			return err
		}
		began := time.Now()
		if err := r.write(ctx, func(tx *store.Tx) error { return r.addBatch(ctx, tx, batch) }); err != nil {
			return err
		}
		r.Progress(len(batch))
		r.pauseForOtherWriters(ctx, began)
	}
	return r.write(ctx, func(tx *store.Tx) error { return r.publish(ctx, tx, export) })
}

// identifyNames works out what can be known of the file's bare names before any message is stored.
func (r *run) identifyNames(ctx context.Context, export Export) error {
	speakers, err := r.DB.Speakers(ctx, r.group)
	if err != nil {
		return err
	}
	// The same name is enough to tell whose "ok" is already stored.
	for _, speaker := range speakers {
		name, found := r.bareNames[store.NameKey(speaker.Name)]
		if found && speaker.HasAccount() && !r.isSender[speaker.ID] {
			r.shownAs[speaker.ID] = name
		}
	}
	found, err := r.findTies(ctx, export)
	if err != nil {
		return err
	}
	selfChosen, err := r.DB.SelfChosenMembers(ctx, r.group)
	if err != nil {
		return err
	}
	for name, member := range found {
		r.shownAs[member.ID] = name
		if slices.Contains(selfChosen, name) || slices.Contains(selfChosen, member.ID) {
			r.likelyTies[name] = member
		} else {
			r.ties[name] = member
		}
	}
	return nil
}

func (r *run) newTwinFinder() *twinFinder {
	return &twinFinder{
		db: r.DB.Reader, group: r.group, ownImport: r.id, first: r.first, last: r.last, shownAs: r.shownAs,
		minutes: map[int64]*storedMinute{},
	}
}

func (r *run) addBatch(ctx context.Context, tx *store.Tx, batch []item) error {
	// A member may opt out while a long import runs.
	absences, err := r.loadAbsences(ctx, tx)
	if err != nil {
		return err
	}
	for _, it := range batch {
		if it.isDuplicate {
			r.result.Duplicates++
			continue
		}
		if !it.Expires.IsZero() && !it.Expires.After(r.DB.Now()) {
			r.result.Withheld++
			r.result.Expired++
			continue
		}
		added, err := r.addMessage(ctx, tx, it.Message, absences)
		if err != nil {
			return err
		}
		if !added {
			r.result.Withheld++
			continue
		}
		r.result.Added++
		if !it.Expires.IsZero() {
			r.result.Expiring++
		}
	}
	return nil
}

// addMessage reports false for a message that may not be stored.
func (r *run) addMessage(ctx context.Context, tx *store.Tx, message store.Message, absent absences) (bool, error) {
	retention := r.Group.Bot.Retention
	if retention > 0 && r.DB.Now().Sub(message.Time) > retention || absent.cover(message) {
		return false, nil
	}
	erased, err := r.wasErased(ctx, tx, message)
	if err != nil {
		return false, err
	}
	if erased {
		return false, nil
	}
	id, err := tx.AddImported(ctx, r.id, message)
	return id != 0, err
}

// wasErased also asks under the member whom a name turned out to be, since an attachment is known only with its sender.
func (r *run) wasErased(ctx context.Context, tx *store.Tx, message store.Message) (bool, error) {
	erased, err := tx.WasErased(ctx, message)
	if err != nil {
		return false, err
	}
	member, found := r.memberBehind(message.Sender.ID)
	if erased || !found {
		return erased, nil
	}
	message.Sender = member
	return tx.WasErased(ctx, message)
}

// memberBehind returns whom a bare name turned out to be, whether or not that is sure enough for a tie.
func (r *run) memberBehind(name chat.MemberID) (store.Member, bool) {
	if member, found := r.ties[name]; found {
		return member, true
	}
	member, found := r.likelyTies[name]
	return member, found
}

func (r *run) publish(ctx context.Context, tx *store.Tx, export Export) error {
	if r.result.Added > 0 {
		if err := tx.DropStages(ctx, r.group, export.First, export.Last); err != nil {
			return err
		}
	}
	for name, member := range r.ties {
		if err := tx.MergeMember(ctx, name, member.ID); err != nil {
			return err
		}
	}
	return tx.PublishImport(ctx, r.id)
}

// write runs a transaction of the import, unless that has been discarded.
func (r *run) write(ctx context.Context, change func(*store.Tx) error) error {
	r.touched = r.DB.Now()
	return r.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.TouchImport(ctx, r.id, r.touched); err != nil {
			return err
		}
		return change(tx)
	})
}

// keepAlive keeps the janitor from taking an import that is only reading for an abandoned one.
func (r *run) keepAlive(ctx context.Context) error {
	if r.DB.Now().Sub(r.touched) < touchInterval {
		return ctx.Err()
	}
	return r.write(ctx, func(*store.Tx) error { return nil })
}

// pauseForOtherWriters pauses after a transaction that began at a given time.
func (i Importer) pauseForOtherWriters(ctx context.Context, began time.Time) {
	if i.Shared {
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Since(began)/2, shortestPause), longestPause)):
		}
	}
}
