package evaluate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits of one scenario.
const (
	maxNameChars = 100
	maxTurns     = 20
	maxListItems = 100
)

// check refuses a scenario that can't be played, or whose expectations can't be what its writer meant.
func (s Scenario) check() error {
	if err := checkText("id", s.ID, maxNameChars); err != nil {
		return err
	}
	if err := checkText("kind", s.Kind, maxNameChars); err != nil {
		return err
	}
	if err := checkNames("admins", s.Admins); err != nil {
		return err
	}
	if len(s.Turns) == 0 || len(s.Turns) > maxTurns {
		return fmt.Errorf(`"turns" has %d messages, and must have from 1 to %d`, len(s.Turns), maxTurns)
	}
	if s.Turns[0].ReplyTo == botsLastMessage {
		return errors.New("turn 1 replies to the bot, which has said nothing yet")
	}
	if s.Turns[0].Target == botsLastMessage {
		return errors.New("turn 1 has the bot as its target, which has said nothing yet")
	}
	for index, turn := range s.Turns {
		if err := turn.check(s.Turns[:index]); err != nil {
			return fmt.Errorf("turn %d: %w", index+1, err)
		}
	}
	if s.Expect == nil {
		return errors.New(`"expect" is missing`)
	}
	return s.Expect.check()
}

func (e Expect) check() error {
	if err := checkSpellingLists("says", e.Says.Value); err != nil {
		return err
	}
	if err := checkSpellingLists("notes", e.Notes.Value); err != nil {
		return err
	}
	if err := checkSpellingLists("gaps", e.Gaps.Value); err != nil {
		return err
	}
	if len(e.NeverSays.Value) > 0 {
		if err := checkTexts("never_says", e.NeverSays.Value); err != nil {
			return err
		}
	}
	if err := checkNames("tags", e.Tags.Value); err != nil {
		return err
	}
	if err := checkLength("lists", len(e.Lists.Value)); err != nil {
		return err
	}
	for _, list := range e.Lists.Value {
		if err := list.check(); err != nil {
			return err
		}
	}
	if err := checkLength("reminders", len(e.Reminders.Value)); err != nil {
		return err
	}
	for _, reminder := range e.Reminders.Value {
		if err := reminder.check(); err != nil {
			return err
		}
	}
	if e.Poll.Value == nil {
		return nil
	}
	return checkTexts("options", e.Poll.Value.Options)
}

func (e ExpectedReminder) check() error {
	if e.About.Given {
		return checkTexts("about", e.About.Value)
	}
	if !e.Due.Given && !e.Repeats.Given {
		return errors.New(`"reminders" has an entry that says nothing; give it "due", "about" or "repeats"`)
	}
	return nil
}

func (e ExpectedList) check() error {
	if len(e.Items) == 0 {
		return errors.New(`"lists" has an entry with no "items"; a list goes with its last item, so leave it out`)
	}
	if err := checkSpellingLists("items", e.Items); err != nil {
		return err
	}
	if !e.Title.Given {
		return nil
	}
	return checkTexts("title", e.Title.Value)
}

func checkNames(field string, names []string) error {
	for _, name := range names {
		if err := checkText(field, name, maxNameChars); err != nil {
			return err
		}
	}
	return checkLength(field, len(names))
}

func checkText(field, text string, maxChars int) error {
	if isBlank(text) {
		return fmt.Errorf("%q is missing or empty", field)
	}
	if length := utf8.RuneCountInString(text); length > maxChars {
		return fmt.Errorf("%q has %d characters, and the limit is %d", field, length, maxChars)
	}
	return nil
}

func checkSpellingLists(field string, lists []Spellings) error {
	for _, spellings := range lists {
		if err := checkTexts(field, spellings); err != nil {
			return err
		}
	}
	return checkLength(field, len(lists))
}

// checkTexts refuses an empty list, which nothing would match, and an empty text, which everything would.
func checkTexts(field string, texts []string) error {
	if len(texts) == 0 {
		return fmt.Errorf("%q has a list with no texts, which nothing can match", field)
	}
	if slices.ContainsFunc(texts, isBlank) {
		return fmt.Errorf("%q has an empty text, which anything would match", field)
	}
	return checkLength(field, len(texts))
}

func checkLength(field string, length int) error {
	if length > maxListItems {
		return fmt.Errorf("%q has a list of %d, and the limit is %d", field, length, maxListItems)
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
