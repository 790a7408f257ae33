package control

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	historyPageSize = 50
	// The latest page is not filled, so that new messages can join it while its first one stays in place.
	latestPageSize = 30
	// messagesBeforeTarget leaves most of a page to what followed the message, since its answer is there.
	messagesBeforeTarget = 15
)

// History is a group's messages, the bot's included, as they are at one time.
type History struct {
	DB    store.Reader
	Group chat.GroupID
	Now   time.Time
	// Senders, From and Until narrow it. From is inclusive and Until is exclusive. Each is open while it is zero.
	Senders     []chat.MemberID
	From, Until time.Time
}

// HistoryPage is a run of messages, oldest first.
type HistoryPage struct {
	Messages             []store.Message
	HasEarlier, HasLater bool
}

// LatestPage returns the end of the history.
func (h History) LatestPage(ctx context.Context) (HistoryPage, error) {
	return h.pageWithLead(ctx, store.Before(store.Forever()), latestPageSize)
}

// PageBefore returns the page that ends just before a place. Near the history's start, it goes on past the place.
func (h History) PageBefore(ctx context.Context, place store.Position) (HistoryPage, error) {
	return h.pageWithLead(ctx, place, historyPageSize)
}

// PageAround returns a page with messages on both sides of a place.
func (h History) PageAround(ctx context.Context, place store.Position) (HistoryPage, error) {
	return h.pageWithLead(ctx, place, messagesBeforeTarget)
}

// PageFrom returns the page that starts at a place, or the latest page if nothing follows that.
func (h History) PageFrom(ctx context.Context, start store.Position) (HistoryPage, error) {
	page, err := h.readFrom(ctx, start)
	if err != nil {
		return HistoryPage{}, err
	}
	if len(page.Messages) == 0 {
		return h.LatestPage(ctx)
	}
	return page, nil
}

// pageWithLead returns the page that starts a number of messages before a place.
func (h History) pageWithLead(ctx context.Context, place store.Position, lead int) (HistoryPage, error) {
	earlier, err := h.lastBefore(ctx, place, lead)
	if err != nil {
		return HistoryPage{}, err
	}
	if len(earlier) > 0 {
		place = earlier[0].Position()
	}
	return h.readFrom(ctx, place)
}

func (h History) readFrom(ctx context.Context, start store.Position) (HistoryPage, error) {
	// The message beyond the page tells whether there is a later one.
	stretch := h.stretch(historyPageSize + 1)
	justBefore := store.Position{Time: start.Time, ID: start.ID - 1}
	if justBefore.Compare(stretch.After) > 0 {
		stretch.After = justBefore
	}
	messages, err := h.DB.FirstUnexpired(ctx, stretch, h.Now)
	if err != nil {
		return HistoryPage{}, err
	}
	earlier, err := h.lastBefore(ctx, start, 1)
	if err != nil {
		return HistoryPage{}, err
	}
	return HistoryPage{
		Messages:   messages[:min(len(messages), historyPageSize)],
		HasEarlier: len(earlier) > 0,
		HasLater:   len(messages) > historyPageSize,
	}, nil
}

func (h History) lastBefore(ctx context.Context, place store.Position, limit int) ([]store.Message, error) {
	stretch := h.stretch(limit)
	if h.Until.IsZero() || place.Compare(stretch.Before) < 0 {
		stretch.Before = place
	}
	return h.DB.LastUnexpired(ctx, stretch, h.Now)
}

func (h History) stretch(limit int) store.Stretch {
	return store.Stretch{
		Group: h.Group, Senders: h.Senders, After: store.Before(h.From), Before: store.Before(h.Until), Limit: limit,
	}
}

// Quoted returns the messages that some messages reply to, whether or not the filters would leave them out.
func (h History) Quoted(ctx context.Context, replies []store.Message) (map[chat.MessageID]store.Message, error) {
	var ids []chat.MessageID
	for _, reply := range replies {
		if reply.Quoted != 0 {
			ids = append(ids, reply.Quoted)
		}
	}
	return h.DB.UnexpiredByID(ctx, h.Group, ids, h.Now)
}
