package config

import (
	"errors"
	"testing"

	"pgregory.net/rapid"
)

func liveWith(t *testing.T, settings string, environ ...string) (*Live, Home) {
	home := homeWith(t, settings)
	live, err := NewLive(home, environ, nil)
	must(t, err)
	return live, home
}

func TestEveryFieldsValueCanBeSavedAsItIsShown(t *testing.T) {
	for _, k := range append(everydayKeys(), privacyKeys()...) {
		shown := k.text(defaultBot())
		again, err := k.check(shown)
		must(t, err)
		equal(t, again, shown)
	}
}

func TestTypedTextNeverLeavesItsValue(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, `\`, "\n", "\r", "'", "]", "#", "1", " ", "א", "\u2028", "\nx = 1", "\x7f"})
	rapid.Check(t, func(rt *rapid.T) {
		var typed string
		for _, piece := range rapid.SliceOf(pieces).Draw(rt, "pieces") {
			typed += piece
		}
		for _, k := range append(everydayKeys(), privacyKeys()...) {
			value := k.toTOML(typed)
			doc, err := parseDocument("", "key = "+value+"\n")
			if err != nil {
				rt.Fatal(err)
			}
			entries := doc.tables[0].entries
			if len(doc.tables) != 1 || len(entries) != 1 || doc.input(doc.tables[0], entries[0]).raw != value {
				rt.Fatalf("%s became %s", k.name, value)
			}
		}
	})
}

func TestAGroupGetsAndLosesItsOwnValues(t *testing.T) {
	live, home := liveWith(t, "[[groups]]\nname = 'a'\n\n[[groups]]\nname = 'b'\ndaily_cap = 5 # a busy one\n")
	group := live.Current().Groups[1]
	refusals, err := live.EditFields(EverydayFields(SignInSetup), &group, []FieldEdit{
		{Key: "name", Was: "Claude", Text: "Bo"},
		{Key: "quiet_hours", Was: "22:00-07:00", Text: ""},
		{Key: "daily_cap", Was: "5", Text: "5", Inherit: true},
		{Key: "hourly_cap", Was: "30", Text: "30"},
	})
	must(t, err)
	equal(t, len(refusals), 0)
	equal(t, contents(t, home.Settings()),
		"[[groups]]\nname = 'a'\n\n[[groups]]\nname = 'b'\n# a busy one\nbot_name = \"Bo\"\nquiet_hours = \"\"\n")

	refusals, err = live.EditFields(EverydayFields(SignInSetup), &group, []FieldEdit{{Key: "name", Was: "Al", Inherit: true}})
	must(t, err)
	equal(t, refusals, []FieldRefusal{{"name", ErrChangedMeanwhile}})
}

func TestAGroupThatOnlyAVariableListsHasNoOwnValues(t *testing.T) {
	live, _ := liveWith(t, "", "WHATSAPP_GROUP_NAME=Choir")
	_, err := live.EditFields(EverydayFields(SignInSetup), &live.Current().Groups[0], []FieldEdit{{Key: "daily_cap", Was: "0", Text: "1"}})
	mentions(t, err, "has no entry in the settings file")
}

func TestAPersonaIsSavedOnlyToTheFileThatWasRead(t *testing.T) {
	live, home := liveWith(t, "[[groups]]\nname = 'a'\n[[groups]]\nname = 'b'\n")
	write(t, home.Persona(), "Be brief.\r\n")
	write(t, home.join("other.md"), "Be brief.\r\n")
	group := live.Current().Groups[0]
	shared, err := live.ReadPersona(group)
	must(t, err)
	equal(t, shared.SharedWith, []string{"b"})

	write(t, home.Settings(), "[[groups]]\nname = 'a'\npersona = 'other.md'\n[[groups]]\nname = 'b'\n")
	equal(t, errors.Is(live.SavePersona(SignInSetup, group, shared.Version, "Be kind."), ErrChangedMeanwhile), true)
	own, err := live.ReadPersona(group)
	must(t, err)
	equal(t, len(own.SharedWith), 0)
	must(t, live.SavePersona(SignInSetup, group, own.Version, "Be kind."))
	equal(t, contents(t, home.join("other.md")), "Be kind.\r\n")
	equal(t, contents(t, home.Persona()), "Be brief.\r\n")
}

func TestCommentsInsideAListOutliveIt(t *testing.T) {
	const list = "triggers = [ # how to call it\n  '@bo', # Dana's\n  # '@old',\n  # too short\n  'a#b',\n] # last\n"
	const comments = "# how to call it\n# Dana's\n# '@old',\n# too short\n"
	live, home := liveWith(t, "[bot]\n"+list+"[[groups]]\nname = 'a'\n"+list+"[[groups]]\nname = 'b'\n"+list)
	save := func(group *Group, inherit bool) {
		edit := FieldEdit{Key: "triggers", Was: "@bo\na#b", Text: "@bo\n@al", Inherit: inherit}
		refusals, err := live.EditFields(EverydayFields(SignInSetup), group, []FieldEdit{edit})
		must(t, err)
		equal(t, len(refusals), 0)
	}
	groups := live.Current().Groups
	save(nil, false)
	save(&groups[0], false)
	save(&groups[1], true)
	const saved = comments + "triggers = [\"@bo\", \"@al\"] # last\n"
	equal(t, contents(t, home.Settings()),
		"[bot]\n"+saved+"[[groups]]\nname = 'a'\n"+saved+"[[groups]]\nname = 'b'\n"+comments+"# last\n")
}

func TestARetentionIsShownAsTheSettingTakesIt(t *testing.T) {
	for _, typed := range []string{"0s", "180d", "36h", "1h30m", "0h6m", "0h45s"} {
		live, _ := liveWith(t, "[bot]\nretention = '"+typed+"'\n")
		equal(t, FormatRetention(live.Current().Bot.Retention), typed)
	}
}

func TestAPreviewSavesNothing(t *testing.T) {
	const lacksFinalLineBreak = "[bot]\nrecall = true"
	live, home := liveWith(t, lacksFinalLineBreak)
	before, after, err := live.PreviewFields(PrivacyFields(), nil, []FieldEdit{{Key: "retention", Was: "0s", Text: "7d"}})
	must(t, err)
	equal(t, FormatRetention(before.Bot.Retention)+" "+FormatRetention(after.Bot.Retention), "0s 7d")
	equal(t, contents(t, home.Settings()), lacksFinalLineBreak)
}
