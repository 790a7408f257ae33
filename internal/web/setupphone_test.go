package web_test

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/web"
)

// newPhoneSite listens through a phone, and has no group yet.
func newPhoneSite(t *testing.T) *site {
	s := newSite(t).signInForSetup()
	must(t, config.RemoveGroup(s.Home, s.Settings.Current().Groups[0]))
	must(t, config.Set(s.Home, "whatsapp.enabled", false))
	must(t, config.Set(s.Home, "phone.enabled", true))
	must(t, config.Set(s.Home, "phone.listen", ":8781"))
	s.PhoneListener = func() web.PhoneListener { return web.PhoneListener{} }
	return s
}

func TestThePhonesRuleIsShownAndItsPostsAreExplained(t *testing.T) {
	t.Parallel()
	s := newPhoneSite(t)
	lacks(t, s.expect(s.get("/setup/phone"), http.StatusOK), "%evtprm2", `value="127.0.0.1"`)
	page := s.submit("/setup/phone", url.Values{"addresses": {"my phone"}}, http.StatusUnprocessableEntity)
	contains(t, page, `value="my phone"`, "must be an address", "Type the group&#39;s name")
	tooLong := url.Values{"addresses": {"127.0.0.2"}, "name": {strings.Repeat("x", 1000)}}
	contains(t, s.submit("/setup/phone", tooLong, http.StatusUnprocessableEntity), "must be at most")
	s.expectListed()

	for range 2 {
		s.submitAndArrive("/setup/phone", url.Values{"addresses": {"127.0.0.2"}, "name": {" Family "}})
	}
	s.expectListed("Family")
	count := func(outcome chat.Reason) {
		s.write(func(ctx context.Context, tx *store.Tx) error {
			return tx.CountNotifications(ctx, outcome, 1, tx.Now())
		})
	}
	count(chat.NotAllowed)
	contains(t, s.expect(s.get("/setup/phone"), http.StatusOK), "http://127.0.0.1:8781/v1/message", "%evtprm2",
		"{not_title}", "Waiting for the first", "which may have changed", `data-refresh="1000"`)
	count(chat.Accepted)
	page = s.expect(s.get("/setup/phone"), http.StatusOK)
	contains(t, page, "The first message has arrived")
	lacks(t, page, `data-refresh="1000"`)

	s.PhoneListener = func() web.PhoneListener { return web.PhoneListener{Failure: errors.New("listen: port in use")} }
	contains(t, s.expect(s.get("/setup/phone"), http.StatusOK), "Nothing can arrive", "port in use")
	s.submitAndArrive("/setup/phone/remove", url.Values{"name": {"Family"}})
	s.expectListed()
}

func TestAnOldFormKeepsAPhonesAddressThatWasChangedMeanwhile(t *testing.T) {
	t.Parallel()
	s := newPhoneSite(t)
	s.submitAndArrive("/setup/phone", url.Values{"addresses": {"127.0.0.2"}, "name": {"Family"}})
	must(t, config.Set(s.Home, "phone.allow", []string{"127.0.0.3"}))
	s.submitAndArrive("/setup/phone", url.Values{"addresses": {"127.0.0.2"}, "was": {"127.0.0.2"}, "name": {"Work"}})
	changed := url.Values{"addresses": {"127.0.0.4"}, "was": {"127.0.0.2"}}
	contains(t, s.submit("/setup/phone", changed, http.StatusUnprocessableEntity), "changed meanwhile")
	if allowed := s.Settings.Current().Phone.Allow; !slices.Equal(allowed, []string{"127.0.0.3"}) {
		t.Errorf("the allowed addresses are %v", allowed)
	}
	s.expectListed("Family", "Work")
}

func TestThePhonesStepIsClosedWithoutAPhone(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	s.expect(s.get("/setup/phone"), http.StatusSeeOther)
	s.submit("/setup/phone", url.Values{"addresses": {"127.0.0.2"}, "name": {"Family"}}, http.StatusConflict)
	s.expectListed(groupName)
}
