package e2e

import (
	"testing"

	"beckon/internal/phrase"
)

func TestAFixedLanguageIsUsedWhateverTheAskerWrites(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.language", "de")
	r.Start()
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude remind me every Monday at 19:00 to bake")).Text,
		"Erinnerung gestellt. #1, Montag, ", "um 19:00 Uhr (jeden Montag): bake")
	contains(t, r.Commands("!ayuda"), "!vergiss mich: ", "!einschalten: ")
	contains(t, r.Commands("!erinnerung löschen 1"), "Erinnerung #1 ist gelöscht.")
}

func TestPhrasesFollowTheAskerAndThenTheGroup(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "model.tools", false)
	r.Start()
	contains(t, r.Commands("!status"), "Replies:")
	contains(t, r.Commands("!статус"), "Ответов:")
	contains(t, r.Commands("!sarcasmo"), "ninguno")
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude poll: on mange où ce soir ?")).Text, phrase.French().Polls.TooFew)

	for _, text := range []string{"quem vai levar o bolo?", "eu não posso hoje", "ok", "a gente se vê amanhã"} {
		r.Omer.Says(r.Group, text)
	}
	contains(t, r.Commands("!status"), "Respostas:")
	contains(t, r.Commands("!sarcasmo"), "nenhum")
	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "@claude show my reminders")).Text, "There are no reminders.")
}

func TestAnEnglishCommandInAHebrewGroupIsAnsweredInEnglish(t *testing.T) {
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "מי מביא עוגה?")
	r.Omer.Says(r.Group, "אני מביא")
	contains(t, r.Commands("!status"), "Replies:")
}

func TestTheForgetDialogueInSpanishAndGerman(t *testing.T) {
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "zanahoria")
	r.Omer.Says(r.Group, "Kartoffel")

	asked := r.ReplyTo(r.Dana.Says(r.Group, "@claude olvidame"))
	contains(t, asked.Text, phrase.Spanish().Commands.ConfirmForget)
	// To her that is a laugh. Had it confirmed, the next post would not answer the owner.
	r.Dana.Says(r.Group, "!ja")
	contains(t, r.Commands("!id"), "@g.us")
	r.Restart()
	r.Dana.RepliesTo(asked, "si")
	contains(t, r.Group.Next().Text, phrase.Spanish().Commands.Forgotten)

	asked = r.ReplyTo(r.Omer.Says(r.Group, "!vergiss mich"))
	contains(t, asked.Text, phrase.German().Commands.ConfirmForget)
	contains(t, r.ReplyTo(r.Omer.RepliesTo(asked, "no")).Text, "Es wurde nichts gelöscht.")

	r.ReplyTo(r.Owner.Says(r.Group, "@claude what was said?"))
	prompt := r.Prompt()
	contains(t, prompt, "Kartoffel")
	lacks(t, prompt, "zanahoria")
}
