package recall

import (
	"cmp"
	"maps"
	"slices"

	"beckon/internal/chat"
)

type scores map[chat.MessageID]float64

// compare puts the higher score first, and of equals the later message.
func (s scores) compare(a, b chat.MessageID) int {
	return cmp.Or(cmp.Compare(s[b], s[a]), cmp.Compare(b, a))
}

func (s scores) best(limit int) []chat.MessageID {
	if len(s) == 0 {
		return nil
	}
	// Sorting bare numbers to find the cut is far quicker than sorting every ID through the map.
	cut := slices.Sorted(maps.Values(s))[max(0, len(s)-limit)]
	var above, level []chat.MessageID
	for id, score := range s {
		if score > cut {
			above = append(above, id)
		} else if score == cut {
			level = append(level, id)
		}
	}
	slices.SortFunc(above, s.compare)
	slices.Sort(level)
	slices.Reverse(level)
	return append(above, level[:min(len(level), limit-len(above))]...)
}

// keep returns the best scores and the lowest of them.
func (s scores) keep(limit int) (kept scores, lowest float64) {
	kept = scores{}
	for _, id := range s.best(limit) {
		kept[id], lowest = s[id], s[id]
	}
	return kept, lowest
}

// stretch maps the scores above a floor onto 0 to 1, since each model has its own range of similarities.
func (s scores) stretch(floor float64) scores {
	if len(s) == 1 {
		floor = 0
	}
	top := floor
	for _, score := range s {
		top = max(top, score)
	}
	stretched := scores{}
	for id, score := range s {
		if score > floor {
			stretched[id] = (score - floor) / (top - floor)
		}
	}
	return stretched
}
