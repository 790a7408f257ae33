package e2e

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/config"
	"beckon/internal/doctor"
	"beckon/internal/modeltest"
)

func TestAPDFIsSentOnlyIfItsPagesFitTheWindow(t *testing.T) {
	r := dedicatedNumber(t)
	r.useBackend(config.BackendAnthropic)
	r.Start()
	post := func(pages int) *waE2E.Message {
		return r.WhatsApp.NewDocument(modeltest.PDF(pages), "rules.pdf", "application/pdf").Message
	}
	about := func(pages int) string {
		return r.ReplyTo(r.Dana.RepliesTo(r.Omer.Send(r.Group, post(pages)), "@claude what is this?")).Text
	}
	contains(t, about(60), "too long")
	equal(t, "model calls", len(r.Model.Requests()), 0)

	equal(t, "reply", about(40), "OK")
	equal(t, "attachments", len(r.Model.Next().Attachments), 1)

	// A question that doesn't point at the PDF may be about something else.
	r.Dana.Send(r.Group, post(60))
	equal(t, "reply", r.ReplyTo(r.Dana.Says(r.Group, "@claude when do we meet?")).Text, "OK")
	equal(t, "attachments", len(r.Model.Next().Attachments), 0)
}

func TestALongSearchedAnswerEndsWithItsSource(t *testing.T) {
	in := newInstall(t)
	in.useBackend(config.BackendAnthropic)
	set(in, "bot.max_reply_chars", 200)
	in.Model.Script(modeltest.Reply{Body: `{"stop_reason":"end_turn","content":[{"type":"text","text":"` +
		strings.Repeat("Herons wade. ", 50) + `","citations":[{"url":"https://example.org/herons"}]}]}`})
	answer := strings.TrimSpace(in.Run("ask", "what do herons do?"))
	contains(t, answer, "…\n\nhttps://example.org/herons")
	equal(t, "within the limit", utf8.RuneCountInString(answer) <= 200, true)
}

func TestALaterCommandStillKnowsThatTheServerOpensItsThinking(t *testing.T) {
	in := newInstall(t)
	in.useBackend(config.BackendOpenAI)
	in.Model.Script(
		modeltest.Reply{Text: "They ask for the day.</think>Tuesday."},
		modeltest.Reply{Text: "They ask for the", Stop: modeltest.MaxTokens},
	)
	contains(t, in.Run("ask", "when?"), "Tuesday.")
	contains(t, in.Refuses("ask", "where?"), "while thinking")
}

func TestTheWalkThroughAndTheDoctorReadOllamasWindow(t *testing.T) {
	in := newInstall(t)
	in.Env = append(in.Env, "BECKON_MODEL_URL="+in.Model.URL+"/v1")
	in.Model.ActAsOllama(32768)
	must(t, config.Init(in.Home, config.PresetObserver, nil))
	set(in, "phone.enabled", false)

	terminal := in.StartWithoutSpeechPrograms()
	terminal.Answer(`(?s)1\. openai.*Number \[1\]: `, "")
	terminal.Answer(`address \[.*\]: `, "")
	terminal.Answer(`\(hidden\): `, "")
	terminal.Answer(`number \[1\]: `, "")
	terminal.Answer(`(?s)It answers: OK.*tokens \[32768\]: `, "many")
	terminal.Answer(`(?s)type a whole number.*tokens \[32768\]: `, "")
	terminal.Await(`settings are saved`)
	equal(t, "effort", in.Model.Next().Effort, "none")

	contains(t, in.Doctor("model", doctor.Passed), "32768")
	set(in, "model.context_tokens", 32769)
	contains(t, in.Doctor("model", doctor.Warning), "32768")
}

func TestARetentionInBareMinutesStopsCommandsBeforeTheyErase(t *testing.T) {
	r := dedicatedNumber(t)
	r.Import(r.Export("01/02/2025, 10:00 - Dana: the gate code is 4711"))
	validEnv := r.Env
	r.Env = append(r.Env, "BECKON_BOT_RETENTION=6m")
	for _, command := range [][]string{{"status"}, {"export"}, {"backup", filepath.Join(t.TempDir(), "copy.db")}} {
		contains(t, r.Refuses(command...), "180d")
	}
	r.Env = validEnv
	contains(t, r.History(), "4711")
}

func TestTheWalkThroughAsksForAWorkspaceWhenTheServerWantsOne(t *testing.T) {
	in := newInstall(t)
	must(t, config.Init(in.Home, config.PresetObserver, nil))
	set(in, "phone.enabled", false)
	in.useBackend(config.BackendAnthropic)
	in.Model.Script(modeltest.Reply{Status: 400, Text: "anthropic-workspace-id is required"})

	terminal := in.StartWithoutSpeechPrograms()
	acceptTheModel := func() {
		terminal.Answer(`(?s)1\. anthropic.*Number \[1\]: `, "")
		terminal.Answer(`The model \[.*\]: `, "")
		terminal.Answer(`\(hidden\): `, "")
	}
	acceptTheModel()
	terminal.Answer(`(?s)model\.workspace_id.*Number \[1\]: `, "")
	terminal.Answer(`workspace's ID: `, "wrkspc_01heron")
	acceptTheModel()
	terminal.Await(`It answers: OK`)
	equal(t, "workspace", in.Model.Requests()[1].Header.Get("Anthropic-Workspace-Id"), "wrkspc_01heron")
}
