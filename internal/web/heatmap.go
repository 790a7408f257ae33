package web

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// heatmap has a row for each weekday and a column for each hour.
type heatmap struct {
	Peak            string
	Weekdays, Hours []label
	Cells           []box
}

const heatLevels = 5

func drawHours(hours [7][24]int) heatmap {
	var h heatmap
	most := 0
	for weekday, row := range hours {
		if peak := slices.Max(row[:]); peak > most {
			most = peak
			h.Peak = fmt.Sprintf("%ss at %02d:00", time.Weekday(weekday), slices.Index(row[:], peak))
		}
	}
	width, height := percentOf(1, 24), percentOf(1, 7)
	for weekday, row := range hours {
		name := time.Weekday(weekday).String()[:3]
		y := height * percent(weekday)
		h.Weekdays = append(h.Weekdays, label{y + height/2, name})
		for hour, messages := range row {
			h.Cells = append(h.Cells, box{
				X: width * percent(hour), Y: y, Width: width, Height: height,
				Class: fmt.Sprintf("heat%d", heatLevel(messages, most)),
				Tip:   fmt.Sprintf("%s %02d:00: %s messages", name, hour, formatCount(messages)),
			})
		}
	}
	for hour := 0; hour < 24; hour += 3 {
		h.Hours = append(h.Hours, label{width * (percent(hour) + 0.5), fmt.Sprintf("%02d", hour)})
	}
	return h
}

// heatLevel returns how bright a cell is, from 0 to heatLevels. Only an hour with no messages gets 0.
func heatLevel(messages, most int) int {
	if messages == 0 {
		return 0
	}
	// The square root keeps one busy evening from making the rest of the week look empty.
	level := math.Round(math.Sqrt(float64(messages)/float64(most)) * heatLevels)
	return max(1, int(level))
}
