package setup_test

import (
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
)

func FuzzOnlyAMembersNumberPassesAsTheOwners(f *testing.F) {
	for _, typed := range []string{"+44 7700 900100", "+7700900100", "07700 900100", "+1 555 010 0001", " "} {
		f.Add(typed)
	}
	candidates := setup.OwnerCandidates{
		Members: []chat.Participant{groupMember("Dana", "447700900100", "1"), groupMember("Omer", "972505550100", "2")},
		Account: chat.Person{Phone: "15550100001"},
	}
	f.Fuzz(func(t *testing.T, typed string) {
		check := candidates.Check(typed)
		isMember := slices.Contains(numbersOf(candidates.Members), check.Phone)
		if isMember != (check.Problem == nil) {
			t.Errorf("%q has the problem %v", check.Phone, check.Problem)
		}
		if check.Phone == candidates.Account.Phone {
			t.Error("the bot's own number may be saved")
		}
		if check.Problem != nil && strings.ContainsAny(check.Problem.Error(), "\x1b\n") {
			t.Errorf("%q could control a terminal", check.Problem)
		}
	})
}

func FuzzWhatIsTypedForThePhoneCanBeSavedAndRead(f *testing.F) {
	f.Add("192.168.1.20, 10.0.0.0/8 fe80::1", " Book \"club\" ")
	f.Add("::ffff:10.0.0.1", "\u200fמשפחה")
	f.Add("fe80::1%\xbc", "Family")
	f.Fuzz(func(t *testing.T, typedAddresses, typedGroup string) {
		addresses, err := setup.ParsePhoneAddresses(typedAddresses)
		if err != nil {
			t.Skip()
		}
		name, err := setup.ParsePhoneGroup(typedGroup)
		if err != nil {
			t.Skip()
		}
		home := config.Home(t.TempDir())
		if err := config.Set(home, "phone.allow", addresses); err != nil {
			t.Fatal(err)
		}
		if err := config.AddGroup(home, name, ""); err != nil {
			t.Fatal(err)
		}
		settings, err := config.Load(home, nil)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(settings.Phone.Allow, addresses) {
			t.Errorf("%q were saved as %q", addresses, settings.Phone.Allow)
		}
		if want := strings.ToValidUTF8(name, "\uFFFD"); !config.SameGroupName(settings.Groups[0].Name, want) {
			t.Errorf("%q was saved as %q", want, settings.Groups[0].Name)
		}
	})
}
