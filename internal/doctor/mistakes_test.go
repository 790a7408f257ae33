package doctor

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPersonaMustLeaveRoomInTheWindow(t *testing.T) {
	withPersona := func(words int, environ ...string) Finding {
		path := filepath.Join(t.TempDir(), "persona.md")
		if err := os.WriteFile(path, []byte(strings.Repeat("kind ", words)), 0o600); err != nil {
			t.Fatal(err)
		}
		return examine(t, "persona", append(environ, "BECKON_BOT_PERSONA="+path, "BECKON_MODEL_CONTEXT_TOKENS=4096")...)
	}
	expect(t, withPersona(50), Passed)
	expect(t, withPersona(4000), Failed, "none is answered", "shorten the persona")
	expect(t, withPersona(4000, "BECKON_BOT_MODE=observe"), Warning, "a question of yours")
	words := 50
	for withPersona(words).Verdict == Passed {
		words += 100
	}
	expect(t, withPersona(words), Warning, "leaves only")
	expect(t, examine(t, "persona", "BECKON_MODEL_CONTEXT_TOKENS=1024"), Failed, "larger window")
}

func TestRepliesAndDigestsMustReachSomeone(t *testing.T) {
	const daily, toOwner = "BECKON_BOT_DIGEST=daily", "BECKON_BOT_DIGEST_TO=owner"
	observer := func(environ ...string) Finding {
		preset := []string{
			"WHATSAPP_GROUP_NAME=Club", "BECKON_WHATSAPP_ENABLED=false", "BECKON_PHONE_ENABLED=true",
			"BECKON_BOT_MODE=observe",
		}
		return examine(t, "delivery", append(preset, environ...)...)
	}
	expect(t, observer(daily, "BECKON_BOT_DIGEST_TO=stored"), Passed)
	expect(t, observer(daily, toOwner), Failed, `"Club"`, "whatsapp.enabled is false")
	expect(t, observer(toOwner), Warning, "reaches nobody")
	expect(t, observer(daily), Warning, "only stored")
	expect(t, observer("BECKON_BOT_MODE=reply"), Warning, "phone.reply_command")
	expect(t, observer("BECKON_BOT_MODE=reply", "BECKON_PHONE_ENABLED=false"), Warning, "both off")
	expect(t, observer("BECKON_BOT_ROLLING_SUMMARY=true", "BECKON_MODEL_BACKEND=none"), Warning, "No digest")
	expect(t, examine(t, "delivery", daily, toOwner), Passed)
	expect(t, examine(t, "delivery", daily, toOwner, "BECKON_WHATSAPP_OWN_NUMBER=false"), Failed, "no owner")
}

func TestTheAlertsURLsAreCheckedWithoutARequest(t *testing.T) {
	alarm := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the check sent a request") })
	server, untrusted := httptest.NewServer(alarm), httptest.NewTLSServer(alarm)
	defer server.Close()
	defer untrusted.Close()
	for _, variable := range []string{"BECKON_ALERT_URL=", "BECKON_HEARTBEAT_URL="} {
		expect(t, examine(t, "alerts", variable+server.URL+"/"+ownersKey), Passed, "takes connections")
		expect(t, examine(t, "alerts", variable+untrusted.URL+"/"+ownersKey), Warning, "certificate")
	}
	expect(t, examine(t, "alerts"), Passed, "Neither")
	expect(t, examine(t, "alerts", "BECKON_WHATSAPP_ENABLED=false"), Warning, "only the log")
}
