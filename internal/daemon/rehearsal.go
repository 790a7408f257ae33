package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"beckon/internal/answer"
	"beckon/internal/backfill"
	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/digest"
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

const (
	rehearsalPrefix               = "beckon-rehearsal-"
	rehearsalAddress chat.Address = "1@g.us"
	// The numbers are too short to be anyone's.
	rehearsalBot   = "1"
	rehearsalOwner = "2"
)

// Rehearsal is the real pipeline on a scratch database, with a list in place of WhatsApp.
type Rehearsal struct {
	db      *store.DB
	folder  *scratch.Folder
	inbox   *ingest.Inbox
	janitor *forget.Janitor
	workers []jobs.Work

	speakers map[string]chat.Person
	said     int
	sent     []chat.Outgoing
	// lastPost is the ID of the bot's last message in the group.
	lastPost string
}

// Rehearse opens a rehearsal. Its settings are the real ones as changed by adapt, which must leave one group.
func (c *Core) Rehearse(ctx context.Context, adapt func(config.Settings) config.Settings) (*Rehearsal, error) {
	_ = sweepRehearsals() // A leftover that can't be removed is no reason to refuse this one.
	folder, err := scratch.New(os.TempDir(), rehearsalPrefix)
	if err != nil {
		return nil, fmt.Errorf("make a scratch folder: %w", err)
	}
	db, err := store.Open(ctx, filepath.Join(folder.Path, "beckon.db"), c.DB.Now)
	if err != nil {
		return nil, errors.Join(err, folder.Remove())
	}
	settings := c.Settings.View(func(s config.Settings) config.Settings {
		s = adapt(s)
		s.Groups[0].Address = rehearsalAddress
		s.Owners = []string{rehearsalOwner}
		s.WhatsApp = config.WhatsApp{Enabled: true}
		return s
	})
	owner := chat.Person{Phone: rehearsalOwner, Name: RehearsalOwner}
	r := &Rehearsal{db: db, folder: folder, speakers: map[string]chat.Person{RehearsalOwner: owner}}
	r.buildPipeline(c, settings)
	err = db.Write(ctx, func(tx *store.Tx) error {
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

// buildPipeline builds the inbox, the janitor and the workers on the scratch database. Only the cost of
// model calls goes to the real one.
func (r *Rehearsal) buildPipeline(c *Core, settings *config.Live) {
	sender := (*rehearsalSender)(r)
	posts := &outbox.Outbox{DB: r.db, Settings: settings, Log: c.Log}
	courier := &outbox.Courier{Outbox: posts, Sender: sender}
	caller := &infer.Caller{DB: r.db, Ledger: c.DB, Settings: settings, Log: c.Log, Backends: c.backends}
	answerer := &answer.Answerer{
		DB: r.db, Infer: caller, Recall: c.Recaller(r.db), Outbox: posts, Senses: &senses.Senses{Outbox: posts},
	}
	summaries := &digest.Background{Summariser: &digest.Summariser{DB: r.db, Infer: caller}, Outbox: posts, Log: c.Log}
	presence := &outbox.Presence{Outbox: posts, Display: sender}
	answering := &answer.Worker{Answerer: answerer, Log: c.Log, Presence: presence, Idle: summaries.Work}

	r.inbox = &ingest.Inbox{DB: r.db, Settings: settings, Log: c.Log, Outbox: posts}
	r.janitor = &forget.Janitor{DB: r.db, Settings: settings, Log: c.Log, Retract: nothingToRetract}
	r.workers = []jobs.Work{answering.Work, courier.Work}
}

// sweepRehearsals removes the scratch databases that a kill left, which may hold an imported chat.
func sweepRehearsals() error { return scratch.Sweep(os.TempDir(), rehearsalPrefix) }

// Importer imports a history into the rehearsal's group.
func (r *Rehearsal) Importer() backfill.Importer {
	return backfill.Importer{DB: r.db, Group: r.inbox.Settings.Current().Groups[0]}
}

// Say delivers a member's text, as a reply to the bot's last message if asked. It returns what the bot
// sent, and its decision.
func (r *Rehearsal) Say(
	ctx context.Context, speaker, text string, asReply bool,
) ([]chat.Outgoing, control.Decision, error) {
	if _, known := r.speakers[speaker]; !known {
		r.speakers[speaker] = chat.Person{LID: strconv.Itoa(len(r.speakers)), Name: speaker}
	}
	r.said++
	r.sent = nil
	message := chat.Message{
		Source: chat.SourceWhatsApp, Chat: rehearsalAddress, ID: strconv.Itoa(r.said), Sender: r.speakers[speaker],
		Time: r.db.Now().Truncate(time.Second), Kind: chat.KindText, Text: text,
	}
	if asReply {
		message.Quote.ID = r.lastPost
	}
	if err := r.inbox.Receive(ctx, message); err != nil {
		return nil, control.Decision{}, err
	}
	if err := r.janitor.Finish(ctx); err != nil {
		return nil, control.Decision{}, err
	}
	for _, work := range r.workers {
		if err := jobs.Drain(ctx, r.db.Now, work); err != nil {
			return nil, control.Decision{}, err
		}
	}
	decisions, err := control.Why(ctx, r.db.Reader, r.inbox.Settings.Current().Groups, 1, true)
	if err != nil {
		return nil, control.Decision{}, err
	}
	if len(decisions) == 0 {
		return r.sent, control.Decision{}, nil
	}
	return r.sent, decisions[0], nil
}

// Close erases the rehearsal's database.
func (r *Rehearsal) Close() error { return errors.Join(r.db.Close(), r.folder.Remove()) }

// nothingToRetract stands for the link's store of sent messages, which a rehearsal doesn't have.
func nothingToRetract(context.Context, []string) (bool, error) { return true, nil }

// rehearsalSender stands in for WhatsApp, and keeps what the bot sends in a list.
type rehearsalSender Rehearsal

func (s *rehearsalSender) Send(_ context.Context, message chat.Outgoing) error {
	s.sent = append(s.sent, message)
	if message.Chat == rehearsalAddress && !message.Reaction {
		s.lastPost = message.ID
	}
	return nil
}

func (*rehearsalSender) Show(context.Context, chat.Address, chat.Activity) error { return nil }
