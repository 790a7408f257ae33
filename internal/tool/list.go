package tool

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/checklist"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

// maxListConfirmationChars bounds what one confirmation says of lists. It holds the fullest list with a change, and
// leaves room for a question's other effects within WhatsApp's 65,536 characters.
const maxListConfirmationChars = 40_000

// EditList is the Effect that changes a list. The change is applied to the list as it is at the commit.
type EditList struct{ Change checklist.Change }

// ReadLists returns a group's lists, the oldest first.
func ReadLists(ctx context.Context, db store.Reader, group chat.GroupID) ([]checklist.List, error) {
	items, err := db.Lessons(ctx, group, store.LessonItem)
	if err != nil {
		return nil, err
	}
	return checklist.FromItems(items), nil
}

// Sources are the messages that the new items were taken from.
func (e EditList) Sources() []store.Message {
	var found []store.Message
	for _, addition := range e.Change.Add {
		found = appendNew(found, addition.Sources)
	}
	return found
}

// Refusal checks the asker's rights and the limits.
func (e EditList) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	return listsRefusal(ctx, db, asker, []EditList{e})
}

// listsRefusal says why the asker may not make these edits together, or is empty. Each is for another list.
func listsRefusal(ctx context.Context, db store.Reader, asker Asker, edits []EditList) (string, error) {
	if refusal := asker.Refusal(asker.Bot.Lists); refusal != "" {
		return refusal, nil
	}
	lists, err := ReadLists(ctx, db, asker.Message.Group)
	if err != nil {
		return "", err
	}
	say := asker.Say().Lists
	count, chars := len(lists), 0
	for _, edit := range edits {
		if len(edit.Change.Add) > lesson.MaxItems {
			return fmt.Sprintf(say.TooManyItems, lesson.MaxItems), nil
		}
		before, exists := checklist.Find(lists, edit.Change.Title)
		outcome := before.After(edit.Change, asker.Message.Sender)
		switch size := len(outcome.List.Items); {
		case size > lesson.MaxItems && len(outcome.Added) > 0:
			return fmt.Sprintf(say.TooManyItems, lesson.MaxItems), nil
		case !exists && size > 0 && count >= lesson.MaxLists:
			return fmt.Sprintf(say.TooManyLists, lesson.MaxLists), nil
		case !exists && size > 0:
			count++
		}
		chars += utf8.RuneCountInString(outcome.Describe(say))
	}
	if chars > maxListConfirmationChars {
		return say.TooMuch, nil
	}
	return "", nil
}

// Apply makes the change, and confirms it with the list as it then stands.
func (e EditList) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	asker := commit.Asker
	lists, err := ReadLists(ctx, commit.Reader, asker.Message.Group)
	if err != nil {
		return Confirmation{}, err
	}
	before, _ := checklist.Find(lists, e.Change.Title)
	outcome := before.After(e.Change, asker.Message.Sender)
	for _, item := range outcome.Removed {
		if err := commit.EndLesson(ctx, item); err != nil {
			return Confirmation{}, err
		}
	}
	confirmation := Confirmation{Text: outcome.Describe(asker.Say().Lists), Lessons: slices.Clone(before.Items)}
	for _, addition := range outcome.Added {
		stored, err := commit.AddLesson(ctx, store.Lesson{
			Group: asker.Message.Group, Kind: store.LessonItem, Title: before.Title, Text: addition.Text,
			Author: asker.Message.Sender, Request: asker.Message.ID, ByOrganiser: asker.IsOrganiser(), Lang: asker.Lang,
		}, addition.Sources)
		if err != nil {
			return Confirmation{}, err
		}
		confirmation.Lessons = append(confirmation.Lessons, stored)
	}
	messagesExpire := asker.Bot.Retention > 0 || !asker.Message.Expires.IsZero()
	if len(outcome.Added) > 0 && messagesExpire {
		confirmation.Text += "\n" + asker.Say().Lists.Outlives
	}
	return confirmation, nil
}

// ItemsRefusal says why some texts can't be items of a list with this title, or is empty. The secrets are the bot's.
func (a Asker) ItemsRefusal(title string, items, secrets []string) string {
	say := a.Say().Lists
	for _, item := range items {
		switch lesson.CheckItem(title, item, secrets) {
		case lesson.Fine:
		case lesson.TitleTooLong, lesson.ItemTooLong:
			return fmt.Sprintf(say.TooLong, lesson.MaxTitleChars, lesson.MaxItemChars)
		default:
			return say.NotStorable
		}
	}
	return ""
}
