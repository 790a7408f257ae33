package phrase

import (
	"slices"
	"testing"
)

func FuzzDetect(f *testing.F) {
	for _, text := range []string{"what is the plan?", "מתי נפגשים", "¿Dónde está el coche?", "где мы встречаемся", "ok 👍"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lang := Detect(text)
		if lang != "" && !slices.Contains(Langs(), lang) {
			t.Errorf("%q has no table", lang)
		}
		if padded := Detect(" " + text + "\n"); padded != lang {
			t.Errorf("it is in %q, but in %q with space around it", lang, padded)
		}
		if main := DetectMain([]string{text, "👍", text}); main != lang {
			t.Errorf("it is in %q, but a group that says only this is in %q", lang, main)
		}
	})
}
