package answer

import (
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
