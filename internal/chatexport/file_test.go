package chatexport

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"beckon/internal/chat"
)

const oneMessage = "25/03/2024, 09:00 - Dana: hello\n"

func options(order DateOrder) Options {
	return Options{Order: order, Zone: time.UTC, Now: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
}

// write saves a chat, in which ‹ and › stand for the left-to-right and the right-to-left mark.
func write(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "chat.txt")
	text = strings.NewReplacer("‹", "\u200e", "›", "\u200f").Replace(text)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t testing.TB, path string, o Options) (*File, []chat.Entry) {
	t.Helper()
	f, err := Open(t.Context(), path, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	var entries []chat.Entry
	for e, err := range f.Entries() {
		if err != nil {
			t.Fatal(err)
		}
		entries = append(entries, e)
	}
	if len(entries) != f.Count {
		t.Fatalf("got %d entries, but Count is %d", len(entries), f.Count)
	}
	return f, entries
}

func wantRefusal(t *testing.T, path string, o Options, parts ...string) {
	t.Helper()
	f, err := Open(t.Context(), path, o)
	if err == nil {
		f.Close()
		t.Fatalf("accepted as %s, want a refusal with %q", f.Order, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("refusal %q lacks %q", err, part)
		}
	}
}

func TestSummary(t *testing.T) {
	f, _ := read(t, write(t, `28/03/2024, 09:00 - Dana added Omer
25/03/2024, 09:05 - Dana: one
25/03/2024, 09:01 - ›+972 50-555-0100: two
26/03/2024, 10:00 - ~ Dana: three
26/03/2024, 09:59 - Dana: four
`), options(""))
	got := fmt.Sprintln(f.Order, f.Count, f.Notices, f.First.Format(time.Stamp), f.Last.Format(time.Stamp))
	if want := "dmy 4 1 Mar 25 09:01:00 Mar 26 10:00:00\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := []chat.Person{{Name: "Dana"}, {Phone: "972505550100"}}; !slices.Equal(f.Senders, want) {
		t.Errorf("senders are %v, want %v", f.Senders, want)
	}
}

func TestSavedForms(t *testing.T) {
	const plain = "25/03/2024, 09:00 - דנה: שלום\n\nagain\n25/03/2024, 09:01 - Omer: hi\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF":        strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(plain, "\n", "\r"),
		"BOM":         "\ufeff" + plain,
		"UTF-16":      utf16,
		"blank lines": "\n \n" + plain + "\n \n",
		"no last LF":  strings.TrimSuffix(plain, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			_, got := read(t, write(t, text), options(""))
			if len(got) != 2 || got[0].Text != "שלום\n\nagain" || got[1].Text != "hi" {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	var crowd strings.Builder
	for i := range MaxSenders + 1 {
		fmt.Fprintf(&crowd, "25/03/2024, 09:00 - Member %d: hi\n", i)
	}
	for name, c := range map[string]struct{ text, want string }{
		"empty":             {"", "no messages"},
		"only notices":      {"25/03/2024, 09:00 - Dana left\n", "no messages"},
		"not an export":     {"\nShopping list\n" + oneMessage, `line 2: "Shopping list"`},
		"Latin-1":           {oneMessage + "caf\xe9\n", `line 2: "caf\xe9" is not UTF-8`},
		"Latin-1 after BOM": {"\ufeff" + oneMessage + "caf\xe9\n", "line 2"},
		"impossible time":   {oneMessage + "25/03/2024, 24:61 - Dana: hi\n", `line 2: can't read the time in "25/03/2024, 24:61"`},
		"unknown period":    {"25/03/2024, 9:00 am - A: hi\n25/03/2024, 9:00 zz - A: hi\n", "line 2: can't read the time"},
		"long line":         {oneMessage + strings.Repeat("x", MaxMessageSize+1), "line 2: the message is over"},
		"long message":      {oneMessage + strings.Repeat("x\n", MaxMessageSize/2), "line 1: the message is over"},
		"too many senders":  {crowd.String(), "line 20001: the chat has more senders"},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, write(t, c.text), options(""), c.want) })
	}
	wantRefusal(t, t.TempDir(), options(""), "not a file")
	wantRefusal(t, write(t, oneMessage), options("dym"), `"dym" is not a date order`)

	huge := write(t, oneMessage)
	if err := os.Truncate(huge, MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, huge, options(""), "over the limit of 1024 MiB")
}

func TestOpenStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, write(t, oneMessage), options("")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestChangedFile(t *testing.T) {
	for name, text := range map[string]string{
		"longer":    oneMessage + oneMessage,
		"same size": strings.Replace(oneMessage, "hello", "jello", 1),
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, oneMessage)
			f, _ := read(t, path, options(""))
			modified := f.source.info.ModTime()
			if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.Chtimes(path, modified, modified)); err != nil {
				t.Fatal(err)
			}
			var last error
			for _, last = range f.Entries() {
				if last != nil {
					break
				}
			}
			if !errors.Is(last, ErrChanged) {
				t.Errorf("got %v", last)
			}
		})
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(oneMessage + "more\r\n26/03/2024, 09:00 - Dana changed the subject to \"a: b\"")
	f.Add("[3/25/24, 9:00:00\u202fPM] G: ‹WhatsApp\n‹[3/25/24, 9:00:01\u202fPM] ~ A: x.pdf • ‹2 pages ‹<attached: x.pdf>")
	f.Add("[٢٥›/٣›/٢٠٢٤، ٩:٠٠:٠٠ م] +1 202 555-0100: POLL:\nq\nO: a (1)\nO: b (2) ‹<edited>")
	f.Add("25. 3. 2024. 21:00:00 A: a.jpg (file attached)\n")
	f.Add(zipOf(f, "_chat.txt", oneMessage))
	f.Fuzz(func(t *testing.T, text string) {
		path := write(t, text)
		probe, err := Open(t.Context(), path, options(""))
		if err != nil {
			return
		}
		probe.Close()
		file, entries := read(t, path, options(probe.Order))
		for _, e := range entries {
			if e.Time.Before(file.First) || e.Time.After(file.Last) || !slices.Contains(file.Senders, e.Sender) {
				t.Errorf("%v lies outside the summary %+v", e, file)
			}
			if e.Sender == (chat.Person{}) || e.Kind == "" || strings.ToValidUTF8(e.Text, "") != e.Text {
				t.Errorf("malformed entry %#v", e)
			}
		}
	})
}

func BenchmarkPass(b *testing.B) {
	zone, err := time.LoadLocation("Asia/Jerusalem")
	if err != nil {
		b.Skip("no time zone database")
	}
	var text strings.Builder
	at := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range 1_000_000 {
		at = at.Add(time.Minute)
		fmt.Fprintf(&text, "[%s] Member %d: Shall we meet at the usual place? נתראה שם\r\n", at.Format("2/1/2006, 15:04:05"), i%50)
	}
	path := write(b, text.String())
	for b.Loop() {
		f, err := Open(b.Context(), path, Options{Zone: zone})
		if err != nil {
			b.Fatal(err)
		}
		f.Close()
	}
}
