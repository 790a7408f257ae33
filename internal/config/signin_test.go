package config

import (
	"errors"
	"os"
	"testing"
)

func TestOnlyTheSetupLinkInstructsAModelThatOpensPages(t *testing.T) {
	const (
		fetch = "[bot]\nweb_fetch = true\n"
		first = "[[groups]]\nname = 'a'\n"
		other = "[[groups]]\nname = 'b'\nweb_fetch = true\n"
	)
	for _, c := range []struct {
		name, settings string
		// Each says whether the everyday sign-in is refused.
		persona, ownName, nameForAll bool
	}{
		{"only search, as by default", first, false, false, false},
		{"fetch", fetch + first, true, true, true},
		{"fetch in the group", first + "web_fetch = true\n", true, true, true},
		{"fetch in groups that are listed later", fetch + first + "web_fetch = false\n", true, false, true},
		{"a file of its own", fetch + first + "web_fetch = false\npersona = 'own.md'\n", false, false, true},
		{"a shared file", first + other, true, false, true},
		{"a file behind a link", first + other + "persona = 'link.md'\n", true, false, true},
		{"another file", first + other + "persona = 'own.md'\n", false, false, true},
		{"a back end without the web", "[model]\nbackend = 'openai'\n" + fetch + first, false, false, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			live, home := liveWith(t, "")
			write(t, home.Persona(), "Be brief.\n")
			write(t, home.join("own.md"), "Be brief.\n")
			must(t, os.Symlink(home.Persona(), home.join("link.md")))
			write(t, home.Settings(), c.settings)
			group := live.Current().Groups[0]

			persona, err := live.ReadPersona(group)
			must(t, err)
			err = live.SavePersona(SignInEveryday, group, persona.Version, "Be kind.")
			equal(t, errors.Is(err, ErrNeedsSetup), c.persona)
			equal(t, contents(t, persona.Path) == "Be brief.\n", c.persona)
			must(t, live.SavePersona(SignInSetup, group, persona.Version, "Be kind."))

			isRefused := func(signIn SignIn, scope *Group) bool {
				write(t, home.Settings(), c.settings)
				edits := []FieldEdit{{Key: "name", Was: "Claude", Text: "Bo"}}
				refusals, err := live.EditFields(EverydayFields(signIn), scope, edits)
				must(t, err)
				equal(t, contents(t, home.Settings()) == c.settings, len(refusals) > 0)
				return len(refusals) > 0
			}
			equal(t, isRefused(SignInEveryday, &group), c.ownName)
			equal(t, isRefused(SignInEveryday, nil), c.nameForAll)
			equal(t, isRefused(SignInSetup, nil), false)
		})
	}
}
