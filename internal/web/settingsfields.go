package web

import (
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
)

// settingsCard is a few settings under one heading.
type settingsCard struct {
	Title  string
	Fields []settingField
}

// settingField is one setting in a form.
type settingField struct {
	Key, Label, Hint string
	// Choices make the field a list to choose from, and Rows a box of several lines.
	Choices []settingChoice
	Rows    int

	// Saved is the setting as the file has it now.
	Saved config.Field
	// Shown is what the field holds, with the value that the visitor started from.
	Shown config.FieldEdit
	Error string
	// IsForGroup means that the field is for one group's own value.
	IsForGroup bool
	// Cut is set on the retention's field while it asks before erasing.
	Cut *shownCut
}

// Options are the choices, with the value that the field holds if only the file can give that one.
func (f settingField) Options() []settingChoice {
	if slices.ContainsFunc(f.Choices, func(choice settingChoice) bool { return choice.Value == f.Shown.Text }) {
		return f.Choices
	}
	return append(slices.Clone(f.Choices), settingChoice{f.Shown.Text, f.Shown.Text})
}

// IsOverridden reports whether an environment variable takes the place of whatever the field would save.
func (f settingField) IsOverridden() bool { return f.Saved.Variable != "" && !f.IsForGroup }

// IsLocked reports whether a change would be refused. A refused field stays open, so that it can be put back.
func (f settingField) IsLocked() bool {
	return f.IsOverridden() || (f.Saved.NeedsSetup && f.Error == "")
}

type settingChoice struct{ Value, Label string }

// InWords gives a value as a sentence can quote it.
func (f settingField) InWords(value string) string {
	for _, choice := range f.Choices {
		if choice.Value == value {
			return choice.Label
		}
	}
	if value == "" {
		return "nothing"
	}
	return strings.ReplaceAll(value, "\n", ", ")
}

func everydayCards() []settingsCard {
	who := []settingChoice{
		{string(config.Anyone), "Anyone"}, {string(config.Admins), "Admins and owners"},
		{string(config.Owners), "Owners"}, {string(config.Nobody), "No one"},
	}
	frequencies := []settingChoice{
		{string(config.DigestOff), "Never"}, {string(config.DigestDaily), "Every day"},
		{string(config.DigestWeekly), "Every week"},
	}
	return []settingsCard{
		{"Name and language", []settingField{
			{Key: "name", Label: "The bot's name"},
			{Key: "triggers", Label: "Words that call it", Rows: 3,
				Hint: "One on each line. Where only a name is set, @ and that name calls it."},
			{Key: "prefix", Label: "Put before every reply", Rows: 1, Hint: "A space at its end counts."},
			{Key: "language", Label: "Language of its own phrases", Choices: languageChoices()},
		}},
		{"How often it answers", []settingField{
			{Key: "cooldown", Label: "Wait between one member's questions", Hint: "Such as 20s or 5m. 0s is no wait."},
			{Key: "group_cooldown", Label: "Wait between any two questions", Hint: "Whoever asks them."},
			{Key: "hourly_cap", Label: "Most answers in an hour", Hint: "0 is no cap."},
			{Key: "daily_cap", Label: "Most answers in a day", Hint: "0 is no cap."},
		}},
		{"Digests", []settingField{
			{Key: "digest", Label: "Write a digest", Choices: frequencies},
			{Key: "digest_time", Label: "Time of day", Hint: "Such as 20:00."},
			{Key: "digest_day", Label: "Day of a weekly digest", Choices: weekdayChoices()},
			{Key: "quiet_hours", Label: "Quiet hours",
				Hint: "Such as 22:00-07:00, or empty for none. A late digest waits until they are over."},
		}},
		{"Who may", []settingField{
			{Key: "reminders", Label: "Set reminders", Choices: who},
			{Key: "polls", Label: "Post polls", Choices: who},
			{Key: "notes", Label: "Teach notes and documents", Choices: who},
			{Key: "lists", Label: "Change lists", Choices: who},
		}},
	}
}

func languageChoices() []settingChoice {
	return []settingChoice{
		{"auto", "Follow the asker"}, {"en", "English"}, {"he", "Hebrew"}, {"es", "Spanish"}, {"pt", "Portuguese"},
		{"fr", "French"}, {"de", "German"}, {"ru", "Russian"}, {"ar", "Arabic"},
	}
}

func weekdayChoices() []settingChoice {
	var choices []settingChoice
	for day := time.Sunday; day <= time.Saturday; day++ {
		choices = append(choices, settingChoice{strings.ToLower(day.String()), day.String()})
	}
	return choices
}
