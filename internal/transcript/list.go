package transcript

import (
	"encoding/json"
	"slices"
	"sort"

	"beckon/internal/model"
	"beckon/internal/store"
)

type listLine struct {
	Title     string      `json:"list"`
	LastAdded string      `json:"last_added"`
	Added     []addedLine `json:"added,omitempty"`
	// LeftOut counts the items that didn't fit.
	LeftOut int `json:"items_left_out,omitempty"`
}

// addedLine is the items that one member added.
type addedLine struct {
	By    string   `json:"by,omitempty"`
	Items []string `json:"items"`
}

// List writes a list in one line, with as many of its first items as fit in so many tokens, and returns those too.
// No item is cut, since the model names it to remove it. There must be at least one.
func (w *Writer) List(title string, items []store.Lesson, maxTokens int) (line string, shown []store.Lesson) {
	count := sort.Search(len(items), func(fitting int) bool {
		return model.Tokens(w.listOf(title, items, fitting+1)) > maxTokens
	})
	return w.listOf(title, items, count), items[:count]
}

func (w *Writer) listOf(title string, items []store.Lesson, count int) string {
	newest := slices.MaxFunc(items, func(a, b store.Lesson) int { return a.Time.Compare(b.Time) })
	written := listLine{Title: title, LastAdded: w.formatTime(newest.Time), LeftOut: len(items) - count}
	for _, item := range items[:count] {
		var by string
		if item.Author.ID != 0 {
			by = w.label(item.Author)
		}
		place := slices.IndexFunc(written.Added, func(added addedLine) bool { return added.By == by })
		if place < 0 {
			place = len(written.Added)
			written.Added = append(written.Added, addedLine{By: by})
		}
		written.Added[place].Items = append(written.Added[place].Items, item.Text)
	}
	encoded, _ := json.Marshal(written) // Strings and a number always encode.
	return string(encoded)
}
