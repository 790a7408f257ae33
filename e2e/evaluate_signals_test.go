package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"beckon/internal/modeltest"
)

// lookAt makes the scripted model use a tool on the last message of the prompt whose line has a text, if a tool is
// named. Then the model answers.
func lookAt(t *testing.T, tool, text, answer string) func(modeltest.Request) modeltest.Reply {
	return func(request modeltest.Request) modeltest.Reply {
		if tool == "" || len(request.ToolResults) > 0 {
			return modeltest.Reply{Text: answer}
		}
		lines := regexp.MustCompile(`"id":(\d+),.*`+regexp.QuoteMeta(text)).FindAllStringSubmatch(request.User, -1)
		if len(lines) == 0 {
			t.Errorf("the prompt has no message with %q", text)
			return modeltest.Reply{Text: answer}
		}
		input := fmt.Sprintf(`{"message": %s}`, lines[len(lines)-1][1])
		return modeltest.Reply{Calls: []modeltest.ToolCall{{Name: tool, Input: input}}}
	}
}

func TestEachBuiltInSignalReachesTheModel(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		id string
		// tool is used on the message that has the text on. Without one, the signal must be in the first request.
		tool, on string
		// shown is a pattern for what the model must be given.
		shown string
	}{
		{id: "reaction-1", shown: `thumbs up if.*"👍","count":2,"names":\["Odile","Bartek"\]`},
		{id: "reaction-2", shown: `cena en mi casa.*"😮","count":2,"names":\["Odile","Wendell"\]`},
		{id: "vote-1", tool: "read_responses", on: "Extra rehearsal", shown: `haven't voted:\n.*\["Wendell","Bartek"\]`},
		{id: "vote-2", shown: `"Bonsaï","votes":3`},
		{id: "vote-3", tool: "read_responses", on: "מה אתם מביאים", shown: `"סלט","count":1,"names":\["אביטל"\]`},
		{id: "event-1", shown: `Beach barbecue.*"going","count":5,"guests_on_top_of_count":9`},
		{id: "event-2", shown: `Quiz night.*2026-05-22 19:45.*"maybe","count":1,"names":\["Bartek"\]`},
		{id: "pin-1", shown: `<pinned_messages>\n.*Tickets will be £9`},
		{id: "pin-2", shown: `<pinned_messages>\n.*Mr Szabo.*\n</pinned_messages>`},
		{id: "forwarded-1", shown: `"forwarded":true.*Lisbon`},
		{id: "link-1", shown: `example.org/e/5521.*Marit Halvorsen`},
		{id: "missing-quote-1", shown: `a reply to a message that is missing`},
		{id: "bare-call-1", shown: `<question>\n.*whats the wifi pw`},
		{id: "voice-note-1", tool: "open_attachment", on: `"sent":"voice"`, shown: `ask for Duncan`},
		{id: "voice-note-2", shown: `the mayor is coming`},
	} {
		t.Run(c.id, func(t *testing.T) {
			in := newEvaluator(t)
			in.Model.Default(lookAt(t, c.tool, c.on, "No idea."))
			result := report[evaluated](in, "evaluate", "--only", c.id, "--json")[0]
			equal(t, "an answer that ignores the signal is right", result.Right, false)
			equal(t, "questions", result.Questions, 1)

			given := in.Model.Next().User
			if c.tool != "" {
				given = in.Model.Next().ResultText()
			}
			if !regexp.MustCompile(c.shown).MatchString(given) {
				t.Errorf("nothing matches %s in:\n%s", c.shown, given)
			}
		})
	}
}

func TestTheBuiltInTagMustBeARealOneOfTheRightMember(t *testing.T) {
	in := newEvaluator(t)
	for answer, complaint := range map[string]string{
		"@Hattie has it.":            "",
		"Hattie has it.":             "tags: expected Hattie, but found none",
		"@Femi gave it to the boss.": "tags: expected Hattie, but found Femi",
	} {
		in.Model.Always(modeltest.Reply{Text: answer})
		result := report[evaluated](in, "evaluate", "--only", "tag-1", "--json")[0]
		equal(t, "what is wrong with "+answer, strings.Join(result.Wrong, "\n"), complaint)
	}
}

func TestATurnCanActOnTheBotsPostAndReplyToAnEarlierTurn(t *testing.T) {
	in := newEvaluator(t)
	line := scenarioLine("vote", `{}`,
		turnBy("Ada", "@claude poll: Drink? tea, cocoa"),
		`{"from": "Ben", "vote": ["cocoa"], "target": "bot"}`,
		`{"from": "Cy", "reaction": "👍", "target": "bot"}`,
		`{"id": "note", "from": "Cy", "voice": "the kettle is broken"}`,
		replyBy("Ada", "@claude what does this mean for the vote", "note"))
	result := report[evaluated](in, in.evaluateArgs([]string{line}, "--json")...)[0]
	equal(t, "questions", result.Questions, 2)
	prompt := in.Model.Next().User
	contains(t, prompt, `"cocoa","votes":1`)
	_, quoted, _ := strings.Cut(prompt, "<quoted_message>")
	contains(t, quoted, "the kettle is broken")
}
