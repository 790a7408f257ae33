package control

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/checklist"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

// AddItems adds an owner's items to a list as it stands now, and starts the list if there is none. It skips empty
// items and those that are there already. The secrets are the bot's own.
func AddItems(ctx context.Context, tx *store.Tx, group StoredGroup, title string, items, secrets []string) error {
	change, err := additionsTo(lesson.OneLine(title), items, secrets)
	if err != nil {
		return err
	}
	id, err := tx.EnsureGroup(ctx, group.Name, group.Address)
	if err != nil {
		return err
	}
	stored, err := tx.Lessons(ctx, id, store.LessonItem)
	if err != nil {
		return err
	}
	lists := checklist.FromItems(stored)
	list, exists := checklist.Find(lists, change.Title)
	if !exists && len(lists) >= lesson.MaxLists {
		return BadInput{InputTitle, fmt.Sprintf("a group may have at most %d lists; empty one first", lesson.MaxLists)}
	}
	outcome := list.After(change, store.Member{})
	if len(outcome.List.Items) > lesson.MaxItems {
		return tooManyItems()
	}
	for _, addition := range outcome.Added {
		item := store.Lesson{
			Group: id, Kind: store.LessonItem, Title: list.Title, Text: addition.Text, ByOrganiser: true,
		}
		if _, err := tx.AddLesson(ctx, item, nil); err != nil {
			return err
		}
	}
	return nil
}

func additionsTo(title string, items, secrets []string) (checklist.Change, error) {
	change := checklist.Change{Title: title}
	for _, item := range items {
		item = lesson.OneLine(item)
		if item == "" {
			continue
		}
		if fault := lesson.CheckItem(title, item, secrets); fault != lesson.Fine {
			return checklist.Change{}, badInputFor(fault)
		}
		if len(change.Add) == lesson.MaxItems {
			return checklist.Change{}, tooManyItems()
		}
		change.Add = append(change.Add, checklist.Addition{Text: item})
	}
	if len(change.Add) == 0 {
		return checklist.Change{}, BadInput{InputText, "write at least one item"}
	}
	return change, nil
}

func tooManyItems() BadInput {
	return BadInput{InputText, fmt.Sprintf("a list may have at most %d items", lesson.MaxItems)}
}

// RemoveItems ticks off those of a group's items that have these numbers. As in the chat, the posts that showed them
// stay, since they show the rest of the list too.
func RemoveItems(ctx context.Context, tx *store.Tx, group StoredGroup, ids []int64) error {
	items, err := tx.Lessons(ctx, group.ID, store.LessonItem)
	if err != nil {
		return err
	}
	for _, item := range items {
		if !slices.Contains(ids, item.ID) {
			continue
		}
		if err := tx.EndLesson(ctx, item); err != nil {
			return err
		}
	}
	return nil
}
