package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// addressNumberBits leaves room to add to an ID or a time from an address without an overflow.
const addressNumberBits = 62

// historyView is all that an address says about a page of the history.
type historyView struct {
	view
	// Person, From and Until are the filters. The dates are as they were typed, and both are inclusive.
	Person      chat.MemberID
	From, Until string
	// The first of Start, Before, At and Day that is set chooses the page.
	Start, Before store.Position
	// At is the message that the reader came for.
	At  chat.MessageID
	Day string
}

func readHistoryView(group string, fields url.Values) (historyView, error) {
	search, err := readView(group, fields)
	if err != nil {
		return historyView{}, err
	}
	v := historyView{view: search, From: fields.Get("from"), Until: fields.Get("until"), Day: fields.Get("day")}
	person, err := readAddressNumber("person", fields.Get("person"))
	if err != nil {
		return historyView{}, err
	}
	v.Person = chat.MemberID(person)
	at, err := readAddressNumber("at", fields.Get("at"))
	if err != nil {
		return historyView{}, err
	}
	v.At = chat.MessageID(at)
	v.Start, err = readPosition("start", fields.Get("start"))
	if err != nil {
		return historyView{}, err
	}
	v.Before, err = readPosition("before", fields.Get("before"))
	if err != nil {
		return historyView{}, err
	}
	return v, nil
}

// readAddressNumber reads the number in the named field of an address. An empty field gives zero.
func readAddressNumber(name, text string) (int64, error) {
	if text == "" {
		return 0, nil
	}
	number, err := strconv.ParseInt(text, 10, addressNumberBits)
	if err != nil {
		return 0, refusal{http.StatusBadRequest, fmt.Sprintf("The %q in that address can't be read.", name)}
	}
	return number, nil
}

// readPosition reads what formatPosition wrote. A position has its own time, so it outlasts its message.
func readPosition(name, text string) (store.Position, error) {
	if text == "" {
		return store.Position{}, nil
	}
	timeText, idText, _ := strings.Cut(text, ".")
	milliseconds, err := readAddressNumber(name, timeText)
	if err != nil {
		return store.Position{}, err
	}
	id, err := readAddressNumber(name, idText)
	if err != nil {
		return store.Position{}, err
	}
	return store.Position{Time: time.UnixMilli(milliseconds), ID: chat.MessageID(id)}, nil
}

func formatPosition(p store.Position) string {
	if p.Time.IsZero() {
		return ""
	}
	return fmt.Sprintf("%d.%d", p.Time.UnixMilli(), p.ID)
}

// formatID writes an ID for an address, in which zero is an empty field.
func formatID[ID ~int64](id ID) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(int64(id), 10)
}

// Address returns the URL that shows the same view again.
func (v historyView) Address() string {
	fields := url.Values{"group": {v.Group}}
	add := func(name, value string) {
		if value != "" {
			fields.Set(name, value)
		}
	}
	add("q", v.Query)
	add("hits", v.HitList())
	add("person", formatID(v.Person))
	add("from", v.From)
	add("until", v.Until)
	add("start", formatPosition(v.Start))
	add("before", formatPosition(v.Before))
	add("at", formatID(v.At))
	add("day", v.Day)
	return historySection().Path + "?" + fields.Encode()
}

// ListsMatches reports whether the view is a search's results. A search with a place is the chat, with marks.
func (v historyView) ListsMatches() bool {
	return v.Query != "" && v.Start.Time.IsZero() && v.Before.Time.IsZero() && v.At == 0 && v.Day == ""
}

// IsFiltered reports whether the view leaves out some people or days.
func (v historyView) IsFiltered() bool { return v.Person != 0 || v.From != "" || v.Until != "" }

// WithoutPlace keeps only the search's words and the filters.
func (v historyView) WithoutPlace() historyView {
	return historyView{view: view{Group: v.Group, Query: v.Query}, Person: v.Person, From: v.From, Until: v.Until}
}

// MessageAddress opens a message among all of its neighbours, with the words of the view's search marked.
func (v view) MessageAddress(id chat.MessageID) string {
	return historyView{view: view{Group: v.Group, Query: v.Query}, At: id}.Address()
}
