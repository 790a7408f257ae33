package web

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"time"

	"beckon/internal/control"
)

// frame is what surrounds every page. A page's own data embeds it.
type frame struct {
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
	// Group is the group that the page is about.
	Group tab
	// GroupIsGone means that the address names a group that is not listed and has no history.
	GroupIsGone bool

	// IsSetupSession means that the visitor came by the set-up's link, and may change more than everyday things.
	IsSetupSession bool
	// Setup is nil except on the set-up's own pages.
	Setup *setupFrame

	Section section
	// Title is the section's name, unless a handler sets another.
	Title string
	// Address shows the same page again: a refresh asks for it, and "Switch all" returns to it. After a POST it is
	// the section's own address, unless a handler sets another.
	Address string
	// topic is the page that another group's tab opens, if that isn't the section's own.
	topic section
	// IsForGroup means that the page shows one group's own settings, and so should another group's tab.
	IsForGroup bool
}

// onTopic makes the frame that of one of the section's pages.
func (f frame) onTopic(topic section) frame {
	f.topic = topic
	f.Title = topic.Name
	f.Address = topic.Address(f.Group.Key)
	return f
}

// TabAddress opens the same kind of page for another group.
func (f frame) TabAddress(t tab) string {
	address := cmp.Or(f.topic, f.Section).Address(t.Key)
	// A group that isn't listed has no settings of its own.
	if f.IsForGroup && t.Listed {
		address += "&for=group"
	}
	return address
}

// pageHandler answers a request about f.Group. If it returns an error, it has written nothing.
type pageHandler func(w http.ResponseWriter, r *http.Request, f frame) error

// inSection gives a handler the frame, with the group that "group" in the address names, or else the first.
// A form names its group in its address too. The handler is not called if there is no such group.
func (s *Server) inSection(in section, handle pageHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := s.readLiveFrame(r.Context(), in)
		if err != nil {
			return err
		}
		key := r.URL.Query().Get("group")
		index, found := findTab(f.Tabs, key)
		if r.Method == http.MethodPost && (!found || key == "") {
			return refusal{http.StatusNotFound, "That group isn't listed."}
		}
		if !found {
			f.GroupIsGone = key != ""
			f.Address = in.Address(key)
			return f.sendAround(w, http.StatusOK, "")
		}
		f.Tabs[index].Current = true
		f.Group = f.Tabs[index]
		f.Address = in.Address(f.Group.Key)
		if r.Method != http.MethodPost {
			f.Address = addressWithGroup(r.URL, f.Group.Key)
		}
		return handle(w, r, f)
	}
}

// addressWithGroup names the group in an address, so that a refresh stays with it when the tabs change.
// It leaves out the sign-in link's token.
func addressWithGroup(address *url.URL, group string) string {
	query := address.Query()
	query.Del("token")
	query.Set("group", group)
	return address.EscapedPath() + "?" + query.Encode()
}

// readLiveFrame reads the frame of a page that a signed-in visitor has asked for. It has no group yet.
func (s *Server) readLiveFrame(ctx context.Context, in section) (frame, error) {
	f, err := s.readFrame(ctx)
	if err != nil {
		return frame{}, err
	}
	f.Live = true
	f.Session = newSessionOf(ctx)
	f.IsSetupSession = isSetupSession(ctx)
	f.Section = in
	f.Title = in.Name
	return f, nil
}

// readFrame reads what all pages have in common: the status, the buttons and the tabs.
func (s *Server) readFrame(ctx context.Context) (frame, error) {
	settings := s.Settings.Current()
	status, err := s.readStatus(ctx, settings)
	if err != nil {
		return frame{}, err
	}
	if !status.Running {
		if err := s.Tidy(ctx); err != nil {
			return frame{}, err
		}
	}
	now := time.Now().In(settings.Location)
	f := frame{assets: s.loadedAssets(), Now: now, Refresh: settings.Dashboard.Refresh, Status: status}
	f.Parts = statusParts(status, now)
	if failure := s.storageError(ctx); failure != nil {
		f.Parts = append(f.Parts, failingStoragePart(status.Health().WithStorage(failure).Storage, failure))
	}
	if broken := s.SettingsError(); broken != nil {
		f.Parts = append(f.Parts, brokenSettingsPart(broken))
	}
	f.SwitchAll, err = readSwitchAll(ctx, s.DB.Reader, settings, status)
	if err != nil {
		return frame{}, err
	}
	f.Tabs, err = s.readTabs(ctx, settings, status)
	if err != nil {
		return frame{}, err
	}
	return f, nil
}
