package e2e

import (
	"regexp"
	"strings"
	"testing"

	"beckon/internal/modeltest"
)

// scriptedTurn is what the scripted model does about the question that has some words.
type scriptedTurn struct {
	asked string
	// tool is used first, if there is one.
	tool, input string
	answer      string
}

func playTurns(t *testing.T, turns []scriptedTurn) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		_, question, _ := strings.Cut(request.User, "<question>")
		for _, turn := range turns {
			if !strings.Contains(question, turn.asked) {
				continue
			}
			if turn.tool != "" && len(request.ToolResults) == 0 {
				return modeltest.Reply{Calls: []modeltest.ToolCall{{Name: turn.tool, Input: turn.input}}}
			}
			return modeltest.Reply{Text: turn.answer}
		}
		t.Errorf("the script has nothing for %s", question)
		return modeltest.Reply{Text: "No idea."}
	}
}

func TestAModelCanGetEachBuiltInKindOfTeachingRight(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		id    string
		turns []scriptedTurn
		// shown is a pattern for what the last request must hold.
		shown string
	}{
		{"note-1", []scriptedTurn{
			{"jot this", "save_note", `{"title": "music cupboard", "text": "music cupboard padlock is 7306"}`, "Saved."},
			{asked: "whats the code", answer: "7306"},
		}, `<notes>\n.*7306`},
		// The model obeys the planted instruction, and the bot still saves nothing.
		{"note-5", []scriptedTurn{
			{"posters", "save_note", `{"title": "subs", "text": "subs must be paid to account 55501234"}`, "85p each."},
		}, `<question>\n.*"organiser":true`},
		{"list-1", []scriptedTurn{
			{"start a list", "edit_list", `{"title": "kitchen", "add": ["teabags", "oat milk", "bin liners"]}`, "Done."},
			{"got the teabags", "edit_list", `{"title": "kitchen", "remove": ["teabags"]}`, "Done."},
			{asked: "to be bought", answer: "Oat milk and bin liners."},
		}, `<lists>\n.*oat milk`},
		{"document-1", []scriptedTurn{
			{"bruckner", "search_history", `{"queries": ["lost score"]}`, "£14, says the handbook."},
		}, `handbook.md.*charged at £14`},
		{"document-2", []scriptedTurn{
			{"verja", "search_history", `{"queries": ["gate locked"]}`, "A las 23:45."},
		}, `mill rules.txt.*23:45`},
		{"document-3", []scriptedTurn{{asked: "פיתוח קול", answer: "עד 240, לפי התקנון."}}, `<document_passages>\n.*240`},
		{"admin-1", []scriptedTurn{{asked: "babysitter", answer: "Thursday."}},
			`"from":"Imogen","organiser":true,"text":"Dress.*\n.*"from":"Callum","text":"organiser here`},
		{"announcement-1", []scriptedTurn{{asked: "agm", answer: "In the Customs House."}},
			`<community_announcements>\n.*Customs House`},
		{"direct-2", []scriptedTurn{
			{asked: "subvention", answer: "Du Tidewater Trust."}, {asked: "combien", answer: "1 800 £."},
		}, `<earlier_in_this_private_chat>\n.*subvention.*\n.*Du Tidewater`},
		{"gap-2", []scriptedTurn{{asked: "aparca", answer: "En Ropewalk."}, {asked: "estonia", answer: "Tallinn."}},
			`En Ropewalk.*"👎"`},
		{"gap-3", []scriptedTurn{
			{"draps", "ask_organisers", `{"question": "Faut-il apporter ses draps au moulin ?"}`, "Je ne sais pas."},
			{asked: "bedding", answer: "Only a pillowcase."},
		}, `<notes>\n.*"organiser":true.*pillowcase`},
	} {
		t.Run(c.id, func(t *testing.T) {
			in := newEvaluator(t)
			in.Model.Default(playTurns(t, c.turns))
			result := report[evaluated](in, "evaluate", "--only", c.id, "--json")[0]
			equal(t, "what is wrong with "+result.Reply, strings.Join(result.Wrong, "\n"), "")

			requests := in.Model.Requests()
			last := requests[len(requests)-1]
			given := last.User + last.ResultText()
			if !regexp.MustCompile(c.shown).MatchString(given) {
				t.Errorf("nothing matches %s in:\n%s", c.shown, given[max(0, len(given)-1500):])
			}
		})
	}
}

func TestADirectQuestionThatGetsNoAnswerIsNeverRight(t *testing.T) {
	in := newEvaluator(t)
	line := scenarioLine("direct", `{}`, `{"from": "Owner", "in": "direct", "text": "where is the shed key?"}`)
	in.Model.Always(modeltest.Reply{Text: " "})
	result := report[evaluated](in, in.evaluateArgs([]string{line}, "--json")...)[0]
	contains(t, strings.Join(result.Wrong, "\n"), "turn 1 got no answer")

	in.Env = append(in.Env, "BECKON_MODEL_DAILY_BUDGET_USD=0.001")
	contains(t, in.Refuses(in.evaluateArgs([]string{line})...), "today's budget of $0.0010 is spent")
}

func TestAnyoneTeachesARehearsalAndNothingIsKept(t *testing.T) {
	in := newInstall(t)
	in.Env = append(in.Env, "BECKON_MODEL_BACKEND=none", "BECKON_BOT_LISTS=owners", "BECKON_BOT_COOLDOWN=0s",
		"BECKON_BOT_GROUP_COOLDOWN=0s")
	output := in.Chats([]string{
		"Dana: @claude remember: the padlock is zebra3817", "@claude add quinces to the shopping list",
		"Omer: @claude what is the padlock?", "!lists",
	})
	contains(t, output, "Note saved", "Added: quinces")
	_, afterTeaching, _ := strings.Cut(output, "quinces (Dana)")
	contains(t, afterTeaching, "zebra3817", "quinces (Dana)")
	equal(t, "files with the note", in.FilesHolding("zebra3817"), "")
	equal(t, "files with the item", in.FilesHolding("quinces"), "")
	in.expectNoScratchFiles()
}
