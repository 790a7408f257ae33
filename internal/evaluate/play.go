package evaluate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"beckon/internal/chat"
	"beckon/internal/daemon"
	"beckon/internal/model"
	"beckon/internal/store"
)

// playthrough is one scenario being played, in a rehearsal of its own.
type playthrough struct {
	*Evaluation
	rehearsal *daemon.Rehearsal
	// members has the names of all who are in the group.
	members []string
	// messageOfTurn has the messages of the turns so far that have an ID.
	messageOfTurn map[string]chat.Ref

	outcome outcome
	spent   Spending
	// failures describe the turns that the model failed to answer.
	failures []string
	// lastDecision explains the last turn, in case the bot was silent.
	lastDecision string
}

// play plays and judges one scenario. An error means that the run can't go on.
func (e *Evaluation) play(ctx context.Context, scenario Scenario) (result Result, err error) {
	// The clock stands still during a turn, so that a slow model changes no result.
	var turnIndex atomic.Int64
	now := func() time.Time { return timeOfTurn(e.set.Now, int(turnIndex.Load())) }
	cast := daemon.Cast{Members: e.membersOf(scenario), Admins: scenario.Admins, Announcers: scenario.announcers()}
	rehearsal, err := e.original.Copy(ctx, now, cast)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, rehearsal.Close()) }()

	p := &playthrough{Evaluation: e, rehearsal: rehearsal, members: cast.Members, messageOfTurn: map[string]chat.Ref{}}
	for index := range scenario.Turns {
		turnIndex.Store(int64(index))
		if err := p.playTurn(ctx, scenario.Turns, index); err != nil {
			return Result{}, err
		}
	}
	if err := p.collectStored(ctx); err != nil {
		return Result{}, err
	}
	return p.result(scenario), nil
}

// collectStored adds to the outcome what the group has after the last turn.
func (p *playthrough) collectStored(ctx context.Context) (err error) {
	tables := p.rehearsal.Tables()
	p.outcome.reminders, err = tables.Reminders(ctx, p.group)
	if err != nil {
		return err
	}
	p.outcome.notes, err = tables.Lessons(ctx, p.group, store.LessonNote)
	if err != nil {
		return err
	}
	p.outcome.listItems, err = tables.Lessons(ctx, p.group, store.LessonItem)
	if err != nil {
		return err
	}
	p.outcome.gaps, err = tables.OpenGaps(ctx, p.group)
	return err
}

// timeOfTurn puts turns a second apart, or closer if they would otherwise reach into the next minute.
func timeOfTurn(first time.Time, index int) time.Time {
	restOfMinute := first.Truncate(time.Minute).Add(time.Minute).Sub(first)
	step := min(time.Second, restOfMinute/maxTurns)
	return first.Add(time.Duration(index) * step)
}

func (p *playthrough) playTurn(ctx context.Context, turns []Turn, index int) error {
	turn := turns[index]
	tables := p.rehearsal.Tables()
	lastMessage, err := tables.LastMessageID(ctx)
	if err != nil {
		return err
	}
	countBefore, err := tables.CountMessagesThrough(ctx, lastMessage)
	if err != nil {
		return err
	}
	response, err := p.say(ctx, turn, turns[index+1:])
	if err != nil {
		return err
	}
	if err := p.checkModelIsUsable(response); err != nil {
		return err
	}
	countAfter, err := tables.CountMessagesThrough(ctx, lastMessage)
	if err != nil {
		return err
	}
	if countAfter < countBefore {
		p.outcome.erased = true
	}
	if response.Decision.Reason == chat.ModelFailed {
		p.failures = append(p.failures, fmt.Sprintf("turn %d got no answer: %s", index+1, response.Decision.Detail))
	}
	p.lastDecision = response.Decision.Explanation
	if !turn.postsMessage() {
		p.lastDecision = fmt.Sprintf("a turn with %q never calls it", turn.form())
	}
	if turn.In == inAnnouncements {
		p.lastDecision = "an announcement never calls it"
	}
	p.countSpending(response)
	p.collectPosts(response.Sent, turn.address())
	p.outcome.isCatchUp, err = p.isCatchUp(ctx, response)
	if err != nil {
		return err
	}
	p.outcome.offersForgetting, err = p.awaitsForgetting(ctx, turn.speaker())
	return err
}

// say delivers a turn to the rehearsal.
func (p *playthrough) say(ctx context.Context, turn Turn, later []Turn) (daemon.Response, error) {
	message, err := p.messageOf(ctx, turn)
	if err != nil {
		return daemon.Response{}, err
	}
	say := p.rehearsal.Say
	if speakerGoesOn(turn, later) {
		say = p.rehearsal.SayBeforeMore
	}
	response, err := say(ctx, turn.speaker(), message)
	if err != nil {
		return daemon.Response{}, err
	}
	if turn.In == inDirectChat {
		response.Decision = directDecision(response)
	}
	if turn.ID != "" {
		p.messageOfTurn[turn.ID] = response.To
	}
	return response, nil
}

// speakerGoesOn reports whether the next turn is the same speaker's in the same chat, and doesn't need the bot's
// reply first.
func speakerGoesOn(turn Turn, later []Turn) bool {
	if len(later) == 0 {
		return false
	}
	next := later[0]
	if next.In != turn.In {
		return false
	}
	referenced, _ := next.reference()
	return store.NameKey(next.speaker()) == store.NameKey(turn.speaker()) && referenced != botsLastMessage
}

// checkModelIsUsable returns a failure that says nothing of how good the model is, and would only recur.
func (e *Evaluation) checkModelIsUsable(response daemon.Response) error {
	for _, call := range response.Calls {
		switch call.Failure.Fault {
		case model.FaultAuth, model.FaultLimit, model.FaultUnavailable, model.FaultSetup, model.FaultSandbox,
			model.FaultBudget:
			return &call.Failure
		case model.FaultTimeout:
			// A model that is sometimes too slow loses those scenarios. One that never answered may not be there.
			if !e.modelHasAnswered.Load() {
				return &call.Failure
			}
		default:
			e.modelHasAnswered.Store(true)
		}
	}
	if response.Decision.Reason == chat.OverBudget {
		return fmt.Errorf("today's budget of %s is spent; raise model.daily_budget_usd, or go on tomorrow",
			model.FormatDollars(e.settings.Model.DailyBudgetUSD))
	}
	// A call that was refused before it was made has no record.
	if response.Decision.Reason == chat.ModelFailed && len(response.Calls) == 0 {
		return errors.New(response.Decision.Detail)
	}
	return nil
}

func (p *playthrough) countSpending(response daemon.Response) {
	calledBot := []chat.Reason{chat.Answered, chat.ModelFailed, chat.Command}
	if slices.Contains(calledBot, response.Decision.Reason) || len(response.Calls) > 0 {
		p.spent.Questions++
	}
	for _, call := range response.Calls {
		p.spent.add(spendingOf(call.Usage))
	}
}

// collectPosts makes the bot's messages in the turn's chat the reply, and keeps its polls and tags.
func (p *playthrough) collectPosts(sent []chat.Outgoing, address chat.Address) {
	var texts []string
	p.outcome.tagged = nil
	for _, message := range sent {
		if message.Reaction || message.Chat != address {
			continue
		}
		text := message.Text
		if len(message.Poll.Options) > 0 {
			text = message.Poll.Text()
			p.outcome.polls = append(p.outcome.polls, message.Poll)
		}
		texts = append(texts, text)
		p.outcome.tagged = append(p.outcome.tagged, p.taggedBy(message)...)
	}
	p.outcome.reply = strings.Join(texts, "\n")
}

// taggedBy returns the names of the members whose phones a post would notify with a tag.
func (p *playthrough) taggedBy(post chat.Outgoing) []string {
	tagged := []chat.Person{post.Mention}
	for _, tag := range post.Tags {
		tagged = append(tagged, tag.Person)
	}
	var names []string
	for _, name := range p.members {
		if slices.ContainsFunc(tagged, p.rehearsal.Speaker(name).Is) {
			names = append(names, name)
		}
	}
	return names
}

// isCatchUp looks at the posts as well as the calls, since a summary that was stored before needs no call.
func (p *playthrough) isCatchUp(ctx context.Context, response daemon.Response) (bool, error) {
	for _, call := range response.Calls {
		if call.Purpose == store.PurposeSummary {
			return true, nil
		}
	}
	for _, message := range response.Sent {
		isSummary, err := p.rehearsal.Tables().IsSummaryPost(ctx, message.ID)
		if err != nil {
			return false, err
		}
		if isSummary {
			return true, nil
		}
	}
	return false, nil
}

// awaitsForgetting reports whether the bot waits for a speaker to confirm "forget me".
func (p *playthrough) awaitsForgetting(ctx context.Context, speaker string) (bool, error) {
	tables := p.rehearsal.Tables()
	member, _, err := tables.FindMember(ctx, p.rehearsal.Speaker(speaker))
	if err != nil {
		return false, err
	}
	awaited, err := tables.AwaitedReply(ctx, p.group, member.ID, tables.Now())
	return awaited.Topic == store.TopicForget, err
}

// result judges the scenario. An apology is never right, even where only the absence of effects is expected.
func (p *playthrough) result(scenario Scenario) Result {
	wrong := append([]string{}, p.failures...)
	wrong = append(wrong, scenario.Expect.judge(p.outcome, p.set.Now.Location())...)
	if len(wrong) > 0 && p.outcome.reply == "" {
		wrong = append(wrong, "the bot posted nothing for the last turn: "+p.lastDecision)
	}
	return Result{
		ID: scenario.ID, Kind: scenario.Kind, Right: len(wrong) == 0, Spending: p.spent,
		Wrong: wrong, Reply: p.outcome.reply, NeedsReader: scenario.Expect.Unknown,
	}
}
