package web

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"beckon/internal/control"
	"beckon/internal/model"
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
	// Columns are invisible, and show a day's tooltip.
	Columns []box
}

type charts struct {
	Messages, Cost, Waits chart
	Hours                 heatmap
	Askers                []meter
}

func drawCharts(activity control.Activity) charts {
	return charts{
		Messages: drawMessagesAndAnswers(activity.Days),
		Cost:     drawCost(activity.Days),
		Waits:    drawWaits(activity.Days),
		Hours:    drawHours(activity.Hours),
		Askers:   askerMeters(activity.Askers),
	}
}

func drawMessagesAndAnswers(days []control.Day) chart {
	messages := perDay(days, func(d control.Day) float64 { return float64(d.Messages) })
	answers := perDay(days, func(d control.Day) float64 { return float64(d.Answers) })
	top := axisTop(max(2, slices.Max(messages), slices.Max(answers)))
	level := func(value float64) string { return formatCount(int(value)) }
	tip := func(d control.Day) string {
		return fmt.Sprintf("%s messages, %s answers", formatCount(d.Messages), formatCount(d.Answers))
	}
	c := drawAxes(days, top, level, tip)
	c.Summary = "Messages and answers on each of the last 30 days"
	c.Bars = append(drawBars(messages, top, "amber"), drawBars(answers, top, "teal")...)
	return c
}

func drawCost(days []control.Day) chart {
	cost := perDay(days, func(d control.Day) float64 { return d.Cost })
	top := axisTop(max(0.02, slices.Max(cost)))
	tip := func(d control.Day) string { return model.FormatDollars(d.Cost) }
	c := drawAxes(days, top, model.FormatDollars, tip)
	c.Summary = "Cost on each of the last 30 days"
	c.Bars = drawBars(cost, top, "rose")
	return c
}

// drawWaits draws each day's 95th percentile as a bar, and the medians as a line.
func drawWaits(days []control.Day) chart {
	medians := perDay(days, func(d control.Day) float64 { return d.Waits.Quantile(0.5).Seconds() })
	slowest := perDay(days, func(d control.Day) float64 { return d.Waits.Quantile(0.95).Seconds() })
	top := axisTop(max(2, slices.Max(slowest)))
	level := func(seconds float64) string { return formatCount(int(seconds)) + " s" }
	tip := func(d control.Day) string {
		if len(d.Waits) == 0 {
			return "no answers"
		}
		median, p95 := d.Waits.Quantile(0.5), d.Waits.Quantile(0.95)
		return fmt.Sprintf("median %s, 95%% within %s", formatWait(median), formatWait(p95))
	}
	c := drawAxes(days, top, level, tip)
	c.Summary = "The wait for an answer on each of the last 30 days"
	c.Bars = drawBars(slowest, top, "mist")
	c.Line = drawLine(medians, top)
	return c
}

func perDay(days []control.Day, valueOf func(control.Day) float64) []float64 {
	values := make([]float64, len(days))
	for i, day := range days {
		values[i] = valueOf(day)
	}
	return values
}

// axisTop rounds a positive number up for the top of an axis, so that the label at half height is round too.
func axisTop(highest float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(highest/2)))
	return 2 * unit * math.Ceil(highest/2/unit)
}

// drawAxes returns a chart with no data yet. It has three levels, a date for each week and a tooltip for each day.
func drawAxes(days []control.Day, top float64, level func(float64) string, tip func(control.Day) string) chart {
	c := chart{Levels: []label{{0, level(top)}, {50, level(top / 2)}, {100, "0"}}}
	width := percentOf(1, float64(len(days)))
	for i, day := range days {
		x := width * percent(i)
		c.Columns = append(c.Columns, box{X: x, Width: width, Tip: day.Date.Format("Mon 2 Jan: ") + tip(day)})
		daysAgo := len(days) - 1 - i
		if daysAgo%7 == 0 {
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
			boxes = append(boxes, box{
				X: width * (percent(i) + 0.15), Y: 100 - height, Width: width * 0.7, Height: height, Class: class,
			})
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
