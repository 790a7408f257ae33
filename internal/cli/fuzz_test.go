package cli

import (
	"slices"
	"testing"

	"beckon/internal/store"
)

func FuzzChosenGroupsAreCurrentAndDistinct(f *testing.F) {
	f.Add("3, bees,3,", "Bees, wasps")
	f.Add("1,-1, 2@g.us", "מקהלה")
	f.Fuzz(func(t *testing.T, answer, name string) {
		left := store.Room{Address: "1@g.us", Name: "Choir"}
		current := []store.Room{{Address: "2@g.us", Name: name}, {Address: "3@g.us", Name: "Bees"}}
		printed := append([]store.Room{left}, current...)
		chosen, err := findChosenRooms(printed, current, answer)
		if (err == nil) == (len(chosen) == 0) {
			t.Fatalf("got both or neither of %v and %v", chosen, err)
		}
		for i, room := range chosen {
			if !slices.Contains(current, room) || slices.Contains(chosen[:i], room) {
				t.Errorf("%v has a group twice, or one that the account has left", chosen)
			}
		}
	})
}
