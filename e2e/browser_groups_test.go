package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/watest"
)

// choicesOnShow lists the values of the choices that a search has left, with commas between them.
func (b *browser) choicesOnShow() string {
	return b.Eval(`[...document.querySelectorAll(".choice input")].filter(box => box.checkVisibility())
		.map(box => box.value)`)
}

// refreshesBeforeNextAnswer has the page refresh after Beckon has acted on the next form, and before its answer comes.
func (b *browser) refreshesBeforeNextAnswer() {
	b.Eval(`(() => {
		const send = window.fetch;
		window.fetch = async (address, request) => {
			const response = await send(address, request);
			if (request?.body instanceof URLSearchParams) {
				window.fetch = send;
				await refresh();
			}
			return response;
		};
	})()`)
}

func TestGroupsAndTheOwnerAreChosenInTheBrowser(t *testing.T) {
	in := newInstall(t)
	members := []*watest.Member{in.WhatsApp.NewMember("Bea", "447700900100")}
	for i := range 10 {
		members = append(members, in.WhatsApp.NewMember("Member", fmt.Sprintf("155501002%02d", i)))
	}
	family := in.WhatsApp.NewGroup("המשפחה 🏡", watest.Members(members...), watest.Admins(members[3]),
		watest.VisibleNumbers(), watest.WithoutAccount())
	in.Run("init", "--preset", "community")
	set(in, "dashboard.refresh", "1s")
	in.Login()
	setup, link := in.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(375, 1100), chromedp.Navigate(link))
	b.Shows("#no-group-yet", "in no group yet")
	b.Screenshot("groups-waiting")

	family.Add(in.WhatsApp.Phone())
	stranger := in.WhatsApp.NewMember("Hidden", "15550100300")
	school := in.WhatsApp.NewGroup("School", watest.Announcements(), watest.WithoutAccount())
	school.Add(in.WhatsApp.Phone())
	for i := range 8 {
		class := in.WhatsApp.NewGroup(fmt.Sprintf("Parents of class %d", i/2+1),
			watest.Members(stranger), watest.InCommunityOf(school), watest.WithoutAccount())
		class.Add(in.WhatsApp.Phone())
	}
	b.Shows("#tick-groups", "Search 10 groups")
	b.keysIn("#group-filter", "משפ"+kb.Enter+kb.Tab+" ")
	equal(t, "the groups found", b.choicesOnShow(), family.JID().String())
	b.TypesOver("group-filter", "class 3"+kb.Tab+" ")
	equal(t, "the groups found or ticked", strings.Count(b.choicesOnShow(), "@g.us"), 3)
	b.fitsPhoneAndDesktop("groups")
	b.keysIn("#add-groups", kb.Enter)
	b.keysIn(`#group-questions input[name^="announcements"]`, " ")
	b.fitsPhoneAndDesktop("groups-questions")
	b.refreshesBeforeNextAnswer()
	b.keysIn("#add-groups", kb.Enter)

	b.keysIn("#member-filter", "07700 900")
	equal(t, "the members found", b.choicesOnShow(), "447700900100")
	b.keysIn("#pick-member", kb.Enter)
	b.Shows("#pick-owner .error", "Pick one")
	equal(t, "the members found after a refusal", b.choicesOnShow(), "447700900100")
	b.TypesOver("member-filter", kb.Backspace)
	b.keysIn("#owner-number", "+7700900100"+kb.Enter)
	b.Shows("#about-owner-number", "some hide theirs")
	b.Screenshot("owner-doubt")
	b.fitsPhoneAndDesktop("owner")
	b.Do(chromedp.Click("#suggested-447700900100"))
	b.Until(`location.pathname === "/setup/model"`)

	b.keysIn(`#steps a[href="/setup/groups"]`, kb.Enter)
	b.keysIn("#listed-groups summary", kb.Enter)
	b.Shows("#listed-groups details[open]", "Its history is kept. Beckon erases its copies")
	b.fitsPhoneAndDesktop("groups-remove")
	b.Do(chromedp.Click("#listed-groups details[open] button"))
	b.Shows("#notice", "no longer hears")
	b.keysIn(`#steps a[href="/setup/owner"]`, kb.Enter)
	b.Shows("#owners", "+447700900100")
	equal(t, "the listed groups", len(in.Status().Groups), 2)
	lacks(t, setup.Output(), "447700900100", "המשפחה")
}

func TestAnObserverSeesTheFirstPostArriveInTheBrowser(t *testing.T) {
	o := &observer{install: newInstall(t)}
	o.Env = append(o.Env, "BECKON_PHONE_LISTEN=127.0.0.1:0")
	o.Run("init", "--preset", "observer")
	_, link := o.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(375, 1100), chromedp.Navigate(link))
	b.keysIn("#phone-addresses", "127.0.0.1"+kb.Tab+"המשפחה"+kb.Enter)
	b.Shows("#phone-feed", "Waiting for the first message")
	equal(t, "the focus", b.Eval("document.activeElement.id"), "phone-feed")
	o.Address = b.Eval(`document.querySelector("#rule-Tasker").textContent.match("http://(.+?)/v1/message")[1]`)

	o.Notifies("Work: Dana", "hello")
	b.Shows("#refused-posts", "names no listed group")
	b.fitsPhoneAndDesktop("phone")
	o.Notifies("המשפחה: Dana", "hello")
	b.Shows("#phone-feed", "The first message has arrived")
}
