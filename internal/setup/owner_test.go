package setup_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/store"
)

// hears lists a room with its members.
func (a *linkedAccount) hears(address chat.Address, members ...chat.Participant) {
	room := chat.Room{Address: address, Name: string(address), Members: members}
	a.adds(a.joins(room), "")
	a.write(func(tx *store.Tx) error { return tx.SetRoomMembers(a.t.Context(), room, true) })
}

func (a *linkedAccount) candidates() setup.OwnerCandidates {
	candidates, err := setup.ReadOwnerCandidates(a.t.Context(), a.DB.Reader, a.Settings.Current())
	a.must(err)
	return candidates
}

func groupMember(name, phone, lid string) chat.Participant {
	return chat.Participant{Person: chat.Person{Name: name, Phone: phone, LID: lid}}
}

func numbersOf(members []chat.Participant) []string {
	var numbers []string
	for _, member := range members {
		numbers = append(numbers, member.Phone)
	}
	return numbers
}

func TestTheOwnerIsPickedAmongTheListedGroupsMembers(t *testing.T) {
	a := newLinkedAccount(t)
	if a.candidates().AreKnown() {
		t.Error("members are known before a group is listed")
	}
	zoe := groupMember("Zoe", "15550100004", "4")
	hidden := groupMember("", "", "7")
	zoeAsAdmin := zoe
	zoeAsAdmin.Admin = true
	a.hears("1@g.us", groupMember("", "15550100002", ""), groupMember("", dedicatedNumber, "1"), zoeAsAdmin, hidden)
	a.hears("2@g.us", zoe, hidden, groupMember("Ben", "15550100005", ""), groupMember("ana", "15550100006", ""))
	candidates := a.candidates()
	want := []string{"15550100004", "15550100006", "15550100005", "15550100002"}
	if got := numbersOf(candidates.Members); !slices.Equal(got, want) || candidates.Hidden != 1 {
		t.Errorf("got %v and %d hidden, want %v and 1", got, candidates.Hidden, want)
	}
}

func TestATypedNumberIsCheckedAgainstTheMembers(t *testing.T) {
	const british, alike = "447700900100", "15550900100"
	a := newLinkedAccount(t)
	a.hears("1@g.us", groupMember("Al", alike, ""), groupMember("Bea", british, ""), groupMember("", "15551900100", ""))
	candidates := a.candidates()
	for _, c := range []struct {
		typed, phone, problem string
		suggested             []string
	}{
		{"+44 7700 900100", british, "", nil},
		{"+7700900100", "7700900100", "no member of the chosen groups", []string{british, alike}},
		{"07700 900100", "", "local number", []string{british, alike}},
		{"+4407700900100", "4407700900100", "country code", []string{british, alike}},
		{"+1 555 010 0099", "15550100099", "no member", nil},
		{"+" + dedicatedNumber, "", "the bot's number", nil},
		{" ", "", "type your number", nil},
		{strings.Repeat("7", 101), "", "too long", nil},
	} {
		check := candidates.Check(c.typed)
		problem := ""
		if check.Problem != nil {
			problem = check.Problem.Error()
		}
		isExplained := strings.Contains(problem, c.problem) && (problem == "") == (c.problem == "")
		if check.Phone != c.phone || !isExplained || !slices.Equal(numbersOf(check.Suggestions), c.suggested) {
			t.Errorf("%q: got %+v", c.typed, check)
		}
	}
}

func TestADedicatedNumberKeepsAnOwner(t *testing.T) {
	a := newLinkedAccount(t)
	a.must(a.Settings.AddOwner("15550100002"))
	a.must(a.Settings.AddOwner("15550100003"))
	a.must(a.Settings.AddOwner("15550100003"))
	a.must(a.Settings.RemoveOwner("15550100002"))
	a.must(a.Settings.RemoveOwner("15550100002"))
	if err := a.Settings.RemoveOwner("15550100003"); !errors.Is(err, config.ErrOnlyOwner) {
		t.Errorf("removing the only owner gave %v", err)
	}
	if owners := a.Settings.Current().Owners; !slices.Equal(owners, []string{"15550100003"}) {
		t.Errorf("the owners are %v", owners)
	}
	a.must(config.Set(a.Home, "whatsapp.own_number", true))
	a.must(a.Settings.RemoveOwner("15550100003"))
}

func TestAVariableThatSetsTheOwnersOrThePhoneIsNamed(t *testing.T) {
	a := newLinkedAccount(t, "BECKON_OWNERS=+15550100002", "WHATSAPP_ALLOWED_IPS=127.0.0.1")
	for variable, err := range map[string]error{
		"BECKON_OWNERS":        a.Settings.AddOwner("15550100003"),
		"WHATSAPP_ALLOWED_IPS": setup.AllowPhones(a.Home, a.Settings, []string{"127.0.0.2"}),
	} {
		if err == nil || !strings.Contains(err.Error(), variable) {
			t.Errorf("got %v, want it to name %s", err, variable)
		}
	}
	a.must(setup.AllowPhones(a.Home, a.Settings, []string{"127.0.0.1"}))
}
