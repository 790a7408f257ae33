package web

import (
	"net/http"
	"net/url"
	"slices"
)

// groupTabsFrame is the frame of a set-up page that is about one group, with the groups to choose from.
type groupTabsFrame struct {
	frame
	// Path is the page's address without a query.
	Path    string
	Choices []tab
}

// groupTabsHandler answers a request about f.Group. If it returns an error, it has written nothing.
type groupTabsHandler func(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error

// Here is the page's own address, which names its group.
func (f groupTabsFrame) Here() string { return f.addressWith(url.Values{}) }

func (f groupTabsFrame) addressWith(query url.Values) string {
	query.Set("group", f.Group.Key)
	return f.Path + "?" + query.Encode()
}

// forListedGroup is forStoredGroup without the groups that only have a history.
func (s *Server) forListedGroup(handle groupTabsHandler) handler {
	return s.inSetup(func(w http.ResponseWriter, r *http.Request, f frame) error {
		listed := slices.DeleteFunc(slices.Clone(f.Tabs), func(t tab) bool { return !t.Listed })
		return handleWithGroup(w, r, groupTabsFrame{f, r.URL.Path, listed}, handle)
	})
}

// forStoredGroup is inSetup for a page that needs a group. The handler is not called without one.
func (s *Server) forStoredGroup(handle groupTabsHandler) handler {
	return s.inSetup(func(w http.ResponseWriter, r *http.Request, f frame) error {
		return handleWithGroup(w, r, groupTabsFrame{f, r.URL.Path, f.Tabs}, handle)
	})
}

func handleWithGroup(w http.ResponseWriter, r *http.Request, f groupTabsFrame, handle groupTabsHandler) error {
	hasGroup := slices.ContainsFunc(f.Choices, func(t tab) bool { return t.Current })
	namesGroup := r.URL.Query().Get("group") != ""
	if r.Method == http.MethodPost && (!hasGroup || !namesGroup) {
		return refusal{http.StatusNotFound, "That group isn't listed."}
	}
	if !hasGroup {
		return sendPage(w, http.StatusOK, "setup-needs-group", f)
	}
	f.Address = f.Here()
	if r.Method != http.MethodPost {
		f.Address = f.addressWith(r.URL.Query())
	}
	return handle(w, r, f)
}
