package web

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"beckon/internal/control"
)

// percent is a place or a length in a chart. With no fixed units, a chart fits any width and its
// text keeps its size.
type percent float64

func (p percent) String() string { return strconv.FormatFloat(float64(p), 'f', 2, 64) + "%" }

func percentOf(part, whole float64) percent {
	if whole <= 0 {
		return 0
	}
	return percent(100 * min(1, part/whole))
}

type box struct {
	X, Y, Width, Height percent
	Class, Tip          string
}

type label struct {
	At   percent
	Text string
}

type segment struct{ X1, Y1, X2, Y2 percent }

// chart has a column for each day.
type chart struct {
	Summary       string
	Levels, Dates []label
	Bars          []box
	// Line joins each point to the day before's, or to itself after a gap.
	Line []segment
	// Columns carry the tips.
	Columns []box
}

type charts struct {
	Messages, Cost, Waits chart
	Hours                 heatmap
	Askers                []meter
}

func drawCharts(a control.Activity) charts {
	days := a.Days
	values := func(of func(control.Day) float64) []float64 {
		found := make([]float64, len(days))
		for i, day := range days {
			found[i] = of(day)
		}
		return found
	}
	messages := values(func(d control.Day) float64 { return float64(d.Messages) })
	answers := values(func(d control.Day) float64 { return float64(d.Answers) })
	cost := values(func(d control.Day) float64 { return d.Cost })
	medians := values(func(d control.Day) float64 { return d.Waits.Quantile(0.5).Seconds() })
	slowest := values(func(d control.Day) float64 { return d.Waits.Quantile(0.95).Seconds() })
	c := charts{Hours: drawHours(a.Hours), Askers: askerMeters(a.Askers)}

	top := axisTop(max(2, slices.Max(messages), slices.Max(answers)))
	c.Messages = drawAxes(days, top, func(v float64) string { return formatCount(int(v)) }, func(d control.Day) string {
		return fmt.Sprintf("%s messages, %s answers", formatCount(d.Messages), formatCount(d.Answers))
	})
	c.Messages.Summary = "Messages and answers on each of the last 30 days"
	c.Messages.Bars = append(drawBars(messages, top, "amber"), drawBars(answers, top, "teal")...)

	top = axisTop(max(0.02, slices.Max(cost)))
	c.Cost = drawAxes(days, top, formatDollars, func(d control.Day) string { return formatDollars(d.Cost) })
	c.Cost.Summary, c.Cost.Bars = "Cost on each of the last 30 days", drawBars(cost, top, "rose")

	top = axisTop(max(2, slices.Max(slowest)))
	c.Waits = drawAxes(days, top, func(v float64) string { return formatCount(int(v)) + " s" }, func(d control.Day) string {
		if len(d.Waits) == 0 {
			return "no answers"
		}
		return fmt.Sprintf("median %s, 95%% within %s", formatWait(d.Waits.Quantile(0.5)), formatWait(d.Waits.Quantile(0.95)))
	})
	c.Waits.Summary = "The wait for an answer on each of the last 30 days"
	c.Waits.Bars, c.Waits.Line = drawBars(slowest, top, "mist"), drawLine(medians, top)
	return c
}

// axisTop is a round number at or above a positive one, whose half is round too.
func axisTop(highest float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(highest/2)))
	return 2 * unit * math.Ceil(highest/2/unit)
}

func drawAxes(days []control.Day, top float64, level func(float64) string, tip func(control.Day) string) chart {
	c := chart{Levels: []label{{0, level(top)}, {50, level(top / 2)}, {100, "0"}}}
	width := percentOf(1, float64(len(days)))
	for i, day := range days {
		x := width * percent(i)
		c.Columns = append(c.Columns, box{X: x, Width: width, Tip: day.Date.Format("Mon 2 Jan: ") + tip(day)})
		if (len(days)-1-i)%7 == 0 {
			c.Dates = append(c.Dates, label{x + width/2, day.Date.Format("2 Jan")})
		}
	}
	return c
}

func drawBars(values []float64, top float64, class string) []box {
	var boxes []box
	width := percentOf(1, float64(len(values)))
	for i, value := range values {
		if value > 0 {
			height := max(1, percentOf(value, top))
			boxes = append(boxes, box{X: width * (percent(i) + 0.15), Y: 100 - height, Width: width * 0.7, Height: height, Class: class})
		}
	}
	return boxes
}

func drawLine(values []float64, top float64) []segment {
	var segments []segment
	width := percentOf(1, float64(len(values)))
	for i, value := range values {
		if value > 0 {
			x, y := width*(percent(i)+0.5), 100-percentOf(value, top)
			next := segment{x, y, x, y}
			if i > 0 && values[i-1] > 0 {
				next.X1, next.Y1 = x-width, 100-percentOf(values[i-1], top)
			}
			segments = append(segments, next)
		}
	}
	return segments
}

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
			most, h.Peak = peak, fmt.Sprintf("%ss at %02d:00", time.Weekday(weekday), slices.Index(row[:], peak))
		}
	}
	width, height := percentOf(1, 24), percentOf(1, 7)
	for weekday, row := range hours {
		name, y := time.Weekday(weekday).String()[:3], height*percent(weekday)
		h.Weekdays = append(h.Weekdays, label{y + height/2, name})
		for hour, messages := range row {
			// The root keeps one lively evening from dimming the rest of the week.
			level := math.Round(math.Sqrt(float64(messages)/float64(max(1, most))) * heatLevels)
			level = max(level, float64(min(1, messages)))
			h.Cells = append(h.Cells, box{
				X: width * percent(hour), Y: y, Width: width, Height: height,
				Class: fmt.Sprintf("heat%.0f", level), Tip: fmt.Sprintf("%s %02d:00: %s messages", name, hour, formatCount(messages)),
			})
		}
	}
	for hour := 0; hour < 24; hour += 3 {
		h.Hours = append(h.Hours, label{width * (percent(hour) + 0.5), fmt.Sprintf("%02d", hour)})
	}
	return h
}
