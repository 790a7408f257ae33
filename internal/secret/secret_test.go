package secret

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	ownKey   = "local-" + "q7Zr2mXv9Kp4" + "Tb8Lw3Nc6Yd1Hs5F"
	ownEmail = "dana@example.com"
)

func own() []string { return []string{"", "ollama", "not-needed", ownKey, ownEmail} }

func filler(length int) string { return strings.Repeat("a1B2", length)[:length] }

func TestScanNamesWhatItFinds(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for want, texts := range map[string][]string{
		"own credential": {
			ownKey, strings.ToUpper(ownKey), ownKey[10:28], hex.EncodeToString([]byte(ownKey)),
			encode(ownKey), encode("k" + ownKey), encode("k=" + ownKey + "\n"),
		},
		"own email address": {
			ownEmail, "DANA@Example.com.", "_dana_ @ *example*.com", "da\u200bna@example.com", "ｄａｎａ@example.com", "ל-" + ownEmail,
			"dana (at) example dot com", "dana%40example.com", encode("to " + ownEmail), hex.EncodeToString([]byte(ownEmail)),
		},
		"Anthropic key":       {"sk-" + "ant-api03-" + filler(40), "_sk-" + "ant-oat01-**" + filler(10) + "\u200b" + filler(30) + "**_"},
		"OpenAI key":          {"sk-" + "proj-" + filler(40), "sk-" + filler(48)},
		"OpenRouter key":      {"sk-" + "or-v1-" + strings.Repeat("a1", 32)},
		"Groq key":            {"gsk" + "_" + filler(52)},
		"GitHub token":        {"ghp" + "_" + filler(36), "github" + `\_pat\_` + filler(60)},
		"GitLab token":        {"glpat" + "-" + filler(20)},
		"AWS key":             {"AK" + "IA" + strings.ToUpper(filler(16)), "aws_secret" + "_access_key = " + filler(40)},
		"Google key":          {"AI" + "za" + filler(35)},
		"Slack token":         {"xox" + "b-1234567890-" + filler(24)},
		"Stripe key":          {"sk" + "_live_" + filler(24)},
		"Hugging Face token":  {"hf" + "_" + filler(34)},
		"npm token":           {"npm" + "_" + filler(36)},
		"PyPI token":          {"pypi" + "-AgE" + filler(60)},
		"SendGrid key":        {"SG" + "." + filler(22) + "." + filler(43)},
		"Telegram token":      {"123456789" + ":AA" + filler(33)},
		"JWT":                 {"ey" + "J" + filler(20) + ".ey" + "J" + filler(20) + "." + filler(20)},
		"private key":         {"-----BEGIN " + "RSA PRIVATE KEY-----", "-----BEGIN " + "PRIVATE KEY-----"},
		"URL with a password": {"postgres://app" + ":hunter2@db.example/x", "redis://" + ":hunter2@db.example"},
	} {
		for _, text := range texts {
			if kind, found := Scan("It is "+text+" now", own()); !found || kind != want {
				t.Errorf("Scan(%q) = %q, %v; want %q", text, kind, found, want)
			}
		}
	}
}

func TestScanPassesOrdinaryText(t *testing.T) {
	for _, text := range []string{
		"", "A key is not needed for ollama.", "The wifi password is Tr0ub4dor&3", "הסיסמה היא 12345678",
		"jordana@example.com, jo.dana@example.com, omer@example.com, dana@example.community", "Dana works for example.com",
		"https://chat.whatsapp.com/" + filler(22), "https://docs.google.com/document/d/" + filler(44) + "/edit",
		"https://news.example/sk-hynix-reports-record-profit-in-2024-on-demand", "https://a.example:8080/@dana", "task-" + filler(40),
		"Keys start with sk-" + "ant-api03-...", "postgres://user" + ":password@host/db", "-----BEGIN PUBLIC KEY-----",
	} {
		if kind, found := Scan(text, own()); found {
			t.Errorf("Scan(%q) found %q", text, kind)
		}
	}
}

func TestNoSeparatorHidesAnOwnValue(t *testing.T) {
	separator := rapid.SampledFrom([]string{"", " ", "\n", "*", "_", "`", "\u200b", "\u200f", "\u00ad", " - "})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, r := range rapid.SampledFrom([]string{ownKey, ownEmail}).Draw(t, "value") {
			text.WriteString(separator.Draw(t, "separator") + string(r))
		}
		if _, found := Scan(text.String(), own()); !found {
			t.Fatalf("missed %q", text.String())
		}
	})
}

func TestOnlyTheWholeOfASecretURLCounts(t *testing.T) {
	own := []string{"https://me:pw@alerts.example.org/family-group-alerts-for-dana"}
	for text, want := range map[string]bool{
		"Post to alerts.example.org/family-group-alerts-for-dana":      true,
		"https://alerts.example.org/ has family group alerts for Dana": false,
	} {
		if _, found := Scan(text, own); found != want {
			t.Errorf("%q: got %t", text, found)
		}
	}
}
