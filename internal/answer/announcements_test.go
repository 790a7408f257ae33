package answer

import (
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/store"
)

func TestTheFirstRequestHasTheLatestAnnouncementsAndTheBestMatches(t *testing.T) {
	for _, window := range []int{4096, 100000} {
		t.Run(fmt.Sprint(window), func(t *testing.T) {
			r := newCommunityRig(t, "[model]", fmt.Sprint("context_tokens = ", window))
			r.broadcasts(gateAnnouncement)
			r.broadcastsMore()
			r.broadcasts("The picnic is cancelled")
			r.chatter()
			prompt := r.promptForAdmin("what is the gate code?")
			for _, wanted := range []string{"<community_announcements>", gateCode, "The picnic is cancelled", "filler 69"} {
				contains(t, prompt, wanted)
			}
			request := r.requests[0]
			if tokens := model.Tokens(request.System + request.Prompt); tokens > window {
				t.Errorf("the request has %d tokens", tokens)
			}
		})
	}
}

func TestOnlyTheAnnouncementsOfTheGroupsOwnCommunityAreRead(t *testing.T) {
	r := newCommunityRig(t)
	announcement := r.broadcasts(gateAnnouncement)
	commenter := chat.Person{Phone: "15550100077", Name: "Hidden"}
	reaction := r.messageIn(news, commenter, "👍")
	reaction.Action = chat.React
	reaction.Target = chat.Ref{ID: announcement.ID, Author: admin()}
	r.receive(reaction)
	earlyEdit := r.messageIn(news, commenter, "secret gate code in an edited comment")
	earlyEdit.Action = chat.Edit
	earlyEdit.Target = chat.Ref{ID: "never seen"}
	r.receive(earlyEdit)
	private := []chat.Message{
		r.commentsOn(announcement, commenter, "secret gate code in a comment"),
		r.commentsOn(announcement, admin(), "secret gate code in an admin's comment"),
		r.receive(r.messageIn(news, commenter, "secret gate code in a comment on nothing")),
		r.broadcasts("@claude is the gate code secret?"),
		r.broadcasts("!mute secret gate code"),
		r.receive(r.messageIn(choir, omer(), "secret gate code of the choir")),
		r.receive(r.messageIn(otherNews, admin(), "secret gate code of another community")),
	}
	r.modelSays("secret gate code in an answer")
	r.run()

	around := func(m chat.Message) string { return fmt.Sprintf(`{"around": %d}`, r.storedIn(m).ID) }
	byID := fmt.Sprintf(`{"message": %d}`, r.storedIn(announcement).ID)
	read := r.promptForAdmin("what is the gate code?")
	contains(t, read, gateCode)
	read += r.resultOf("search_history", `{"queries": ["gate code", "secret", "Hidden"]}`).Text
	read += r.resultOf("read_messages", around(announcement)).Text
	read += r.resultOf("read_messages", `{"sender": "Hidden"}`).Text
	for _, m := range private {
		equal(t, m.Text, r.resultOf("read_messages", around(m)).Text, "No message has that id.")
	}
	for _, name := range []string{"read_responses", "open_attachment"} {
		contains(t, r.resultOf(name, byID).Text, "Only its text can be read here.")
	}
	for _, unwanted := range []string{"secret", "Hidden", "👍", "1555010"} {
		lacks(t, read, unwanted)
	}
}

func TestNothingFlowsFromAGroupThatReadsAnnouncements(t *testing.T) {
	r := newCommunityRig(t)
	r.broadcasts("Welcome")
	message := r.says(gateAnnouncement)
	for _, address := range []chat.Address{news, choir} {
		results := r.modelUses("OK", round{
			"search_history", `{"queries": ["gate code"]}`, "read_messages", fmt.Sprintf(`{"around": %d}`, r.idOf(message)),
		})
		r.receive(r.messageIn(address, admin(), "@claude what is the gate code?"))
		r.onlyPost()
		equal(t, "results", len(*results), 2)
		lacks(t, fmt.Sprint(r.lastPrompt(), *results), gateCode)
	}
}

func TestToolsReachOlderAnnouncements(t *testing.T) {
	r := newCommunityRig(t)
	announcement := r.broadcasts(gateAnnouncement)
	r.broadcasts("Bring a torch")
	r.broadcastsMore()

	found := r.resultOf("search_history", `{"queries": ["boathouse"], "sender": "Avi"}`).Text
	lacks(t, r.lastPrompt(), gateCode)
	lacks(t, r.lastPrompt(), "a search would find nothing more")
	contains(t, found, "announcement group")
	contains(t, found, gateCode)
	lacks(t, r.resultOf("search_history", `{"queries": ["boathouse"], "sender": "Dana"}`).Text, gateCode)

	around := r.resultOf("read_messages", fmt.Sprintf(`{"around": %d}`, r.storedIn(announcement).ID)).Text
	contains(t, around, gateCode)
	contains(t, around, "Bring a torch")
}

func TestAskAndTheQuoteRouteReadAnnouncements(t *testing.T) {
	r := newCommunityRig(t, "[model]", `backend = "none"`)
	announcement := r.broadcasts(gateAnnouncement)
	r.says("the gate is stuck")
	r.says("@claude what is the gate code?")
	quotes := r.onlyPost().Text
	contains(t, quotes, "the gate is stuck\nFrom the community's announcements:\n> Avi, ")
	contains(t, quotes, gateCode)

	listed, _ := r.Infer.Settings.Current().Listed(bookClub)
	answer, err := r.Ask(t.Context(), listed.Bot, r.group(), "what is the gate code?")
	r.must(err)
	contains(t, answer, gateCode)

	r.changesAnnouncement(announcement, chat.Delete, "")
	lacks(t, r.clubHistory(), gateCode)
}

func TestAReaderWithoutRecallGetsOnlyTheLatestAnnouncements(t *testing.T) {
	r := newCommunityRig(t)
	r.setInGroup(bookClub, "recall = false")
	r.broadcasts(gateAnnouncement)
	r.broadcastsMore()
	prompt := r.promptForAdmin("what is the gate code?")
	contains(t, prompt, "bulletin 11")
	lacks(t, prompt, gateCode)
	lacks(t, r.offered(), "search_history")

	r.must(config.Set(r.home, "model.backend", "none"))
	r.says("@claude what is the gate code?")
	lacks(t, r.onlyPost().Text, gateCode)
}

// waysToLoseAnAnnouncement has each way in which an announcement goes, or the book club may no longer read it.
func waysToLoseAnAnnouncement() map[string]func(r *rig, announcement chat.Message) {
	return map[string]func(*rig, chat.Message){
		"deleted": func(r *rig, m chat.Message) { r.changesAnnouncement(m, chat.Delete, "") },
		"edited":  func(r *rig, m chat.Message) { r.changesAnnouncement(m, chat.Edit, "Never mind") },
		"forgotten": func(r *rig, m chat.Message) {
			r.forgetsAnnouncer(r.storedIn(m))
			r.runJanitor()
		},
		"expired": func(r *rig, _ chat.Message) {
			r.clock.Advance(2 * time.Minute)
			r.runJanitor()
		},
		"recall is off there": func(r *rig, _ chat.Message) { r.setInGroup(news, "recall = false") },
		"the setting is off":  func(r *rig, _ chat.Message) { r.must(config.SetReadAnnouncements(r.home, bookClub, false)) },
		"unlisted": func(r *rig, _ chat.Message) {
			r.must(config.RemoveGroup(r.home, config.Group{Name: "News", Address: news}))
		},
		"unlinked": func(r *rig, _ chat.Message) {
			r.write(func(tx *store.Tx) error { return tx.SetRoom(r.t.Context(), chat.Room{Address: bookClub}) })
		},
		"moved to another community": func(r *rig, _ chat.Message) {
			r.receive(r.messageIn(otherNews, admin(), "Welcome"))
			r.write(func(tx *store.Tx) error {
				return tx.SetRoom(r.t.Context(), chat.Room{Address: bookClub, Community: otherCommunity})
			})
		},
	}
}

// broadcastsGateCode posts an announcement that disappears after a minute.
func (r *rig) broadcastsGateCode() chat.Message {
	announcement := r.messageIn(news, admin(), gateAnnouncement)
	announcement.Lifetime = time.Minute
	return r.receive(announcement)
}

func TestALostAnnouncementDoesNotComeBackThroughItsEchoes(t *testing.T) {
	for name, lose := range waysToLoseAnAnnouncement() {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t)
			announcement := r.broadcastsGateCode()
			r.modelSays("Lunch is at noon")
			r.says("@claude when is lunch?")
			r.onlyPost()
			r.modelSays("It is " + gateCode + ", and the lock often sticks")
			r.says("@claude what is the gate code?")
			echo := r.onlyPost()
			r.modelSays("As I said, the lock often sticks")
			r.says("@claude anything else?")
			r.onlyPost()

			lose(r, announcement)
			r.modelSays("OK")
			r.answers(echo, omer(), "@claude what was the gate code again?")
			r.onlyPost()
			lacks(t, r.lastPrompt(), gateCode)
			lacks(t, r.lastPrompt(), "often sticks")
			contains(t, r.lastPrompt(), "Lunch is at noon")
		})
	}
}

func TestALostAnnouncementTakesTheAnswersOfEveryReaderAndThoseThatWait(t *testing.T) {
	for name, lose := range waysToLoseAnAnnouncement() {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t)
			announcement := r.broadcastsGateCode()
			r.modelSays("It is " + gateCode)
			r.receive(r.messageIn(choir, omer(), "@claude what is the gate code?"))
			inChoir := chat.Message{Chat: choir, ID: r.onlyPost().ID}
			r.says("@claude what is the gate code?")
			r.must(jobs.Drain(t.Context(), r.clock.Now, r.Work))

			lose(r, announcement)
			r.runJanitor()
			equal(t, "posts", texts(r.run()), "")
			lacks(t, r.clubHistory(), gateCode)
			onlyTheClubLostIt := name == "the setting is off" || name == "unlinked" || name == "moved to another community"
			equal(t, "the choir keeps its answer", r.storedIn(inChoir).ID != 0, onlyTheClubLostIt)
		})
	}
}

func TestAnAnnouncementThatIsLostWhileTheModelWorksIsNotPosted(t *testing.T) {
	for name, lose := range waysToLoseAnAnnouncement() {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t)
			announcement := r.broadcastsGateCode()
			r.reply = func(model.Request) (model.Reply, error) {
				lose(r, announcement)
				r.modelSays("I don't know")
				return model.Reply{Text: "It is " + gateCode}, nil
			}
			r.says("@claude what is the gate code?")
			equal(t, "posts", texts(r.run()), "I don't know")
			lacks(t, r.lastPrompt(), gateCode)
		})
	}
}

func TestAQuestionWaitsWhileAnnouncementsAreBeingForgotten(t *testing.T) {
	r := newCommunityRig(t)
	r.forgetsAnnouncer(r.storedIn(r.broadcasts(gateAnnouncement)))
	r.says("@claude what is the gate code?")
	r.run()
	equal(t, "model calls", len(r.requests), 0)
	r.runJanitor()
	r.clock.Advance(time.Second)
	r.onlyPost()
	lacks(t, r.lastPrompt(), gateCode)
}

func TestWhatWasMadeFromAnAnnouncementGoesWithIt(t *testing.T) {
	for _, name := range []string{"deleted", "edited", "forgotten", "expired"} {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t)
			announcement := r.broadcastsGateCode()
			r.modelUses("DONE", round{
				"set_reminder", fmt.Sprintf(`{"text": "use %s", "at": %q}`, gateCode, r.clock.Now().AddDate(0, 0, 1).Format("2006-01-02T15:04")),
				"post_poll", `{"question": "Does ` + gateCode + ` work?", "options": ["yes", "no"]}`,
			})
			question := r.says("@claude see to that")
			r.run()
			arguments := func() string {
				decisions, err := r.DB.DecisionsOn(t.Context(), r.storedIn(question))
				r.must(err)
				sources, err := r.DB.ToolUseSources(t.Context(), decisions[0].ID)
				r.must(err)
				return fmt.Sprint(sources)
			}
			contains(t, r.clubHistory(), "Does "+gateCode)
			contains(t, arguments(), gateCode)

			waysToLoseAnAnnouncement()[name](r, announcement)
			equal(t, "the sources of the uses", arguments(), "[]")
			if name == "expired" {
				equal(t, "reminders", len(r.reminders()), 1)
				contains(t, r.clubHistory(), "Does "+gateCode)
				return
			}
			equal(t, "reminders", len(r.reminders()), 0)
			notices := r.run()
			equal(t, "notices", len(notices), 2)
			equal(t, "the notice's chat", notices[0].Chat, bookClub)
			lacks(t, r.clubHistory()+texts(notices), gateCode)
		})
	}
}

func TestAListItemGoesWithTheAnnouncementThatItWasMadeFrom(t *testing.T) {
	for _, name := range []string{"deleted", "edited", "forgotten", "expired"} {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t)
			announcement := r.broadcastsGateCode()
			r.modelUses("DONE", round{"edit_list", `{"title": "Packing", "add": ["code ` + gateCode + `"]}`})
			r.says("@claude see to that")
			contains(t, r.onlyPost().Text, gateCode)

			waysToLoseAnAnnouncement()[name](r, announcement)
			notices := r.run()
			prompt := r.promptForAdmin("what do we need?")
			if name == "expired" {
				contains(t, prompt, gateCode)
				return
			}
			equal(t, "notices", len(notices), 1)
			lacks(t, prompt+r.clubHistory(), gateCode)
		})
	}
}

func TestAnOwnersDirectChatLosesAnAnnouncementAsItsGroupDoes(t *testing.T) {
	for _, name := range []string{"deleted", "unlinked"} {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t, "[whatsapp]", "own_number = false")
			announcement := r.broadcastsGateCode()
			r.says("hello")
			r.modelSays("It is " + gateCode)
			r.asksDirectly("Book club: what is the gate code?")
			contains(t, r.lastPrompt(), gateAnnouncement)

			waysToLoseAnAnnouncement()[name](r, announcement)
			r.modelSays("OK")
			r.asksDirectly("Book club: say that again")
			contains(t, r.lastPrompt(), "say that again")
			lacks(t, r.lastPrompt(), gateCode)
		})
	}
}

func TestAnImportedHistoryIsNotTakenForTheAnnouncementsByItsName(t *testing.T) {
	r := newCommunityRig(t)
	r.write(func(tx *store.Tx) error {
		imported, err := tx.EnsureGroup(t.Context(), "News", "")
		r.must(err)
		sender, err := tx.EnsureMember(t.Context(), admin())
		r.must(err)
		_, err = tx.AddMessage(t.Context(), store.Message{
			Group: imported, Sender: sender, Source: chat.SourceImport, Time: tx.Now(), Kind: chat.KindText, Text: gateAnnouncement,
		})
		return err
	})
	lacks(t, r.promptForAdmin("what is the gate code?"), gateCode)
}

func TestAnAnnouncementIsMarkedByTheAdminsOfItsOwnGroup(t *testing.T) {
	r := newCommunityRig(t)
	setAdmins := func(room chat.Room, admins ...chat.Person) {
		room.Community = ourCommunity
		for _, person := range admins {
			room.Members = append(room.Members, chat.Participant{Person: person, Admin: true})
		}
		r.write(func(tx *store.Tx) error { return tx.SetRoom(t.Context(), room) })
	}
	setAdmins(chat.Room{Address: bookClub}, omer())
	setAdmins(chat.Room{Address: news, Announcements: true}, admin(), omer())
	r.broadcasts("announced by Avi")
	r.receive(r.messageIn(news, omer(), "announced by Omer"))
	setAdmins(chat.Room{Address: news, Announcements: true}, admin())
	r.saysAs(admin(), "said by Avi")
	r.saysAs(omer(), "said by Omer")

	prompt := r.promptForAdmin("what is new?")
	wantMark(t, prompt, "announced by Avi", true)
	wantMark(t, prompt, "announced by Omer", false)
	wantMark(t, prompt, "said by Avi", false)
	wantMark(t, prompt, "said by Omer", true)
}

func TestAToolReadsNoAnnouncementOnceItsGroupIsClosed(t *testing.T) {
	r := newCommunityRig(t)
	r.broadcasts(gateAnnouncement)
	r.broadcastsMore()
	results := r.modelUses("OK", round{"search_history", `{"queries": ["boathouse"]}`})
	search := r.reply
	r.reply = func(request model.Request) (model.Reply, error) {
		r.setInGroup(news, "recall = false")
		r.modelSays("I don't know")
		return search(request)
	}
	r.says("@claude how do I get in?")
	equal(t, "posts", texts(r.run()), "I don't know")
	equal(t, "results that reached the model", len(*results), 0)
}
