package e2e

import (
	"cmp"
	"path/filepath"
	"testing"

	"beckon/internal/control"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// AgesGaps makes the gaps an hour old, so that their report needn't wait for more.
func (r *room) AgesGaps() {
	db := storetest.Connect(r.t, cmp.Or(r.Database, r.Home.Database()))
	_, err := db.ExecContext(r.t.Context(), `UPDATE gap_questions SET created_at = created_at - 3600000`)
	must(r.t, err)
	must(r.t, db.Close())
}

func TestAnOwnerAnswersWhatTheBotCouldNot(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB, ...watest.GroupOption) *room{
		"own": ownNumber, "dedicated": dedicatedNumber,
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t)
			set(r.install, "bot.quiet_hours", "")
			r.Start()
			r.Model.Default(func(request modeltest.Request) modeltest.Reply {
				if len(request.ToolResults) > 0 {
					return modeltest.Reply{Text: "DONE"}
				}
				return uses(use(request, "ask_organisers", `{"question":"What is the zqxjvkwclub fee?"}`))
			})
			question := r.Dana.Says(r.Group, "@claude what is the zqxjvkwclub fee?")
			contains(t, r.ReplyTo(question).Text, "kept your question")
			r.Model.Always(modeltest.Reply{Text: "At the lake, I think."})
			r.Omer.Reacts(r.ReplyTo(r.Omer.Says(r.Group, "@claude where is the boathouse?")), "👎🏽").WaitConfirmed()
			r.Stop()
			r.AgesGaps()

			r.Start()
			listed := r.OwnerChat().Next()
			contains(t, listed.Text, "#1 Book club", "zqxjvkwclub fee", "#2 Book club", "👎", "boathouse")
			r.Restart()
			r.Owner.RepliesTo(listed, "20 pounds")
			contains(t, r.OwnerChat().Next().Text, "Which question")
			r.Owner.RepliesTo(listed, "1: the fee is 20 pounds")
			contains(t, r.OwnerChat().Next().Text, "Question 1 is answered", "Book club")
			contains(t, r.CommandsDirectly("!gaps"), "boathouse")
			r.ReplyTo(r.Omer.Says(r.Group, "@claude how much is the fee?"))
			contains(t, r.Prompt(), `"organiser":true`, "the fee is 20 pounds")

			r.Dana.Revokes(question)
			r.CommandsDirectly("!status")
			r.Stop()
			r.Run("gaps", "dismiss", "2")
			equal(t, "files with the question's words", r.FilesHolding("zqxjvkw"), "")
			contains(t, r.Run("notes"), "the fee is 20 pounds")
		})
	}
}

func TestGapsOnTheCommandLineAndThroughABackupAndAMigration(t *testing.T) {
	storetest.SQLiteOnly(t)
	target := storetest.Postgres(t)
	r := ownNumber(t)
	set(r.install, "model.backend", "none")
	r.Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude where is the boathouse?"))
	question := r.Dana.Says(r.Group, "@claude what is the fee?")
	r.ReplyTo(question)
	r.ReplyTo(r.Omer.Says(r.Group, "@claude what are the fees?"))
	r.Stop()
	gaps := report[[]control.Gap](r.install, "gaps", "--json")[0]
	equal(t, "the most asked", gaps[0].ID, 2)
	equal(t, "its askers", gaps[0].Askers, 2)
	listed := r.Run("gaps", "--group", "Book club")
	contains(t, listed, "what is the fee?", "what are the fees?", "boathouse")
	contains(t, r.Refuses("gaps", "answer", "9", "free"), "there is no open gap 9")

	restored := t.TempDir()
	r.Run("backup", filepath.Join(restored, "beckon.db"))
	contains(t, r.Run("--home", restored, "gaps"), "what are the fees?")
	r.Run("migrate", "--to", target)
	r.UsePostgres(target)
	equal(t, "gaps", r.Run("gaps"), listed)
	contains(t, r.Run("gaps", "answer", "2", "20", "pounds"), "Gap 2 is answered by note 1")
	r.Start()
	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "@claude how much is the fee?")).Text, "20 pounds")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude who has the oars?"))
	equal(t, "the next number", report[[]control.Gap](r.install, "gaps", "--json")[0][1].ID, 3)
}
