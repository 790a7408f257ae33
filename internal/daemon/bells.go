package daemon

import "beckon/internal/jobs"

// bells wake the workers that any part may have work for.
type bells struct {
	outbox, reminders, erasures, transfers jobs.Bell
	questions, voiceNotes                  jobs.Bell
}

func newBells() bells {
	return bells{jobs.NewBell(), jobs.NewBell(), jobs.NewBell(), jobs.NewBell(), jobs.NewBell(), jobs.NewBell()}
}

// forLink are those of the workers that run beside the link, by the topic under which other nodes ring them.
func (b bells) forLink() map[string]jobs.Bell {
	return map[string]jobs.Bell{"outbox": b.outbox, "reminders": b.reminders, "erasures": b.erasures, "transfers": b.transfers}
}
