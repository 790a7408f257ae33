package daemon

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"beckon/internal/answer"
	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/digest"
	"beckon/internal/docreader"
	"beckon/internal/forget"
	"beckon/internal/infer"
	"beckon/internal/ingest"
	"beckon/internal/jobs"
	"beckon/internal/outbox"
	"beckon/internal/scratch"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// RehearsalOwner is the speaker who may give owners' commands in a rehearsal.
const RehearsalOwner = "Owner"

// The chats of a rehearsal. Only one whose cast has announcers has the announcement group.
const (
	RehearsalGroup         chat.Address = "1@g.us"
	RehearsalAnnouncements chat.Address = "2@g.us"
	RehearsalOwnerChat     chat.Address = rehearsalOwner + "@s.whatsapp.net"
)

const (
	rehearsalPrefix   = "beckon-rehearsal-"
	rehearsalDatabase = "beckon.db"
	// The numbers are too short to be anyone's.
	rehearsalBot   = "1"
	rehearsalOwner = "2"
)

// Rehearsal is the real pipeline on a scratch database, with a list in place of WhatsApp.
type Rehearsal struct {
	core     *Core
	settings *config.Live
	db       *store.DB
	folder   *scratch.Folder
	inbox    *ingest.Inbox
	janitor  *forget.Janitor
	senses   *senses.Senses
	workers  []jobs.Work

	// speakers are those who have an account, by store.NameKey.
	speakers map[string]chat.Person
	said     int
	// sent and calls are those of the message that is being said.
	sent  []chat.Outgoing
	calls []store.ModelCall
	// lastPosts has the ID of the bot's last message in each chat.
	lastPosts map[chat.Address]string
}

// Response is what the bot did about a member's message.
type Response struct {
	// To is that message, for a later one to reply to or act on.
	To   chat.Ref
	Sent []chat.Outgoing
	// Decision is zero outside the group, and for what only acts on another message, such as a reaction.
	Decision control.Decision
	Calls    []store.ModelCall
}

// Rehearse opens a rehearsal that tells the time by now. Its settings are the real ones as changed by adapt,
// which must leave one group. Anyone may teach notes and lists there, since most speakers can't be admins.
func (c *Core) Rehearse(
	ctx context.Context, now clock.Clock, adapt func(config.Settings) config.Settings,
) (*Rehearsal, error) {
	_ = sweepRehearsals() // A leftover that can't be removed is no reason to refuse this one.
	settings := c.Settings.View(func(s config.Settings) config.Settings {
		s = adapt(s)
		s.Groups[0].Address = RehearsalGroup
		s.Groups[0].Bot.Notes = config.Anyone
		s.Groups[0].Bot.Lists = config.Anyone
		s.Owners = []string{rehearsalOwner}
		s.WhatsApp = config.WhatsApp{Enabled: true}
		return s
	})
	folder, err := newRehearsalFolder()
	if err != nil {
		return nil, err
	}
	r, err := c.openRehearsal(ctx, folder, now, settings)
	if err != nil {
		return nil, err
	}
	r.speakers[store.NameKey(RehearsalOwner)] = chat.Person{Phone: rehearsalOwner, Name: RehearsalOwner}
	err = r.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.SetAccount(ctx, chat.Person{Phone: rehearsalBot}); err != nil {
			return err
		}
		return tx.SetStarted(ctx, tx.Now())
	})
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Copy opens another rehearsal, with its own clock and cast, that starts from this one's history. Several copies may
// be made at once, while nothing is said in the original.
func (r *Rehearsal) Copy(ctx context.Context, now clock.Clock, cast Cast) (*Rehearsal, error) {
	folder, err := newRehearsalFolder()
	if err != nil {
		return nil, err
	}
	if err := r.db.Backup(ctx, filepath.Join(folder.Path, rehearsalDatabase)); err != nil {
		return nil, errors.Join(fmt.Errorf("copy the rehearsal's history: %w", err), folder.Remove())
	}
	copied, err := r.core.openRehearsal(ctx, folder, now, r.settings.View(cast.adaptSettings))
	if err != nil {
		return nil, err
	}
	maps.Copy(copied.speakers, r.speakers)
	copied.said = r.said
	maps.Copy(copied.lastPosts, r.lastPosts)
	if err := copied.setRooms(ctx, cast); err != nil {
		return nil, errors.Join(err, copied.Close())
	}
	return copied, nil
}

func newRehearsalFolder() (*scratch.Folder, error) {
	folder, err := scratch.New(os.TempDir(), rehearsalPrefix)
	if err != nil {
		return nil, fmt.Errorf("make a scratch folder: %w", err)
	}
	return folder, nil
}

// openRehearsal opens or creates the database in a folder. If that fails, it removes the folder.
func (c *Core) openRehearsal(
	ctx context.Context, folder *scratch.Folder, now clock.Clock, settings *config.Live,
) (*Rehearsal, error) {
	db, err := store.Open(ctx, filepath.Join(folder.Path, rehearsalDatabase), now)
	if err != nil {
		return nil, errors.Join(err, folder.Remove())
	}
	r := &Rehearsal{
		core: c, settings: settings, db: db, folder: folder,
		speakers: map[string]chat.Person{}, lastPosts: map[chat.Address]string{},
	}
	r.buildPipeline(c, settings)
	return r, nil
}

// buildPipeline builds the inbox, the janitor and the workers on the scratch database. Only the cost of
// model calls goes to the real one.
func (r *Rehearsal) buildPipeline(c *Core, settings *config.Live) {
	sender := (*rehearsalSender)(r)
	posts := &outbox.Outbox{DB: r.db, Settings: settings, Log: c.Log}
	courier := &outbox.Courier{Outbox: posts, Sender: sender}
	caller := &infer.Caller{DB: r.db, Ledger: c.DB, Settings: settings, Log: c.Log, Backends: c.backends}
	caller.OnRehearsed = func(call store.ModelCall) { r.calls = append(r.calls, call) }
	r.senses = &senses.Senses{Outbox: posts}
	answerer := &answer.Answerer{DB: r.db, Infer: caller, Recall: c.Recaller(r.db), Outbox: posts, Senses: r.senses}
	answerer.Documents = docreader.Reader{Environ: c.Environ}
	summaries := &digest.Background{Summariser: &digest.Summariser{DB: r.db, Infer: caller}, Outbox: posts, Log: c.Log}
	presence := &outbox.Presence{Outbox: posts, Display: sender}
	answering := &answer.Worker{Answerer: answerer, Log: c.Log, Presence: presence, Idle: summaries.Work}

	r.inbox = &ingest.Inbox{DB: r.db, Settings: settings, Log: c.Log, Outbox: posts, Secrets: caller.Secrets}
	r.janitor = &forget.Janitor{DB: r.db, Settings: settings, Log: c.Log, Retract: nothingToRetract}
	// A catch-up may wait for transcripts, and goes on after them.
	r.workers = []jobs.Work{answering.Work, r.senses.Work, answering.Work, courier.Work}
}

// sweepRehearsals removes the scratch databases that a kill left, which may hold an imported chat.
func sweepRehearsals() error { return scratch.Sweep(os.TempDir(), rehearsalPrefix) }

// Say delivers a speaker's message, and returns once the bot has done all that it will about it. It fills in
// the message's source, ID, sender and time. Its chat must be one of the rehearsal's.
func (r *Rehearsal) Say(ctx context.Context, speaker string, message chat.Message) (Response, error) {
	return r.deliver(ctx, speaker, message, false)
}

// SayBeforeMore is Say for a message after which its speaker goes on at once. A call that waits for more of
// itself, such as the bot's name alone, is left waiting.
func (r *Rehearsal) SayBeforeMore(ctx context.Context, speaker string, message chat.Message) (Response, error) {
	return r.deliver(ctx, speaker, message, true)
}

func (r *Rehearsal) deliver(
	ctx context.Context, speaker string, message chat.Message, moreFollows bool,
) (Response, error) {
	r.said++
	r.sent = nil
	r.calls = nil
	message.Source = chat.SourceWhatsApp
	message.ID = strconv.Itoa(r.said)
	message.Sender = r.Speaker(speaker)
	message.Time = r.db.Now().Truncate(time.Second)
	if err := r.inbox.Receive(ctx, message); err != nil {
		return Response{}, err
	}
	if err := r.janitor.Finish(ctx); err != nil {
		return Response{}, err
	}
	// Nothing else will arrive until this is answered, and the clock may stand still.
	if !moreFollows {
		if err := r.db.Write(ctx, func(tx *store.Tx) error { return tx.EndWaits(ctx) }); err != nil {
			return Response{}, err
		}
	}
	for _, work := range r.workers {
		if err := jobs.Drain(ctx, r.db.Now, work); err != nil {
			return Response{}, err
		}
	}
	response := Response{To: chat.Ref{ID: message.ID, Author: message.Sender}, Sent: r.sent, Calls: r.calls}
	// These leave no decision in the group, so its latest one is about an earlier message.
	if message.Action != chat.Create || message.Chat != RehearsalGroup {
		return response, nil
	}
	decisions, err := control.Why(ctx, r.db.Reader, r.settings.Current().Groups[:1], 1, true)
	if err != nil {
		return Response{}, err
	}
	if len(decisions) > 0 {
		response.Decision = decisions[0]
	}
	return response, nil
}

// Speaker returns the account of whoever has this name, and makes one up for a name that is new.
func (r *Rehearsal) Speaker(name string) chat.Person {
	key := store.NameKey(name)
	if _, known := r.speakers[key]; !known {
		r.speakers[key] = chat.Person{LID: strconv.Itoa(len(r.speakers)), Name: name}
	}
	return r.speakers[key]
}

// LastPost returns the reference to the bot's last message in a chat, or zero.
func (r *Rehearsal) LastPost(address chat.Address) chat.Ref {
	id, found := r.lastPosts[address]
	if !found {
		return chat.Ref{}
	}
	return chat.Ref{ID: id, Author: chat.Person{Phone: rehearsalBot}}
}

// Tables lets a caller read what the rehearsal has stored.
func (r *Rehearsal) Tables() store.Reader { return r.db.Reader }

// Close erases the rehearsal's database.
func (r *Rehearsal) Close() error { return errors.Join(r.db.Close(), r.folder.Remove()) }

// nothingToRetract stands for the link's store of sent messages, which a rehearsal doesn't have.
func nothingToRetract(context.Context, []string) (bool, error) { return true, nil }

// rehearsalSender stands in for WhatsApp, and keeps what the bot sends in a list.
type rehearsalSender Rehearsal

func (s *rehearsalSender) Send(_ context.Context, message chat.Outgoing) error {
	s.sent = append(s.sent, message)
	if !message.Reaction {
		s.lastPosts[message.Chat] = message.ID
	}
	return nil
}

func (*rehearsalSender) Show(context.Context, chat.Address, chat.Activity) error { return nil }
