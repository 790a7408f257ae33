package command

import (
	"context"
	"fmt"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func (r *rig) addItem(address chat.Address, title, text string) {
	r.write(func(ctx context.Context, tx *store.Tx) error {
		item := store.Lesson{Group: r.groups[address], Kind: store.LessonItem, Title: title, Text: text, Author: r.dana}
		_, err := tx.AddLesson(ctx, item, nil)
		return err
	})
}

func TestShowingLists(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.memberTypes(r.omer, "!lists", "There are no lists")
	r.addItem(club, "Shopping", "milk")
	r.addItem(club, "Picnic", "salad")
	r.addItem(choir, "Shopping", "scores")

	r.lacks(r.memberTypes(r.omer, "!lists", "Shopping:\n• milk (Dana)\n\nPicnic:\n• salad (Dana)").Group, "scores")
	r.lacks(r.memberTypes(r.omer, "!lists the shopping list", "milk").Group, "salad")
	r.lacks(r.memberTypes(r.omer, "!lists Choir", "Which list?", "• Shopping (1)").Group, "scores")
	r.memberTypes(r.omer, "!רשימת wines", "איזו רשימה?")

	r.ownerTypes(ownerChat, "!lists", "Book club:", "milk", "Choir:", "scores")
	r.lacks(r.ownerTypes(ownerChat, "!lists choir", "scores").Direct, "milk")
	r.lacks(r.ownerTypes(ownerChat, "!lists Book club: picnic", "salad").Direct, "milk")

	for i := range 100 {
		r.addItem(club, "Picnic", fmt.Sprint("sandwich ", i))
	}
	r.lacks(r.memberTypes(r.omer, "!lists", "• Picnic (101)").Group, "sandwich")
}

func TestASentenceThatBeginsWithListIsAQuestion(t *testing.T) {
	for _, text := range []string{"list the planets", "! list the planets"} {
		if _, isCommand := Parse(text, Form{Called: true}); isCommand {
			t.Errorf("%q is read as a command", text)
		}
	}
}
