package tool

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/checklist"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// searchLists returns the part of a search's result that has the best lists, with the items that the model hasn't
// been shown. They take at most a third of the result's room. It is empty if there are none.
func (s *Session) searchLists(ctx context.Context, queries []string) (string, error) {
	lists, err := ReadLists(ctx, s.History.DB, s.History.Group)
	if err != nil {
		return "", err
	}
	for i := range lists {
		lists[i].Items = slices.DeleteFunc(lists[i].Items, s.wasShownItem)
	}
	lists = slices.DeleteFunc(lists, func(l checklist.List) bool { return len(l.Items) == 0 })

	room := s.roomForResult() / 3
	var lines []string
	for _, hit := range checklist.Search(lists, strings.Join(queries, "\n")) {
		line := s.showList(hit, room)
		if line == "" {
			break
		}
		room.Take(line)
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return "", nil
	}
	return "Lists that match, with only the items that you haven't seen:\n" + strings.Join(lines, "\n"), nil
}

// showList writes as much of a list as fits, and notes those items as shown. It is empty if none fits.
func (s *Session) showList(l checklist.List, room transcript.TokenBudget) string {
	// One token is for the line break.
	line, shown := s.Lines.List(l.Title, l.Items, int(room)-1)
	if len(shown) == 0 {
		return ""
	}
	s.Lessons = append(s.Lessons, slices.DeleteFunc(slices.Clone(shown), s.wasShownItem)...)
	return line
}

func (s *Session) wasShownItem(item store.Lesson) bool { return checklist.Has(s.Lessons, item) }
