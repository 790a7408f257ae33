package e2e

import "testing"

func TestAnOwnerTeachesANoteAndReplacesItWithNoModel(t *testing.T) {
	r := dedicatedNumber(t)
	set(r.install, "model.backend", "none")
	r.Start()
	contains(t, r.Commands("!remember the run is on Tuesday at 7"), "Note saved.")
	question := r.ReplyTo(r.Owner.Says(r.Group, "!remember the run is on Thursday now"))
	contains(t, question.Text, "Does it replace this older note?", "Tuesday at 7")
	r.Restart()
	contains(t, r.ReplyTo(r.Owner.RepliesTo(question, "yes")).Text, "Note removed.")

	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude when is the run?")).Text, "[organiser] the run is on Thursday now")
	lacks(t, r.ReplyTo(r.Omer.Says(r.Group, "!notes")).Text, "Tuesday")
}
