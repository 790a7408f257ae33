package setup_test

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const dedicatedNumber = "15550100001"

// linkedAccount is a dedicated number that is linked, and has no listed group and no owner.
type linkedAccount struct {
	setup.GroupList
	t *testing.T
}

func newLinkedAccount(t *testing.T, environ ...string) *linkedAccount {
	a := &linkedAccount{t: t}
	a.Home = config.Home(t.TempDir())
	a.must(config.Init(a.Home, config.PresetCommunity, []string{"Beckon"}))
	var err error
	a.Settings, err = config.NewLive(a.Home, environ, nil)
	a.must(err)
	a.DB = storetest.Open(t)
	a.write(func(tx *store.Tx) error {
		return tx.SetAccount(t.Context(), chat.Person{Phone: dedicatedNumber, LID: "1"})
	})
	return a
}

func (a *linkedAccount) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a *linkedAccount) write(change func(*store.Tx) error) {
	a.t.Helper()
	a.must(a.DB.Write(a.t.Context(), change))
}

// joins stores a room as the link would.
func (a *linkedAccount) joins(room chat.Room) store.Room {
	a.write(func(tx *store.Tx) error { return tx.SetRoom(a.t.Context(), room) })
	stored, _, err := a.DB.Room(a.t.Context(), room.Address)
	a.must(err)
	return stored
}

func (a *linkedAccount) rooms() []store.Room {
	rooms, err := a.DB.Rooms(a.t.Context())
	a.must(err)
	return rooms
}

// imports stores a history that has a name and no address.
func (a *linkedAccount) imports(name string) (group chat.GroupID) {
	ctx := a.t.Context()
	a.write(func(tx *store.Tx) (err error) {
		group, err = tx.EnsureGroup(ctx, name, "")
		a.must(err)
		_, err = tx.AddMessage(ctx, store.Message{Group: group, Time: time.Now(), Kind: chat.KindText, Text: "hello"})
		return err
	})
	return group
}

func (a *linkedAccount) adds(room store.Room, past string) setup.AddedGroup {
	added, err := a.Add(a.t.Context(), room, past)
	a.must(err)
	return added
}

func (a *linkedAccount) plans(room store.Room) setup.GroupPlan {
	plan, err := a.Plan(a.t.Context(), a.rooms(), room)
	a.must(err)
	return plan
}

func TestAnImportedChatGoesOnlyToTheGroupThatTheOwnerNamed(t *testing.T) {
	a := newLinkedAccount(t)
	imported := a.imports("Family")
	namesake := a.joins(chat.Room{Address: "1@g.us", Name: "Family"})
	family := a.joins(chat.Room{Address: "2@g.us", Name: "Family"})
	if plan := a.plans(namesake); plan.Import != "Family" {
		t.Errorf("the plan is %+v, want a question about the import", plan)
	}
	if added := a.adds(namesake, "Work"); added != (setup.AddedGroup{Name: "Family (2)", Import: "Family"}) {
		t.Errorf("the namesake was added as %+v", added)
	}
	if added := a.adds(family, "family"); !added.Adopted || added.Name != "Family" {
		t.Errorf("the group was added as %+v", added)
	}
	stored, err := a.DB.Group(t.Context(), imported)
	a.must(err)
	if stored.Address != family.Address {
		t.Errorf("the import belongs to %q", stored.Address)
	}
	if plan := a.plans(family); plan.HasQuestions() {
		t.Errorf("a listed group has the plan %+v", plan)
	}
}

func TestGroupsWithOneNameAreToldApart(t *testing.T) {
	a := newLinkedAccount(t)
	first := a.joins(chat.Room{Address: "1@g.us", Name: "Parents"})
	second := a.joins(chat.Room{Address: "2@g.us", Name: "parents "})
	a.joins(chat.Room{Address: "3@g.us", Name: "Zumba"})
	a.adds(first, "")
	offers := setup.OfferGroups(a.rooms(), a.Settings.Current())
	if len(offers) != 2 || !offers[0].SharesName || offers[1].SharesName {
		t.Fatalf("the offers are %+v", offers)
	}
	if details := strings.Join(offers[0].Details(), ", "); details != "0 members, id 2@g.us" {
		t.Errorf("the details are %q", details)
	}
	if added := a.adds(second, ""); !strings.HasSuffix(added.Name, "(2)") {
		t.Errorf("the second group is called %q", added.Name)
	}
}

func TestAnnouncementsAreOfferedAndTheirRemovalIsExplained(t *testing.T) {
	a := newLinkedAccount(t)
	a.imports("School")
	school := a.joins(chat.Room{Address: "1@g.us", Name: "School", Community: "9@g.us", Announcements: true})
	class := a.joins(chat.Room{Address: "2@g.us", Name: "Class 3", Community: "9@g.us"})
	if plan := a.plans(class); plan.Announcements != school || !plan.ListsAnnouncements {
		t.Fatalf("the plan is %+v", plan)
	}
	a.adds(class, "")
	added, err := a.ReadAnnouncements(t.Context(), class.Address, school)
	a.must(err)
	if added.Adopted {
		t.Error("the announcement group took an import that the owner didn't give it")
	}
	settings := a.Settings.Current()
	for i, want := range []string{"answers that repeat announcements", "Other groups stop drawing"} {
		effects := strings.Join(setup.RemovalEffects(a.rooms(), settings, settings.Groups[i]), " ")
		if !strings.Contains(effects, want) || !strings.Contains(effects, "history is kept") {
			t.Errorf("removing %s: %q lacks %q", settings.Groups[i].Name, effects, want)
		}
	}
}

func TestAGroupThatAVariableListsIsNotRemoved(t *testing.T) {
	a := newLinkedAccount(t, "WHATSAPP_GROUP_NAME=Family")
	err := a.Remove(t.Context(), a.Settings.Current().Groups[0])
	if err == nil || !strings.Contains(err.Error(), "WHATSAPP_GROUP_NAME") {
		t.Errorf("got %v, want the variable's name", err)
	}
}
