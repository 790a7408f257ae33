package web

import (
	"context"
	"net/http"
	"slices"

	"beckon/internal/control"
	"beckon/internal/store"
)

func overviewSection() section { return section{Name: "Overview", Path: "/"} }

// overviewPage has one group if it is live, and all of them if it is saved.
type overviewPage struct {
	frame
	Groups []groupView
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

// linkedDecisions are decisions that each lead to their question's page.
type linkedDecisions struct {
	Decisions []control.Decision
	// Group is a tab's key. It is empty on a saved page, which has no such links.
	Group string
}

// Linked gives some of the group's decisions what they need for their links.
func (g groupView) Linked(decisions []control.Decision) linkedDecisions {
	if !g.Live {
		return linkedDecisions{Decisions: decisions}
	}
	return linkedDecisions{Decisions: decisions, Group: g.Tab.Key}
}

func (s *Server) handleOverview(w http.ResponseWriter, r *http.Request, f frame) error {
	ctx := r.Context()
	wanted, err := readView(f.Group.Key, r.URL.Query())
	if err != nil {
		return err
	}
	group, err := s.readGroupView(ctx, f, slices.IndexFunc(f.Tabs, func(t tab) bool { return t.Current }))
	if err != nil {
		return err
	}
	group.Hits, err = s.search(ctx, f.Group.StoredGroup, wanted)
	if err != nil {
		return err
	}
	group.View = viewOf(f.Group.Key, wanted.Query, group.Hits)
	f.Address = group.View.Address()
	return sendPage(w, http.StatusOK, "overview", overviewPage{frame: f, Groups: []groupView{group}})
}

// Save writes every group to one private file that needs no server.
func (s *Server) Save(ctx context.Context, path string) error {
	f, err := s.readFrame(ctx)
	if err != nil {
		return err
	}
	p := overviewPage{frame: f}
	for i := range f.Tabs {
		group, err := s.readGroupView(ctx, f, i)
		if err != nil {
			return err
		}
		p.Groups = append(p.Groups, group)
	}
	content, err := renderContent("overview", p)
	if err != nil {
		return err
	}
	html, err := f.renderAround(content)
	if err != nil {
		return err
	}
	return writePrivate(path, html)
}

func (s *Server) readGroupView(ctx context.Context, f frame, index int) (groupView, error) {
	overview, err := control.ReadOverview(ctx, s.DB.Reader, f.Tabs[index].StoredGroup, f.Now)
	if err != nil {
		return groupView{}, err
	}
	return groupView{
		Overview: overview,
		Tab:      f.Tabs[index],
		Index:    index,
		Live:     f.Live,
		Charts:   drawCharts(overview.Activity),
		Caps:     capMeters(overview.GroupStatus, f.Status.Model),
	}, nil
}
