package web

import (
	"context"
	"slices"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

const messageIsGone = "That message isn't in this group's history. It may have been erased."

// historyPlace is the page of the chat that a view asks for.
type historyPlace struct {
	control.HistoryPage
	// focus is the index of the message at which the reader begins.
	focus  int
	notice string
}

func (s *Server) findPlace(ctx context.Context, p *historyPage) (historyPlace, error) {
	var place historyPlace
	var target store.Position
	if p.View.At != 0 {
		near, found, err := s.DB.UnexpiredNear(ctx, p.Group.ID, p.View.At, p.Now)
		if err != nil {
			return historyPlace{}, err
		}
		switch {
		case !found:
			place.notice = messageIsGone
		case near.ID != p.View.At:
			place.notice = messageIsGone + " These were stored around the same time."
		}
		target = near.Position()
	}
	page, begin, err := readChosenPage(ctx, s.historyOf(p), p, target)
	if err != nil {
		return historyPlace{}, err
	}
	place.HistoryPage = page
	isAtOrAfterBegin := func(m store.Message) bool { return m.Position().Compare(begin) >= 0 }
	place.focus = slices.IndexFunc(page.Messages, isAtOrAfterBegin)
	if place.focus < 0 {
		place.focus = len(page.Messages) - 1
	}
	if p.View.Day != "" && len(page.Messages) > 0 && !hasMessageOn(page, p.Filter.day) {
		place.notice = "There are no messages on " + p.Filter.day.Format(dayHeading) + "."
	}
	return place, nil
}

// readChosenPage also returns the place at which the reader begins. The target is zero if there is none.
func readChosenPage(
	ctx context.Context, history control.History, p *historyPage, target store.Position,
) (page control.HistoryPage, begin store.Position, err error) {
	switch {
	case !p.View.Start.Time.IsZero():
		begin = p.View.Start
		page, err = history.PageFrom(ctx, begin)
	case !p.View.Before.Time.IsZero():
		begin = p.View.Before
		page, err = history.PageBefore(ctx, begin)
	case !target.Time.IsZero():
		begin = target
		page, err = history.PageAround(ctx, begin)
	case p.View.Day != "":
		begin = store.Before(p.Filter.day)
		page, err = history.PageFrom(ctx, begin)
	case p.View.From != "":
		begin = store.Before(p.Filter.from)
		page, err = history.PageFrom(ctx, begin)
	default:
		begin = store.Before(store.Forever())
		page, err = history.LatestPage(ctx)
	}
	return page, begin, err
}

func hasMessageOn(page control.HistoryPage, day time.Time) bool {
	return slices.ContainsFunc(page.Messages, func(m store.Message) bool {
		return m.Time.In(day.Location()).Format(time.DateOnly) == day.Format(time.DateOnly)
	})
}
