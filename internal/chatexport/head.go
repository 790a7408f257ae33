package chatexport

import (
	"strings"
	"time"
	"unicode"
)

// frame is what sets a head off from the rest of its line.
type frame int

const (
	bracketed  frame = iota // iOS: "[date time] "
	dashed                  // Android: "date time - "
	colonEnded              // early iOS: "date time: "
	bare                    // "date time "
)

// layout is all that one phone writes the same way in every head. A head with another layout was
// pasted into a message.
type layout struct {
	frame      frame
	timeFirst  bool
	comma      bool
	dateSep    rune
	spacedDate bool
	// longYear is the place, from one, of the date's four-digit number, or zero.
	longYear   int
	timeSep    rune
	seconds    bool
	twelveHour bool
}

// head is the date and time that open a record.
type head struct {
	layout layout
	// stamp is the head as written, for error messages.
	stamp         string
	date          date
	sinceMidnight time.Duration
	// hasTime is false for an impossible time, and for one with an unknown word for its part of the day.
	hasTime bool
	// marked is set when a direction mark opens the line, as iOS does for attachments.
	marked bool
}

// parseHead reads the head of a line, if it has one, and returns what follows.
func parseHead(line string) (head, string, bool) {
	start := cursor{strings.TrimLeftFunc(line, isInvisible)}
	marked := strings.ContainsAny(line[:len(line)-len(start.rest)], directionMarks)
	bracket := start.take("[") != 0
	for _, timeFirst := range []bool{false, true} {
		p := headParser{cursor: start, head: head{marked: marked, layout: layout{timeFirst: timeFirst}}}
		if !p.readStamp() || !p.readFrame(bracket) {
			continue
		}
		p.head.stamp = strings.TrimRight(trim(line[:len(line)-len(p.rest)]), " -–:")
		p.head.layout.twelveHour = p.dayPart != wholeDay
		hour, ok := p.dayPart.hour(p.hour)
		p.head.hasTime = ok && p.minute < 60 && p.second < 60
		p.head.sinceMidnight = time.Duration(hour*3600+p.minute*60+p.second) * time.Second
		return p.head, p.rest, true
	}
	return head{}, "", false
}

// headParser reads one head, such as "[15/03/2024, 8:05:09 PM] ". Its methods report whether the text fits.
type headParser struct {
	cursor
	head                 head
	hour, minute, second int
	dayPart              dayPart
}

// readStamp reads the date and the time, in the order that the layout gives.
func (p *headParser) readStamp() bool {
	if p.head.layout.timeFirst {
		p.noteDayPart(p.gap())
		return p.readTime() && p.readSeparator() && p.readDate()
	}
	return p.readDate() && p.readSeparator() && p.readTime()
}

// readSeparator reads what stands between the date and the time, such as ", " or " at ".
func (p *headParser) readSeparator() bool {
	joint := p.gap()
	p.head.layout.comma = strings.ContainsAny(joint, ",،")
	p.noteDayPart(joint)
	return joint != ""
}

// noteDayPart records the part of the day, if the words in a gap name one.
func (p *headParser) noteDayPart(gap string) {
	if named := dayPartOf(gap); named != wholeDay {
		p.dayPart = named
	}
}

// readDate reads three numbers with the same separator between them. At most one may have four digits.
func (p *headParser) readDate() bool {
	l := &p.head.layout
	for i := range p.head.date.numbers {
		if i > 0 {
			sep := p.take("/.-")
			if sep == 0 || i == 2 && sep != l.dateSep {
				return false
			}
			l.dateSep = sep
			l.spacedDate = p.takeSpace()
		}
		value, width := p.number()
		isSecondLongYear := width == 4 && l.longYear != 0
		if width == 0 || width == 3 || isSecondLongYear {
			return false
		}
		if width == 4 {
			l.longYear = i + 1
		}
		p.head.date.numbers[i] = value
	}
	p.head.date.longYear = l.longYear
	return true
}

// readTime reads "8:05" or "20.05.09".
func (p *headParser) readTime() bool {
	l := &p.head.layout
	var hourWidth, minuteWidth int
	p.hour, hourWidth = p.number()
	l.timeSep = p.take(":.")
	p.minute, minuteWidth = p.number()
	if hourWidth == 0 || hourWidth > 2 || l.timeSep == 0 || minuteWidth != 2 {
		return false
	}
	ahead := p.cursor
	if ahead.take(":.") != l.timeSep {
		return true
	}
	if second, width := ahead.number(); width == 2 {
		p.cursor = ahead
		p.second = second
		l.seconds = true
	}
	return true
}

// readFrame reads the end of the head, with any words that stand before it.
func (p *headParser) readFrame(bracket bool) bool {
	l := &p.head.layout
	afterStamp := p.cursor
	tail := p.gap()
	endsInSpace := strings.TrimRightFunc(tail, unicode.IsSpace) != tail
	switch {
	case bracket:
		if p.take("]") == 0 {
			return false
		}
		l.frame = bracketed
		p.takeSpace()
	case endsInSpace && p.take("-–") != 0 && (p.takeSpace() || p.rest == ""):
		l.frame = dashed
	case !l.seconds:
		// The frames below are too slight to tell a head from prose without the seconds.
		return false
	case dayPartOf(tail) != unknownDayPart && p.take(":") != 0 && p.takeSpace():
		l.frame = colonEnded
	default:
		p.cursor = afterStamp
		l.frame = bare
		return p.readBareEnd()
	}
	p.noteDayPart(tail)
	return true
}

// readBareEnd reads the space that ends a head with no frame, and any "AM" or "PM" after it.
func (p *headParser) readBareEnd() bool {
	if !p.takeSpace() {
		return false
	}
	word, rest, _ := strings.Cut(p.rest, " ")
	if part := dayPartOf(word); part == beforeNoon || part == afterNoon {
		p.dayPart = part
		p.rest = rest
	}
	return true
}
