package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"beckon/internal/setup"
)

// pollInterval is how often a step that waits for something asks for its page.
const pollInterval = time.Second

func setupSection() section { return section{Name: "Set-up", Path: "/setup"} }

// stepPath is the address of a step's page.
func stepPath(step setup.Step) string { return setupSection().Path + "/" + string(step) }

// setupFrame is what surrounds the set-up's pages, in the place of the health, the tabs and the sections.
type setupFrame struct {
	// Progress was read before the handler ran, so it doesn't show what a POST has changed since.
	Progress setup.Progress
	Steps    []setupEntry
	// Others are the pages that need the set-up link and are not steps.
	Others []setupEntry
	// Next leads to the step after this one, by the progress at the time when it is opened. A step that has been
	// done redirects there, from a POST or from a poll.
	Next string
	// Onward is the label of the link to Next below the page. A handler empties it to have no such link.
	Onward string
}

// setupEntry is a link to one of the set-up's pages.
type setupEntry struct {
	Name, Path    string
	Done, Current bool
}

func otherSetupPages() []setupEntry {
	return []setupEntry{
		{Name: "Privacy", Path: "/setup/privacy"},
		{Name: "Alerts", Path: "/setup/alerts"},
		{Name: "Imported names", Path: "/setup/names"},
		{Name: "Forget a member", Path: "/setup/forget"},
	}
}

// inSetup gives a handler the set-up's frame. The word after /setup/ in the address names the step. f.Group is the
// group that "group" in the address names, or else the first, and its Key is empty if there is no such group.
func (s *Server) inSetup(handle pageHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := s.readLiveFrame(r.Context(), setupSection())
		if err != nil {
			return err
		}
		progress, err := setup.ReadProgress(r.Context(), s.Home, s.Settings.Current(), s.DB.Reader)
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, setupSection().Path+"/"), "/")
		step := setup.Step(name)
		f.Setup = newSetupFrame(progress, step)
		f.Title = f.Setup.title()
		key := r.URL.Query().Get("group")
		f.chooseGroupIfAny(key)
		f.Address = stepPath(step)
		if r.Method != http.MethodPost {
			f.Address = r.URL.RequestURI()
		} else if key != "" {
			f.Address += "?" + url.Values{"group": {key}}.Encode()
		}
		return handle(w, r, f)
	}
}

func newSetupFrame(progress setup.Progress, current setup.Step) *setupFrame {
	f := &setupFrame{
		Progress: progress,
		Others:   otherSetupPages(),
		Next:     setupSection().Path + "?" + url.Values{"after": {string(current)}}.Encode(),
	}
	for i, state := range progress {
		isCurrent := state.Step == current
		f.Steps = append(f.Steps,
			setupEntry{Name: state.Title, Path: stepPath(state.Step), Done: state.Done, Current: isCurrent})
		if isLast := i == len(progress)-1; isCurrent && !isLast {
			f.Onward = onwardLabel(state)
		}
	}
	for i, other := range f.Others {
		f.Others[i].Current = other.Path == stepPath(current)
	}
	return f
}

func onwardLabel(state setup.StepState) string {
	switch {
	case state.Done:
		return "Continue"
	case state.Required:
		return ""
	}
	return "Skip"
}

func (f *setupFrame) title() string {
	for _, entry := range slices.Concat(f.Steps, f.Others) {
		if entry.Current {
			return entry.Name + " · " + setupSection().Name
		}
	}
	return setupSection().Name
}

// chooseGroupIfAny is for a page that can do without a group. An empty key means the first group.
func (f *frame) chooseGroupIfAny(key string) {
	index, found := findTab(f.Tabs, key)
	if !found {
		f.GroupIsGone = key != ""
		return
	}
	f.Tabs[index].Current = true
	f.Group = f.Tabs[index]
}

// pollAt has the page ask for an address every second while it waits for something, whatever dashboard.refresh
// says. If the answer is a redirect, the browser moves to that page.
func (f *frame) pollAt(address string) {
	f.Address = address
	f.Refresh = pollInterval
}

// handleSetup leads to the step that follows the one that "after" names, or else to the first that is not done.
func handleSetup(w http.ResponseWriter, r *http.Request, f frame) error {
	step := f.Setup.Progress.Next()
	if after := r.URL.Query().Get("after"); after != "" {
		step = f.Setup.Progress.After(setup.Step(after))
	}
	http.Redirect(w, r, stepPath(step), http.StatusSeeOther)
	return nil
}
