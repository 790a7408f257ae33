package phrase

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var formatVerb = regexp.MustCompile(`%(?:\[(\d+)\])?([\d.]*[a-z])`)

// verbsByValue returns the verb that a format has for each of its values, by the value's number.
func verbsByValue(format string) map[int]string {
	verbs := map[int]string{}
	var number int
	for _, match := range formatVerb.FindAllStringSubmatch(format, -1) {
		number++
		if given, err := strconv.Atoi(match[1]); err == nil {
			number = given
		}
		verbs[number] = match[2]
	}
	return verbs
}

func TestNumberedVerbsMayChangeTheOrder(t *testing.T) {
	for format, isSame := range map[string]bool{"%[2]d %[1]s": true, "%s %d %[1]s": true, "%d %s": false, "%[2]d": false} {
		if maps.Equal(verbsByValue("%s %d"), verbsByValue(format)) != isSame {
			t.Errorf("%q is read as %v", format, verbsByValue(format))
		}
	}
}

func TestEveryLanguageSaysEverything(t *testing.T) {
	if len(tables()) != len(Langs()) {
		t.Error("Langs and tables list different languages")
	}
	for _, lang := range Langs() {
		if In(lang).Lang != lang {
			t.Errorf("%s has no table of its own", lang)
		}
		compare(t, string(lang), reflect.ValueOf(English()), reflect.ValueOf(In(lang)))
	}
}

func compare(t *testing.T, path string, english, other reflect.Value) {
	switch {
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
	case english.Kind() == reflect.Array:
		for i := range english.Len() {
			compare(t, path+"."+strconv.Itoa(i), english.Index(i), other.Index(i))
		}
	case english.Kind() == reflect.String:
		if !maps.Equal(verbsByValue(english.String()), verbsByValue(other.String())) {
			t.Errorf("%s takes other values: %q", path, other.String())
		}
	}
}

func TestEveryLanguageAsksForAYesThatItUnderstands(t *testing.T) {
	for _, table := range All() {
		quoted := `"` + table.Commands.Verbs[VerbYes][0] + `"`
		if !strings.Contains(table.ReplyYes, quoted) || !strings.Contains(table.Commands.ConfirmForget, quoted) {
			t.Errorf("%s doesn't ask for %s", table.Lang, quoted)
		}
	}
}

func TestEveryDateAndIntervalHasItsOwnWords(t *testing.T) {
	for _, table := range All() {
		var texts []string
		for month := time.January; month <= time.December; month++ {
			texts = append(texts, table.Dates.Date(time.Date(2027, month, 1, 0, 0, 0, 0, time.UTC)))
		}
		for unit := Minutes; unit <= Years; unit++ {
			for count := 1; count <= 125; count++ {
				texts = append(texts, table.Dates.Every(count, unit))
			}
		}
		for day := time.Sunday; day <= time.Saturday; day++ {
			for nth := range LastInMonth + 1 {
				texts = append(texts, table.Dates.NthWeekday(nth, day))
			}
		}
		for i, text := range texts {
			if strings.Contains(text, "%") || strings.Contains(" "+text+" ", "  ") || slices.Contains(texts[:i], text) {
				t.Errorf("%s: %q is broken, or stands for two things", table.Lang, text)
			}
		}
	}
}
