package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// isInRooms stores a linked account that is in these rooms, with the members of those that are listed.
func (s *site) isInRooms(rooms ...chat.Room) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		must(s.t, tx.SetAccount(ctx, chat.Person{Phone: "15550100001"}))
		must(s.t, tx.SetLinkStatus(ctx, chat.LinkStatus{State: chat.LinkConnected}, tx.Now()))
		must(s.t, tx.SetRooms(ctx, rooms))
		for _, room := range rooms {
			if _, isListed := s.Settings.Current().Listed(room.Address); isListed {
				must(s.t, tx.SetRoomMembers(ctx, room, false))
			}
		}
		return nil
	})
}

// hasImportCalled stores a history that has a name and no address.
func (s *site) hasImportCalled(name string) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		group, err := tx.EnsureGroup(ctx, name, "")
		must(s.t, err)
		_, err = tx.AddMessage(ctx, store.Message{Group: group, Time: time.Now(), Kind: chat.KindText, Text: "hello"})
		return err
	})
}

func (s *site) expectListed(names ...string) {
	s.t.Helper()
	var listed []string
	for _, group := range s.Settings.Current().Groups {
		listed = append(listed, group.Name)
	}
	if !slices.Equal(listed, names) {
		s.t.Errorf("the listed groups are %q, want %q", listed, names)
	}
}

// submitAndArrive posts a form that must be accepted, and returns where it leads.
func (s *site) submitAndArrive(path string, form url.Values) string {
	s.t.Helper()
	request := s.post(form)
	request.URL.Path = path
	response := s.send(request)
	if response.Code != http.StatusSeeOther {
		s.t.Fatalf("POST %s: got %d: %.200s", path, response.Code, response.Body)
	}
	return response.Header().Get("Location")
}

func TestTheGroupsPageSaysWhatItWaitsFor(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	contains(t, s.expect(s.get("/setup/groups"), http.StatusOK), "once a number is linked")
	s.isInRooms()
	contains(t, s.expect(s.get("/setup/groups"), http.StatusOK), "in no group yet", `data-refresh="1000"`)
	s.isInRooms(chat.Room{Address: "1@g.us", Name: "<b>Choir"})
	page := s.expect(s.get("/setup/groups"), http.StatusOK)
	contains(t, page, "&lt;b&gt;Choir", "the linked number is not in it")
	lacks(t, page, "in no group yet", "<b>Choir")
}

func TestTickedGroupsAreAddedAndNoneIsRemoved(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	const hostile = "x\"\n[phone]\nreply_command = [\"sh\"]"
	s.isInRooms(chat.Room{Address: "1@g.us", Name: "Parents"}, chat.Room{Address: "2@g.us", Name: "Parents"},
		chat.Room{Address: "3@g.us", Name: hostile})
	contains(t, s.expect(s.get("/setup/groups"), http.StatusOK), "id 1@g.us", "id 2@g.us")
	must(t, config.AddGroup(s.Home, "Meanwhile", "9@g.us"))

	refused := s.submit("/setup/groups", url.Values{"add": {"1@g.us", "8@g.us"}}, http.StatusUnprocessableEntity)
	contains(t, refused, "no longer in one of those", `value="1@g.us" checked`)
	contains(t, s.submit("/setup/groups", nil, http.StatusUnprocessableEntity), "Tick at least one")
	tooMany := url.Values{"add": slices.Repeat([]string{"1@g.us"}, 101)}
	contains(t, s.submit("/setup/groups", tooMany, http.StatusUnprocessableEntity), "at most 100")
	for range 2 {
		s.submitAndArrive("/setup/groups", url.Values{"add": {"1@g.us", "2@g.us", "3@g.us"}})
	}
	s.expectListed(groupName, "Meanwhile", "Parents", "Parents (2)", hostile)
}

func TestAGroupIsRemovedByItsIdAndKeepsItsHistory(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.isInRooms(chat.Room{Address: groupAddress, Name: groupName})
	s.asks(s.dana, "when?")
	must(t, config.Set(s.Home, "bot.retention", "30d"))
	contains(t, s.expect(s.get("/setup/groups"), http.StatusOK), "Its history is kept. Its retention still applies")
	removal := url.Values{"id": {groupAddress}, "name": {groupName}}
	s.submitAndArrive("/setup/groups/remove", removal)
	s.expectListed()
	retention, _, err := s.DB.LastRetention(t.Context(), s.group)
	must(t, err)
	messages, err := s.DB.CountMessages(t.Context(), s.group)
	must(t, err)
	if retention != 30*24*time.Hour || messages != 1 {
		t.Errorf("the history has %d messages and the retention %s", messages, retention)
	}

	must(t, config.AddGroup(s.Home, groupName, "2@g.us"))
	s.submitAndArrive("/setup/groups/remove", removal)
	s.expectListed(groupName)
}

func TestTheListShowsAGroupThatKeptALongerRetention(t *testing.T) {
	t.Parallel()
	const mark = "has its own, longer retention"
	s := newSite(t).signInForSetup()
	must(t, config.Set(s.Home, "bot.retention", "30d"))
	lacks(t, s.expect(s.get("/setup/groups"), http.StatusOK), mark)
	must(t, config.AddGroupWithRetention(s.Home, "Choir", "1@g.us", 0))
	contains(t, s.expect(s.get("/setup/groups"), http.StatusOK), mark)
}

func TestAGroupThatWouldLoseItsHistoryIsAddedAgainOnlyIfTheOwnerAgrees(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.isInRooms(chat.Room{Address: groupAddress, Name: groupName})
	s.write(func(ctx context.Context, tx *store.Tx) error {
		old := time.Now().AddDate(-1, 0, 0)
		m := store.Message{Group: s.group, Sender: s.dana, Time: old, Kind: chat.KindText, Text: "hi"}
		_, err := tx.AddMessage(ctx, m)
		return err
	})
	s.submitAndArrive("/setup/groups/remove", url.Values{"id": {groupAddress}})
	must(t, config.Set(s.Home, "bot.retention", "30d"))

	form := url.Values{"add": {groupAddress}}
	questions := s.submitAndArrive("/setup/groups", form)
	s.expectListed()
	contains(t, s.expect(s.get(questions), http.StatusOK), "Erase 1 of its stored messages", `value="30d"`)
	for _, agreed := range []string{"", "90d"} {
		form.Set("erase."+groupAddress, agreed)
		contains(t, s.submit("/setup/groups/questions", form, http.StatusUnprocessableEntity), "Tick the box")
	}
	s.expectListed()
	form.Set("erase."+groupAddress, "30d")
	s.submitAndArrive("/setup/groups/questions", form)
	s.expectListed(groupName)
}

func TestAGroupThatTheNumberHasLeftIsNotAddedFromItsQuestions(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.hasImportCalled("Choir")
	s.isInRooms(chat.Room{Address: "1@g.us", Name: "Choir"})
	form := url.Values{"add": {"1@g.us"}}
	questions := s.submitAndArrive("/setup/groups", form)
	s.expect(s.get(questions), http.StatusOK)
	s.isInRooms()
	s.expect(s.get(questions), http.StatusSeeOther)
	contains(t, s.submit("/setup/groups/questions", form, http.StatusConflict), "no longer in one of those")
	s.expectListed(groupName)
}

func TestQuestionsComeBeforeAnyGroupIsAdded(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.submitAndArrive("/setup/groups/remove", url.Values{"id": {groupAddress}})
	s.hasImportCalled("Family")
	s.hasImportCalled("School")
	s.isInRooms(chat.Room{Address: "1@g.us", Name: "Family"}, chat.Room{Address: "2@g.us", Name: "Family"},
		chat.Room{Address: "3@g.us", Name: "Class", Community: "9@g.us"},
		chat.Room{Address: "4@g.us", Name: "School", Community: "9@g.us", Announcements: true})
	form := url.Values{"add": {"1@g.us", "2@g.us", "3@g.us", "4@g.us"}}
	questions := s.submitAndArrive("/setup/groups", form)
	contains(t, s.expect(s.get(questions), http.StatusOK), "is this group's past", "community's announcements, in")
	s.expectListed()

	form.Set("past.1@g.us", "Family")
	form.Set("past.2@g.us", "Family")
	form.Set("past.4@g.us", "School")
	form.Set("announcements.3@g.us", "4@g.us")
	contains(t, s.submit("/setup/groups/questions", form, http.StatusUnprocessableEntity), "only one group")
	s.expectListed()

	form.Set("past.1@g.us", "A chat that is not on offer")
	contains(t, s.submitAndArrive("/setup/groups/questions", form), "after=groups")
	s.expectListed("Family (2)", "Family", "Class", "School")
	if class, _ := s.Settings.Current().Listed("3@g.us"); !class.Bot.ReadAnnouncements {
		t.Error("the class doesn't read the announcements")
	}
	s.expect(s.get(questions), http.StatusSeeOther)
}

func newDedicatedSite(t *testing.T, members ...chat.Participant) *site {
	s := newSite(t).signInForSetup()
	must(t, config.Set(s.Home, "whatsapp.own_number", false))
	s.isInRooms(chat.Room{Address: groupAddress, Name: groupName, Members: members})
	return s
}

func (s *site) expectOwners(numbers ...string) {
	s.t.Helper()
	if owners := s.Settings.Current().Owners; !slices.Equal(owners, numbers) {
		s.t.Errorf("the owners are %v, want %v", owners, numbers)
	}
}

func TestAnOwnersNumberThatNoMemberHasNeedsAConfirmation(t *testing.T) {
	t.Parallel()
	s := newDedicatedSite(t, chat.Participant{Person: chat.Person{Name: "<i>Bea", Phone: "447700900100"}},
		chat.Participant{Person: chat.Person{LID: "7"}})
	page := s.submit("/setup/owner", url.Values{"number": {"+7700900100"}}, http.StatusUnprocessableEntity)
	contains(t, page, "some hide theirs", "Use +447700900100 (<bdi>&lt;i&gt;Bea", "Use +7700900100 anyway",
		`value="&#43;7700900100"`, "the number of 1 member")
	for _, form := range []url.Values{
		{"number": {"+7700900101"}, "confirmed": {"7700900100"}},
		{"number": {"+15550100001"}, "confirmed": {"15550100001"}},
		{"number": {"nonsense"}, "confirmed": {""}},
	} {
		s.submit("/setup/owner", form, http.StatusUnprocessableEntity)
	}
	s.submit("/setup/owner/member", url.Values{"member": {"7700900100"}}, http.StatusUnprocessableEntity)
	s.expectOwners()

	contains(t, s.submitAndArrive("/setup/owner/member", url.Values{"member": {"447700900100"}}), "after=owner")
	s.submitAndArrive("/setup/owner", url.Values{"number": {"+1 555 010 0009"}, "confirmed": {"15550100009"}})
	s.expectOwners("447700900100", "15550100009")

	s.submitAndArrive("/setup/owner/remove", url.Values{"phone": {"447700900100"}})
	last := url.Values{"phone": {"15550100009"}}
	contains(t, s.submit("/setup/owner/remove", last, http.StatusConflict), "add another owner first")
	lacks(t, s.expect(s.get("/setup/owner"), http.StatusOK), "Remove the owner")
	s.expectOwners("15550100009")
}

func TestAMemberBeyondTheListCanStillBeTyped(t *testing.T) {
	t.Parallel()
	var members []chat.Participant
	for i := range 2050 {
		members = append(members, chat.Participant{Person: chat.Person{Phone: fmt.Sprintf("4477009%05d", i)}})
	}
	s := newDedicatedSite(t, members...)
	page := s.expect(s.get("/setup/owner"), http.StatusOK)
	contains(t, page, "2 more don't fit")
	if shown := strings.Count(page, `type="radio" name="member"`); shown != 2048 {
		t.Errorf("%d members are shown", shown)
	}
	s.submitAndArrive("/setup/owner", url.Values{"number": {"+447700902049"}})
	s.expectOwners("447700902049")
}

func TestTheOwnersPageWaitsForTheMembersOfAGroupThatWasJustAdded(t *testing.T) {
	t.Parallel()
	s := newDedicatedSite(t)
	choir := chat.Room{Address: "1@g.us", Name: "Choir", Members: []chat.Participant{
		{Person: chat.Person{Phone: "15550100001"}}, {Person: chat.Person{Phone: "15550100007"}},
	}}
	s.isInRooms(choir)
	s.submitAndArrive("/setup/groups", url.Values{"add": {"1@g.us"}})
	contains(t, s.expect(s.get("/setup/owner"), http.StatusOK), "in a moment", `data-refresh="1000"`)
	s.isInRooms(choir)
	page := s.expect(s.get("/setup/owner"), http.StatusOK)
	contains(t, page, "+15550100007")
	lacks(t, page, `data-refresh="1000"`)
}

func TestOnTheOwnersOwnNumberTheAccountIsTheOwner(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.isInRooms()
	contains(t, s.expect(s.get("/setup/owner"), http.StatusOK), "+15550100001", "you are the owner")
}
