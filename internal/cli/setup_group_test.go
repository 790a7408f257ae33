package cli

import (
	"slices"
	"testing"

	"beckon/internal/store"
)

func TestSeveralGroupsAreReadFromOneAnswer(t *testing.T) {
	bees := store.Room{Address: "1@g.us", Name: "Bees"}
	both := store.Room{Address: "2@g.us", Name: "Bees, wasps"}
	choir := store.Room{Address: "3@g.us", Name: "Choir"}
	joinedLater := store.Room{Address: "4@g.us", Name: "Allotments"}
	class := store.Room{Address: "5@g.us", Name: "Class 5b"}
	year := store.Room{Address: "6@g.us", Name: "1999"}
	printed := []store.Room{bees, both, choir}
	for answer, want := range map[string][]store.Room{
		"3, bees,3,":  {choir, bees},
		"bees, wasps": {both},
		"1, allot":    {bees, joinedLater},
		"1, chess":    nil,
		"3 1, 2":      {choir, bees, both},
		"5":           nil,
		"1, 1999":     {bees, year},
		" , ":         nil,
	} {
		got, err := findChosenRooms(printed, append([]store.Room{joinedLater, class, year}, printed...), answer)
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v and %v, want %v", answer, got, err, want)
		}
	}
}
