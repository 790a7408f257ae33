package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/forget"
	"beckon/internal/store"
)

func TestWhatMembersWriteStaysText(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const markup = `"><marquee>`
	var member store.Member
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		member, err = tx.EnsureMember(ctx, chat.Person{Name: "name" + markup, Phone: "15550100003"})
		must(t, err)
		poll := store.Message{Group: s.group, Sender: member, ExternalID: "P", Time: time.Now(), Kind: chat.KindPoll,
			Text: chat.Poll{Question: "poll" + markup, Options: []string{"option" + markup}}.Text()}
		poll.ID, err = tx.AddMessage(ctx, poll)
		must(t, err)
		_, err = tx.AddReminder(ctx, store.Reminder{Group: s.group, Member: member, Subject: "reminder" + markup,
			Due: time.Now()})
		must(t, err)
		must(t, tx.AddSummary(ctx, store.Summary{Group: s.group, Kind: store.SummaryDigest, Range: poll.Range(),
			Text: "digest" + markup}))
		return tx.SetMute(ctx, s.group, member.ID, store.Forever())
	})
	s.asks(member, "question"+markup)
	s.write(func(ctx context.Context, tx *store.Tx) error {
		decisions, err := tx.Decisions(ctx, s.group, 1)
		must(t, err)
		asked, err := tx.Latest(ctx, store.Scope{Group: s.group, WithCalls: true}, 1)
		must(t, err)
		use := store.ToolUse{Name: "tool" + markup, Arguments: "arguments" + markup, Outcome: "outcome" + markup}
		return tx.AddToolUses(ctx, decisions[0].ID, asked[0], []store.ToolUse{use}, nil)
	})
	page := s.expect(s.get("/?q="+url.QueryEscape("search"+markup)), http.StatusOK)
	lacks(t, page, "<marquee", "ZgotmplZ")
	places := []string{
		"name", "poll", "option", "reminder", "digest", "question", "search", "tool", "arguments", "outcome",
	}
	for _, place := range places {
		contains(t, page, place+"&#34;&gt;&lt;marquee&gt;")
	}
}

func TestResetCapAndUnmute(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.asks(s.dana, "when?")
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetMute(ctx, s.group, s.dana.ID, store.Forever())
	})
	contains(t, s.expect(s.get("/"), http.StatusOK), "1 of 30", "Unmute Dana")
	member := fmt.Sprint(s.dana.ID)
	s.expect(s.post(url.Values{"do": {"unmute"}, "member": {member}}), http.StatusBadRequest)
	s.expect(s.post(url.Values{"do": {"unmute"}, "group": {groupAddress}, "member": {"99"}}), http.StatusBadRequest)
	s.expect(s.post(url.Values{"do": {"off"}, "group": {"Chess"}}), http.StatusNotFound)
	s.expect(s.post(url.Values{"do": {"explode"}}), http.StatusBadRequest)
	s.expect(s.post(url.Values{"do": {"unmute"}, "group": {groupAddress}, "member": {member}}), http.StatusSeeOther)
	s.expect(s.post(url.Values{"do": {"reset-cap"}, "group": {groupAddress}}), http.StatusSeeOther)
	contains(t, s.expect(s.get("/"), http.StatusOK), "0 of 30", "No one is muted")
}

func TestALivePageHasOneGroupAndASavedOneHasAll(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.asks(s.dana, "about books")
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		s.group, err = tx.EnsureGroup(ctx, "Old & gone", "")
		return err
	})
	s.asks(s.dana, "about old times")
	lacks(t, s.expect(s.get("/"), http.StatusOK), "about old times")
	unlisted := s.expect(s.get("/?group=Old+%26+gone"), http.StatusOK)
	contains(t, unlisted, "about old times", "not listed")
	lacks(t, unlisted, "about books", `value="reset-cap"`)

	path := filepath.Join(t.TempDir(), "page.html")
	must(t, s.Save(t.Context(), path))
	saved, err := os.ReadFile(path)
	must(t, err)
	contains(t, string(saved), "about books", "about old times", `href="#group-1"`)
}

func TestAnImportedHistoryIsNotMistakenForAListedGroupOfItsName(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		s.group, err = tx.EnsureGroup(ctx, "Choir", "")
		return err
	})
	s.asks(s.dana, "about songs")
	const choir = "120363000000000002@g.us"
	s.write(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.EnsureGroup(ctx, "Singers", choir)
		return err
	})
	must(t, config.AddGroup(s.Home, "Choir", choir))
	imported := s.expect(s.get("/?group=Choir"), http.StatusOK)
	contains(t, imported, "about songs", "not listed")
	lacks(t, imported, `id="switch"`)
}

func TestARefreshShowsOnlyTheGroupsOwnMessages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var elsewhere chat.MessageID
	s.write(func(ctx context.Context, tx *store.Tx) error {
		other, err := tx.EnsureGroup(ctx, "Other", "")
		must(t, err)
		elsewhere, err = tx.AddMessage(ctx, store.Message{
			Group: other, Sender: s.dana, Time: time.Now(), Kind: chat.KindText, Text: "said elsewhere",
		})
		return err
	})
	search := fmt.Sprintf("q=x&hits=%d", elsewhere)
	contains(t, s.expect(s.get("/?group=Other&"+search), http.StatusOK), "said elsewhere")
	lacks(t, s.expect(s.get("/?"+search), http.StatusOK), "said elsewhere")
	s.expect(s.get("/?q=x&hits=1-two"), http.StatusBadRequest)
	s.expect(s.get("/?q=x&hits=1"+strings.Repeat("-1", 20)), http.StatusBadRequest)
}

func TestWithoutABotThePageTellsWhyAndShowsNothingOverdue(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Running = func() (bool, error) { return false, nil }
	s.Tidy = (&forget.Janitor{DB: s.DB, Settings: s.Settings, Log: s.Log, Retract: func(context.Context, []string) (bool, error) { return true, nil }}).Finish
	s.write(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.AddMessage(ctx, store.Message{
			Group: s.group, Sender: s.dana, Time: time.Now(), Kind: chat.KindText, Text: "door code 4711",
			Expires: time.Now().Add(-time.Second),
		})
		must(t, err)
		return tx.SetLinkStatus(ctx, chat.LinkStatus{State: chat.LinkLoggedOut, Cause: "It was unlinked.",
			Remedy: "Link again."}, time.Now())
	})
	page := s.expect(s.get("/?q=door"), http.StatusOK)
	contains(t, page, "logged out", "It was unlinked.", "Link again.", "Nothing found")
	lacks(t, page, "door code")

	must(t, config.RemoveGroup(s.Home, s.Settings.Current().Groups[0]))
	contains(t, s.expect(s.get("/"), http.StatusOK), "No groups yet")
}

func TestThePageAndTheMetricsTellThatMessagesCannotBeStored(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_WHATSAPP_ENABLED=false", "BECKON_PHONE_ENABLED=true")
	s.ProbeStorage = s.DB.Probe
	lacks(t, s.expect(s.get("/"), http.StatusOK), "Storage:")
	contains(t, s.expect(s.get("/metrics"), http.StatusOK), "beckon_healthy 1\n")
	must(t, os.Remove(s.Home.Database()))
	contains(t, s.expect(s.get("/"), http.StatusOK), "Storage: missing", "was deleted")
	contains(t, s.expect(s.get("/metrics"), http.StatusOK),
		"beckon_healthy 0\n", `beckon_part_state{part="storage",state="missing"} 1`)
}

func TestMetricsParseAndNameNoOne(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_PHONE_ENABLED=true")
	must(t, config.AddGroup(s.Home, "Never heard", "120363000000000002@g.us"))
	s.asks(s.dana, "a private matter")
	s.write(func(ctx context.Context, tx *store.Tx) error {
		must(t, tx.CountNotifications(ctx, chat.Accepted, 3, time.Now()))
		return tx.SetLinkStatus(ctx, chat.LinkStatus{State: chat.LinkBanned, Cause: "a private cause"}, time.Now())
	})
	s.session = ""
	text := s.expect(s.get("/metrics"), http.StatusOK)
	health := s.expect(s.get("/healthz"), http.StatusServiceUnavailable)
	lacks(t, text+health, groupName, "Never heard", "1203630", "Dana", "1555", "private")
	contains(t, text, "beckon_healthy 0\n", `beckon_part_state{part="link",state="banned"} 1`,
		`beckon_group_cap{group="1",period="hour"} 30`)

	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	must(t, err)
	if got := families["beckon_group_messages"].GetMetric(); len(got) != 1 || got[0].GetGauge().GetValue() != 1 {
		t.Errorf("messages: %v", got)
	}
	if got := families["beckon_phone_posts_total"].GetMetric(); len(got) != 1 || got[0].GetCounter().GetValue() != 3 {
		t.Errorf("posts: %v", got)
	}
}

func TestTheTabOfALostGroupIsMarked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, config.AddGroup(s.Home, "Choir", "2002@g.us"))
	lacks(t, s.expect(s.get("/"), http.StatusOK), "not a member")
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetRoom(ctx, chat.Room{Address: groupAddress, Name: groupName})
	})
	page := s.expect(s.get("/"), http.StatusOK)
	contains(t, page, `<bdi>Choir</bdi> <span class="state held">not a member`)
	lacks(t, page, "was not in this group")
}
