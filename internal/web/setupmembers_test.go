package web_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// formAbout returns the hidden fields of the page that asks about a member.
func (s *teachingSite) formAbout(path string, member store.Member) url.Values {
	return hiddenFieldsOf(s.shows(fmt.Sprint(path, "?member=", member.ID)))
}

func (s *teachingSite) importedName(name string) store.Member {
	member, _, err := s.DB.NamedMember(s.t.Context(), s.group, name)
	must(s.t, err)
	return member
}

// databaseHolds reports whether a text is anywhere in the database's files.
func (s *teachingSite) databaseHolds(text string) bool {
	database, err := os.ReadFile(s.Home.Database())
	must(s.t, err)
	log, _ := os.ReadFile(s.Home.Database() + "-wal") // There may be none.
	return bytes.Contains(database, []byte(text)) || bytes.Contains(log, []byte(text))
}

func TestAMemberIsForgottenAfterAConfirmation(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	s.danaTeaches(s.group, store.LessonNote, "Gate", "behind the zeppelin")
	s.importsFile("chat.txt", twoMessages+"14/03/2024, 08:07 - Dana: an imported namesake\n")
	confirmation := s.shows(fmt.Sprint("/setup/forget?member=", s.dana.ID))
	contains(t, confirmation, "Forget <bdi>Dana</bdi>?", "15550100002", "Their 1 message in", "notes: 1")
	s.hasMessages(4)
	if !s.databaseHolds("zeppelin") {
		t.Fatal("the search for leftovers finds nothing even before the erasure")
	}

	form := hiddenFieldsOf(confirmation)
	contains(t, s.accepts("/setup/forget", form), "messages are erased", "3 imported names are",
		fmt.Sprintf(`member=%d">forget that name as well`, s.importedName("Dana").ID))
	s.hasMessages(3)
	s.hasLessons(store.LessonNote)
	if s.databaseHolds("zeppelin") {
		t.Error("the erased text is still in the database's files")
	}
	s.expect(s.formRequest("/setup/forget", form), http.StatusConflict)
}

func TestOnlyTheMemberWhoWasShownIsForgotten(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	s.danaWrites(s.group, "hello")
	for _, form := range []url.Values{
		{},
		{"member": {"0"}, "name": {"Member+0"}},
		{"member": {fmt.Sprint(s.dana.ID)}, "name": {"Ben"}},
	} {
		s.expect(s.formRequest("/setup/forget", form), http.StatusConflict)
	}
	s.hasMessages(1)
}

func TestAThousandMembersWithOneNameAreToldApart(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	var last store.Member
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		for i := range 1000 {
			last, err = tx.EnsureMember(ctx, chat.Person{Name: "<i>נועה", Phone: fmt.Sprint(15550110000 + i)})
			must(t, err)
			_, err = tx.AddMessage(ctx, store.Message{Group: s.group, Sender: last, Time: time.Now().Add(-time.Minute), Kind: chat.KindText, Text: "hi"})
			must(t, err)
		}
		return nil
	})
	page := s.shows("/setup/forget")
	contains(t, page, "1,000", "start=30", "&lt;i&gt;נועה")
	lacks(t, page, "<i>", "Previous")
	if rows := strings.Count(page, "member-row"); rows != 30 {
		t.Errorf("the page has %d rows, want 30", rows)
	}
	lastPage := s.shows("/setup/forget?start=990&q=" + url.QueryEscape("נוע"))
	contains(t, lastPage, "15550110999", "start=960")
	lacks(t, lastPage, "Next")
	contains(t, s.shows("/setup/forget?start=-5"), "15550110000")
	found := s.shows("/setup/forget?q=" + url.QueryEscape("+1 555-011 0999"))
	contains(t, found, "15550110999")
	lacks(t, found, "15550110998")

	s.accepts("/setup/forget", s.formAbout("/setup/forget", last))
	s.hasMessages(999)
	contains(t, s.shows("/setup/forget?q=15550110999"), "No one matches")
}

func TestAnImportedNameIsLinkedToAMember(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	s.danaWrites(s.group, "hello")
	s.importsFile("chat.txt", twoMessages)
	names := s.shows("/setup/names")
	contains(t, names, "אמא", "Ben")
	lacks(t, names, "Dana")

	form := s.formAbout("/setup/names", s.importedName("אמא"))
	contains(t, s.refuses("/setup/names", form), "Choose a member, or type")
	form.Set("number", "050-1234567")
	contains(t, s.refuses("/setup/names", form), "local number", `value="050-1234567"`)
	form.Set("owner", fmt.Sprint(s.dana.ID))
	contains(t, s.refuses("/setup/names", form), "not both", " selected>Dana")
	form.Del("number")
	lacks(t, s.accepts("/setup/names", form), "אמא")
	if owner := s.importedName("אמא"); owner.ID != s.dana.ID {
		t.Errorf("the name belongs to %v", owner)
	}

	twoAccounts := url.Values{"member": {fmt.Sprint(s.dana.ID)}, "name": {"Dana"}, "number": {"+15550100009"}}
	s.expect(s.formRequest("/setup/names", twoAccounts), http.StatusConflict)
}

func TestLinkingANameToAForgottenMemberErasesItsMessages(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	s.danaWrites(s.group, "hello")
	s.importsFile("chat.txt", twoMessages)
	s.accepts("/setup/forget", s.formAbout("/setup/forget", s.dana))
	form := s.formAbout("/setup/names", s.importedName("אמא"))
	form.Set("number", "+1 555 010 0002")
	s.accepts("/setup/names", form)
	s.hasMessages(1)
	if s.databaseHolds("לעציץ") {
		t.Error("the erased text is still in the database's files")
	}
}
