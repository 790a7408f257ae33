package web

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

const (
	membersPerPage       = 30
	maxMemberSearchBytes = 512
	maxMemberFormBytes   = 8 << 10
)

// memberList is one page of the members who match a search.
type memberList struct {
	Search  string
	Members []control.Member
	// Matches counts those on all pages.
	Matches int
	// Previous and Next are the addresses of the other pages, or empty.
	Previous, Next string
}

// readMemberList sorts the speakers by name, and picks those that the address asks for.
func (s *Server) readMemberList(r *http.Request, f groupTabsFrame, speakers []store.Speaker) (memberList, error) {
	query := r.URL.Query()
	list := memberList{Search: strings.TrimSpace(query.Get("q"))}
	if len(list.Search) > maxMemberSearchBytes {
		return memberList{}, refusal{http.StatusBadRequest, "That is too long for a name or a number."}
	}
	matches := control.SearchSpeakers(speakers, list.Search)
	list.Matches = len(matches)
	start := int(readID(query.Get("start")))
	if start < 0 || start >= len(matches) {
		start = 0
	}
	end := min(start+membersPerPage, len(matches))
	pageAt := func(start int) string {
		return f.addressWith(url.Values{"q": {list.Search}, "start": {strconv.Itoa(start)}})
	}
	if start > 0 {
		list.Previous = pageAt(max(start-membersPerPage, 0))
	}
	if end < len(matches) {
		list.Next = pageAt(end)
	}
	var err error
	list.Members, err = control.DescribeSpeakers(r.Context(), s.DB.Reader, f.Group.ID, matches[start:end])
	return list, err
}

// findSpeakerByID reports false unless a field has the ID of someone with messages in the group.
func findSpeakerByID(
	ctx context.Context, db store.Reader, group chat.GroupID, field string,
) (speaker store.Speaker, found bool, err error) {
	speakers, err := db.Speakers(ctx, group)
	if err != nil {
		return store.Speaker{}, false, err
	}
	id := chat.MemberID(readID(field))
	place := slices.IndexFunc(speakers, func(s store.Speaker) bool { return s.ID == id })
	if place < 0 {
		return store.Speaker{}, false, nil
	}
	return speakers[place], true, nil
}

func (s *Server) describeSpeaker(
	ctx context.Context, group chat.GroupID, speaker store.Speaker,
) (control.Member, error) {
	members, err := control.DescribeSpeakers(ctx, s.DB.Reader, group, []store.Speaker{speaker})
	if err != nil {
		return control.Member{}, err
	}
	return members[0], nil
}

// finishErasing erases and scrubs what a change has made due, before the page says that it is gone. It wakes a
// running bot first, which then finishes the work if this request is cut short.
func (s *Server) finishErasing(r *http.Request) error {
	s.Log.Info("changed from the dashboard", "route", r.Pattern)
	s.WakeWorkers()
	return s.Tidy(r.Context())
}

// findShownSpeaker finds the member whom a form names by ID and by name. The name matters because an ID can pass
// to someone else after a merge, while the page is open. It is escaped, since HTML would change some characters.
func findShownSpeaker(
	ctx context.Context, db store.Reader, group chat.GroupID, form url.Values,
) (store.Speaker, error) {
	speaker, found, err := findSpeakerByID(ctx, db, group, form.Get("member"))
	if err != nil {
		return store.Speaker{}, err
	}
	if !found || url.QueryEscape(speaker.Display()) != form.Get("name") {
		const changed = "Nothing was changed, because that name has been erased, linked or changed meanwhile. " +
			"Go back to the list."
		return store.Speaker{}, refusal{http.StatusConflict, changed}
	}
	return speaker, nil
}
