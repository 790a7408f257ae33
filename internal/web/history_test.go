package web_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// chatSite is a site in Jerusalem's zone, on the engine that the tests are run for.
type chatSite struct {
	*site
	omer store.Member
	// clock is the time of the next message.
	clock time.Time
}

func newChatSite(t *testing.T) *chatSite {
	s := &chatSite{
		site:  newSite(t, "BECKON_TIMEZONE=Asia/Jerusalem"),
		clock: time.Date(2025, time.March, 3, 10, 0, 0, 0, time.UTC),
	}
	s.DB = storetest.Open(t)
	s.Recall.DB = s.DB
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		s.group, err = tx.EnsureGroup(ctx, groupName, groupAddress)
		must(t, err)
		s.dana, err = tx.EnsureMember(ctx, s.dana.Person)
		must(t, err)
		s.omer, err = tx.EnsureMember(ctx, chat.Person{Name: "Omer", Phone: "15550100003"})
		return err
	})
	return s
}

// add stores a message, by default as a text in the site's group.
func (s *chatSite) add(m store.Message) store.Message {
	if m.Group == 0 {
		m.Group = s.group
	}
	if m.Kind == "" {
		m.Kind = chat.KindText
	}
	m.Time = s.clock
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		m.ID, err = tx.AddMessage(ctx, m)
		return err
	})
	return m
}

func (s *chatSite) says(sender store.Member, text string) store.Message {
	return s.add(store.Message{Sender: sender, Text: text, ExternalID: rand.Text()})
}

// chatter stores messages that all have the same time, so that only their IDs order them.
func (s *chatSite) chatter(sender store.Member, count int) (ids []string) {
	for i := range count {
		ids = append(ids, fmt.Sprint(s.says(sender, fmt.Sprint("chatter ", i)).ID))
	}
	return ids
}

func (s *chatSite) erase(m store.Message) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.DeleteMessage(ctx, m.Group, m.ExternalID, m.Sender.ID)
	})
}

func (s *chatSite) open(format string, values ...any) string {
	s.t.Helper()
	return s.expect(s.get(fmt.Sprintf(format, values...)), http.StatusOK)
}

// follow opens the address in the attribute that comes after a text in a page.
func (s *chatSite) follow(page, before string) string {
	s.t.Helper()
	found := regexp.MustCompile(regexp.QuoteMeta(before) + `="(.+?)"`).FindStringSubmatch(page)
	if found == nil {
		s.t.Fatalf("the page has no %s", before)
	}
	return s.open("%s", html.UnescapeString(found[1]))
}

func (s *chatSite) refresh(page string) string { return s.follow(page, "data-address") }

func shownMessages(page string) (ids []string) {
	for _, found := range regexp.MustCompile(`id="message-(\d+)"`).FindAllStringSubmatch(page, -1) {
		ids = append(ids, found[1])
	}
	return ids
}

func showsMessages(t *testing.T, page string, want []string) {
	t.Helper()
	if got := shownMessages(page); !slices.Equal(got, want) {
		t.Errorf("got the messages %v, want %v", got, want)
	}
}

func TestAHitOpensAmongItsNeighbours(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	s.chatter(s.omer, 20)
	question := s.says(s.dana, "Who knows good plumbers? <b>urgent</b>")
	s.add(store.Message{Text: "Try Yossi", Quoted: question.ID})
	s.chatter(s.omer, 60)
	for _, search := range []string{"/?q=plumber", "/history?q=plumber"} {
		page := s.follow(s.open("%s", search), `class="open" href`)
		contains(t, page, "good <mark>plumbers</mark>? &lt;b&gt;urgent", "Try Yossi", `class="bubble from-bot"`,
			fmt.Sprintf(`id="message-%d" class="bubble" aria-current="true" data-focus`, question.ID),
			"Monday 3 March 2025", "<time>12:00</time>", `id="earlier"`, `id="later"`)
		contains(t, s.follow(page, `class="quote" href`), fmt.Sprintf(`"message-%d" class="bubble" aria-`, question.ID))
	}
}

func TestMarksFollowTheSearch(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	s.says(s.dana, "hello")
	at := s.says(s.omer, "Dana called the electrician, two plumbers, ולאינסטלטור אין זמן").ID
	for query, want := range map[string]string{
		"calling":    "Dana <mark>called</mark> the electrician",
		"electrican": "the <mark>electrician</mark>,",
		"plumbre":    "<mark>plumbers</mark>",
		"דנה":        "<mark>Dana</mark> called",
		"אינסטלטור":  "<mark>ולאינסטלטור</mark> אין",
	} {
		contains(t, s.open("/history?at=%d&q=%s", at, query), want)
	}
}

func TestPagingShowsEachMessageOnce(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	all := s.chatter(s.dana, 130)
	page := s.open("/history")
	showsMessages(t, page, all[100:])
	lacks(t, page, `id="later"`)
	page = s.follow(page, `id="earlier" href`)
	showsMessages(t, page, all[50:100])
	page = s.follow(page, `id="earlier" href`)
	showsMessages(t, page, all[:50])
	lacks(t, page, `id="earlier"`)
	page = s.follow(page, `id="later" href`)
	showsMessages(t, page, all[50:100])
	showsMessages(t, s.follow(page, `id="later" href`), all[100:])
}

func TestARefreshKeepsThePlaceAndDropsErasedMessages(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	s.chatter(s.dana, 5)
	first := s.says(s.dana, "the plumber's secret")
	rest := s.chatter(s.dana, 29)
	chatPage, matches := s.open("/history"), s.open("/history?q=plumber")
	contains(t, chatPage, "secret")
	contains(t, s.refresh(matches), "secret")
	s.erase(first)
	newer := s.add(store.Message{Sender: s.omer, Text: "another plumber", Quoted: first.ID})
	added := append([]string{fmt.Sprint(newer.ID)}, s.chatter(s.omer, 3)...)
	showsMessages(t, s.refresh(chatPage), slices.Concat(rest, added))
	contains(t, s.refresh(chatPage), "A reply to a message that isn't stored")
	lacks(t, s.refresh(matches), "secret", "another <mark>")
}

func TestAnErasedMessageGivesThePlaceNearIt(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	before := s.says(s.dana, "just before")
	erased := s.says(s.dana, "regretted")
	s.chatter(s.omer, 60)
	s.erase(erased)
	contains(t, s.open("/history?at=%d", erased.ID), "It may have been erased. These were stored around",
		fmt.Sprintf(`id="message-%d" class="bubble" data-focus`, before.ID))
	contains(t, s.open("/history?at=999999"), "It may have been erased", "chatter 59")
}

func TestTheHistoryHidesWhatIsForeignExpiredOrHalfImported(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	var other chat.GroupID
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		other, err = tx.EnsureGroup(ctx, "Other", "120363000000000002@g.us")
		return err
	})
	foreign := s.add(store.Message{Group: other, Sender: s.omer, Text: "classified plumber"})
	expired := s.add(store.Message{Sender: s.dana, Text: "classified plumber", Expires: s.clock.Add(time.Hour)})
	unfinished := store.Message{Group: s.group, Sender: s.dana, Time: s.clock, Text: "classified plumber"}
	s.write(func(ctx context.Context, tx *store.Tx) error {
		running, err := tx.BeginImport(ctx, s.group, s.clock, time.Now())
		must(t, err)
		unfinished.ID, err = tx.AddImported(ctx, running, unfinished)
		return err
	})
	for _, hidden := range []store.Message{foreign, expired, unfinished} {
		s.add(store.Message{Sender: s.dana, Text: "a reply", Quoted: hidden.ID})
		page := s.open("/history?at=%d", hidden.ID)
		contains(t, page, "a reply", "isn&#39;t in this group")
		lacks(t, page, "classified")
		lacks(t, s.open("/history?q=plumber&hits=%d", hidden.ID), "classified")
	}
	contains(t, s.expect(s.get(fmt.Sprint("/history?person=", s.omer.ID)), http.StatusUnprocessableEntity),
		"That person has no messages in this group")
	contains(t, s.open("/history?group=Other"), "classified")
}

func TestFiltersAndJumpsFollowTheGroupsDays(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	var imported store.Member
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		imported, err = tx.EnsureNamedMember(ctx, s.group, "Dana")
		return err
	})
	s.clock = time.Date(2025, time.March, 3, 21, 59, 0, 0, time.UTC)
	monday := fmt.Sprint(s.says(imported, "cake on Monday").ID)
	s.clock = s.clock.Add(time.Minute)
	tuesday := []string{fmt.Sprint(s.says(s.dana, "cake at midnight").ID), fmt.Sprint(s.says(s.omer, "cake too").ID)}
	s.clock = s.clock.AddDate(0, 0, 3)
	friday := s.chatter(s.omer, 35)

	byDana := s.open("/history?person=%d", s.dana.ID)
	showsMessages(t, byDana, []string{monday, tuesday[0]})
	if count := strings.Count(byDana, ">Dana</option>"); count != 1 {
		t.Errorf("Dana can be chosen %d times", count)
	}
	showsMessages(t, s.open("/history?until=2025-03-03"), []string{monday})
	showsMessages(t, s.open("/history?from=2025-03-04&until=2025-03-04"), tuesday)
	showsMessages(t, s.open("/history?from=2025-03-04&until=2025-03-04&at=%s", monday), tuesday)
	showsMessages(t, s.open("/history?day=2025-03-04"), slices.Concat(tuesday, friday))
	contains(t, s.open("/history?day=2025-03-05"), "no messages on Wednesday 5 March 2025", "Friday 7 March")
	contains(t, s.open("/history?day=2030-01-01"), "no messages on Tuesday 1 January 2030", "Friday 7 March")
	contains(t, s.open("/history?from=2030-01-01"), "No message fits the filters")

	matches := s.open("/history?q=cake&from=2025-03-04&person=%d", s.dana.ID)
	contains(t, matches, "at midnight")
	lacks(t, matches, "on Monday", "</mark> too")
	contains(t, s.follow(matches, `class="open" href`), "on Monday", "</mark> too")
}

func TestTheChatShowsWhatAMessageCarries(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	s.add(store.Message{Sender: s.dana, Kind: chat.KindVoice, Text: "נפגשים בשמונה"})
	s.add(store.Message{Sender: s.dana, Kind: chat.KindImage, Text: "our cat", Forwarded: true})
	s.add(store.Message{Sender: s.dana, Text: "see the link", Preview: "A <i>title", Edited: s.clock.Add(time.Hour)})
	poll := chat.Poll{Question: "Where?", Options: []string{"Park", "Beach"}}
	s.add(store.Message{Sender: s.omer, Kind: chat.KindPoll, Text: poll.Text(), ExternalID: "POLL"})
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.SetVote(ctx, s.group, "POLL", s.dana.ID, []string{chat.Choice("Park")}, s.clock)
	})
	contains(t, s.open("/history"), "<span>voice note</span>", `Transcript</p><p class="said" dir="rtl">נפגשים`,
		"<span>forwarded</span><span>picture</span>", "A &lt;i&gt;title", "Edited 3 Mar 2025, 13:00",
		">Where?</p>", "<bdi>Park</bdi><span>1</span>", "<bdi>Beach</bdi><span>0</span>")
	contains(t, s.open("/history?q=beach"), "<bdi><mark>Beach</mark></bdi><span>0</span>")
	s.add(store.Message{Sender: s.omer, Kind: chat.KindPoll, Text: poll.Text(), Source: chat.SourceImport})
	contains(t, s.open("/history"), "<bdi>Park</bdi></li>")
}

func TestABadHistoryAddressNamesItsFault(t *testing.T) {
	t.Parallel()
	s := newChatSite(t)
	for _, field := range []string{"at", "person", "start", "before"} {
		for _, value := range []string{"x", "9223372036854775807"} {
			contains(t, s.expect(s.get("/history?"+field+"="+value), http.StatusBadRequest), `"`+field+`"`)
		}
	}
	contains(t, s.expect(s.get("/history?q=cake&day=2025-02-30"), http.StatusUnprocessableEntity),
		`id="day-error"`, "YYYY-MM-DD", `value="cake"`)
	contains(t, s.expect(s.get("/history?from=2025-03-04&until=2025-03-03"), http.StatusUnprocessableEntity),
		"The last day is before the first", `value="2025-03-04"`)
}

func TestADayWithoutAMidnightStartsWhenTheClocksChange(t *testing.T) {
	t.Parallel()
	s := &chatSite{site: newSite(t, "BECKON_TIMEZONE=America/Santiago")}
	s.clock = time.Date(2024, time.September, 8, 3, 30, 0, 0, time.UTC)
	s.says(s.dana, "late on Saturday")
	s.clock = s.clock.Add(30 * time.Minute)
	sunday := s.chatter(s.dana, 1)
	showsMessages(t, s.open("/history?day=2024-09-08"), sunday)
}
