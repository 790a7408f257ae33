package web_test

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const (
	privacyAddress      = "/setup/privacy"
	groupPrivacyAddress = privacyAddress + "?group=" + groupAddress + "&for=group"
	oneDay              = 24 * time.Hour
)

func newPrivacySite(t *testing.T, environ ...string) *site {
	s := newSite(t, environ...).signInForSetup()
	s.WakeWorkers = func() {}
	return s
}

// hasMessagesAged stores a message of each age.
func (s *site) hasMessagesAged(group chat.GroupID, ages ...time.Duration) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		for _, age := range ages {
			m := store.Message{Group: group, Sender: s.dana, Time: time.Now().Add(-age), Kind: chat.KindText, Text: "hi"}
			if _, err := tx.AddMessage(ctx, m); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestThePrivacySettingsAreSavedForAllGroupsOrOne(t *testing.T) {
	t.Parallel()
	s := newPrivacySite(t)
	page := s.expect(s.get(privacyAddress), http.StatusOK)
	fields, err := s.Settings.ReadFields(config.PrivacyFields(), nil)
	must(t, err)
	for _, field := range fields {
		contains(t, page, `name="`+field.Key+`"`)
	}
	s.submit(privacyAddress, url.Values{"web_fetch": {"true"}, "was.web_fetch": {"false"}}, http.StatusSeeOther)
	own := url.Values{"mode": {"observe"}, "was.mode": {"reply"}, "recall": {"false"}, "was.recall": {"true"}}
	s.submit(groupPrivacyAddress, own, http.StatusSeeOther)
	all, group := s.Settings.Current().Bot, s.Settings.Current().Groups[0].Bot
	if !all.WebFetch || !all.Recall || all.Mode != config.ModeReply {
		t.Errorf("all groups have %+v", all)
	}
	if !group.WebFetch || group.Recall || group.Mode != config.ModeObserve {
		t.Errorf("the group has %+v", group)
	}
	contains(t, s.expect(s.get(privacyAddress), http.StatusOK), "Set separately in <bdi>"+groupName)
}

func TestARefusedPrivacyFormSavesNothing(t *testing.T) {
	t.Parallel()
	s := newPrivacySite(t, "BECKON_BOT_MODE=reply")
	before := s.fileText(s.Home.Settings())
	for _, c := range []struct {
		address, key, was, text string
		status                  int
		shows                   string
	}{
		{privacyAddress, "recall", "true", "true\npersona = 'x'", 422, "Must be true or false"},
		{privacyAddress, "retention", "0s", "6m", 422, "does not mean months"},
		{privacyAddress, "mode", "reply", "observe", 422, "BECKON_BOT_MODE"},
		{privacyAddress, "persona", "", "beckon.toml", 400, "only what it shows"},
		{privacyAddress + "?for=group", "recall", "true", "false", 404, "isn't listed"},
		{privacyAddress + "?group=Chess&for=group", "recall", "true", "false", 404, "isn't listed"},
	} {
		form := url.Values{"web_fetch": {"true"}, "was.web_fetch": {"false"}, c.key: {c.text}, "was." + c.key: {c.was}}
		contains(t, s.submit(c.address, form, c.status), c.shows)
		if s.fileText(s.Home.Settings()) != before {
			t.Fatalf("%s: the file was changed", c.key)
		}
	}
	must(t, os.WriteFile(s.Home.Settings(), []byte("[bot"), 0o600))
	contains(t, s.expect(s.get(privacyAddress), http.StatusOK), "can't be edited now")
	s.submit(privacyAddress, url.Values{"recall": {"false"}}, http.StatusConflict)
}

func TestAShorterRetentionFirstSaysWhatWouldGo(t *testing.T) {
	t.Parallel()
	s := newPrivacySite(t)
	var imported chat.GroupID
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		imported, err = tx.EnsureGroup(ctx, "<Choir>", "")
		return err
	})
	s.hasMessagesAged(s.group, time.Hour, 10*oneDay, 40*oneDay, 400*oneDay)
	s.hasMessagesAged(imported, time.Hour, 50*oneDay)
	before := s.fileText(s.Home.Settings())
	form := url.Values{"retention": {"30d"}, "was.retention": {"0s"}, "recall": {"false"}, "was.recall": {"true"}}
	contains(t, s.submit(privacyAddress, form, http.StatusUnprocessableEntity), "3 messages would be erased",
		"2 in <bdi>"+groupName, "1 in <bdi>&lt;Choir&gt;", "30 days old", `name="erase" value="30d"`)

	form.Set("erase", "30d")
	form.Set("retention", "7d")
	contains(t, s.submit(privacyAddress, form, http.StatusUnprocessableEntity), "4 messages would be erased")
	if s.fileText(s.Home.Settings()) != before {
		t.Fatal("the file was changed without an agreement")
	}

	form.Set("erase", "7d")
	s.submit(privacyAddress, form, http.StatusSeeOther)
	if bot := s.Settings.Current().Bot; bot.Retention != 7*oneDay || bot.Recall {
		t.Errorf("the retention is %v, and recall %v", bot.Retention, bot.Recall)
	}
	s.submit(privacyAddress, url.Values{"retention": {"365d"}, "was.retention": {"7d"}}, http.StatusSeeOther)
	s.submit(privacyAddress, url.Values{"retention": {"0s"}, "was.retention": {"365d"}}, http.StatusSeeOther)
}

func TestGoingBackToAShorterRetentionForAllAsksToo(t *testing.T) {
	t.Parallel()
	s := newPrivacySite(t)
	must(t, config.Set(s.Home, "bot.retention", "45d"))
	s.hasMessagesAged(s.group, 50*oneDay)
	contains(t, s.expect(s.get(groupPrivacyAddress), http.StatusOK), `<option value="45d" selected>`)
	s.submit(groupPrivacyAddress, url.Values{"retention": {"0s"}, "was.retention": {"45d"}}, http.StatusSeeOther)

	forAll := url.Values{"retention": {"7d"}, "was.retention": {"45d"}}
	contains(t, s.submit(privacyAddress, forAll, http.StatusUnprocessableEntity), "No message would be erased now")
	back := url.Values{"retention": {"0s"}, "was.retention": {"0s"}, "inherit.retention": {"on"}}
	contains(t, s.submit(groupPrivacyAddress, back, http.StatusUnprocessableEntity), "1 message would be erased")
}

func TestThePrivacyPageMakesNoSettingsFile(t *testing.T) {
	t.Parallel()
	s := newPrivacySite(t)
	must(t, os.Remove(s.Home.Settings()))
	s.expect(s.get(privacyAddress), http.StatusSeeOther)
	s.submit(privacyAddress, url.Values{"recall": {"false"}, "was.recall": {"true"}}, http.StatusConflict)
	s.submit(meaningAddress, url.Values{"embeddings.name": {"e5"}}, http.StatusConflict)
	if setup.HasSettingsFile(s.Home) {
		t.Error("there is a settings file, so the first step counts as done")
	}
}
