package daemon

import "beckon/internal/jobs"

// bells wake the workers that any part may have work for.
type bells struct {
	outbox, reminders, erasures, transfers jobs.Bell
	questions, voiceNotes                  jobs.Bell
}

func newBells() bells {
	return bells{
		outbox:     jobs.NewBell(),
		reminders:  jobs.NewBell(),
		erasures:   jobs.NewBell(),
		transfers:  jobs.NewBell(),
		questions:  jobs.NewBell(),
		voiceNotes: jobs.NewBell(),
	}
}

// forLink returns the bells of the workers that run beside the link. Each key is the topic under which other
// nodes ring that bell.
func (b bells) forLink() map[string]jobs.Bell {
	return map[string]jobs.Bell{
		"outbox":    b.outbox,
		"reminders": b.reminders,
		"erasures":  b.erasures,
		"transfers": b.transfers,
	}
}
