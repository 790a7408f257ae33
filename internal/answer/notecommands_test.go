package answer

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/config"
)

const (
	backendNone = "[model]\nbackend = \"none\""
	tuesdayRun  = "the run is on Tuesday at 7"
	thursdayRun = "the run is on Thursday now"
)

func TestAnOlderNoteGoesOnlyAfterAYesAndTheNewOneIsNeverLost(t *testing.T) {
	for _, teach := range []string{"!remember ", "@claude remember: "} {
		for answer, left := range map[string][]string{"yes": {thursdayRun}, "no": {tuesdayRun, thursdayRun}} {
			t.Run(teach+answer, func(t *testing.T) {
				r := newRig(t, anyoneTeaches, backendNone)
				r.replyFor(teacher(), teach+tuesdayRun)
				question := r.replyFor(teacher(), teach+thursdayRun)
				contains(t, question.Text, "If not, I keep both.\n#1 [member] "+tuesdayRun)
				r.hasNotes(tuesdayRun, thursdayRun)
				contains(t, r.replyToAnswer(question, teacher(), answer), "#1")
				r.hasNotes(left...)
			})
		}
	}
}

func TestPlainWordsChangeNotesWhereTheModelHasNoTools(t *testing.T) {
	r := newRig(t, anyoneTeaches, "[model]\ntools = false")
	r.replyFor(teacher(), "@claude remember that "+gateNote)
	for _, text := range []string{"remember when we went to Rome?", "forget the pizza and suggest a salad"} {
		equal(t, "the reply", r.replyFor(teacher(), "@claude "+text).Text, "OK")
	}
	r.replyFor(teacher(), "@claude remember to buy milk tomorrow")
	contains(t, r.replyFor(teacher(), "@claude forget me").Text, "Erase everything")
	r.hasNotes(gateNote)
	contains(t, r.replyFor(omer(), "@claude forget the old gate code").Text, asksForYes)
	contains(t, r.replyFor(omer(), "@claude delete note 1").Text, asksForYes)
	contains(t, r.replyFor(teacher(), "@claude forget 4821").Text, asksForYes)
	contains(t, r.replyFor(teacher(), "@claude forget the old gate code").Text, "Note removed.\n#1 [member] "+gateNote)
	r.hasNotes()
}

func TestRememberAsAReplyKeepsTheQuotedMessageAndTakesNoTitleFromIt(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.replyFor(teacher(), "!remember gate: 4821")
	source := r.saysAs(omer(), "gate: 1111")
	r.repliesTo(source, "!remember")
	r.onlyPost()
	r.repliesTo(r.saysAs(omer(), "behind the boiler"), "!remember hall key")
	contains(t, r.onlyPost().Text, "hall key: behind the boiler")
	r.hasNotes("4821", "gate: 1111", "behind the boiler")
	r.changesAs(source, chat.Delete, "")
	r.hasNotes("4821", "behind the boiler")
}

func TestRememberNamesTheCauseOfARefusal(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	for text, cause := range map[string]string{
		"!remember": "Use: !remember TEXT",
		"!remember " + strings.Repeat("word ", 300):                 "at most 1000 characters",
		"!remember key: sk-ant-api03-" + strings.Repeat("aB3x", 12): "credential",
		"!unnote 7":    "no note #7",
		"!unnote gate": "No note matches",
		"!notes":       "There are no notes.",
	} {
		contains(t, r.replyFor(teacher(), text).Text, cause)
	}
	r.hasNotes()
}

func TestAConfirmationOfALongNoteIsWholeAndSaysThatItOutlivesRetention(t *testing.T) {
	r := newRig(t, anyoneTeaches, "max_reply_chars = 200", `retention = "720h"`)
	long := strings.Repeat("שלום ", 190) + "סוף!"
	contains(t, r.replyFor(teacher(), "!תזכור "+long).Text, long)
	contains(t, r.replyFor(teacher(), "!remember fees: 50").Text, "stays after this group's messages have expired")
}

func TestALongListOfNotesLeadsFromReplyToReply(t *testing.T) {
	r := newRig(t)
	r.addFillerNotes(25)
	next := regexp.MustCompile(`write (!notes #\d+)$`)
	seen := 0
	for typed := []string{"", "!notes"}; typed != nil; {
		page := r.replyFor(teacher(), typed[1]).Text
		equal(t, "fits", utf8.RuneCountInString(page) <= 1500 && !strings.Contains(page, "…"), true)
		seen += strings.Count(page, "[organiser]")
		typed = next.FindStringSubmatch(page)
	}
	equal(t, "notes shown", seen, 25)
	equal(t, "matches", strings.Count(r.replyFor(teacher(), "!notes 17").Text, "#"), 1)
}

func TestUnnoteAsksWhichOfSeveral(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.replyFor(teacher(), "!remember gate code: 4821")
	r.replyFor(teacher(), "!remember wifi code: tulip")
	contains(t, r.replyFor(teacher(), "!unnote code").Text, "Which one?")
	r.replyFor(teacher(), "!unnote Wifi code")
	r.replyFor(teacher(), "!unnote #1")
	r.hasNotes()
}

func TestAnOwnerTeachesANamedGroupFromTheDirectChat(t *testing.T) {
	r := newRig(t, anyoneTeaches, "[whatsapp]", "own_number = false")
	writes := func(text string) string { return r.asksDirectly(text).Text }
	r.replyFor(teacher(), "!remember gate: 4821")
	contains(t, writes("!remember gate: 1111"), "If so, write !unnote Book club: 1")
	contains(t, writes("!unnote Book club: 1"), "Note removed.")
	r.hasNotes("1111")

	r.must(config.AddGroup(r.home, "Choir", "120363000000000002@g.us"))
	settings, err := config.NewLive(r.home, nil, nil)
	r.must(err)
	r.inbox.Settings = settings
	contains(t, writes("!remember we sing in Choir robes"), "Use: !remember Book club: TEXT")
	contains(t, writes("remember choir: robes: blue"), "[organiser] robes: blue")
	lacks(t, writes("!notes Book club"), "robes")
	contains(t, writes("!unnote Book club: 3"), "no note #3")
	contains(t, writes("!notes Choir: robes"), "blue")
}
