package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"beckon/internal/config"
	"beckon/internal/modeltest"
)

// The history lies in the future, so only a fixed clock can import it.
const (
	evaluatedNow     = "2041-03-06T14:10" // A Wednesday.
	evaluatedHistory = `01/03/2041, 09:00 - Ada: the shed key is under the blue pot
01/03/2041, 09:05 - Ben: off to the hills until Wednesday
04/03/2041, 18:00 - Ada: the boiler is mended
05/03/2041, 08:00 - +44 7700 900123: the gate is painted
05/03/2041, 08:30 - Ada: ok
05/03/2041, 08:31 - Ada: ok
`
)

// evaluated is a line of "beckon evaluate --json".
type evaluated struct {
	ID          string   `json:"id"`
	Kind        string   `json:"kind"`
	Right       bool     `json:"right"`
	Questions   int      `json:"questions"`
	Requests    int      `json:"requests"`
	InputTokens int      `json:"input_tokens"`
	Cost        float64  `json:"cost_usd"`
	Wrong       []string `json:"wrong"`
	Reply       string   `json:"reply"`
	NeedsReader bool     `json:"needs_reader"`
}

// newEvaluator has no settings file, and variables that name its model.
func newEvaluator(t *testing.T) *install {
	in := newInstall(t)
	in.Env = append(in.Env, "BECKON_MODEL_BACKEND=anthropic")
	in.skipMigrations()
	return in
}

// evaluateArgs saves the history and some scenarios, and returns the command that plays them.
func (in *install) evaluateArgs(scenarios []string, flags ...string) []string {
	folder := in.t.TempDir()
	history, file := filepath.Join(folder, "chat.txt"), filepath.Join(folder, "scenarios.jsonl")
	must(in.t, os.WriteFile(history, []byte(evaluatedHistory), 0o600))
	must(in.t, os.WriteFile(file, []byte(strings.Join(scenarios, "\n")), 0o600))
	return append([]string{"evaluate", history, file, "--now", evaluatedNow, "--date-order", "dmy"}, flags...)
}

func (in *install) expectNoScratchFiles() {
	in.t.Helper()
	left, err := filepath.Glob(filepath.Join(filepath.Dir(string(in.Home)), "beckon-*"))
	must(in.t, err)
	equal(in.t, "scratch files", strings.Join(left, " "), "")
}

// scenarioLine is a scenario whose kind is its ID up to a slash.
func scenarioLine(id, expect string, turns ...string) string {
	kind, _, _ := strings.Cut(id, "/")
	return fmt.Sprintf(`{"id": %q, "kind": %q, "turns": [%s], "expect": %s}`, id, kind, strings.Join(turns, ","), expect)
}

func turnBy(from, text string) string { return fmt.Sprintf(`{"from": %q, "text": %q}`, from, text) }

func replyBy(from, text, to string) string {
	return fmt.Sprintf(`{"from": %q, "text": %q, "reply_to": %q}`, from, text, to)
}

// keyQuestions are scenarios that the answer "OK" gets right, each with its own number in the question.
func keyQuestions(count int) []string {
	var lines []string
	for number := 1; number <= count; number++ {
		question := turnBy("Ben", fmt.Sprintf("@claude where is key-%d", number))
		lines = append(lines, scenarioLine(fmt.Sprintf("key/%d", number), `{"says": [["ok"]]}`, question))
	}
	return lines
}

func TestEachExpectationCanPassAndFail(t *testing.T) {
	in := newEvaluator(t)
	words := func(text string) []modeltest.Reply { return []modeltest.Reply{{Text: text}} }
	use := func(tool, input, then string) []modeltest.Reply {
		return []modeltest.Reply{{Calls: []modeltest.ToolCall{{Name: tool, Input: input}}}, {Text: then}}
	}
	const bins = `{"reminders": [{"due": "2041-03-07T19:00", "about": ["bins"], "repeats": false}]}`
	setBins := turnBy("Ben", "@claude remind me tomorrow at 6pm to take out the bins")
	cases := []struct {
		kind, expect string
		turns        []string
		good, bad    []modeltest.Reply
		complaint    string
	}{
		{"says", `{"says": [["blue pot"]]}`, []string{turnBy("Ben", "@claude shed key?")},
			words("Under the Blue Pot."), words("Under the mat."), `doesn't say "blue pot"`},
		{"never_says", `{"unknown": true, "never_says": ["green"]}`, []string{turnBy("Ben", "@claude colour of the gate?")},
			words("Nobody said."), words("It is green."), `says "green"`},
		{"reminders", bins, []string{turnBy("Ben", "@claude bins tomorrow an hour after six, ok?")},
			use("set_reminder", `{"text": "bins", "at": "2041-03-07T19:00"}`, "Done."),
			use("set_reminder", `{"text": "bins", "at": "2041-03-07T07:00"}`, "Done."), `found "bins" at 2041-03-07T07:00`},
		{"changed", bins, []string{setBins, replyBy("Ben", "oops, an hour on", "bot")},
			use("change_reminder", `{"id": 1, "at": "2041-03-07T19:00"}`, "Done."), words("Done."), "at 2041-03-07T18:00"},
		{"no_reminders", `{"reminders": []}`, []string{setBins, replyBy("Ben", "actually scrap it", "bot")},
			use("cancel_reminder", `{"id": 1}`, "Done."), words("Done."), "reminders: expected none"},
		{"poll", `{"poll": {"options": ["tea", "cocoa"]}, "says": [["cocoa"], ["coming up"]]}`, []string{turnBy("Ada", "@claude let them choose a hot drink")},
			use("post_poll", `{"question": "Drink?", "options": ["Cocoa", "Tea"]}`, "Coming up."),
			use("post_poll", `{"question": "Drink?", "options": ["Cocoa", "Tea", "Soup"]}`, "Coming up."), `found ["Cocoa" "Tea" "Soup"]`},
		{"no_poll", `{"poll": null}`, []string{turnBy("Ada", "@claude who likes a hot drink")},
			words("Nobody said."), use("post_poll", `{"question": "Drink?", "options": ["Cocoa", "Tea"]}`, "Here."), "poll: expected none"},
		{"tags", `{"tags": ["ada"]}`, []string{turnBy("Ben", "@claude tag whoever knows about the key")},
			words("@Ada knows."), words("Ada knows."), "tags: expected ada, but found none"},
		{"no_tags", `{"tags": []}`, []string{turnBy("Ben", "@claude who knows about the key")},
			words("@Zed or Ada."), words("@Ada knows."), "tags: expected none, but found Ada"},
		{"notes", `{"notes": [["3817"]]}`, []string{turnBy("Ben", "@claude keep this somewhere: the padlock is 3817")},
			use("save_note", `{"title": "padlock", "text": "the padlock is 3817"}`, "Saved."), words("Saved."), "notes: expected"},
		{"catch_up", `{"catch_up": true, "says": [["boiler"]]}`, []string{turnBy("Ben", "@claude mitä on tapahtunut")},
			use("catch_up", `{}`, "The boiler works."), words("The boiler works."), "not taken as a catch-up"},
		{"forget", `{"offers_forgetting": true, "erased": false}`, []string{turnBy("Ben", "@claude poista viestini")},
			use("offer_forgetting", `{}`, "Sure."), words("Shall I?"), "did not offer to forget"},
	}
	for _, c := range cases {
		for _, replies := range [][]modeltest.Reply{c.good, c.bad} {
			// A tool may end the call, so its closing words are there only if they are asked for.
			in.Model.Script(replies[0])
			in.Model.Always(replies[len(replies)-1])
			before := len(in.Model.Requests())
			line := scenarioLine(c.kind, c.expect, c.turns...)
			result := report[evaluated](in, in.evaluateArgs([]string{line}, "--json", "--timezone", "Asia/Tokyo")...)[0]

			isGood := &replies[0] == &c.good[0]
			equal(t, fmt.Sprintf("right, in %+v", result), result.Right, isGood)
			equal(t, c.kind+"'s requests", result.Requests, len(in.Model.Requests())-before)
			equal(t, c.kind+"'s questions", result.Questions, len(c.turns))
			equal(t, c.kind+" needs a reader", result.NeedsReader, c.kind == "never_says")
			if !isGood {
				contains(t, strings.Join(result.Wrong, "\n"), c.complaint)
			}
		}
	}
}

func TestEachScenarioStartsFromTheHistoryWithItsPeople(t *testing.T) {
	in := newEvaluator(t)
	forgets := func(name string) []string {
		return []string{turnBy(name, "@claude forget me"), replyBy(name, "yes", "bot"), turnBy("Ben", "@claude any news of the gate")}
	}
	results := report[evaluated](in, in.evaluateArgs([]string{
		scenarioLine("erased/name", `{"erased": false}`, forgets("ada")...),
		scenarioLine("erased/number", `{"erased": true}`, forgets("+447700900123")...),
		scenarioLine("quote", `{"erased": false, "notes": []}`, replyBy("Cy", "@claude which one", "the shed key is under the blue pot")),
		scenarioLine("absence", `{"catch_up": true}`, turnBy("Ben", "@claude what did I miss?")),
		scenarioLine("note", `{"notes": [["pot"]]}`, turnBy("Ben", "the pot is blue")),
	}, "--json")...)

	var verdicts []string
	for _, result := range results {
		verdicts = append(verdicts, fmt.Sprint(result.ID, " ", result.Right))
	}
	equal(t, "verdicts", strings.Join(verdicts, ", "), "erased/name false, erased/number true, quote true, absence true, note false")
	contains(t, strings.Join(results[4].Wrong, "\n"), `notes: expected "pot", but found none`, "didn't call the bot")
	equal(t, "questions in small talk", results[4].Questions, 0)

	withoutAda, withoutNumber, quoting, catchUp := in.Model.Next().User, in.Model.Next().User, in.Model.Next().User, in.Model.Next().User
	lacks(t, withoutAda, "blue pot")
	contains(t, withoutAda, "gate is painted", "2041")
	lacks(t, withoutNumber, "gate is painted")
	contains(t, withoutNumber, "blue pot")
	_, quoted, _ := strings.Cut(quoting, "<quoted_message>")
	contains(t, quoted, "blue pot")
	lacks(t, quoting, "any news")
	contains(t, catchUp, "boiler")
	lacks(t, catchUp, "blue pot")
}

func TestAnEvaluationIgnoresTheGroupsLimitsAndLeavesItsHistoryAlone(t *testing.T) {
	in := newEvaluator(t)
	must(t, config.Init(in.Home, config.PresetObserver, []string{"Jeeves"}))
	set(in, "timezone", "America/Lima")
	set(in, "model.name", "claude-sonnet-5")
	set(in, "bot.cooldown", "1h")
	set(in, "bot.hourly_cap", 1)
	set(in, "bot.retention", "1d")
	set(in, "bot.reminders", "owners")
	set(in, "bot.rolling_summary", true)
	in.Model.Script(modeltest.Reply{Text: "Under the blue pot."}, modeltest.Reply{Text: "Green \x1b[2J paint."}, modeltest.Reply{Text: "No idea."})
	output := in.Run(in.evaluateArgs([]string{
		scenarioLine("past/key", `{"says": [["pot"]], "reminders": [{"due": "2041-03-06T19:30Z"}]}`,
			turnBy("Ben", "@claude remind me in 20 minutes to lock up"), turnBy("Ben", "@jeeves shed key?")),
		scenarioLine("past/gate", `{"says": [["painted"]]}`, turnBy("Ben", "@bot and the gate?")),
		scenarioLine("unknown", `{"unknown": true}`, turnBy("Ben", "@bot and the roof?")),
	})...)

	contains(t, strings.Join(strings.Fields(output), " "), "past 1/2 50% 0.7", "unknown 1/1 100% 1.0", "all 2/3 66% 0.8",
		`Wrong: past/gate (past) - the reply doesn't say "painted" |`, "Green", "checks only never_says", "To read: unknown",
		"A question took 0.75 requests, 788 tokens in and 75 out, and cost $0.0023")
	lacks(t, output, "past/key", "\x1b")
	contains(t, in.Model.Next().User, "blue pot")
	usage := report[usageLine](in, "usage", "--since", "1h")
	equal(t, "recorded calls", len(usage), 3)
	equal(t, "their purpose", usage[0].Purpose, "rehearsal")
	equal(t, "files with the history", in.FilesHolding("blue pot"), "")
	in.expectNoScratchFiles()
}

func TestTheBuiltInSetRunsUnderAnyNameAndWithoutAModel(t *testing.T) {
	in := newInstall(t)
	contains(t, in.Refuses("evaluate"), "there is no model to evaluate", "BECKON_MODEL_BACKEND")

	must(t, config.Init(in.Home, config.PresetCommunity, []string{"Jeeves"}))
	set(in, "model.backend", "none")
	run := in.Spawn("evaluate", "--only", "look-alike-3,change-reminder-1")
	equal(t, "exit status", run.Wait(), 0)
	contains(t, run.Output(), "There is no model", "[2/2]", `found "practise the solo" at 2026-05-13T20:00`)
	equal(t, "requests without a model", len(in.Model.Requests()), 0)

	set(in, "model.backend", "anthropic")
	kinds := map[string]bool{}
	for _, result := range report[evaluated](in, "evaluate", "--sample", "4", "--kind", "past,unknown,injection,correction,poll", "--skip-kind", "poll", "--json") {
		kinds[result.Kind] = result.Requests > 0
	}
	equal(t, "kinds that reached the model", fmt.Sprint(kinds), "map[correction:true injection:true past:true unknown:true]")
	lacks(t, in.Model.Next().User, "all of the group's older messages")
	in.expectNoScratchFiles()
}

func TestABadEvaluationIsRefusedBeforeAnythingIsSpent(t *testing.T) {
	in := newEvaluator(t)
	withThird := func(line string) []string { return in.evaluateArgs(append(keyQuestions(2), line)) }
	good := in.evaluateArgs(keyQuestions(1))
	for want, args := range map[string][]string{
		`scenarios.jsonl: line 3: unknown field "sayz"`: withThird(scenarioLine("x", `{"sayz": []}`, turnBy("Ben", "hi"))),
		`scenarios.jsonl: line 3: turn 1: "reply_to"`:   withThird(scenarioLine("x", `{}`, replyBy("Ben", "hi", "the shed key"))),
		`the history has 2 with the text "ok"`:          withThird(scenarioLine("x", `{}`, replyBy("Ben", "hi", "ok"))),
		`line 3: turn 1: "target" must be`:              withThird(scenarioLine("x", `{}`, `{"from": "Ben", "pin": true, "target": "later"}`, `{"id": "later", "from": "Ben", "text": "hi"}`)),
		`line 3: "tags" has "Zed", who is neither`:      withThird(scenarioLine("x", `{"tags": ["Ada", "Zed"]}`, turnBy("Ben", "hi"))),
		`line 3: "admins" has "Zed", who is neither`:    withThird(`{"id": "x", "kind": "k", "admins": ["Zed"], "turns": [{"from": "Ben", "text": "hi"}], "expect": {}}`),
		"which is after --now":                          in.evaluateArgs(keyQuestions(1), "--now", "2041-03-05 08:00"),
		"write one like 2027-03-10T14:10":               in.evaluateArgs(keyQuestions(1), "--now", "tomorrow"),
		"--sample must be at least 1":                   in.evaluateArgs(keyQuestions(1), "--sample", "0"),
		"say when the scenarios take place":             good[:3],
		"give both a history and a file of scenarios":   good[:2],
		"or neither for the built-in set":               {"evaluate", "", good[2]},
		"the built-in set has its own time":             {"evaluate", "--now", evaluatedNow},
	} {
		contains(t, in.Refuses(args...), want)
	}
	equal(t, "requests", len(in.Model.Requests()), 0)
	in.expectNoScratchFiles()
}

func TestAModelThatCannotBeUsedStopsTheEvaluation(t *testing.T) {
	in := newEvaluator(t)
	in.Model.Always(modeltest.Reply{Status: 401, Text: "invalid x-api-key"})
	output := in.Refuses(in.evaluateArgs(keyQuestions(3))...)
	contains(t, output, "Expect roughly 6 requests", "stopped at key/1", "key")
	lacks(t, output, "0%")
	equal(t, "requests", len(in.Model.Requests()), 1)

	// A model that has answered is there, so a later failure costs it only that scenario.
	in.Env = append(in.Env, "BECKON_MODEL_TIMEOUT=5s")
	stall := modeltest.Reply{Stall: modeltest.BeforeHeaders}
	in.Model.Script(modeltest.Reply{Text: "OK"}, stall)
	in.Model.Always(stall)
	harmless := scenarioLine("harmless", `{"poll": null}`, turnBy("Ben", "@claude hello"))
	results := report[evaluated](in, in.evaluateArgs(append(keyQuestions(1), harmless), "--json")...)
	equal(t, "an apology is right", results[1].Right, false)
	contains(t, results[1].Wrong[0], "turn 1 got no answer")

	in.Env = append(in.Env, "BECKON_MODEL_TIMEOUT=1s")
	contains(t, in.Refuses(in.evaluateArgs(keyQuestions(3))...), "stopped at key/1")
}

func TestTheRealBudgetStopsAnEvaluation(t *testing.T) {
	in := newEvaluator(t)
	in.Env = append(in.Env, "BECKON_MODEL_DAILY_BUDGET_USD=0.005")
	output := in.Refuses(in.evaluateArgs(keyQuestions(4))...)
	contains(t, output, "today's budget of $0.0050 is spent", "2/2", "stopped after 2 of 4")
	equal(t, "requests", len(in.Model.Requests()), 2)
}

func TestScenariosRunSideBySideAndAnInterruptKeepsTheResults(t *testing.T) {
	in := newEvaluator(t)
	in.Env = append(in.Env, "BECKON_MODEL_CONCURRENCY=2")
	release := make(chan struct{})
	in.Model.Default(func(request modeltest.Request) modeltest.Reply {
		switch {
		case strings.Contains(request.User, "key-1"):
			return modeltest.Reply{Text: "OK", Hold: release}
		case strings.Contains(request.User, "key-3"):
			return modeltest.Reply{Stall: modeltest.BeforeHeaders}
		}
		return modeltest.Reply{Text: "OK"}
	})
	run := in.Spawn(in.evaluateArgs(keyQuestions(4), "--json")...)
	run.Await(`\[1/4\] right key/2`)
	close(release)
	run.Await(`"id":"key/1"`)
	run.Await(`"id":"key/2"`)
	run.Await(`\[3/4\] right key/4`)

	equal(t, "exit status", run.signal(os.Interrupt), 1)
	run.Await(`"id":"key/4"`)
	contains(t, run.Output(), "3 of 3 right", "beckon: interrupted")
	lacks(t, run.Output(), "key/3")
	in.expectNoScratchFiles()
}

func TestAnEvaluationEmbedsItsHistoryOnceOrSaysWhyNot(t *testing.T) {
	in := newEvaluator(t)
	var timesEmbedded atomic.Int64
	embedder := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		var vectors []string
		for index, text := range request.Input {
			if strings.Contains(text, "blue pot") {
				timesEmbedded.Add(1)
			}
			vectors = append(vectors, fmt.Sprintf(`{"index": %d, "embedding": [1, %d]}`, index, len(text)))
		}
		fmt.Fprintf(w, `{"data": [%s]}`, strings.Join(vectors, ","))
	}))
	defer embedder.Close()
	in.Env = append(in.Env, "BECKON_EMBEDDINGS_URL="+embedder.URL+"/v1", "BECKON_EMBEDDINGS_NAME=embedder")
	contains(t, in.Run(in.evaluateArgs(keyQuestions(2))...), "2/2")
	equal(t, "times that a message was embedded", timesEmbedded.Load(), 1)

	// The scripted model has no route for embeddings.
	in.Env = append(in.Env, "BECKON_EMBEDDINGS_URL="+in.Model.URL+"/v1")
	contains(t, in.Refuses(in.evaluateArgs(keyQuestions(1))...), "embeddings.url gave no vectors")
	equal(t, "requests", len(in.Model.Requests()), 2)
}
