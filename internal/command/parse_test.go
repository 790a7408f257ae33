package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestParse(t *testing.T) {
	called, direct := Form{Called: true}, Form{Called: true, Direct: true}
	type reading struct {
		verb     phrase.Verb
		duration time.Duration
		rest     string
	}
	for _, c := range []struct {
		text string
		form Form
		want reading
	}{
		{"off", called, reading{verb: phrase.VerbOff}},
		{"Off.", called, reading{verb: phrase.VerbOff}},
		{"\u200f!כבה", Form{}, reading{verb: phrase.VerbOff}},
		{"! status?", Form{}, reading{verb: phrase.VerbStatus}},
		{"reset cap", called, reading{verb: phrase.VerbResetCap}},
		{"בטל השתקה @123", called, reading{verb: phrase.VerbUnmute}},
		{"mute @123 30m", called, reading{phrase.VerbMute, 30 * time.Minute, ""}},
		{"mute for half an hour", called, reading{phrase.VerbMute, 30 * time.Minute, ""}},
		{"השתק לשעתיים", called, reading{phrase.VerbMute, 2 * time.Hour, ""}},
		{"השתק ל-10 דקות", called, reading{phrase.VerbMute, 10 * time.Minute, ""}},
		{"mute 2 days Book club", direct, reading{phrase.VerbMute, 48 * time.Hour, "Book club"}},
		{"!mute 999999w", Form{}, reading{verb: phrase.VerbMute, rest: "999999w"}},
		{"!sarcasm 4", Form{}, reading{verb: phrase.VerbSarcasm, rest: "4"}},
		{"olvidame", called, reading{verb: phrase.VerbForgetMe}},
		{"!¿Por qué?", Form{}, reading{verb: phrase.VerbWhy}},
		{"!silenciar 2 horas", Form{}, reading{phrase.VerbMute, 2 * time.Hour, ""}},
		{"пауза на 10 минут", called, reading{phrase.VerbMute, 10 * time.Minute, ""}},
		{"!كتم ٣ ايام", Form{}, reading{phrase.VerbMute, 72 * time.Hour, ""}},
		{"nao", Form{Replying: true, Awaited: store.TopicForget}, reading{verb: phrase.VerbNo}},
		{"résume", called, reading{}},
		{"ayuda con los deberes", called, reading{}},
		{"off", Form{}, reading{}},
		{"off the top of your head, who won?", called, reading{}},
		{"help me write a poem", called, reading{}},
		{"! help me plan the trip", called, reading{}},
		{"! why is the sky blue?", called, reading{}},
		{"! help", called, reading{verb: phrase.VerbHelp}},
		{"!help me", called, reading{verb: phrase.VerbHelp, rest: "me"}},
		{"help @123", called, reading{}},
		{"cancel the reminder @123", called, reading{}},
		{"!cancel reminder @123", Form{}, reading{verb: phrase.VerbCancel}},
		{"forget me @123", called, reading{verb: phrase.VerbForgetMe}},
		{"cancel the reminder about the cake", called, reading{}},
		{"תבטל את התזכורת על העוגה", called, reading{}},
		{"no, 9pm", Form{Called: true, Replying: true, Awaited: store.TopicTime}, reading{}},
		{"no 9pm", Form{Called: true, Replying: true, Awaited: store.TopicForget}, reading{}},
		{"cancel", Form{Called: true, Replying: true}, reading{}},
		{"why?", called, reading{}},
		{"למה השמיים כחולים", called, reading{}},
		{"yes", called, reading{}},
		{"yes", Form{Awaited: store.TopicForget}, reading{}},
		{"Yes.", Form{Replying: true, Awaited: store.TopicForget}, reading{verb: phrase.VerbYes}},
		{"!!!", Form{}, reading{}},
		{"!offer", Form{}, reading{}},
	} {
		var got reading
		if command, ok := Parse(c.text, c.form); ok {
			got = reading{command.verb, command.duration, command.rest}
		}
		if got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.text, got, c.want)
		}
	}
}

func TestEveryVerbIsReadInEveryLanguage(t *testing.T) {
	for _, language := range phrase.All() {
		for _, e := range table() {
			for _, spelling := range language.Commands.Verbs[e.verb] {
				got, ok := Parse("!"+spelling, Form{Awaited: e.answers, Asked: language.Lang})
				if !ok || got.verb != e.verb || got.rest != "" || !slices.Contains(got.spelledIn, language.Lang) {
					t.Errorf("%q is read as %q in %v", spelling, got.verb, got.spelledIn)
				}
			}
		}
	}
}

func TestEveryCommandThatAPhraseShowsWorks(t *testing.T) {
	shown := regexp.MustCompile(`!\pL[^.,;،"]*`)
	for _, language := range phrase.All() {
		// %q writes each of the phrases in quotes.
		phrases := fmt.Sprintf("%q %q", language.Commands, language.Reminders)
		for _, text := range shown.FindAllString(phrases, -1) {
			got, ok := Parse(text, Form{})
			if !ok || !slices.Contains(got.spelledIn, language.Lang) {
				t.Errorf("%s shows %q, which isn't its command", language.Lang, text)
			}
		}
		example, _, _ := strings.Cut(strings.TrimPrefix(language.Commands.Help[phrase.VerbMute], " ["), "]")
		got, _ := Parse("!"+language.Commands.Verbs[phrase.VerbMute][0]+" "+example, Form{})
		if got.duration != 30*time.Minute {
			t.Errorf("%s shows %q, which is read as %v", language.Lang, example, got.duration)
		}
	}
}

func TestOnlyARealYesConfirmsAnErasure(t *testing.T) {
	for _, c := range []struct {
		asked              phrase.Lang
		confirm, doNothing []string
	}{
		{phrase.LangEnglish, []string{"yes", "ok", "כן", "Sí", "oui", "да"}, []string{"si", "SI", "si\ufe0f", "sim", "ja", "da", "no", "nie"}},
		{phrase.LangSpanish, []string{"si", "¡Sí!", "si\u0301", "Sí, por favor", "yes"}, []string{"ja", "sim", "da", "¿sí?", "si quieres", "no"}},
		{phrase.LangPortuguese, []string{"Sim", "sim, por favor"}, []string{"já", "ja", "si", "da", "no", "não", "nao"}},
		{phrase.LangFrench, []string{"Oui !"}, []string{"si", "sim", "sûre", "non"}},
		{phrase.LangGerman, []string{"Ja.", "ja, bitte"}, []string{"já", "da", "sim", "nie", "nein", "ja nein"}},
		{phrase.LangRussian, []string{"Да", "да, пожалуйста"}, []string{"да нет", "да ладно", "да?", "ja", "нет"}},
		{phrase.LangArabic, []string{"نعم", "نَعَم", "ايوة"}, []string{"نعم؟", "لا", "si"}},
	} {
		for _, text := range slices.Concat(c.confirm, c.doNothing) {
			got, ok := Parse(text, Form{Replying: true, Awaited: store.TopicForget, Asked: c.asked})
			if erases := ok && got.Erases(); erases != slices.Contains(c.confirm, text) {
				t.Errorf("%q to a question in %s: erases is %v", text, c.asked, erases)
			}
		}
	}
}
