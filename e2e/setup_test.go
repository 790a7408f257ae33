package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

// madeUpCredential has the form of what a browser prints for a passkey.
const madeUpCredential = `{"id":"AQID","rawId":"AQID","type":"public-key","response":{"clientDataJSON":"e30","authenticatorData":"AQID","signature":"AQID"}}`

// scanQR reads the code off the terminal, as a phone's camera would.
func scanQR(t *testing.T, terminal *process) string {
	t.Helper()
	return decodeQR(t, terminal.Await(`(?s)scan this:\r\n(.*?)If it won't scan`))
}

func TestANewUserIsWalkedToAFirstAnswer(t *testing.T) {
	in := newInstall(t)
	in.Env = slices.DeleteFunc(in.Env, func(pair string) bool { return strings.HasPrefix(pair, "ANTHROPIC_API_KEY=") })
	dana := in.WhatsApp.NewMember("Dana", "15550100002")
	club := in.WhatsApp.NewGroup("Monarch watchers", watest.Members(dana), watest.WithoutAccount())

	terminal := in.StartWithoutSpeechPrograms()
	terminal.Answer(`\[browser\]: `, "terminal")
	terminal.Answer(`Number \[1\]: `, "2")
	terminal.Answer(`name \[Beckon\]: `, "Monarch, בועז")
	in.WhatsApp.ScanQR(scanQR(t, terminal))
	terminal.Await(`in no group yet`)
	club.Add(in.WhatsApp.Phone())
	terminal.Answer(`name or number: `, "monarch")
	terminal.Answer(`country code: `, "050-123-4567")
	terminal.Answer(`country code: `, "+1 555 010 0009")
	terminal.Answer(`anyway\? .*: `, "yes")
	terminal.Await(`answers come from`)
	terminal.Kill()
	in.WhatsApp.WaitOffline()

	terminal = in.StartWithoutSpeechPrograms()
	terminal.Answer(`(?s)1\. claude-cli.*Number \[1\]: `, "")
	terminal.Answer(`The model \[.*\]: `, "")
	terminal.Answer(`\(hidden\): `, apiKey)
	terminal.Await(`For voice notes, install ffmpeg.*\r\nThen run "beckon voice"`)
	terminal.Answer(`subject .*: `, strings.Repeat("long ", 30))
	terminal.Answer(`The fact: `, "too long a subject")
	terminal.Await(`the note wasn't saved`)
	lacks(t, terminal.Output(), apiKey)
	terminal.Kill()
	in.WhatsApp.WaitOffline()

	terminal = in.StartWithoutSpeechPrograms()
	terminal.Answer(`subject .*: `, "מקום המפגש")
	terminal.Answer(`The fact: `, "ליד השער הצפוני")
	terminal.Answer(`(?s)Saved as a note.*subject .*: `, "")
	terminal.Await(`Try it in Monarch watchers: @Monarch`)
	terminal.Await(`state=connected`)

	in.Model.Script(modeltest.Reply{Text: "בשמונה"})
	dana.Says(club, "@בועז מתי נפגשים?")
	equal(t, "reply", club.Next().Text, "בשמונה")
	equal(t, "key", in.Model.Next().Header.Get("X-Api-Key"), apiKey)
	contains(t, in.Run("notes", "list"), "ליד השער הצפוני")
	lacks(t, terminal.Output(), apiKey)
}

func TestAPasskeyIsCarriedThroughOnATerminal(t *testing.T) {
	in := newInstall(t)
	terminal := spawnOnTerminal(t, in.command("login"))
	in.WhatsApp.PromptPasskey(scanQR(t, terminal))
	terminal.Await(`navigator.credentials.get.*"challenge"`)
	terminal.Answer(`Result: `, madeUpCredential)
	terminal.Await(`Linked \+`)
	equal(t, "exit status", terminal.Wait(), 0)
}

func TestCommandsWithoutALink(t *testing.T) {
	in := newInstall(t)
	in.Model.Script(modeltest.Reply{Text: "**Paris**"})
	equal(t, "answer", in.Run("ask", "the capital of France?"), "🤖 *Paris*\n")
	contains(t, in.Refuses("start"), "beckon login", "beckon setup")
	contains(t, in.Run("version"), "beckon ")

	contains(t, in.Run("init", "--preset", "community", "--name", "Monarch"), "@Monarch")
	contains(t, in.Refuses("init"), "beckon.toml")
	must(t, os.WriteFile(in.Home.Settings(), []byte("[bot]\n\nmention_only = true\n"), 0o600))
	contains(t, in.Refuses("start"), "line 3", "mention_only")
}
