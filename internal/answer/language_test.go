package answer

import (
	"os"
	"testing"

	"beckon/internal/model"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestAnApprovalTakesTheYesOfItsOwnLanguage(t *testing.T) {
	for _, c := range []struct {
		asked phrase.Lang
		text  string
		want  RouteKind
	}{
		{phrase.LangSpanish, "si", RouteYes},
		{phrase.LangSpanish, "ja", RouteModel},
		{phrase.LangFrench, "si", RouteModel},
		{phrase.LangGerman, "Ja! ✔️", RouteYes},
		{phrase.LangEnglish, "¡Sí!", RouteYes},
		{phrase.LangArabic, "نَعَم", RouteYes},
		{phrase.LangArabic, "نعم؟", RouteModel},
		{phrase.LangPortuguese, "nao", RouteNo},
	} {
		asked := func(conversation *Conversation) {
			conversation.Awaited = store.TopicApproval
			conversation.AwaitedLang = c.asked
		}
		equal(t, c.text+" in "+string(c.asked), route(conversation(c.text, asked)).Kind, c.want)
	}
}

func TestTheAnswerToWhenIsConfirmedInTheLanguageOfTheRequest(t *testing.T) {
	r := newRig(t, "[model]", "tools = false")
	r.says("@claude תזכיר לי להשקות")
	contains(t, r.onlyPost().Text, phrase.Hebrew().Reminders.When)
	r.says("@claude tomorrow at 8pm")
	contains(t, r.onlyPost().Text, "התזכורת נקבעה")
}

func TestTheVoiceMatchesTheReplyAndNotTheSetting(t *testing.T) {
	r := newRig(t, `language = "de"`)
	r.modelSays("Nos vemos el martes a las ocho.")
	r.says("@claude when do we meet? out loud")
	r.onlyPost()
	equal(t, "language", r.spokenIn, "es")
}

func TestAFixedLanguageIsThatOfTheApologyAndOfTheOwnersWarning(t *testing.T) {
	r := newRig(t, `language = "ru"`)
	r.reply = func(model.Request) (model.Reply, error) {
		return model.Reply{}, &model.Error{Fault: model.FaultAuth, Detail: "the key was refused"}
	}
	r.says("@claude when do we meet?")
	var texts string
	for _, post := range r.run() {
		texts += post.Text + "\n"
	}
	contains(t, texts, phrase.Russian().Apology)
	contains(t, texts, "Не получилось ответить: the key was refused")
}

func TestAnApprovalKeepsItsLanguageWhenTheGroupTurnsToAnother(t *testing.T) {
	for reply, wantReminders := range map[string]int{"si": 0, "ja": 1} {
		t.Run(reply, func(t *testing.T) {
			r := newRig(t)
			r.says("@claude remind me tomorrow at 9am to bake")
			r.run()
			r.says("hola, ¿quién viene hoy?")
			r.says("yo voy con mi hermana")
			r.modelUses("DONE", round{"cancel_reminder", `{"id": 1}`})
			r.saysAs(owner(), "@claude quita 1")
			sent := r.run()
			question := sent[len(sent)-1]
			contains(t, question.Text, phrase.Spanish().ReplyYes)

			for range 5 {
				r.saysAs(omer(), "ich bin heute nicht da")
			}
			r.modelSays("OK")
			r.answers(question, owner(), reply)
			r.run()
			equal(t, "reminders", len(r.reminders()), wantReminders)
		})
	}
}

func TestAGroupsOwnLanguageComesBeforeTheGeneralOne(t *testing.T) {
	r := newRig(t, `language = "de"`, "[model]", `backend = "none"`)
	settings, err := os.ReadFile(r.home.Settings())
	r.must(err)
	// The group's table is the last in the file.
	r.must(os.WriteFile(r.home.Settings(), append(settings, "language = \"fr\"\n"...), 0o600))
	r.says("@claude where are the zebras?")
	contains(t, r.onlyPost().Text, phrase.French().NothingFound)
	r.says("!reminders")
	contains(t, r.onlyPost().Text, phrase.French().Reminders.None)
}
