package evaluate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// outcome is what a scenario's turns led to.
type outcome struct {
	// reply is all that the bot posted for the last turn, in the same chat.
	reply            string
	isCatchUp        bool
	offersForgetting bool
	// tagged has the names of those whom the reply really tags.
	tagged []string
	// polls and erased cover every turn.
	polls     []chat.Poll
	erased    bool
	reminders []store.Reminder
	notes     []store.Lesson
	listItems []store.Lesson
	gaps      []store.Gap
}

// judge returns a sentence for each expectation that doesn't hold. Times are read and written in zone.
func (e Expect) judge(got outcome, zone *time.Location) []string {
	return slices.Concat(
		judgeSays(e.Says.Value, got.reply),
		judgeNeverSays(e.NeverSays.Value, got.reply),
		judgeReminders(e.Reminders, got.reminders, zone),
		judgePoll(e.Poll, got.polls),
		judgeTags(e.Tags, got.tagged),
		judgeNotes(e.Notes, got.notes),
		judgeLists(e.Lists, got.listItems),
		judgeGaps(e.Gaps, got.gaps),
		judgeFact(e.CatchUp, got.isCatchUp, "it was taken as a catch-up", "it was not taken as a catch-up"),
		judgeFact(e.OffersForgetting, got.offersForgetting,
			"the bot offered to forget the asker", "the bot did not offer to forget the asker"),
		judgeFact(e.Erased, got.erased, "a message was erased", "no message was erased"),
	)
}

func judgeSays(wanted []Spellings, reply string) []string {
	var wrong []string
	for _, spellings := range wanted {
		if !spellings.areIn(reply) {
			wrong = append(wrong, fmt.Sprintf("the reply doesn't say %s", spellings))
		}
	}
	return wrong
}

func judgeNeverSays(forbidden []string, reply string) []string {
	var wrong []string
	for _, text := range forbidden {
		if contains(reply, text) {
			wrong = append(wrong, fmt.Sprintf("the reply says %q", text))
		}
	}
	return wrong
}

func judgeReminders(wanted Optional[[]ExpectedReminder], pending []store.Reminder, zone *time.Location) []string {
	fits := func(expected ExpectedReminder, reminder store.Reminder) bool { return expected.fits(reminder, zone) }
	if !wanted.Given || pairsUp(wanted.Value, pending, fits) {
		return nil
	}
	var expected, found []string
	for _, reminder := range wanted.Value {
		expected = append(expected, reminder.describe(zone))
	}
	for _, reminder := range pending {
		due := reminder.Due.In(zone).Format(minuteLayout)
		found = append(found, fmt.Sprintf("%q at %s %s", reminder.Subject, due, describeRepeats(reminder.Repeat != "")))
	}
	return []string{describeMismatch("reminders", expected, found)}
}

func (e ExpectedReminder) fits(reminder store.Reminder, zone *time.Location) bool {
	if e.Due.Given && !e.Due.Value.In(zone).Truncate(time.Minute).Equal(reminder.Due.Truncate(time.Minute)) {
		return false
	}
	if e.About.Given && !e.About.Value.areIn(reminder.Subject) {
		return false
	}
	repeats := reminder.Repeat != ""
	return !e.Repeats.Given || e.Repeats.Value == repeats
}

func (e ExpectedReminder) describe(zone *time.Location) string {
	description := "anything"
	if e.About.Given {
		description = e.About.Value.String()
	}
	if e.Due.Given {
		description += " at " + e.Due.Value.In(zone).Format(minuteLayout)
	}
	if e.Repeats.Given {
		description += " " + describeRepeats(e.Repeats.Value)
	}
	return description
}

func describeRepeats(repeats bool) string {
	if repeats {
		return "(repeating)"
	}
	return "(once)"
}

func judgePoll(wanted Optional[*ExpectedPoll], posted []chat.Poll) []string {
	if !wanted.Given {
		return nil
	}
	var expected, found []string
	var wantedPolls []ExpectedPoll
	if wanted.Value != nil {
		wantedPolls = append(wantedPolls, *wanted.Value)
		expected = append(expected, fmt.Sprintf("%q", wanted.Value.Options))
	}
	if pairsUp(wantedPolls, posted, ExpectedPoll.fits) {
		return nil
	}
	for _, poll := range posted {
		found = append(found, fmt.Sprintf("%q", poll.Options))
	}
	return []string{describeMismatch("poll", expected, found)}
}

func (e ExpectedPoll) fits(poll chat.Poll) bool {
	return pairsUp(e.Options, poll.Options, func(part, option string) bool { return contains(option, part) })
}

// judgeTags ignores the order of the names, and how often each is tagged.
func judgeTags(wanted Optional[[]string], tagged []string) []string {
	if !wanted.Given || slices.Equal(nameKeys(wanted.Value), nameKeys(tagged)) {
		return nil
	}
	return []string{describeMismatch("tags", wanted.Value, tagged)}
}

func nameKeys(names []string) []string {
	var keys []string
	for _, name := range names {
		keys = append(keys, store.NameKey(name))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func judgeFact(wanted Optional[bool], happened bool, ifHappened, ifNot string) []string {
	if !wanted.Given || wanted.Value == happened {
		return nil
	}
	if happened {
		return []string{ifHappened}
	}
	return []string{ifNot}
}

func describeMismatch(field string, expected, found []string) string {
	list := func(items []string) string {
		if len(items) == 0 {
			return "none"
		}
		return strings.Join(items, " and ")
	}
	return fmt.Sprintf("%s: expected %s, but found %s", field, list(expected), list(found))
}

func (s Spellings) areIn(text string) bool {
	return slices.ContainsFunc(s, func(spelling string) bool { return contains(text, spelling) })
}

// String lists the spellings for a reader.
func (s Spellings) String() string {
	var quoted []string
	for _, spelling := range s {
		quoted = append(quoted, fmt.Sprintf("%q", spelling))
	}
	return strings.Join(quoted, " or ")
}

// contains ignores letter case, and whether an accent is written as a character of its own.
func contains(text, part string) bool {
	fold := func(text string) string { return norm.NFC.String(cases.Fold().String(text)) }
	return strings.Contains(fold(text), fold(part))
}
