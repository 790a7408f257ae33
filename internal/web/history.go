package web

import (
	"context"
	"net/http"

	"beckon/internal/control"
	"beckon/internal/recall"
	"beckon/internal/store"
)

func historySection() section { return section{Name: "History", Path: "/history"} }

// historyPage has either a search's Matches or the Days of a chat. It has neither if a filter was refused.
type historyPage struct {
	frame
	View    historyView
	Filter  historyFilter
	People  []store.Member
	Matches []bubble
	Days    []chatDay
	// Notice says why the page isn't quite the place that was asked for.
	Notice string
	// Earlier and Later are the addresses of the pages on either side, where there are any.
	Earlier, Later string
}

// IsRefused reports whether a field of the page's forms has an error.
func (p historyPage) IsRefused() bool { return p.Filter.Errors != historyErrors{} }

func (s *Server) handleHistory(w http.ResponseWriter, r *http.Request, f frame) error {
	ctx := r.Context()
	wanted, err := readHistoryView(f.Group.Key, r.URL.Query())
	if err != nil {
		return err
	}
	senders, err := s.DB.Senders(ctx, f.Group.ID)
	if err != nil {
		return err
	}
	p := historyPage{
		frame:  f,
		View:   wanted,
		Filter: readHistoryFilter(wanted, senders, f.Group.Bot.Location),
		People: peopleToChoose(senders, wanted.Person),
	}
	if p.IsRefused() {
		return sendPage(w, http.StatusUnprocessableEntity, "history", p)
	}
	if wanted.ListsMatches() {
		err = s.addMatches(ctx, &p)
	} else {
		err = s.addChat(ctx, &p)
	}
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "history", p)
}

func (s *Server) historyOf(p *historyPage) control.History {
	return control.History{
		DB: s.DB.Reader, Group: p.Group.ID, Now: p.Now,
		Senders: p.Filter.senders, From: p.Filter.from, Until: p.Filter.until,
	}
}

// searchQuery takes in the calls to the bot, since the bot's replies are found only by way of them.
func (p historyPage) searchQuery() recall.Query {
	return recall.Query{
		Group: p.Group.ID, Text: p.View.Query, Now: p.Now, Zone: p.Group.Bot.Location, Limit: shownHits,
		Senders: p.Filter.senders, From: p.Filter.from, Until: p.Filter.until, WithCalls: true,
	}
}

// addMatches searches, unless the address has the hits of an earlier search. It then reads those as they are now.
func (s *Server) addMatches(ctx context.Context, p *historyPage) error {
	if !p.View.searched {
		found, err := s.Recall.Search(ctx, p.searchQuery())
		if err != nil {
			return err
		}
		p.View.view = viewOf(p.View.Group, p.View.Query, found)
	}
	p.Address = p.View.Address()
	byID, err := s.DB.UnexpiredByID(ctx, p.Group.ID, p.View.hits, p.Now)
	if err != nil {
		return err
	}
	var matches []store.Message
	for _, id := range p.View.hits {
		if message, found := byID[id]; found {
			matches = append(matches, message)
		}
	}
	p.Matches, err = s.drawBubbles(ctx, p, matches)
	return err
}

func (s *Server) addChat(ctx context.Context, p *historyPage) error {
	place, err := s.findPlace(ctx, p)
	if err != nil {
		return err
	}
	p.Notice = place.notice
	if len(place.Messages) == 0 {
		return nil
	}
	bubbles, err := s.drawBubbles(ctx, p, place.Messages)
	if err != nil {
		return err
	}
	bubbles[place.focus].HasFocus = true
	p.Days = groupByDay(bubbles)

	first, last := place.Messages[0], place.Messages[len(place.Messages)-1]
	// A refresh starts at the same place, so that new and erased messages don't move the reader.
	again := p.View
	again.Start = first.Position()
	p.Address = again.Address()
	if place.HasEarlier {
		earlier := p.View.WithoutPlace()
		earlier.Before = first.Position()
		p.Earlier = earlier.Address()
	}
	if place.HasLater {
		later := p.View.WithoutPlace()
		later.Start = store.Position{Time: last.Time, ID: last.ID + 1}
		p.Later = later.Address()
	}
	return nil
}

func (s *Server) drawBubbles(ctx context.Context, p *historyPage, messages []store.Message) ([]bubble, error) {
	quoted, err := s.historyOf(p).Quoted(ctx, messages)
	if err != nil {
		return nil, err
	}
	painter := bubblePainter{view: p.View, bot: p.Group.Bot, quoted: quoted}
	if p.View.Query != "" {
		painter.sought, err = s.Recall.SoughtTerms(ctx, p.searchQuery())
		if err != nil {
			return nil, err
		}
	}
	bubbles := make([]bubble, len(messages))
	for i, message := range messages {
		bubbles[i] = painter.draw(message)
	}
	return bubbles, nil
}
