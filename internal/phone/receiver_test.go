package phone

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
)

const (
	thePhone  = "127.0.0.1"
	neighbour = "127.0.1.9"
	stranger  = "127.0.0.2"
	halfPost  = "POST /v1/message?title=Family:+Ana HTTP/1.1\r\nHost: beckon\r\nContent-Type: text/plain\r\nContent-Length: 50\r\n\r\nhel"
)

func TestBodies(t *testing.T) {
	r := newRig(t, accept)
	const text = "לו\"ז\nback\\slash"
	for _, request := range []*http.Request{
		r.request("POST", "/v1/message?title=Family%3A%20Ana&id=a;b", "text/plain; charset=utf-8", text),
		r.request("POST", "/v1/message", "application/json",
			`{"title":"Family: Ana","text":"לו\"ז\nback\\slash","time":1700000000000}`),
		r.request("POST", "/v1/message", "application/json",
			`{"group":"Family","sender":"Ana","text":"לו\"ז\nback\\slash","id":null}`),
	} {
		r.expect(thePhone, request, http.StatusAccepted, chat.Accepted)
	}
	r.stop()
	for i, id := range []string{"a;b@", "@1700000000000", ""} {
		if m := r.messages[i]; m.Source != chat.SourcePhone || m.Chat != chat.PhoneGroupAddress("Family") ||
			m.Sender != (chat.Person{Name: "Ana"}) || m.Text != text || m.ID != id {
			t.Errorf("message %d is %+v", i, m)
		}
	}
}

func TestRefusalsAreCountedAndEchoNothing(t *testing.T) {
	r := newRig(t, accept)
	want := map[chat.Reason]int{}
	refuses := func(request *http.Request, status int, reason chat.Reason) {
		t.Helper()
		want[reason]++
		if got, _ := r.expect(thePhone, request, status, reason); got.Detail == "" ||
			strings.Contains(got.Detail, "private") {
			t.Errorf("the detail is %q", got.Detail)
		}
	}
	for _, body := range []string{
		``, `[]`, `{}`, `{"title":"Family: Ana"}`, `{"group":"Family","text":"private"}`,
		`{"title":"Family: Ana","text":7}`,
		`{"title":"Family: Ana","text":"a "private" word"}`, `{"title":"Family: Ana","text":"x","private":"y"}`,
		`{"group":"Family","sender":"Eve","text":"private","sender":"Ana"}`, `{"title":"Family: Ana","text":"x"}{}`,
		`{"title":"Family: Eve","text":"x","group":"Family","sender":"Ana"}`,
		`{"title":"Family: Ana","text":"x","id":{}}`,
		`{"group":"Family","sender":"~","text":"x"}`, "{\"title\":\"Family: Ana\",\"text\":\"\xff\"}",
		`{"title":"Family: ` + strings.Repeat("a", maxFieldChars) + `","text":"x"}`,
	} {
		refuses(r.request("POST", messagePath, "application/json", body), 422, chat.BadSchema)
	}
	for _, query := range []string{"", "title=%private", "title=Family:+Ana&title=private", "title=Family:+Ana&text=private", "title=Family:+%ff"} {
		refuses(r.request("POST", messagePath+"?"+query, "text/plain", "private"), 422, chat.BadSchema)
	}
	refuses(r.request("POST", messagePath, "application/x-www-form-urlencoded", "text=private"), 422, chat.BadSchema)
	refuses(r.request("POST", messagePath+"?title=private:+Ana", "text/plain", "private"), 422, chat.WrongGroup)
	refuses(r.request("POST", messagePath+"?title=Family:+Ana", "text/plain", "👍"), 422, chat.Noise)
	refuses(r.request("POST", messagePath+"?title=Family:+Ana", "text/plain", strings.Repeat("a", maxBodyBytes+1)),
		413, chat.TooLarge)
	refuses(r.request("GET", messagePath, "", ""), 405, chat.BadSchema)
	refuses(r.request("GET", "/private", "", ""), 404, chat.BadSchema)
	for _, header := range []string{"Origin", "Referer", "Sec-Fetch-Site"} {
		request := r.hello()
		request.Header.Set(header, "null")
		refuses(request, 403, chat.NotAllowed)
	}
	r.stop()
	for reason, count := range want {
		if r.filtered[reason] != count || len(r.messages) > 0 {
			t.Errorf("%s was counted %d times, want %d; stored %v", reason, r.filtered[reason], count, r.messages)
		}
	}
}

func TestStrangersFloodIsCheapAndSpendsNoneOfThePhonesRate(t *testing.T) {
	r, began := newRig(t, accept), time.Now()
	const flood = burstRequests + 100
	for range flood {
		request := r.hello()
		request.Header.Set("X-Forwarded-For", thePhone)
		r.expect(stranger, request, http.StatusForbidden, chat.NotAllowed)
	}
	r.expect(neighbour, r.hello(), http.StatusAccepted, chat.Accepted)
	r.stop()
	if r.filtered[chat.NotAllowed] != flood || len(r.messages) != 1 || r.writes > 2+int(time.Since(began).Seconds()) {
		t.Errorf("counted %v in %d writes, and stored %d", r.filtered, r.writes, len(r.messages))
	}
}

func TestRateLimitLeavesRoomForABurst(t *testing.T) {
	r := newRig(t, accept)
	for sent := range 3 * burstRequests {
		if got, header := r.send(thePhone, r.hello()); got.status != http.StatusAccepted {
			if sent < burstRequests || got.status != http.StatusTooManyRequests || got.Reason != chat.RateLimited ||
				header.Get("Retry-After") == "" {
				t.Errorf("post %d got %+v with %v", sent, got, header)
			}
			return
		}
	}
	t.Error("nothing was limited")
}

func TestInboxDecides(t *testing.T) {
	r := newRig(t, func(context.Context) (chat.Reason, error) { return chat.Duplicate, nil })
	r.expect(thePhone, r.hello(), http.StatusUnprocessableEntity, chat.Duplicate)
	r.stop()
	if r.writes != 0 {
		t.Error("a duplicate was counted twice")
	}
	r = newRig(t, func(context.Context) (chat.Reason, error) { return "", errors.New("disk full") })
	if _, header := r.expect(thePhone, r.hello(), http.StatusServiceUnavailable, ""); header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
}

func TestOnlyAMembersWordlessPostCountsAsSaid(t *testing.T) {
	r := newRig(t, accept)
	for _, text := range []string{"📷 Photo", "👍", "", "3 new messages", `Reacted 👍 to "yes"`} {
		request := r.request(http.MethodPost, "/v1/message?title=Family:+Ana", "text/plain", text)
		r.expect(thePhone, request, http.StatusUnprocessableEntity, chat.Noise)
	}
	r.stop()
	if len(r.wordless) != 2 || r.wordless[0] != chat.PhoneGroupAddress("Family") {
		t.Errorf("got %q, want the photo and the emoji", r.wordless)
	}
}

func expectClosed(t *testing.T, conn net.Conn, within time.Duration) {
	t.Helper()
	must(t, conn.SetReadDeadline(time.Now().Add(within)))
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection stays open")
	}
}

func TestIdleConnectionsDoNotCrowdOutThePhone(t *testing.T) {
	for from, room := range map[string]int{stranger: maxStrangerConnections, neighbour: maxAllowedConnections} {
		r := newRig(t, accept)
		early, first := r.dial(thePhone), r.dial(from)
		for range room {
			r.dial(from)
		}
		expectClosed(t, first, headerTimeout/2)
		r.expect(thePhone, r.hello(), http.StatusAccepted, chat.Accepted)
		must(t, r.hello().Write(early))
		if response, _ := io.ReadAll(early); !strings.Contains(string(response), "202 Accepted") {
			t.Errorf("with a crowd from %s, the phone's early connection got %q", from, response)
		}
	}
}

func TestStoppingFinishesACommit(t *testing.T) {
	committing, proceed := make(chan struct{}), make(chan struct{})
	r := newRig(t, func(ctx context.Context) (chat.Reason, error) {
		close(committing)
		<-proceed
		return chat.Accepted, ctx.Err()
	})
	idle, posting := r.dial(thePhone), r.dial(thePhone)
	must(t, r.hello().Write(posting))
	<-committing
	r.cancel()
	expectClosed(t, idle, headerTimeout/2)
	close(proceed)
	if response, _ := io.ReadAll(posting); !strings.Contains(string(response), "202 Accepted") {
		t.Errorf("got %q", response)
	}
}
