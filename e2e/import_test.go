package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/backfill"
	"beckon/internal/watest"
)

// ExportNamed is Export under a file name of the caller's.
func (in *install) ExportNamed(name string, lines ...string) string {
	path := in.Export(lines...)
	named := filepath.Join(filepath.Dir(path), name)
	must(in.t, os.Rename(path, named))
	return named
}

func TestAnotherChatsExportNeedsTheGroupFlag(t *testing.T) {
	r := ownNumber(t)
	private := r.ExportNamed("WhatsApp Chat with Dr Levi.txt", "14/03/2023, 09:01 - Dr Levi: zqxjvkwresults")
	contains(t, r.Refuses("import", private), `"Dr Levi"`, `--group "Book club"`)
	equal(t, "files with the text", r.FilesHolding("zqxjvkw"), "")

	r.Run("import", r.ExportNamed("WhatsApp Chat with Book club (1).txt", "14/03/2023, 09:01 - Dana: one"))
	r.Run("import", r.Export("14/03/2023, 09:02 - Dana: two"))
	r.Run("import", private, "--group", "Book club")
	contains(t, r.History(), "Dana: one", "Dana: two", "zqxjvkwresults")
}

func TestAWebExportImportsAndSaysWhatWasLeftOut(t *testing.T) {
	in := newInstall(t)
	path := in.Export(
		"Messages and calls are end-to-end encrypted.",
		"[9/14/24, 8:01:12 AM] - Mira changed settings: only admins can send messages",
		"[9/14/24, 8:03:01 AM] Mira: <image omitted> the gate code is on this sign",
		"[9/14/24, 8:05:03 AM] Tom: [Forwarded] pool shut on Friday",
		"[9/14/24, 8:06:00 AM] Tom from next door:hello",
	)
	contains(t, in.Run("import", path, "--group", "Book club"), "Added 2 of 2", "Notices left out: 3", "check line 5")
	contains(t, strings.Join(strings.Fields(in.Run("import", path, "--json")), ""),
		`"notices":3,"unread":1,"unread_lines":[5],"pasted":0,"pasted_lines":[]`)
	equal(t, "history", in.History(), "Mira: the gate code is on this sign\nTom: pool shut on Friday")
}

func TestAnImportFollowsTheTimerThatTheBotSaw(t *testing.T) {
	r := ownNumber(t, watest.Timer(24*time.Hour)).Start()
	r.ExpectSilence()
	now := time.Now()
	expiring := func(lines ...string) int {
		path := r.Export(lines...)
		return report[backfill.Report](r.install, "import", path, "--date-order", "dmy", "--json")[0].Expiring
	}
	equal(t, "from before Beckon looked", expiring(exported(now.Add(-3*time.Hour), "Dana", "before")), 0)
	equal(t, "under the timer", expiring(exported(now, "Dana", "since")), 1)

	r.Group.SetTimer(0)
	r.ExpectSilence()
	equal(t, "after it", expiring(exported(time.Now().Add(time.Minute), "Dana", "later")), 0)
}

func TestAnImportThatTiesAForgottenNameLeavesNoneOfItsText(t *testing.T) {
	r := ownNumber(t)
	old := "14/03/2023, 09:01 - Dana: zqxjvkwimported"
	r.Import(r.Export(old))
	said := r.Start().Dana.Says(r.Group, "zqxjvkwlive and telling")
	r.Dana.RepliesTo(r.ReplyTo(r.Dana.Says(r.Group, "!forget me")), "yes")
	r.Group.Next()
	r.Stop()
	r.Import(r.Export(old, "14/03/2023, 09:02 - Dana: zqxjvkwnew", exported(said.Time, "Dana", said.Text)))
	equal(t, "files with her words", r.FilesHolding("zqxjvkw"), "")
}
