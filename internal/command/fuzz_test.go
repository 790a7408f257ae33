package command

import (
	"strings"
	"testing"

	"beckon/internal/store"
)

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"!mute @15550100002 for half an hour", "mute 999999 weeks", "!sarcasm 3", "off the top of your head",
		"!cancel reminder #12", "\u200f!השתק ל-שעתיים", "!forget me", "yes", "!status Book club?",
	} {
		f.Add(text, true, false, true)
	}
	f.Fuzz(func(t *testing.T, text string, called, direct, replying bool) {
		for _, awaited := range []store.Topic{"", store.TopicForget} {
			c, ok := Parse(text, Form{Called: called, Direct: direct, Replying: replying, Awaited: awaited})
			marked := strings.Contains(text, "!")
			switch {
			case !ok:
			case !marked && !called && (!replying || awaited == ""):
				t.Errorf("ordinary talk is the command %v", c.verb)
			case !marked && !direct && c.rest != "":
				t.Errorf("a question is the command %v, with %q left over", c.verb, c.rest)
			case c.Erases() && awaited != store.TopicForget:
				t.Error("it erases without having asked")
			case c.duration < 0, c.duration > maxMute, c.level < noLevel, c.level > maxLevel, c.number < 0:
				t.Errorf("%v has the duration %v, level %d and number %d", c.verb, c.duration, c.level, c.number)
			}
		}
	})
}
