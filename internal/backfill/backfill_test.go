package backfill

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/storetest"
)

func TestAFailureHalfwayLeavesNoMessage(t *testing.T) {
	db := storetest.Open(t)
	dana, broken := chat.Person{Name: "Dana"}, errors.New("the file changed")
	visible := 0
	_, err := Importer{DB: db, Group: config.Group{Name: "Club"}, Progress: func(int) {
		count, _ := db.CountMessages(context.Background(), 1)
		visible += count
	}}.Import(t.Context(), Export{Senders: []chat.Person{dana}, Entries: func(yield func(chat.Entry, error) bool) {
		for i := range 3 * batchSize {
			yield(chat.Entry{Time: time.Unix(int64(60*(i+1)), 0), Sender: dana, Kind: chat.KindText, Text: fmt.Sprint(i)}, nil)
		}
		yield(chat.Entry{}, broken)
	}})
	if !errors.Is(err, broken) || visible != 0 {
		t.Errorf("got %v, with %d messages visible on the way", err, visible)
	}
	if last, err := db.LastMessageID(t.Context()); err != nil || last != 0 {
		t.Errorf("message %d is still stored (%v)", last, err)
	}
}
