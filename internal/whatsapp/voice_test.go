package whatsapp

import (
	"bytes"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func spoken(to chat.Address) chat.Outgoing {
	out := outgoing(to)
	out.Voice = chat.VoiceNote{Ogg: []byte("OggS and so on"), Seconds: 7, Waveform: bytes.Repeat([]byte{50}, 64)}
	return out
}

func TestSendAVoiceNote(t *testing.T) {
	r := newRig(t).pair()
	plain, reply := spoken(addressOf(r.club)), spoken(addressOf(r.club))
	reply.Text, reply.Quote, reply.Lifetime = "", chat.Ref{ID: "Q1", Author: personOf(r.dana)}, time.Hour
	for _, out := range []chat.Outgoing{plain, reply} {
		r.must(r.link.Send(t.Context(), out))
		post := r.club.Next()
		audio := post.Message.GetAudioMessage()
		if post.ID != out.ID || audio.GetMimetype() != "audio/ogg; codecs=opus" || !audio.GetPTT() ||
			audio.GetSeconds() != 7 ||
			!bytes.Equal(audio.GetWaveform(), out.Voice.Waveform) ||
			!bytes.Equal(r.srv.Download(audio), out.Voice.Ogg) ||
			post.Context().GetStanzaID() != out.Quote.ID ||
			float64(post.Context().GetExpiration()) != out.Lifetime.Seconds() {
			t.Errorf("got %v", post.Message)
		}
	}
}

func TestFailedUploadMayBeRetriedAndHidesItsToken(t *testing.T) {
	r := newRig(t).pair()
	r.serveMedia(func(*http.Request) (*http.Response, error) { return nil, errors.New("no route") })
	err := r.link.Send(t.Context(), spoken(addressOf(r.club)))
	if err == nil || errors.Is(err, chat.ErrRefused) || strings.Contains(err.Error(), "auth=") {
		t.Errorf("got %v", err)
	}
}

func TestShowRecording(t *testing.T) {
	r := newRig(t).pair()
	r.must(r.link.Show(t.Context(), addressOf(r.club), chat.Recording))
	if signal := r.srv.WaitSignal(watest.SignalRecording); signal.Chat.JID() != r.club.JID() {
		t.Errorf("shown in %s", signal.Chat.JID())
	}
	r.must(r.link.Show(t.Context(), addressOf(r.club), chat.Idle))
	r.srv.WaitSignal(watest.SignalPaused)
}
