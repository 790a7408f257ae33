package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/recall"
	"beckon/internal/store"
)

const (
	shownHits     = 20
	maxQueryBytes = 1000
)

// page is what the templates get.
type page struct {
	look
	// Live is false for a saved page, which has no script and no forms.
	Live    bool
	Now     time.Time
	Refresh time.Duration
	Status  control.Status
	Parts   []part
	Tabs    []tab
	Groups  []groupView
	// View is the key of the group that a live page shows.
	View string
}

// tab is a history among the others.
type tab struct {
	control.History
	// Key names it in addresses and forms.
	Key             string
	Listed, Current bool
}

// groupView is one group's part of the page.
type groupView struct {
	control.Overview
	Tab    tab
	Index  int
	Live   bool
	Charts charts
	Caps   []meter
	Query  string
	Hits   []store.Message
}

func (s *Server) page(w http.ResponseWriter, r *http.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	p, err := s.frame(ctx)
	if err != nil {
		return err
	}
	p.Live = true
	if len(p.Tabs) > 0 {
		// A group that has gone since the page was opened gives way to the first.
		shown := max(0, slices.IndexFunc(p.Tabs, func(t tab) bool { return t.Is(query.Get("group")) }))
		p.Tabs[shown].Current, p.View = true, p.Tabs[shown].Key
		group, err := s.group(ctx, p, shown)
		if err == nil {
			err = s.search(ctx, &group, query.Get("q"))
		}
		if err != nil {
			return err
		}
		p.Groups = []groupView{group}
	}
	html, err := p.render()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", p.livePolicy)
	_, _ = w.Write(html) // It fails only if the visitor has gone.
	return nil
}

// Save writes every group to one private file that needs no server.
func (s *Server) Save(ctx context.Context, path string) error {
	p, err := s.frame(ctx)
	if err != nil {
		return err
	}
	for i := range p.Tabs {
		group, err := s.group(ctx, p, i)
		if err != nil {
			return err
		}
		p.Groups = append(p.Groups, group)
	}
	html, err := p.render()
	if err != nil {
		return err
	}
	return writePrivate(path, html)
}

// frame is a page without its groups.
func (s *Server) frame(ctx context.Context) (page, error) {
	s.lookOnce.Do(func() { s.look = loadLook() })
	settings := s.Settings.Current()
	status, err := s.status(ctx, settings)
	if err == nil && !status.Running {
		err = s.Tidy(ctx)
	}
	if err != nil {
		return page{}, err
	}
	now := time.Now().In(settings.Location)
	p := page{look: s.look, Now: now, Refresh: settings.Dashboard.Refresh, Status: status, Parts: parts(status, now)}
	p.Tabs, err = s.tabs(ctx, settings)
	return p, err
}

func (s *Server) tabs(ctx context.Context, settings *config.Settings) ([]tab, error) {
	histories, err := control.Histories(ctx, s.DB.Reader, settings)
	tabs := make([]tab, len(histories))
	for i, h := range histories {
		tabs[i] = tab{History: h, Key: cmp.Or(string(h.Address), h.Name), Listed: i < len(settings.Groups)}
	}
	return tabs, err
}

func (s *Server) group(ctx context.Context, p page, index int) (groupView, error) {
	overview, err := control.ReadOverview(ctx, s.DB.Reader, p.Tabs[index].History, p.Now)
	if err != nil {
		return groupView{}, err
	}
	return groupView{
		Overview: overview, Tab: p.Tabs[index], Index: index, Live: p.Live,
		Charts: drawCharts(overview.Activity), Caps: capMeters(overview.GroupStatus, p.Status.Model),
	}, nil
}

func (s *Server) search(ctx context.Context, g *groupView, query string) (err error) {
	if len(query) > maxQueryBytes {
		return refusal{http.StatusBadRequest, "That search is too long."}
	}
	if g.Query = strings.TrimSpace(query); g.Query == "" {
		return nil
	}
	zone := g.Tab.Bot.Location
	g.Hits, err = s.Recall.Search(ctx, recall.Query{Group: g.Tab.ID, Text: g.Query, Now: time.Now(), Zone: zone, Limit: shownHits})
	for i := range g.Hits {
		g.Hits[i].Time = g.Hits[i].Time.In(zone)
	}
	return err
}
