// Package chatexport reads the files that WhatsApp's "Export chat" writes, on Android, iOS and the Web.
//
// A file is never held in memory. Open checks all of it and works out how its dates are written, and
// Entries then reads it again to hand out what people wrote.
package chatexport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"time"

	"beckon/internal/chat"
)

// The limits. Open refuses a file that passes one.
const (
	// MaxFileSize is the most bytes of chat text, after unzipping. A zip's media don't count.
	MaxFileSize = 1 << 30
	// MaxMessageSize is the most bytes in one message. WhatsApp allows 65,536 characters.
	MaxMessageSize = 1 << 20
	// MaxSenders is the most names and numbers that a file may show as senders.
	MaxSenders = 20_000
	// MaxZipIndex is the most bytes in a zip's list of its files, which has to be held in memory.
	MaxZipIndex = 12 << 20
)

// ErrChanged is what Entries reports when the file is no longer the one that Open checked.
var ErrChanged = errors.New("the file changed while it was being read; try again")

// Options holds what an export doesn't say about itself.
type Options struct {
	// Order is how the dates are written. When it is empty, Open works it out.
	Order DateOrder
	// Zone is the time zone of the exporting phone. Nil is this computer's.
	Zone *time.Location
	// Now rules out dates in the future. Zero is this computer's clock.
	Now time.Time
}

// File is an export that has been checked from end to end.
type File struct {
	// Order is the order in which the dates are read.
	Order DateOrder
	// Count is the number of entries that Entries yields, which is at least one.
	Count int
	// Notices is the number of WhatsApp's own lines, which Entries leaves out.
	Notices int
	// Doubtful are those of the notices that may have been messages.
	Doubtful Lines
	// Pasted are the lines that open like a message of another export, and stay in the text of the one before.
	Pasted Lines
	// Timers are the notices that give messages a disappearing timer.
	Timers Lines
	// Senders holds each sender once, in order of appearance.
	Senders []chat.Person
	// SelfChosen are the senders' names that the file shows, at least once, as the person's own choice.
	SelfChosen []string
	// First and Last are the earliest and the latest time of any entry.
	First, Last time.Time

	source   *source
	zone     *time.Location
	habits   habits
	clues    chatClues
	checksum uint32
}

// Open checks the whole of a .txt or .zip export. Its errors name the line and the remedy.
func Open(ctx context.Context, path string, o Options) (*File, error) {
	src, err := openSource(path)
	if err != nil {
		return nil, err
	}
	f, err := checkSource(ctx, src, o)
	if err != nil {
		src.file.Close()
		return nil, fmt.Errorf("%s: %w", src.name, err)
	}
	return f, nil
}

// Check is Open for a file that is open already, and need have no path. The name is the one that WhatsApp gave
// it. An error doesn't name the file, and leaves it open, so that it can be checked again with other options.
func Check(ctx context.Context, file *os.File, name string, o Options) (*File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, fmt.Errorf("open the export: %w", err)
	}
	return checkSource(ctx, &source{name: name, path: name, file: file, info: info}, o)
}

func checkSource(ctx context.Context, src *source, o Options) (*File, error) {
	switch o.Order {
	case "", DayFirst, MonthFirst, YearFirst:
	default:
		return nil, fmt.Errorf("%q is not a date order; --date-order takes dmy, mdy or ymd", o.Order)
	}
	if o.Now.IsZero() {
		o.Now = time.Now()
	}
	if err := src.locate(ctx); err != nil {
		return nil, err
	}
	f := &File{source: src, zone: cmp.Or(o.Zone, time.Local)}
	if err := f.checkWhole(ctx, o); err != nil {
		return nil, err
	}
	return f, nil
}

// checkWhole reads the file from end to end, and fills in what File says about it.
func (f *File) checkWhole(ctx context.Context, o Options) error {
	var err error
	f.habits, err = readHabits(f.records(io.Discard))
	if err != nil {
		return err
	}
	dates := newDateSurvey(f.zone)
	counts := tally{file: f, seen: map[chat.Person]bool{}, selfChosen: map[string]bool{}}
	sum := crc32.NewIEEE()
	for r, err := range f.judgedRecords(sum) {
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if !r.undated && !dates.add(r) {
			break
		}
		counts.add(r)
	}
	counts.finish()
	chosen, err := dates.decide(o.Order, o.Now)
	if err != nil {
		return err
	}
	if f.Count == 0 {
		return errors.New(`it holds no messages from people; ` + exportAgain)
	}
	f.Order = chosen.order
	f.First, f.Last = chosen.first, chosen.last
	f.checksum = sum.Sum32()
	return nil
}

// Entries yields people's messages in the file's order. An error ends it. A change to the file may
// come to light only after the last entry, so nothing is final until the loop has ended without one.
func (f *File) Entries() iter.Seq2[chat.Entry, error] {
	return func(yield func(chat.Entry, error) bool) {
		if err := f.yieldEntries(yield); err != nil {
			yield(chat.Entry{}, fmt.Errorf("%s: %w", f.source.name, err))
		}
	}
}

// yieldEntries reads the file again for Entries, and returns the error that ends it early.
func (f *File) yieldEntries(yield func(chat.Entry, error) bool) error {
	if err := f.source.checkUnchanged(); err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	clock := clock{zone: f.zone}
	var timer chat.TimerNotice
	for r, err := range f.judgedRecords(sum) {
		if err != nil {
			// Open found no fault, so a change to the file is the likelier cause.
			return cmp.Or(f.source.checkUnchanged(), err)
		}
		if r.undated {
			continue
		}
		day, ok := r.head.date.read(f.Order)
		if !ok {
			return ErrChanged
		}
		wallTime := day.Add(r.head.sinceMidnight)
		if r.verdict != isMessage {
			if change, found := r.timerChange(); found {
				// A notice may be dated out of order, so it must not move the clock of the messages.
				noticeClock := clock
				timer = chat.TimerNotice{Time: noticeClock.next(wallTime), Lifetime: change.lifetime}
			}
			continue
		}
		r.entry.Time = clock.next(wallTime)
		r.entry.Timer = timer
		if !yield(r.entry, nil) {
			return nil
		}
	}
	if sum.Sum32() != f.checksum {
		return ErrChanged
	}
	return f.source.checkUnchanged()
}

// judgedRecords is records with what each was taken for.
func (f *File) judgedRecords(sum io.Writer) iter.Seq2[judgedRecord, error] {
	return func(yield func(judgedRecord, error) bool) {
		classifier := newClassifier(f.habits)
		for r, err := range f.records(sum) {
			if err != nil {
				yield(judgedRecord{}, err)
				return
			}
			result := classifier.classify(r)
			if len(classifier.people) > MaxSenders {
				yield(judgedRecord{}, fmt.Errorf("line %d: the chat has more senders than the limit of %d; "+
					"split it into smaller .txt files", r.line, MaxSenders))
				return
			}
			if !yield(result, nil) {
				return
			}
		}
	}
}

// records makes one pass over the chat, and copies its bytes to sum.
func (f *File) records(sum io.Writer) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		text, err := f.source.open()
		if err != nil {
			yield(record{}, err)
			return
		}
		defer text.Close()
		reader := newRecordReader(io.TeeReader(text, sum))
		for {
			r, err := reader.next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(record{}, err)
				return
			}
			if !yield(r, nil) {
				return
			}
		}
	}
}

// Close releases the file.
func (f *File) Close() error { return f.source.file.Close() }
