package modeltest

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// post sends a request in the background. The channel gives the body, or is closed on a failure.
func post(ctx context.Context, s *Server, body string) <-chan string {
	answer := make(chan string, 1)
	go func() {
		defer close(answer)
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/v1/messages", strings.NewReader(body))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		answer <- string(text)
	}()
	return answer
}

func TestHeldReplyLetsOthersPass(t *testing.T) {
	s := NewServer(t)
	release := make(chan struct{})
	s.Script(Reply{Text: "held", Hold: release})
	s.Default(func(r Request) Reply { return Reply{Text: "echo " + r.User} })

	first := post(t.Context(), s, `{"system":[{"type":"text","text":"rules"}],"tools":[{"name":"WebSearch"}]}`)
	if got := s.Next(); got.System != "rules" || !slices.Equal(got.Tools, []string{"WebSearch"}) {
		t.Errorf("recorded %+v", got)
	}
	if got := <-post(t.Context(), s, `{"messages":[{"role":"user","content":"hi"}]}`); !strings.Contains(got, "echo hi") {
		t.Errorf("the second request got %s", got)
	}
	select {
	case got := <-first:
		t.Fatalf("got %s before the release", got)
	default:
	}
	close(release)
	if got := <-first; !strings.Contains(got, "held") {
		t.Errorf("the first request got %s", got)
	}
}

func TestStallEndsWhenTheClientLeaves(t *testing.T) {
	s := NewServer(t)
	s.Always(Reply{Text: "half", Stall: MidStream})
	ctx, cancel := context.WithCancel(t.Context())
	answer := post(ctx, s, `{"stream":true}`)
	request := s.Next()
	cancel()
	<-request.Ended
	if got := <-answer; strings.Contains(got, "message_stop") {
		t.Errorf("the stream was finished: %s", got)
	}
}
