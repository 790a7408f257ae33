package checklist

import (
	"slices"

	"beckon/internal/store"
)

// Change is a difference to one list. It says nothing of the other items, so it can be applied to the list as others
// have changed it meanwhile.
type Change struct {
	Title string
	// Remove are the items as they were read. They go before the additions are made.
	Remove []store.Lesson
	Add    []Addition
	// Unknown were to be removed, and were not on the list.
	Unknown []string
}

// Addition is an item that is not stored yet.
type Addition struct {
	Text string
	// IsPersonal means that the member puts themselves down for it, even if someone else has done so too.
	IsPersonal bool
	// Sources are the messages, other than the request, that its words came from.
	Sources []store.Message
}

// Outcome is what a change does to a list.
type Outcome struct {
	// List is as it stands afterwards. Its new items come last, and have no ID.
	List  List
	Added []Addition
	// AlreadyThere are the items that made an addition needless.
	AlreadyThere []store.Lesson
	Removed      []store.Lesson
	// Gone were removed by someone else first. Their words may have been erased, so they are only counted.
	Gone    int
	Unknown []string
}

// After works out what a member's change does to the list.
func (l List) After(change Change, member store.Member) Outcome {
	outcome := Outcome{List: List{Title: l.Title}, Unknown: change.Unknown}
	for _, item := range l.Items {
		if Has(change.Remove, item) {
			outcome.Removed = append(outcome.Removed, item)
		} else {
			outcome.List.Items = append(outcome.List.Items, item)
		}
	}
	outcome.Gone = len(change.Remove) - len(outcome.Removed)
	for _, addition := range change.Add {
		outcome.add(addition, member)
	}
	return outcome
}

func (o *Outcome) add(addition Addition, member store.Member) {
	place := slices.IndexFunc(o.List.Items, func(item store.Lesson) bool {
		return SameItem(item.Text, addition.Text) && (!addition.IsPersonal || item.Author.ID == member.ID)
	})
	if place < 0 {
		o.Added = append(o.Added, addition)
		o.List.Items = append(o.List.Items, store.Lesson{Title: o.List.Title, Text: addition.Text, Author: member})
		return
	}
	// An item with no ID was named twice in this change.
	if there := o.List.Items[place]; there.ID != 0 && !Has(o.AlreadyThere, there) {
		o.AlreadyThere = append(o.AlreadyThere, there)
	}
}

// AlsoRemove adds some items to those that the change removes.
func (c *Change) AlsoRemove(items []store.Lesson) {
	c.Remove = slices.Concat(c.Remove, filter(items, func(item store.Lesson) bool { return !Has(c.Remove, item) }))
}

// Withdraw takes back the change's own addition of an item, and reports whether there was one.
func (c *Change) Withdraw(text string) bool {
	before := len(c.Add)
	c.Add = slices.DeleteFunc(slices.Clone(c.Add), func(a Addition) bool { return SameItem(a.Text, text) })
	return len(c.Add) < before
}

// ChangeTo is the change that a member's request makes to a list. Where several members are down for an item, one of
// them removes only their own entry.
func (r Request) ChangeTo(l List, member store.Member) Change {
	change := Change{Title: l.Title}
	if r.Action == Clear {
		change.Remove = l.Items
	}
	for _, text := range r.Items {
		if r.Action == Add {
			change.Add = append(change.Add, Addition{Text: text, IsPersonal: r.IsPersonal})
			continue
		}
		matching := Matching(l.Items, text)
		if own := AddedBy(matching, member); len(own) > 0 {
			matching = own
		}
		if len(matching) == 0 {
			change.Unknown = append(change.Unknown, text)
		}
		change.AlsoRemove(matching)
	}
	return change
}
