package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"beckon/internal/backfill"
	"beckon/internal/chat"
	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// Set is a history, and the scenarios that are played on it.
type Set struct {
	// History is the path of an "Export chat" file. DateOrder may be empty if the file shows it.
	History   string
	DateOrder chatexport.DateOrder
	// Now is the time of each scenario's first turn. Its zone is the group's.
	Now       time.Time
	Scenarios []Scenario
	// Name is what errors call the file of scenarios.
	Name string
}

// Evaluation is a set whose history has been imported into a rehearsal. Each scenario is played on a copy of that.
type Evaluation struct {
	set      Set
	settings config.Settings
	original *daemon.Rehearsal
	group    chat.GroupID
	// senders has the names of those who wrote in the history.
	senders []string
	// referenced has the history's messages that turns reply to or act on, by their text.
	referenced map[string]store.Message
	// modelHasAnswered is set once any call has had a response.
	modelHasAnswered atomic.Bool
}

// Open imports a set's history, and checks its scenarios against it. It spends nothing.
func Open(ctx context.Context, core *daemon.Core, set Set) (*Evaluation, error) {
	adapt := func(settings config.Settings) config.Settings { return adaptSettings(settings, set.Now.Location()) }
	original, err := core.Rehearse(ctx, func() time.Time { return set.Now }, adapt)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{
		set: set, settings: adapt(*core.Settings.Current()), original: original,
		referenced: map[string]store.Message{},
	}
	if err := e.importHistory(ctx); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	for _, scenario := range set.Scenarios {
		if err := e.checkAgainstHistory(ctx, scenario); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: line %d: %w", set.Name, scenario.Line, err), e.Close())
		}
	}
	return e, nil
}

// Close erases the imported history.
func (e *Evaluation) Close() error { return e.original.Close() }

// adaptSettings leaves one group with the general settings, in which anyone may ask for anything at any rate,
// nothing expires, and nothing is done unasked.
func adaptSettings(settings config.Settings, zone *time.Location) config.Settings {
	bot := settings.Bot
	bot.Location = zone
	bot.Mode = config.ModeReply
	// A set must work whatever the owner calls their bot.
	bot.Triggers = slices.Concat(bot.Triggers, []string{"@bot", "@claude", "@קלוד"})
	bot.FollowUps = true
	bot.Callers = nil
	bot.Reminders = config.Anyone
	bot.Polls = config.Anyone
	bot.Cooldown = 0
	bot.GroupCooldown = 0
	bot.HourlyCap = 0
	bot.DailyCap = 0
	bot.Retention = 0
	bot.Summaries.Rolling = false
	bot.Digest.Every = config.DigestOff
	settings.Groups = []config.Group{{Name: "Our group", Bot: bot}}
	return settings
}

func (e *Evaluation) importHistory(ctx context.Context) error {
	now := e.set.Now
	options := chatexport.Options{Order: e.set.DateOrder, Zone: now.Location(), Now: now}
	file, err := chatexport.Open(ctx, e.set.History, options)
	if err != nil {
		return err
	}
	defer file.Close()
	// The import allows for a wrong clock, but here the later messages would come after the questions.
	if file.Last.After(now) {
		return fmt.Errorf("%s goes on until %s, which is after --now; give a later time",
			e.set.History, file.Last.In(now.Location()).Format(minuteLayout))
	}
	importer := e.original.Importer()
	importer.Progress = func(int) {}
	_, err = importer.Import(ctx, backfill.Export{
		Senders: file.Senders, SelfChosen: file.SelfChosen, First: file.First, Last: file.Last, Entries: file.Entries(),
	})
	if err != nil {
		return fmt.Errorf("import %s: %w", e.set.History, err)
	}
	e.senders, err = e.original.TieSenders(ctx)
	if err != nil {
		return err
	}
	e.group, err = e.original.Group(ctx)
	return err
}

// checkAgainstHistory refuses a scenario that names a message or a member which there isn't.
func (e *Evaluation) checkAgainstHistory(ctx context.Context, scenario Scenario) error {
	for index, turn := range scenario.Turns {
		if err := e.findReferenced(ctx, turn, scenario.Turns[:index]); err != nil {
			return fmt.Errorf("turn %d: %w", index+1, err)
		}
	}
	members := e.membersOf(scenario)
	if err := checkAreMembers("admins", scenario.Admins, members); err != nil {
		return err
	}
	return checkAreMembers("tags", scenario.Expect.Tags.Value, members)
}

func checkAreMembers(field string, names, members []string) error {
	for _, name := range names {
		if !hasName(members, name) {
			return fmt.Errorf("%q has %q, who is neither a sender in the history nor a speaker", field, name)
		}
	}
	return nil
}

func hasName(names []string, name string) bool {
	return slices.Contains(nameKeys(names), store.NameKey(name))
}

// findReferenced looks up the message that a turn replies to or acts on, if that is one of the history.
func (e *Evaluation) findReferenced(ctx context.Context, turn Turn, earlier []Turn) error {
	name, field := turn.reference()
	_, isEarlierTurn := findTurn(earlier, name)
	if name == "" || name == botsLastMessage || isEarlierTurn {
		return nil
	}
	found, err := e.original.Tables().MessagesWithText(ctx, e.group, name)
	if err != nil {
		return err
	}
	if len(found) != 1 {
		return fmt.Errorf(`%q must be "bot", the id of an earlier turn or the whole text of one message, `+
			"but the history has %d with the text %.80q", field, len(found), name)
	}
	e.referenced[name] = found[0]
	return nil
}

// membersOf returns the names of the group's members in a scenario: the history's senders and the speakers.
func (e *Evaluation) membersOf(scenario Scenario) []string {
	members := slices.Clone(e.senders)
	for _, turn := range scenario.Turns {
		if !hasName(members, turn.speaker()) {
			members = append(members, turn.speaker())
		}
	}
	return members
}

// Listener is told of results while a run goes on. Its functions are never called at the same time.
type Listener struct {
	// Finished is called as soon as a scenario ends.
	Finished func(Result)
	// InOrder is called for each result in the order of the scenarios. An error stops the run.
	InOrder func(Result) error
}

// Run plays scenarios of the set, as many at once as the model may have calls. If it is cancelled or the model
// can't be used, it returns that error, after the listener has had every result that there is.
func (e *Evaluation) Run(ctx context.Context, scenarios []Scenario, listener Listener) error {
	if err := e.original.EmbedHistory(ctx); err != nil {
		return err
	}
	sequence := &resultSequence{listener: listener, results: make([]*Result, len(scenarios))}
	players, playCtx := errgroup.WithContext(ctx)
	players.SetLimit(e.settings.Model.Concurrency)
	for index, scenario := range scenarios {
		players.Go(func() error {
			if err := playCtx.Err(); err != nil {
				return err
			}
			result, err := e.play(playCtx, scenario)
			if err != nil {
				return fmt.Errorf("stopped at %s: %w", scenario.ID, err)
			}
			return sequence.add(index, result)
		})
	}
	err := players.Wait()
	// An interrupted query may fail with an error of the database's own.
	if err != nil {
		err = cmp.Or(ctx.Err(), err)
	}
	return errors.Join(err, sequence.flush())
}

// resultSequence holds each result back until those before it have been passed on.
type resultSequence struct {
	listener Listener

	mu sync.Mutex
	// results has nil for a scenario that hasn't ended. Those before next have been passed on.
	results []*Result
	next    int
}

func (s *resultSequence) add(index int, result Result) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.results[index] = &result
	s.listener.Finished(result)
	for s.next < len(s.results) && s.results[s.next] != nil {
		ready := *s.results[s.next]
		s.next++
		if err := s.listener.InOrder(ready); err != nil {
			return err
		}
	}
	return nil
}

// flush passes on the results that wait behind a scenario which never ended.
func (s *resultSequence) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, result := range s.results[s.next:] {
		if result == nil {
			continue
		}
		if err := s.listener.InOrder(*result); err != nil {
			return err
		}
	}
	return nil
}
