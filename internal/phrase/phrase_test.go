package phrase

import (
	"reflect"
	"regexp"
	"slices"
	"testing"
)

var formatVerb = regexp.MustCompile(`%[\d.]*[a-z]`)

func TestEveryLanguageSaysEverything(t *testing.T) {
	for _, table := range All() {
		compare(t, "Table", reflect.ValueOf(English()), reflect.ValueOf(table))
	}
}

func compare(t *testing.T, path string, english, other reflect.Value) {
	switch {
	case english.Kind() == reflect.Bool:
	case !other.IsValid() || other.IsZero():
		t.Errorf("%s is missing", path)
	case english.Kind() == reflect.Struct:
		for i := range english.NumField() {
			compare(t, path+"."+english.Type().Field(i).Name, english.Field(i), other.Field(i))
		}
	case english.Kind() == reflect.Map:
		for _, key := range english.MapKeys() {
			compare(t, path+"."+key.String(), english.MapIndex(key), other.MapIndex(key))
		}
	case english.Kind() == reflect.String:
		if !slices.Equal(formatVerb.FindAllString(english.String(), -1), formatVerb.FindAllString(other.String(), -1)) {
			t.Errorf("%s takes other values: %q", path, other.String())
		}
	}
}

func TestForFollowsTheAsker(t *testing.T) {
	for text, want := range map[string]string{
		"מה זה Kubernetes?": Hebrew().Apology, "what does שלום mean in this sentence?": English().Apology, "": English().Apology,
	} {
		if got := For(text).Apology; got != want {
			t.Errorf("%q got %q", text, got)
		}
	}
}
