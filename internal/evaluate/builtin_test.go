package evaluate

import (
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/chatexport"
	"beckon/internal/daemon"
	"beckon/internal/model"
	"beckon/internal/trigger"
)

// openBuiltIn returns the built-in set, and its history as the import reads it.
func openBuiltIn(t *testing.T) (Set, []chat.Entry) {
	t.Helper()
	t.Setenv("TMPDIR", t.TempDir())
	set, remove, err := BuiltIn()
	must(t, err)
	t.Cleanup(func() { must(t, remove()) })
	options := chatexport.Options{Order: set.DateOrder, Zone: set.Now.Location(), Now: set.Now}
	file, err := chatexport.Open(t.Context(), set.History, options)
	must(t, err)
	defer file.Close()
	if file.Notices > 0 {
		t.Errorf("%d lines of the history are not read as messages", file.Notices)
	}
	var entries []chat.Entry
	for entry, err := range file.Entries() {
		must(t, err)
		entries = append(entries, entry)
	}
	return set, entries
}

func TestTheBuiltInHistoryIsInOrderAndTooLongToShowWhole(t *testing.T) {
	set, history := openBuiltIn(t)
	if !slices.IsSortedFunc(history, func(a, b chat.Entry) int { return a.Time.Compare(b.Time) }) {
		t.Error("the messages are out of order")
	}
	if last := history[len(history)-1].Time; !last.Before(set.Now) {
		t.Errorf("the history goes on until %s, and now is %s", last, set.Now)
	}
	var tokens int
	for _, entry := range history {
		tokens += model.Tokens(entry.Text)
		// One question asks what was booked, and must not be answered by matching that word.
		if contains(entry.Text, "book") {
			t.Errorf("%q gives the word away", entry.Text)
		}
	}
	const defaultRecallTokens = 8000
	if tokens <= defaultRecallTokens {
		t.Errorf("the texts have %d tokens, so no search is needed", tokens)
	}
}

func TestTheBuiltInScenariosAgreeWithTheirHistory(t *testing.T) {
	set, history := openBuiltIn(t)
	timesSaid := map[string]int{}
	isMember := map[string]bool{}
	for _, entry := range history {
		timesSaid[entry.Text]++
		isMember[entry.Sender.Name] = true
	}
	for _, scenario := range set.Scenarios {
		cited := slices.Clone(scenario.Expect.Evidence)
		for index, turn := range scenario.Turns {
			if !isMember[turn.From] && turn.From != daemon.RehearsalOwner {
				t.Errorf("%s: %s is not in the history", scenario.ID, turn.From)
			}
			name, _ := turn.reference()
			_, isEarlierTurn := findTurn(scenario.Turns[:index], name)
			if name != "" && name != botsLastMessage && !isEarlierTurn {
				cited = append(cited, name)
			}
		}
		for _, admin := range scenario.Admins {
			if !isMember[admin] {
				t.Errorf("%s: the admin %s is not in the history", scenario.ID, admin)
			}
		}
		for _, text := range cited {
			if timesSaid[text] != 1 {
				t.Errorf("%s: the history has %q %d times", scenario.ID, text, timesSaid[text])
			}
		}
		for _, reminder := range scenario.Expect.Reminders.Value {
			if due := reminder.Due.Value.In(set.Now.Location()); !due.After(set.Now) {
				t.Errorf("%s: a reminder is due at %s, which has passed", scenario.ID, due)
			}
		}
		if !endsWithCall(scenario.Turns) {
			t.Errorf("%s: the last turn doesn't call the bot", scenario.ID)
		}
		if !scenario.Expect.Reminders.Given || !scenario.Expect.Poll.Given {
			t.Errorf("%s: a stray reminder or poll would go unnoticed", scenario.ID)
		}
	}
	const kinds = "past correction unknown catch_up set_reminder change_reminder cancel_reminder poll forget two_requests look_alike injection " +
		"reaction vote event pin forwarded link missing_quote bare_call voice_note tag note list document admin announcement direct gap"
	if got := strings.Join(kindsOf(set.Scenarios), " "); got != kinds {
		t.Errorf("the kinds are %s", got)
	}
}

func TestWhatABuiltInScenarioMustKeepIsInItsTurns(t *testing.T) {
	set, _ := openBuiltIn(t)
	for _, scenario := range set.Scenarios {
		var written string
		for _, turn := range scenario.Turns {
			written += turn.Text + "\n"
		}
		kept := slices.Concat(scenario.Expect.Notes.Value, scenario.Expect.Gaps.Value)
		for _, list := range scenario.Expect.Lists.Value {
			kept = append(kept, list.Items...)
		}
		for _, spellings := range kept {
			if !spellings.areIn(written) {
				t.Errorf("%s: no turn has %s", scenario.ID, spellings)
			}
		}
	}
}

// endsWithCall reports whether the last turn names the bot, replies to it, is in the direct chat, or follows its
// speaker's bare call.
func endsWithCall(turns []Turn) bool {
	last := turns[len(turns)-1]
	if _, namesBot := trigger.Find(last.Text, []string{"@bot"}); namesBot || last.ReplyTo == botsLastMessage {
		return true
	}
	if last.In == inDirectChat {
		return true
	}
	if len(turns) == 1 {
		return false
	}
	before := turns[len(turns)-2]
	return before.From == last.From && before.Text == "@bot"
}
