package web

import (
	"slices"
	"strings"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/chat"
	"beckon/internal/store"
)

// historyFilter is a view's person and days, as they are meant in one group.
type historyFilter struct {
	senders []chat.MemberID
	// until is the start of the day after the last one.
	from, until, day time.Time
	Errors           historyErrors
}

// historyErrors says why each field was refused. It is zero if none was.
type historyErrors struct{ Person, From, Until, Day string }

func readHistoryFilter(v historyView, senders []store.Member, zone *time.Location) historyFilter {
	var filter historyFilter
	if v.Person != 0 {
		filter.senders = sendersReadAs(v.Person, senders)
		if len(filter.senders) == 0 {
			filter.Errors.Person = "That person has no messages in this group."
		}
	}
	filter.from, filter.Errors.From = readTypedDay(v.From, 0, zone)
	filter.until, filter.Errors.Until = readTypedDay(v.Until, 1, zone)
	filter.day, filter.Errors.Day = readTypedDay(v.Day, 0, zone)
	if !filter.until.IsZero() && !filter.from.Before(filter.until) {
		filter.Errors.Until = "The last day is before the first."
	}
	return filter
}

// readTypedDay returns the start of the day that is some days after a typed date. An empty text gives the zero time.
func readTypedDay(text string, daysAfter int, zone *time.Location) (start time.Time, complaint string) {
	if text == "" {
		return time.Time{}, ""
	}
	date, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return time.Time{}, "Write the date as YYYY-MM-DD."
	}
	// Not every day has a midnight.
	noon := time.Date(date.Year(), date.Month(), date.Day(), 12, 0, 0, 0, zone)
	return calendar.DayStart(noon, daysAfter), ""
}

// sendersReadAs returns the senders who are one person, such as an account and a name in an imported history.
func sendersReadAs(person chat.MemberID, senders []store.Member) []chat.MemberID {
	index := slices.IndexFunc(senders, func(m store.Member) bool { return m.ID == person })
	if index < 0 {
		return nil
	}
	var same []chat.MemberID
	for _, sender := range senders {
		if senders[index].ReadsAs(sender) {
			same = append(same, sender.ID)
		}
	}
	return same
}

// peopleToChoose lists the senders by name. An imported name is left out where an account stands for it, unless it
// is the one that was chosen.
func peopleToChoose(senders []store.Member, chosen chat.MemberID) []store.Member {
	var people []store.Member
	for _, sender := range senders {
		isTheirAccount := func(other store.Member) bool { return other.HasAccount() && other.ReadsAs(sender) }
		if sender.HasAccount() || sender.ID == chosen || !slices.ContainsFunc(senders, isTheirAccount) {
			people = append(people, sender)
		}
	}
	slices.SortStableFunc(people, func(a, b store.Member) int {
		return strings.Compare(strings.ToLower(a.Display()), strings.ToLower(b.Display()))
	})
	return people
}
