package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// page is what the templates get.
type page struct {
	assets
	// Live is false for a saved page, which has no script and no forms.
	Live bool
	// Empty marks the page for a browser that has yet to show its session. It has nothing but the assets.
	Empty bool
	// Session is set only on the page that the sign-in link opens.
	Session string

	Now       time.Time
	Refresh   time.Duration
	Status    control.Status
	Parts     []part
	SwitchAll switchAll
	Tabs      []tab
	Groups    []groupView
	View      view
	// GroupIsGone means that the group in View is not listed and has no history.
	GroupIsGone bool
}

// tab is one group in the row of tabs. The group is listed, or has a stored history.
type tab struct {
	control.StoredGroup
	// Key names the group in addresses and forms.
	Key                  string
	Listed, Current, Off bool
}

// groupView is one group's part of the page.
type groupView struct {
	control.Overview
	Tab    tab
	Index  int
	Live   bool
	Charts charts
	Caps   []meter
	View   view
	Hits   []store.Message
}

func (s *Server) handlePage(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	query := r.URL.Query()
	wanted, err := readView(query.Get("group"), query)
	if err != nil {
		return err
	}
	p, err := s.readPageFrame(ctx)
	if err != nil {
		return err
	}
	p.Live = true
	p.Session = newSessionOf(ctx)
	p.View = wanted
	index, found := findTab(p.Tabs, wanted.Group)
	if !found {
		p.GroupIsGone = wanted.Group != ""
		return p.send(w, http.StatusOK)
	}
	p.Tabs[index].Current = true
	group, err := s.readGroupView(ctx, p, index)
	if err != nil {
		return err
	}
	group.Hits, err = s.search(ctx, group.Tab.StoredGroup, wanted)
	if err != nil {
		return err
	}
	p.View = viewOf(group.Tab.Key, wanted.Query, group.Hits)
	group.View = p.View
	p.Groups = []groupView{group}
	return p.send(w, http.StatusOK)
}

// findTab finds a group by its key, or else by its name. An empty key means the first group.
func findTab(tabs []tab, key string) (index int, found bool) {
	if key == "" {
		return 0, len(tabs) > 0
	}
	// The key of an imported group is its name, which a listed group may have too.
	index = slices.IndexFunc(tabs, func(t tab) bool { return t.Key == key })
	if index < 0 {
		index = slices.IndexFunc(tabs, func(t tab) bool { return t.HasNameOrID(key) })
	}
	return index, index >= 0
}

// Save writes every group to one private file that needs no server.
func (s *Server) Save(ctx context.Context, path string) error {
	p, err := s.readPageFrame(ctx)
	if err != nil {
		return err
	}
	for i := range p.Tabs {
		group, err := s.readGroupView(ctx, p, i)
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

// readPageFrame reads all of a page but its groups: the status, the buttons and the tabs.
func (s *Server) readPageFrame(ctx context.Context) (page, error) {
	settings := s.Settings.Current()
	status, err := s.readStatus(ctx, settings)
	if err != nil {
		return page{}, err
	}
	if !status.Running {
		if err := s.Tidy(ctx); err != nil {
			return page{}, err
		}
	}
	now := time.Now().In(settings.Location)
	p := page{assets: s.loadedAssets(), Now: now, Refresh: settings.Dashboard.Refresh, Status: status}
	p.Parts = statusParts(status, now)
	if failure := s.storageError(ctx); failure != nil {
		p.Parts = append(p.Parts, failingStoragePart(status.Health().WithStorage(failure).Storage, failure))
	}
	if broken := s.SettingsError(); broken != nil {
		p.Parts = append(p.Parts, brokenSettingsPart(broken))
	}
	p.SwitchAll, err = readSwitchAll(ctx, s.DB.Reader, settings, status)
	if err != nil {
		return page{}, err
	}
	p.Tabs, err = s.readTabs(ctx, settings, status)
	if err != nil {
		return page{}, err
	}
	return p, nil
}

func (s *Server) readTabs(ctx context.Context, settings *config.Settings, status control.Status) ([]tab, error) {
	groups, err := control.StoredGroups(ctx, s.DB.Reader, settings)
	if err != nil {
		return nil, err
	}
	tabs := make([]tab, len(groups))
	for i, group := range groups {
		// The listed groups come first, in the same order as in the status.
		listed := i < len(status.Groups)
		tabs[i] = tab{
			StoredGroup: group,
			Key:         cmp.Or(string(group.Address), group.Name),
			Listed:      listed,
			Off:         listed && status.Groups[i].Off,
		}
	}
	return tabs, nil
}

func (s *Server) readGroupView(ctx context.Context, p page, index int) (groupView, error) {
	overview, err := control.ReadOverview(ctx, s.DB.Reader, p.Tabs[index].StoredGroup, p.Now)
	if err != nil {
		return groupView{}, err
	}
	return groupView{
		Overview: overview,
		Tab:      p.Tabs[index],
		Index:    index,
		Live:     p.Live,
		Charts:   drawCharts(overview.Activity),
		Caps:     capMeters(overview.GroupStatus, p.Status.Model),
	}, nil
}

func (p page) render() ([]byte, error) {
	var html bytes.Buffer
	if err := p.templates.ExecuteTemplate(&html, "page.html", p); err != nil {
		return nil, fmt.Errorf("render the page: %w", err)
	}
	return html.Bytes(), nil
}

// send answers with a live page.
func (p page) send(w http.ResponseWriter, status int) error {
	html, err := p.render()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", p.livePolicy)
	w.WriteHeader(status)
	_, _ = w.Write(html) // It fails only if the visitor has gone.
	return nil
}
