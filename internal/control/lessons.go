package control

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/checklist"
	"beckon/internal/gap"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

// Origin is who taught something, and when. Its JSON is a public interface.
type Origin struct {
	// Author is empty if an owner taught it from outside the group.
	Author string `json:"author,omitempty"`
	// Organiser means that an owner or an admin taught it.
	Organiser bool      `json:"organiser"`
	Time      time.Time `json:"time"`
}

// Note is a fact that a group was taught. Its JSON is a public interface.
type Note struct {
	ID    int64  `json:"id"`
	Group string `json:"group"`
	Title string `json:"title"`
	Text  string `json:"text"`
	Origin
}

// List is one of a group's lists. Its JSON is a public interface.
type List struct {
	Group string `json:"group"`
	Title string `json:"title"`
	Items []Item `json:"items"`
}

// Item is on a list. Its JSON is a public interface.
type Item struct {
	ID   int64  `json:"id"`
	Text string `json:"text"`
	Origin
}

func (g StoredGroup) origin(l store.Lesson) Origin {
	origin := Origin{Organiser: l.ByOrganiser, Time: l.Time.In(g.Bot.Location)}
	if l.Author.ID != 0 {
		origin.Author = l.Author.Label()
	}
	return origin
}

func (g StoredGroup) note(l store.Lesson) Note {
	return Note{ID: l.ID, Group: g.Name, Title: l.Title, Text: l.Text, Origin: g.origin(l)}
}

// Notes returns the notes of some groups, each group's oldest first.
func Notes(ctx context.Context, db store.Reader, groups ...StoredGroup) ([]Note, error) {
	notes := []Note{}
	for _, group := range groups {
		stored, err := db.Lessons(ctx, group.ID, store.LessonNote)
		if err != nil {
			return nil, err
		}
		for _, l := range stored {
			notes = append(notes, group.note(l))
		}
	}
	return notes, nil
}

// Lists returns the lists of some groups, each with its oldest item first.
func Lists(ctx context.Context, db store.Reader, groups ...StoredGroup) ([]List, error) {
	lists := []List{}
	for _, group := range groups {
		items, err := db.Lessons(ctx, group.ID, store.LessonItem)
		if err != nil {
			return nil, err
		}
		for _, stored := range checklist.FromItems(items) {
			lists = append(lists, group.list(stored))
		}
	}
	return lists, nil
}

func (g StoredGroup) list(stored checklist.List) List {
	list := List{Group: g.Name, Title: stored.Title}
	for _, item := range stored.Items {
		list.Items = append(list.Items, Item{ID: item.ID, Text: item.Text, Origin: g.origin(item)})
	}
	return list
}

// AddNote stores an owner's note, whatever the setting "notes" allows in the chat. It removes any note with the same
// title, and returns those too. The secrets are the bot's own.
func AddNote(
	ctx context.Context, tx *store.Tx, group StoredGroup, title, text string, secrets []string,
) (added Note, replaced []Note, err error) {
	return addNoteInPlaceOf(ctx, tx, group, store.Lesson{}, title, text, secrets)
}

// addNoteInPlaceOf is AddNote that also replaces an edited note, whatever its title, unless that is zero.
func addNoteInPlaceOf(
	ctx context.Context, tx *store.Tx, group StoredGroup, edited store.Lesson, title, text string, secrets []string,
) (added Note, replaced []Note, err error) {
	title = lesson.OneLine(title)
	text = strings.TrimSpace(text)
	if fault := lesson.CheckNote(title, text, secrets); fault != lesson.Fine {
		return Note{}, nil, fmt.Errorf("the note wasn't saved: %w", badInputFor(fault))
	}
	id, err := tx.EnsureGroup(ctx, group.Name, group.Address)
	if err != nil {
		return Note{}, nil, err
	}
	older, err := tx.LessonsTitled(ctx, id, store.LessonNote, title)
	if err != nil {
		return Note{}, nil, err
	}
	if edited.ID != 0 && !edited.HasTitle(title) {
		older = append(older, edited)
	}
	count, err := tx.CountLessons(ctx, id, store.LessonNote)
	if err != nil {
		return Note{}, nil, err
	}
	if count-len(older) >= lesson.MaxNotes {
		full := BadInput{InputText, fmt.Sprintf("a group may have at most %d; remove one first", lesson.MaxNotes)}
		return Note{}, nil, fmt.Errorf("the note wasn't saved: %w", full)
	}
	wanted := store.Lesson{Group: id, Kind: store.LessonNote, Title: title, Text: text, ByOrganiser: true}
	stored, err := tx.AddLesson(ctx, wanted, nil)
	if err != nil {
		return Note{}, nil, err
	}
	// A member's words must still go when they are taken back, even after an owner has corrected them.
	if sharesWords(edited.Text, text) {
		if err := tx.CopyLessonSources(ctx, edited, stored); err != nil {
			return Note{}, nil, err
		}
	}
	for _, l := range older {
		if err := gap.PassTitle(ctx, tx, l, stored); err != nil {
			return Note{}, nil, err
		}
		if err := tx.RemoveLesson(ctx, l); err != nil {
			return Note{}, nil, err
		}
		replaced = append(replaced, group.note(l))
	}
	return group.note(stored), replaced, nil
}

// RemoveNote erases a note and our copies of the posts that repeat it. It reports false if none of the groups has a
// note with this number.
func RemoveNote(ctx context.Context, tx *store.Tx, id int64, groups ...StoredGroup) (Note, bool, error) {
	stored, found, err := tx.Lesson(ctx, id)
	if err != nil {
		return Note{}, false, err
	}
	if !found || stored.Kind != store.LessonNote {
		return Note{}, false, nil
	}
	i := slices.IndexFunc(groups, func(group StoredGroup) bool { return group.ID == stored.Group })
	if i < 0 {
		return Note{}, false, nil
	}
	return groups[i].note(stored), true, tx.RemoveLesson(ctx, stored)
}
