package web

import (
	"net/http"
	"net/netip"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/setup"
)

const maxPhoneFormBytes = 32 << 10

// PhoneListener tells how this process's receiver of notifications stands. It is zero if none was started.
type PhoneListener struct {
	Address netip.AddrPort
	// Failure is why it could not listen.
	Failure error
}

// phonePage asks for the phone and the group, and then shows the phone's rule and what has come of it.
type phonePage struct {
	frame
	Form   phoneForm
	Advice string
	Listed listedGroups
	// Rules are empty until a group is listed.
	Rules []setup.PhoneRule
	// UnknownHost is the placeholder in the rules' URL, if it has one.
	UnknownHost string
	// Trouble is why nothing can arrive.
	Trouble  string
	Accepted control.FeedCount
	Refused  []refusedPosts
}

type phoneForm struct {
	// Was is what the field for the addresses first showed.
	Addresses, Was, AddressesError string
	// Variable sets the addresses, if it is not empty.
	Variable        string
	Name, NameError string
}

type refusedPosts struct {
	control.FeedCount
	Explanation, Advice string
}

func (s *Server) readPhonePage(r *http.Request, f frame) (phonePage, error) {
	settings := s.Settings.Current()
	rooms, err := s.DB.Rooms(r.Context())
	if err != nil {
		return phonePage{}, err
	}
	addresses := setup.ChosenPhoneAddresses(s.Settings)
	p := phonePage{
		frame: f, Advice: setup.PhoneAddressAdvice, Listed: describeListedGroups(rooms, settings, setup.StepPhone),
		Form: phoneForm{Addresses: addresses, Was: addresses, Variable: s.Settings.OverridingVariable("phone.allow")},
	}
	if len(settings.Groups) == 0 {
		return p, nil
	}
	p.showRules(s.PhoneListener(), settings)
	p.showFeed(f.Status.Phone)
	if p.Accepted.Count == 0 {
		p.pollAt(p.Address)
	}
	return p, nil
}

func (p *phonePage) showRules(listener PhoneListener, settings *config.Settings) {
	url := setup.PhoneURL(listener.Address, settings.Phone)
	p.Rules = setup.PhoneRules(url)
	if strings.Contains(url, setup.UnknownHost) {
		p.UnknownHost = setup.UnknownHost
	}
	switch {
	case listener.Failure != nil:
		p.Trouble = "Beckon can't " + listener.Failure.Error() + "."
	case !p.Status.Running:
		p.Trouble = `The bot isn't running. Run "beckon start" on its computer.`
	}
}

func (p *phonePage) showFeed(feed control.FeedStatus) {
	for _, count := range feed.Posts {
		if count.Outcome == chat.Accepted {
			p.Accepted = count
			continue
		}
		explanation := phrase.English().Reasons[count.Outcome]
		p.Refused = append(p.Refused, refusedPosts{count, explanation, setup.RefusedPostAdvice(count.Outcome)})
	}
}

func (s *Server) handleSetupPhone(w http.ResponseWriter, r *http.Request, f frame) error {
	if !s.Settings.Current().Phone.Enabled {
		http.Redirect(w, r, setupSection().Path, http.StatusSeeOther)
		return nil
	}
	p, err := s.readPhonePage(r, f)
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setup-phone", p)
}

// handleSavePhone saves the addresses if they were changed, and adds the group if one is named.
func (s *Server) handleSavePhone(w http.ResponseWriter, r *http.Request, f frame) error {
	if !s.Settings.Current().Phone.Enabled {
		return refusal{http.StatusConflict, "Beckon isn't set to listen through a phone. See the step Purpose."}
	}
	form, err := readForm(w, r, maxPhoneFormBytes)
	if err != nil {
		return err
	}
	p, err := s.readPhonePage(r, f)
	if err != nil {
		return err
	}
	addresses := p.Form.takeAddresses(form.Get("addresses"), form.Get("was"))
	name := p.Form.takeName(form.Get("name"), len(p.Listed.Groups) == 0)
	if p.Form.AddressesError != "" || p.Form.NameError != "" {
		return sendPage(w, http.StatusUnprocessableEntity, "setup-phone", p)
	}
	if addresses != nil {
		if err := setup.AllowPhones(s.Home, s.Settings, addresses); err != nil {
			return refusal{http.StatusConflict, "Nothing was saved. " + asSentence(err)}
		}
	}
	if name != "" {
		if _, err := s.groupList().AddByName(r.Context(), name); err != nil {
			return refusal{http.StatusConflict, "The group was not added. " + asSentence(err)}
		}
	}
	s.Log.Info("changed from the dashboard", "control", "phone")
	next := f.Address
	if len(p.Rules) == 0 {
		// The rule appears above the form, and only a new address makes the browser scroll there.
		next += "?show=rule"
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}

// takeAddresses puts what was typed in the form, and returns the addresses to save. It returns nil if the field
// was left alone, and if it is refused.
func (f *phoneForm) takeAddresses(typed, was string) []string {
	saved := f.Was
	if typed == was && was != "" {
		return nil
	}
	f.Addresses = typed
	addresses, err := setup.ParsePhoneAddresses(typed)
	if err != nil {
		f.AddressesError = asSentence(err)
		return nil
	}
	if saved != was && saved != "" && saved != strings.Join(addresses, ", ") {
		f.AddressesError = "This was changed meanwhile to “" + saved + "”. Save again to use yours instead."
		return nil
	}
	return addresses
}

// takeName puts what was typed in the form, and returns the name of the group to add, or nothing.
func (f *phoneForm) takeName(typed string, isRequired bool) string {
	f.Name = typed
	if typed == "" && !isRequired {
		return ""
	}
	name, err := setup.ParsePhoneGroup(typed)
	if err != nil {
		f.NameError = asSentence(err)
	}
	return name
}
